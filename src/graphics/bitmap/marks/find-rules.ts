import { median } from '../patches';
import { meanColour } from '../rgb';
import { lengthOf, type Rule, type View, viewOf } from './rules';
import type { Sheet } from './sheet';

interface Run {
  readonly across: number;
  readonly from: number;
  readonly to: number;
}

const FAINTEST_RULE = 11;
const FAINT_GRID = 70;
const SHORTEST_RULE = 5;
const THICKEST_RULE = 4.5;
/** The gap between the dots or dashes of a grid line. */
const DASH_GAP = 3;
/** A stroke that drifts further sideways, in pixels, is part of a curve. */
const MOST_DRIFT = 0.45;
/** How far the pieces of one rule may be out of line, in pixels. */
const IN_LINE = 0.7;

export function findRules(sheet: Sheet): Rule[] {
  return [false, true].flatMap((upright) => {
    const view = viewOf(sheet, upright);
    const reach = Math.ceil(THICKEST_RULE * sheet.layers.unit);
    const taken = new Uint8Array(sheet.ink.length);
    const rules: Rule[] = [];
    for (const run of thinRuns(view, reach, sheet.layers.unit).sort((a, b) => b.to - b.from - (a.to - a.from))) {
      if (taken[view.pixel((run.from + run.to) >> 1, run.across)]) continue;
      const rule = ruleOf(run, view, reach, upright, sheet);
      if (!rule) continue;
      rules.push(rule);
      const half = rule.thickness / 2 + 1;
      for (
        let across = Math.max(0, Math.floor(rule.at - half));
        across < Math.min(view.breadth, rule.at + half);
        across++
      ) {
        for (let along = run.from; along < run.to; along++) taken[view.pixel(along, across)] = 1;
      }
    }
    return withoutEchoes(joinHidden(rules, view, sheet), reach);
  });
}

/** Whether a pixel is in the core of a stroke that ends within `reach` on both sides. */
function isThin(view: View, along: number, across: number, reach: number): boolean {
  const own = view.ink(along, across);
  let thickness = 1;
  for (let side = -1; side <= 1; side += 2) {
    let distance = 1;
    while (distance <= reach && view.ink(along, across + side * distance) > 0.5 * own) distance++;
    thickness += distance - 1;
    // JPEG leaves faint echoes beside a strong line.
    for (let near = 1; near <= reach; near++)
      if (view.ink(along, across + side * near) > (near > 1 ? 3 : 1.3) * own) return false;
  }
  return thickness <= reach;
}

function thinRuns(view: View, reach: number, unit: number): Run[] {
  const runs: Run[] = [];
  const isStrongerLine = (along: number, across: number, usual: number): boolean =>
    usual > 0 && [0, 1, 2].every((ahead) => view.ink(along + ahead * reach, across) > 3.5 * usual);
  for (let across = 0; across < view.breadth; across++) {
    let [from, last, inked, thin, level] = [0, -Infinity, 0, 0, 0];
    const close = (): void => {
      const length = last + 1 - from;
      const isSolidOrDashed =
        inked > 0.9 * length ||
        (inked > 0.3 * length && length > (level < FAINT_GRID * thin ? 1.6 : 5) * SHORTEST_RULE * unit);
      if (length >= SHORTEST_RULE * unit && thin >= 0.45 * inked && isSolidOrDashed)
        runs.push({ across, from, to: last + 1 });
    };
    for (let along = 0; along < view.length; along++) {
      const ink = view.ink(along, across);
      if (ink < FAINTEST_RULE) continue;
      const usual = level / Math.max(1, thin);
      const isWithin = along - last <= DASH_GAP * unit + 1;
      // A dark rule ends where only noise or a faint grid line goes on.
      if (isWithin && thin > 3 && ink < 0.3 * usual) continue;
      const isCore = isThin(view, along, across, reach);
      if (!isWithin || (isCore && isStrongerLine(along, across, usual))) {
        close();
        [from, inked, thin, level] = [along, 0, 0, 0];
      }
      last = along;
      inked++;
      if (isCore) [thin, level] = [thin + 1, level + ink];
    }
    close();
  }
  return runs;
}

function ruleOf(
  { across, from, to }: Run,
  view: View,
  reach: number,
  upright: boolean,
  sheet: Sheet,
): Rule | undefined {
  const step = Math.ceil((to - from) / 120) | 1;
  const samples: { pixel: number; peak: number; middle: number; mass: number }[] = [];
  for (let along = from; along < to; along += step) {
    const peak = view.ink(along, across);
    if (peak < FAINTEST_RULE || !isThin(view, along, across, reach)) continue;
    let [mass, moment] = [peak, 0];
    for (const side of [-1, 1]) {
      for (let near = side; Math.abs(near) <= reach && view.ink(along, across + near) > 0.12 * peak; near += side) {
        mass += view.ink(along, across + near);
        moment += near * view.ink(along, across + near);
        if (view.ink(along, across + near) < 0.6 * peak) break;
      }
    }
    samples.push({ pixel: view.pixel(along, across), peak, middle: across + 0.5 + moment / mass, mass });
  }
  const middleOf = (some: typeof samples): number => median(some.map((sample) => sample.middle));
  const third = Math.ceil(samples.length / 3);
  if (samples.length < 3 || Math.abs(middleOf(samples.slice(0, third)) - middleOf(samples.slice(-third))) > MOST_DRIFT)
    return undefined;
  const strength = median(samples.map((sample) => sample.peak));
  const usual = samples.filter(({ peak }) => Math.abs(peak - strength) <= 0.2 * strength);
  const colour = meanColour(
    sheet.layers.rgb,
    usual.map((sample) => sample.pixel),
  );
  return {
    upright,
    at: middleOf(samples),
    from,
    to,
    thickness: median(usual.map((sample) => sample.mass)) / strength,
    colour,
    strength,
  };
}

/** Joins the pieces of a grid line or an axis that bars and labels hide in between. */
function joinHidden(rules: readonly Rule[], view: View, sheet: Sheet): Rule[] {
  const isHidden = (a: Rule, b: Rule): boolean => {
    let [bare, hidden] = [0, 0];
    const ground = sheet.groundAt(view.pixel((b.from + b.to) >> 1, Math.floor(b.at)));
    for (let along = a.to; along < b.from && bare <= 12 * sheet.layers.unit; along++) {
      const pixel = view.pixel(along, Math.floor(a.at));
      const isHiding =
        sheet.covered[pixel] || sheet.groundAt(pixel) !== ground || (sheet.ink[pixel] ?? 0) >= 0.4 * a.strength;
      [bare, hidden] = isHiding ? [0, hidden + 1] : [bare + 1, hidden];
    }
    return bare <= 12 * sheet.layers.unit && hidden >= 0.6 * (b.from - a.to);
  };
  const joined: Rule[] = [];
  for (const rule of rules.toSorted((a, b) => a.from - b.from)) {
    const index = joined.findLastIndex((before) => areInLine(before, rule) && isHidden(before, rule));
    const before = joined[index];
    if (before)
      joined[index] = {
        ...(lengthOf(rule) > lengthOf(before) && Math.abs(before.at - rule.at) <= IN_LINE ? rule : before),
        from: before.from,
        to: Math.max(before.to, rule.to),
      };
    else joined.push(rule);
  }
  return joined;
}

/** Under black bars only the outer edge of an axis shows, a pixel off its middle. */
function areInLine(a: Rule, b: Rule): boolean {
  const [weaker, stronger] = [Math.min(a.strength, b.strength), Math.max(a.strength, b.strength)];
  const offset = Math.abs(a.at - b.at);
  return (
    (offset <= IN_LINE && weaker > 0.6 * stronger) ||
    (offset <= 2 * IN_LINE && stronger > 2 * FAINT_GRID && lengthOf(a) + lengthOf(b) > 20 * SHORTEST_RULE)
  );
}

/** JPEG leaves a faint copy beside a strong line. */
function withoutEchoes(rules: readonly Rule[], reach: number): Rule[] {
  const isEcho = (rule: Rule, of: Rule): boolean =>
    rule.strength < 0.3 * of.strength &&
    Math.abs(rule.at - of.at) <= reach &&
    rule.from >= of.from - reach &&
    rule.to <= of.to + reach;
  return rules.filter((rule) => !rules.some((other) => isEcho(rule, other)));
}
