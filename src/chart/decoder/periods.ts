import { maxBy } from '../lists';
import type { ChartPanel, DataPoint } from '../types';

/** A way to name the periods of time, and to count them. */
interface Calendar {
  readonly pattern: RegExp;
  count(match: readonly string[]): number;
  /** In the manner of `like`. */
  name(count: number, like: readonly string[]): string;
}

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const YEAR = String.raw` ?('?)(\d{4}|\d{2})\**$`;
const yearLike = (year: number, like = ''): string => String(year).padStart(like.length, '0').slice(-like.length);

const CALENDARS: readonly Calendar[] = [
  { pattern: /^((?:19|20)\d\d)\**$/, count: ([, year]) => Number(year), name: (count) => String(count) },
  {
    pattern: /^((?:19|20)?\d\d)([/-])(\d\d|\d{4})\**$/,
    count: ([, year]) => Number(year),
    name: (count, [, first, dash, second]) => `${yearLike(count, first)}${dash}${yearLike(count + 1, second)}`,
  },
  {
    pattern: new RegExp(`^Q([1-4])${YEAR}`),
    count: ([, quarter, , year]) => 4 * Number(year) + Number(quarter) - 1,
    name: (count, [, , mark, year]) => `Q${(count % 4) + 1} ${mark}${yearLike(Math.floor(count / 4), year)}`,
  },
  {
    pattern: new RegExp(`^(${MONTHS.join('|')})${YEAR}`),
    count: ([, month = '', , year]) => 12 * Number(year) + MONTHS.indexOf(month),
    name: (count, [, , mark, year]) => `${MONTHS[count % 12]} ${mark}${yearLike(Math.floor(count / 12), year)}`,
  },
];

const FEWEST_NAMED = 3;
const AGREEMENT = 0.7;

/** Names the points of a bitmap whose labels are left out or were misread, where the others count off years, seasons, quarters or months. */
export function withAllPeriods(panel: ChartPanel): ChartPanel {
  const series = panel.series.map((one) => ({ ...one, points: CALENDARS.reduce(countedOff, one.points) }));
  return { ...panel, series };
}

function countedOff(points: readonly DataPoint[], calendar: Calendar): readonly DataPoint[] {
  const named = points.flatMap(([x], index) => {
    const match = typeof x === 'string' ? calendar.pattern.exec(x) : null;
    return match ? { index, match, count: calendar.count(match) } : [];
  });
  const runs = [1, -1].flatMap((step) =>
    named.map((from) => {
      const countAt = (index: number): number => from.count + step * (index - from.index);
      return {
        countAt,
        like: from.match,
        fitting: named.filter(({ index, count }) => count === countAt(index)).length,
      };
    }),
  );
  const run = maxBy(runs, ({ fitting }) => fitting);
  const labelled = points.filter(([x]) => x !== '').length;
  if (!run || run.fitting < Math.max(FEWEST_NAMED, AGREEMENT * named.length, 0.4 * labelled)) return points;
  // A period that is out of step may be a true gap, and a word such as `Total` is no period.
  const isLost = (x: DataPoint[0]): boolean =>
    x === '' ||
    (typeof x === 'string' && /\d/.test(x) && x.length <= (run.like[0]?.length ?? 0) + 1 && !calendar.pattern.test(x));
  return points.map(([x, y], index) => [isLost(x) ? calendar.name(run.countAt(index), run.like) : x, y]);
}
