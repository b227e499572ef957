import type { Point, SceneText } from '../../graphics/types';
import { minBy, sortBy, sum } from '../lists';
import type { ChartPanel, DataPoint } from '../types';
import { centre, distance, distanceToBox, middle, spans, union } from './geometry';
import type { LegendEntry } from './legend';
import { inkOf } from './look';
import { legendNames } from './naming';
import { printedSlices } from './printed-slices';
import type { Sheet } from './sheet';
import { tickValue } from './tick-value';
import { wholeLabel, type Title } from './titles';
import type { Wedge } from './wedges';

/** How far outside its wedge a label may stand, in radii. */
const LABEL_REACH = 0.7;
const PERCENTAGE = /[\s:,]*\(?(\d+(?:[.,]\d+)?) ?%\)?/;

/** A pie as one series of percentages. `texts` are those that no axis or legend claims. */
export function readPie(
  wedges: readonly Wedge[],
  legend: readonly LegendEntry[],
  texts: readonly SceneText[],
  sheet: Sheet,
): ChartPanel {
  const box = union(wedges.map(({ shape }) => shape.box));
  const total = sum(wedges.map(({ angle }) => angle));
  const keyed = legendNames(
    wedges.map(({ shape }) => ({ patch: shape })),
    legend,
    box,
    sheet,
  );
  const near = texts.filter(
    (text) => distanceToBox(centre(box), text.box) < (1 + LABEL_REACH) * (wedges[0]?.radius ?? 0),
  );
  const words = near.filter(({ text }) => !tickValue(text));
  const labels = keyed.includes(null)
    ? nearestLabels(wedges, words, texts, sheet.exact ? LABEL_REACH / 2 : LABEL_REACH)
    : [];
  const printed = sheet.exact ? [] : printedSlices(wedges, texts);
  const points = wedges.map(({ angle }, index): DataPoint => {
    const measured = Number(((100 * angle) / total).toFixed(sheet.exact ? 2 : 1));
    const name = keyed[index] ?? printed[index]?.name ?? labels[index]?.label.text.replace(PERCENTAGE, '').trim();
    return [name ?? '', printed[index]?.value ?? measured];
  });
  const above = texts.filter((text) => {
    const free = !labels.some((label) => label?.parts.includes(text)) && !tickValue(text.text);
    return free && text.box.bottom < box.top && spans(text.box, 'x', middle(box, 'x'), text.size);
  });
  const title = minBy(above, (text) => box.top - text.box.bottom);
  return {
    title: title ? wholeLabel(title, above).label.text : null,
    kind: 'pie',
    x: { label: null, scale: 'category' },
    y: { label: null, scale: 'linear', unit: '%', resolution: sheet.exact ? 0.1 : 1 },
    series: [{ name: null, points, pointColours: wedges.map(({ shape }) => inkOf(shape)) }],
  };
}

/** Gives each wedge the label nearest to the line through its middle, the closest pairs first. */
function nearestLabels(
  wedges: readonly Wedge[],
  words: readonly SceneText[],
  texts: readonly SceneText[],
  reach: number,
): (Title | undefined)[] {
  const offers = wedges.flatMap((wedge, index) =>
    words.map((text) => {
      const along = (radii: number): Point => [
        wedge.centre[0] + radii * wedge.radius * Math.cos(wedge.bearing),
        wedge.centre[1] + radii * wedge.radius * Math.sin(wedge.bearing),
      ];
      const outside = distance(centre(text.box), wedge.centre) > wedge.radius;
      const remoteness = distanceToBox(along(outside ? 1.1 : 0.65), text.box) / wedge.radius;
      return { index, text, remoteness };
    }),
  );
  const labels: (Title | undefined)[] = wedges.map(() => undefined);
  for (const { index, text, remoteness } of sortBy(offers, (offer) => offer.remoteness)) {
    if (remoteness > reach || labels[index] || labels.some((label) => label?.parts.includes(text))) continue;
    const alone = offers.some(
      (offer) =>
        offer.index !== index &&
        offer.text !== text &&
        offer.remoteness < 0.05 &&
        distance(centre(offer.text.box), centre(text.box)) < 3 * text.size,
    );
    labels[index] = wholeLabel(text, alone ? [] : texts.filter((line) => !tickValue(line.text)));
  }
  return labels;
}
