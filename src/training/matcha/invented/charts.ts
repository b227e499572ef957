import { exact } from '../../../chart/questions/arithmetic';
import type { ChartKind, ChartPanel } from '../../../chart/types';
import type { Dice } from './dice';
import { type Call, type Figure, inventFont } from './figure';
import { inventPanel } from './tables';

const THEMES = ['default', 'default', 'classic', 'ggplot', 'bmh', 'seaborn-v0_8-whitegrid', 'seaborn-v0_8-darkgrid'];
const COLOURS =
  'tab:blue tab:orange tab:green tab:red tab:purple tab:brown tab:pink tab:cyan gold teal salmon skyblue olive orchid gray'.split(
    ' ',
  );
const GROUP_WIDTH = 0.8;

/** ChartQA's charts mostly print their values, and PlotQA's never do. */
export type Look = 'printed' | 'plain';

export interface InventedChart {
  readonly panel: ChartPanel;
  readonly figure: Figure;
}

function valuesOf({ series }: ChartPanel): number[][] {
  return series.map(({ points }) => points.map(([, value]) => value));
}

function barCalls(panel: ChartPanel, colours: readonly string[], look: Look): Call[] {
  const { series, stacked, horizontal } = panel;
  const all = valuesOf(panel);
  const width = Number((GROUP_WIDTH / (stacked ? 1 : series.length)).toFixed(2));
  return all.flatMap((values, index) => {
    const places = values.map((_, at) => exact(at + (stacked ? 0 : (index - (series.length - 1) / 2) * width)));
    const bases = values.map((_, at) =>
      exact(all.slice(0, stacked ? index : 0).reduce((sum, row) => sum + (row[at] ?? 0), 0)),
    );
    const name = series[index]?.name;
    const options = {
      color: colours[index] ?? '',
      ...(name && { label: name }),
      ...(stacked && index > 0 && { [horizontal ? 'left' : 'bottom']: bases }),
    };
    const align = stacked ? ['center', 'center'] : horizontal ? ['left', 'center'] : ['center', 'bottom'];
    const labels = values.map((value, at): Call => {
      const spot = [places[at] ?? 0, stacked ? (bases[at] ?? 0) + value / 2 : value];
      const [ha = '', va = ''] = align;
      return ['text', [...(horizontal ? spot.toReversed() : spot), String(value)], { ha, va, size: 'small' }];
    });
    return [[horizontal ? 'barh' : 'bar', [places, values, width], options], ...(look === 'printed' ? labels : [])];
  });
}

function pointCalls(dice: Dice, panel: ChartPanel, colours: readonly string[], look: Look): Call[] {
  const markers = dice.some(['o', 's', '^', 'D', 'v'], panel.series.length);
  return valuesOf(panel).flatMap((values, index) => {
    const [name, color] = [panel.series[index]?.name, colours[index] ?? ''];
    const linestyle = panel.kind === 'line' ? dice.pick(['-', '-', '--', ':']) : '';
    const options = { color, marker: markers[index] ?? 'o', linestyle, ...(name && { label: name }) };
    const offset = { xytext: [0, 6], textcoords: 'offset points', ha: 'center', size: 'small' };
    const labels = values.map((value, at): Call => ['annotate', [String(value), [at, value]], offset]);
    return [['plot', [values], options], ...(look === 'printed' ? labels : [])];
  });
}

function axesCalls(dice: Dice, { x, y, horizontal, series }: ChartPanel, names: readonly string[]): Call[] {
  const [along, across] = horizontal ? ['y', 'x'] : ['x', 'y'];
  const isCrowded = !horizontal && names.length * Math.max(...names.map(({ length }) => length)) > 36;
  const legend = dice.pick<Call[2]>([{ loc: 'best' }, { loc: 'upper left', bbox_to_anchor: [1, 1] }]);
  return [
    [`${along}ticks`, [[...names.keys()], names], isCrowded ? { rotation: dice.pick([45, 90]) } : {}],
    [`${along}label`, [x.label ?? ''], {}],
    [`${across}label`, [y.label ?? ''], {}],
    // A table runs in the picture's order, from the top.
    ...(horizontal ? [['ylim', [names.length - 0.4, -0.6], {}] as const] : []),
    ...(series.length > 1 ? [['legend', [], legend] as const] : []),
  ];
}

export function inventChart(dice: Dice, look: Look): InventedChart {
  const kinds: ChartKind[] = ['bar', 'bar', 'bar', 'line', 'line', look === 'printed' ? 'pie' : 'scatter'];
  const panel = inventPanel(dice, dice.pick(kinds), look === 'printed');
  const names = panel.series[0]?.points.map(([name]) => String(name)) ?? [];
  const colours = dice.some(COLOURS, Math.max(names.length, panel.series.length));
  const marks: Call[] =
    panel.kind === 'pie'
      ? [['pie', [valuesOf(panel).flat()], { labels: names, colors: colours, autopct: '%.0f%%' }]]
      : [
          ...(panel.kind === 'bar' ? barCalls(panel, colours, look) : pointCalls(dice, panel, colours, look)),
          ...axesCalls(dice, panel, names),
        ];
  const style = {
    ...inventFont(dice),
    'font.size': dice.integer(11, 15),
    'figure.figsize': [dice.integer(60, 80) / 10, dice.integer(45, 60) / 10],
    'figure.autolayout': true,
    'axes.autolimit_mode': 'data',
    'axes.xmargin': 0.1,
    'axes.ymargin': 0.12,
    'axes.axisbelow': true,
    'axes.grid': dice.chance(look === 'plain' ? 0.7 : 0.3),
  };
  const calls: Call[] = [...marks, ...(panel.title === null ? [] : [['title', [panel.title], {}] as const])];
  return { panel, figure: { theme: dice.pick(THEMES), style, calls } };
}
