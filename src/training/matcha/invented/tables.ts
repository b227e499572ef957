import { exact } from '../../../chart/questions/arithmetic';
import type { ChartKind, ChartPanel } from '../../../chart/types';
import type { Dice } from './dice';

const words = (text: string): string[] => text.split(', ');

const QUANTITIES = words(
  'Revenue, Accuracy, Yield, Population, Exports, Rainfall, Energy use, Latency, Cost, Visitors, Error, Output, Demand, Emissions, Score, Throughput, Mass, Spending, Enrolment, Length',
);
const GROUPS: Readonly<Record<string, readonly string[]>> = {
  Country: words('Brazil, Canada, Chile, Egypt, France, Ghana, India, Italy, Japan, Kenya, Nepal, Norway, Peru, Spain'),
  Sector: words('Farming, Mining, Retail, Transport, Health, Energy, Finance, Tourism, Housing, Media'),
  Material: words('Steel, Glass, Copper, Wood, Nylon, Clay, Paper, Rubber, Silk, Zinc'),
  Method: words('Baseline, Ours, Greedy, Random, Oracle, Linear, Hybrid, Sparse, Dense, Adaptive'),
  Region: words('North, South, East, West, Central, Coast, Islands, Uplands'),
  Group: words('Control, Placebo, Low dose, High dose, Adults, Children, Women, Men'),
};
const MONTHS = words('Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec');
const SYLLABLES = words('ba, den, fi, gor, ka, lu, mer, no, pra, qui, ros, sa, tel, vo, wyn, zar');

/** Nothing but reading can tell such a name. */
export function inventName(dice: Dice): string {
  const name = dice.some(SYLLABLES, dice.integer(2, 3)).join('');
  return name.charAt(0).toUpperCase() + name.slice(1);
}

interface Labels {
  readonly heading: string;
  readonly names: readonly string[];
}

function groupLabels(dice: Dice, count: number, taken?: string): Labels {
  const heading = dice.pick([...Object.keys(GROUPS), 'Name'].filter((one) => one !== taken));
  const names = GROUPS[heading] ?? [...new Set(Array.from({ length: 3 * count }, () => inventName(dice)))];
  return { heading, names: dice.some(names, count) };
}

function timeLabels(dice: Dice, count: number): Labels {
  const [month, year, step] = [dice.integer(0, 12 - count), dice.integer(1960, 2016), dice.pick([1, 1, 1, 2, 5])];
  return dice.chance(0.25)
    ? { heading: 'Month', names: MONTHS.slice(month, month + count) }
    : { heading: 'Year', names: Array.from({ length: count }, (_, index) => String(year + index * step)) };
}

/** Whole percentages that add up to 100, none too thin for its label. */
function shares(dice: Dice, count: number): number[] {
  const weights = Array.from({ length: count }, () => dice.integer(3, 12));
  const total = weights.reduce((sum, weight) => sum + weight);
  const rest = weights.slice(1).map((weight) => Math.round((100 * weight) / total));
  return [rest.reduce((left, share) => left - share, 100), ...rest];
}

/** The data of a chart. Values that are not `printed` have only the two digits that an axis can show. */
export function inventPanel(dice: Dice, kind: ChartKind, printed: boolean): ChartPanel {
  const seriesCount = kind === 'pie' ? 1 : dice.pick([1, 1, 2, 2, 3]);
  const count = dice.integer(3, kind === 'pie' || seriesCount > 1 ? 5 : 8);
  const isDated = kind === 'line' || (kind !== 'pie' && dice.chance(0.4));
  const { heading, names } = isDated ? timeLabels(dice, count) : groupLabels(dice, count);
  const quantity = dice.pick(QUANTITIES);
  const [levels, unit] = [printed ? dice.pick([99, 999]) : 99, dice.pick([0.01, 0.1, 0.1, 1, 1, 1, 10, 100])];
  const series = groupLabels(dice, seriesCount, heading).names.map((name) => {
    const values =
      kind === 'pie'
        ? shares(dice, count)
        : names.map(() => exact(unit * dice.integer(Math.ceil(levels / 12), levels)));
    return { name: seriesCount > 1 ? name : null, points: names.map((at, index) => [at, values[index] ?? 0] as const) };
  });
  const title = dice.pick([`${quantity} by ${heading.toLowerCase()}`, `${quantity} in ${inventName(dice)}`, null]);
  const isStacked = kind === 'bar' && seriesCount > 1 && dice.chance(0.35);
  return {
    title,
    kind,
    x: { label: kind === 'pie' ? null : heading, scale: 'category' },
    y: kind === 'pie' ? { label: null, scale: null, unit: '%' } : { label: quantity, scale: 'linear' },
    horizontal: kind === 'bar' && dice.chance(0.35),
    stacked: isStacked,
    series,
  };
}
