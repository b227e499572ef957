import type { Access } from '../../graphics/access';
import { labelText } from '../../graphics/tex/label';
import { cursorsAfter, expanded, groupAt, optionsAt } from '../../graphics/tex/source';
import { wordsOfDrawing } from '../../graphics/tex/words';
import { Latex, listItems, type Cursor } from '../../paper/cursor';
import { describeChart } from '../describe';
import type { ChartPanel, ChartReading } from '../types';
import { unrollLoops } from './loops';
import { entriesOf, Options } from './options';
import { borrowedNames, namesOf, panelOf, type AxisContent } from './panel';
import { readPlot } from './plots';
import { Tables } from './tables';

const ENVIRONMENTS = new Map(
  Object.entries({
    axis: '',
    groupplot: '',
    semilogxaxis: 'xmode=log',
    semilogyaxis: 'ymode=log',
    loglogaxis: 'xmode=log,ymode=log',
    polaraxis: 'data cs=polar',
  }),
);
const RIGHT_SIDE_KEYS = ['axis y line', 'axis y line*', 'yticklabel pos'];
const COMMAND =
  /\\(begin|end|pgfplotsset|pgfplotstableset|tikzset|nextgroupplot|addplot|addlegendentry(?:expanded)?|addlegendimage|legend|pie)(?![a-zA-Z])/g;

/** The plots of a TikZ picture, read from its source, and its words. `folder` is where its data files are looked for. */
export function readDrawing(source: string, folder: string, access: Access): ChartReading {
  const latex = new Latex(unrollLoops(expanded(source)));
  const tables = new Tables(source, latex, folder, access);
  const reader = new PictureReader(tables);
  for (const [cursor, [, command = '']] of cursorsAfter(latex, COMMAND)) reader.read(command, cursor);
  const panels = [...reader.pictures.flatMap(panelsOf), ...reader.pies];
  const reading = describeChart({ source: 'pgfplots', panels, words: wordsOfDrawing(latex.text) });
  return { ...reading, summary: [reading.summary, ...[...tables.problems].slice(0, 1)].join(' ') };
}

/** The axes of one picture as panels. An axis with its ticks on the right lies over the one before it. */
function panelsOf(axes: readonly AxisContent[]): ChartPanel[] {
  const panels: ChartPanel[] = [];
  for (const axis of axes.filter(({ plots }) => plots.some(Boolean))) {
    const onRight = RIGHT_SIDE_KEYS.some((key) => axis.options.get(key) === 'right');
    const names = namesOf(axis);
    const panel = panelOf(axis, names.size > 0 || onRight ? names : borrowedNames(axis, axes));
    const under = panels.at(-1);
    if (under && onRight && !under.secondY && !axis.options.has('group style')) {
      const second = panel.series.map((series) => ({
        ...(panel.kind !== under.kind && { kind: panel.kind }),
        ...series,
        onSecondAxis: true,
      }));
      panels.splice(-1, 1, { ...under, secondY: panel.y, series: [...under.series, ...second] });
    } else {
      panels.push(panel);
    }
  }
  return panels;
}

class PictureReader {
  /** The axes of each picture. */
  readonly pictures: AxisContent[][] = [[]];
  readonly pies: ChartPanel[] = [];
  readonly #tables: Tables;
  /** The options of each open picture or axis, the innermost last. */
  readonly #scopes = [new Options()];
  #axis: AxisContent | undefined;

  constructor(tables: Tables) {
    this.#tables = tables;
  }

  get #options(): Options {
    return this.#scopes.at(-1) ?? new Options();
  }

  read(command: string, cursor: Cursor): void {
    const axis = this.#axis;
    if (command === 'begin') this.#begin(cursor.word(), cursor);
    else if (command === 'end') this.#end(cursor.word());
    else if (command.endsWith('set')) this.#scopes.splice(-1, 1, this.#options.with(groupAt(cursor) ?? ''));
    else if (command === 'nextgroupplot') this.#open(this.#options.with(optionsAt(cursor)));
    else if (command === 'pie') this.pies.push(pieOf(optionsAt(cursor), groupAt(cursor) ?? ''));
    else if (command === 'addplot') axis?.plots.push(readPlot(cursor, axis.options, this.#tables));
    else if (command === 'addlegendimage') axis?.plots.push(null);
    else if (axis && command === 'legend') axis.legend = entriesOf(groupAt(cursor) ?? '');
    else {
      cursor.optional();
      axis?.legend.push(groupAt(cursor) ?? '');
    }
  }

  #begin(name: string, cursor: Cursor): void {
    const implied = ENVIRONMENTS.get(name);
    if (name === 'tikzpicture') {
      this.#scopes.push(this.#options.with(optionsAt(cursor)));
      this.pictures.push([]);
    } else if (implied !== undefined) {
      this.#scopes.push(this.#options.with('every axis', implied, optionsAt(cursor)));
      if (name !== 'groupplot') this.#open(this.#options);
    }
  }

  #end(name: string): void {
    if (ENVIRONMENTS.has(name)) this.#axis = undefined;
    if ((name === 'tikzpicture' || ENVIRONMENTS.has(name)) && this.#scopes.length > 1) this.#scopes.pop();
  }

  #open(options: Options): void {
    this.#axis = { options, plots: [], legend: [] };
    this.pictures.at(-1)?.push(this.#axis);
  }
}

/** The pgf-pie package's `\pie{10/A, 90/B}`. */
function pieOf(options: string, list: string): ChartPanel {
  const slices = listItems(list).map((item) => {
    const [value, ...name] = item.split('/');
    return [labelText(name.join('/')), Number(value)] as const;
  });
  return {
    title: null,
    kind: 'pie',
    x: { label: null, scale: 'category' },
    y: { label: null, scale: 'linear', ...(!/\bsum\s*=/.test(options) && { unit: '%' }) },
    series: [{ name: null, points: slices.every(([, value]) => Number.isFinite(value)) ? slices : [] }],
  };
}
