import type { Box, Stroke } from '../../graphics/types';
import { distinct, groupBy, sortBy } from '../lists';
import { centre, distanceToBox } from './geometry';
import type { LegendEntry } from './legend';
import { colourDistance, colourOf, dashName, inkOf, isGrey, isWhite, lookKey, type Look } from './look';
import type { Shape } from './shapes';
import type { Sheet } from './sheet';

/** How far a swatch's colour may be from its series', in one channel. */
export const COLOUR_TOLERANCE = { exact: 6, measured: 48 };
/** Misfits: a different dash or marker outweighs any lesser difference. */
const OTHER_DASH = 10;
const OTHER_MARKER = 10;
const MISSING_PART = 3;

function dashMisfit(a: Stroke, b: Stroke): number {
  if (a.dash.length === 0 || b.dash.length === 0) return a.dash.length === b.dash.length ? 0 : OTHER_DASH;
  const apart = a.dash.some((run, index) => Math.abs(run - (b.dash[index] ?? 0)) > 0.1 * run + 0.05);
  return !apart && a.dash.length === b.dash.length ? 0 : dashName(a) === dashName(b) ? 1 : OTHER_DASH;
}

function paintMisfit(a: Shape, b: Shape): number {
  const opacity = Math.abs((a.fill?.opacity ?? 1) - (b.fill?.opacity ?? 1));
  return (
    (isWhite(a.fill) === isWhite(b.fill) && a.fill?.pattern === b.fill?.pattern ? 0 : 2) +
    (a.stroke?.colour === b.stroke?.colour ? 0 : 0.5) +
    opacity
  );
}

/** How unlike a series a swatch is; infinite when their colours differ. */
function misfit(series: Look, key: Look, sheet: Sheet): number {
  const tolerance = COLOUR_TOLERANCE[sheet.exact ? 'exact' : 'measured'];
  const solid = series.patch ?? series.marker?.shape;
  const sample = series.patch ? key.patch : (key.marker?.shape ?? key.patch);
  const byLine = series.line && key.line ? colourDistance(series.line.colour, key.line.colour) : undefined;
  const bySolid =
    solid && sample && (series.patch || key.marker) ? colourDistance(inkOf(solid), inkOf(sample)) : undefined;
  const byAny = colourDistance(colourOf(series) ?? '#ffffff', colourOf(key) ?? '#ffffff');
  const apart = sheet.exact
    ? Math.max(byLine ?? 0, bySolid ?? byLine ?? byAny)
    : Math.min(byLine ?? byAny, bySolid ?? byAny);
  if (apart > tolerance) return Infinity;
  if (!sheet.exact) return apart / tolerance + (series.line && key.line ? dashMisfit(series.line, key.line) / 20 : 0);
  if (series.patch) return key.patch ? paintMisfit(series.patch, key.patch) + (key.line ? 1 : 0) : Infinity;
  const line =
    series.line && key.line
      ? dashMisfit(series.line, key.line) + Math.min(0.5, Math.abs(series.line.width - key.line.width))
      : Number(!series.line !== !key.line) * MISSING_PART;
  const marker =
    series.marker && key.marker
      ? Number(series.marker.symbol !== key.marker.symbol) * OTHER_MARKER +
        paintMisfit(series.marker.shape, key.marker.shape)
      : Number(!series.marker !== !key.marker) * MISSING_PART;
  return line + marker + apart / tolerance;
}

/** The legend's name for each look, given in painting order. The entries nearest to `frame` win a tie. */
export function legendNames(
  looks: readonly Look[],
  legend: readonly LegendEntry[],
  frame: Box,
  sheet: Sheet,
): (string | null)[] {
  const remoteness = ({ box }: LegendEntry): number => Math.sign(distanceToBox(centre(box), frame)) / 4;
  const matches = looks.flatMap((look, index) =>
    legend.map((entry) => ({ index, entry, misfit: misfit(look, entry.look, sheet) + remoteness(entry) })),
  );
  const possible = sortBy(
    matches.filter((match) => match.misfit < Infinity),
    (match) => Math.round(match.misfit * 20),
  );
  const names: (string | null)[] = looks.map(() => null);
  const used = new Set<string>();
  for (const { index, entry, misfit } of possible) {
    if (names[index] !== null || used.has(entry.name) || misfit >= OTHER_DASH) continue;
    names[index] = entry.name;
    used.add(entry.name);
  }
  // Lines drawn exactly alike, such as the runs of one experiment, share their entry.
  for (const same of groupBy(looks.keys(), (index) => lookKey(looks[index] ?? {}))) {
    const [name, ...others] = same.flatMap((index) => names[index] ?? []);
    for (const index of same) if (name && others.length === 0 && looks[index]?.line) names[index] = name;
  }
  const drawn = new Set(looks.map(colourOf));
  const neutral = legend.filter(
    ({ look }) => sheet.exact && isGrey(colourOf(look) ?? '') && !drawn.has(colourOf(look)),
  );
  return looks.map((look, index) => {
    const byColour = legend.filter((entry) => misfit(look, entry.look, sheet) < Infinity);
    return withVariant(look, names[index] ?? null, byColour, neutral);
  });
}

/** Adds what a second legend says of the dash or marker, or else names the dash that sets a series apart from its twin. */
function withVariant(
  look: Look,
  name: string | null,
  byColour: readonly LegendEntry[],
  neutral: readonly LegendEntry[],
): string | null {
  const hue = distinct(byColour.map((entry) => entry.name));
  const base = name ?? (hue.length === 1 ? hue[0] : undefined);

  const variants = neutral.filter(({ look: key }) =>
    key.marker
      ? key.marker.symbol === look.marker?.symbol
      : key.line && look.line && dashMisfit(look.line, key.line) < OTHER_DASH,
  );
  const variant =
    neutral.length > 1 && distinct(variants.map((entry) => entry.name)).length === 1 ? variants[0]?.name : undefined;
  if (base === undefined) return variant ?? null;
  if (variant) return `${base}, ${variant}`;
  if (name !== null) return name;
  const key = byColour[0]?.look.line;
  return look.line && key && dashName(look.line) !== dashName(key) ? `${base} (${dashName(look.line)})` : null;
}

/** Whether the legend has an entry for just this look. */
export function isKeyed(look: Look, legend: readonly LegendEntry[], sheet: Sheet): boolean {
  return legend.some((entry) => misfit(look, entry.look, sheet) < MISSING_PART);
}
