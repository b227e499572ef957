import { Latex, keyValues, type Cursor } from '../../paper/cursor';
import { compose, narrowClip, scaling, transform, translation, type Matrix } from '../geometry';
import type { Painting } from '../painting';
import { boxOfOutlines, colourOf, Pen } from '../pen';
import { CAPITAL_HEIGHT, placeLabel } from '../text/metrics';
import type { Box, Colour, Mark, Point, SceneText } from '../types';
import { labelText } from './label';
import { cursorsAfter, groupAt, optionsAt } from './source';

const POINTS = new Map(Object.entries({ in: 72, bp: 1, pt: 72 / 72.27, cm: 72 / 2.54, mm: 72 / 25.4 }));
const COMMAND = /\\(pgf[a-z@]+|definecolor|(?:begin|end)\{pgfscope\})/g;
const DESCENT = 0.2;

interface State {
  readonly matrix: Matrix;
  readonly clip: Box | null;
  readonly fill: Colour;
  readonly stroke: Colour;
  readonly fillOpacity: number;
  readonly strokeOpacity: number;
  readonly width: number;
  readonly dash: readonly number[];
}

/** True of what matplotlib's PGF back end writes: plain drawing commands, with no TikZ. */
export function isPgfPicture(source: string): boolean {
  return /\\begin\{pgfpicture\}/.test(source) && source.includes('use as bounding box');
}

export function paintingOfPgf(source: string): Painting {
  const [width = 0, height = 0] = lengthsIn(/\\pgfpathrectangle\{\\pgfpointorigin\}(.*)/.exec(source)?.[1] ?? '');
  const painter = new Painter(compose(translation(0, height), scaling(1, -1)));
  painter.run(source);
  return { width, height, runs: [], labels: painter.labels, marks: painter.marks, images: [] };
}

/** In PostScript points. */
function lengthsIn(text: string): number[] {
  return [...text.matchAll(/(-?[\d.]{1,30})(in|bp|pt|cm|mm)/g)].map(
    ([, value, unit = '']) => Number(value) * (POINTS.get(unit) ?? 1),
  );
}

function pointAt(cursor: Cursor): Point {
  const [x = 0, y = 0] = lengthsIn(groupAt(cursor) ?? '');
  return [x, y];
}

class Painter {
  readonly marks: Mark[] = [];
  readonly labels: SceneText[] = [];
  readonly #colours = new Map<string, Colour>();
  readonly #outer: State[] = [];
  #state: State;
  #pen: Pen | undefined;
  #marker = '';

  constructor(matrix: Matrix) {
    this.#state = {
      matrix,
      clip: null,
      fill: '#000000',
      stroke: '#000000',
      fillOpacity: 1,
      strokeOpacity: 1,
      width: 0.4,
      dash: [],
    };
  }

  run(source: string): void {
    let done = 0;
    for (const [cursor, { 1: command = '', index }] of cursorsAfter(new Latex(source), COMMAND)) {
      if (index < done) continue;
      if (command.startsWith('pgfpath')) this.#trace(command, cursor);
      else if (command.startsWith('pgfset')) this.#set(command, cursor.word());
      else this.#act(command, cursor);
      done = cursor.at;
    }
  }

  #trace(command: string, cursor: Cursor): void {
    const pen = (this.#pen ??= new Pen(this.#state.matrix));
    if (command === 'pgfpathmoveto') pen.moveTo(...pointAt(cursor));
    else if (command === 'pgfpathlineto') pen.lineTo(...pointAt(cursor));
    else if (command === 'pgfpathcurveto') pen.curveTo(pointAt(cursor), pointAt(cursor), pointAt(cursor));
    else if (command === 'pgfpathquadraticcurveto') pen.quadraticTo(pointAt(cursor), pointAt(cursor));
    else if (command === 'pgfpathclose') pen.close();
    else if (command === 'pgfpathrectangle') {
      const [[x, y], [width, height]] = [pointAt(cursor), pointAt(cursor)];
      pen.moveTo(x, y);
      pen.lineTo(x + width, y);
      pen.lineTo(x + width, y + height);
      pen.lineTo(x, y + height);
      pen.close();
    }
  }

  #set(command: string, value: string): void {
    const colour = this.#colours.get(value) ?? '#000000';
    const changes: Record<string, Partial<State>> = {
      pgfsetfillcolor: { fill: colour },
      pgfsetstrokecolor: { stroke: colour },
      pgfsetfillopacity: { fillOpacity: Number(value) },
      pgfsetstrokeopacity: { strokeOpacity: Number(value) },
      pgfsetlinewidth: { width: lengthsIn(value)[0] ?? 0 },
      pgfsetdash: { dash: lengthsIn(value) },
    };
    this.#state = { ...this.#state, ...changes[command] };
  }

  #act(command: string, cursor: Cursor): void {
    if (command === 'begin{pgfscope}') this.#outer.push(this.#state);
    else if (command === 'end{pgfscope}') this.#state = this.#outer.pop() ?? this.#state;
    else if (command === 'pgfusepath') this.#use(cursor.word());
    else if (command === 'pgftext') this.#write(keyValues(optionsAt(cursor)), groupAt(cursor) ?? '');
    else if (command === 'pgfsys@useobject') this.run(this.#marker);
    else if (command === 'pgfsys@defobject') {
      const [, , , body] = Array.from({ length: 4 }, () => groupAt(cursor));
      // A marker that used itself would never end.
      this.#marker = body?.includes('object') ? '' : (body ?? '');
    } else if (command === 'pgfsys@transformshift') {
      const shift = translation(pointAt(cursor)[0], pointAt(cursor)[0]);
      this.#state = { ...this.#state, matrix: compose(this.#state.matrix, shift) };
    } else if (command === 'definecolor') {
      const [name, , parts] = [cursor.word(), cursor.word(), cursor.word()];
      const [red = 0, green = 0, blue = 0] = parts
        .split(',')
        .map((part) => Math.round(Math.min(1, Math.abs(Number(part))) * 255));
      this.#colours.set(name, colourOf(red, green, blue));
    }
  }

  #use(actions: string): void {
    const outlines = this.#pen?.outlines ?? [];
    this.#pen = undefined;
    if (outlines.length === 0) return;
    const { clip, width, dash, fillOpacity, strokeOpacity, ...colours } = this.#state;
    const box = boxOfOutlines(outlines);
    const fill = actions.includes('fill') && fillOpacity > 0 ? { colour: colours.fill, opacity: fillOpacity } : null;
    const stroke =
      actions.includes('stroke') && strokeOpacity > 0
        ? { colour: colours.stroke, opacity: strokeOpacity, width, dash }
        : null;
    if (fill || stroke) this.marks.push({ outlines, box, fill, stroke, clip });
    if (actions.includes('clip')) this.#state = { ...this.#state, clip: narrowClip(clip, box) };
  }

  #write(options: ReadonlyMap<string, string>, content: string): void {
    const text = labelText(content.replace(/\\catcode.*?\\def\\%\{\\%\}|\\(?:pgfimage|includegraphics)[^]*/, ''));
    const [x = 0, y = 0] = ['x', 'y'].map((name) => lengthsIn(options.get(name) ?? '')[0]);
    const size = Number(/\\fontsize\{([\d.]+)\}/.exec(content)?.[1]) || 10;
    const label = {
      text,
      size,
      angle: Number(options.get('rotate')) || 0,
      colour: this.#colours.get('textcolor') ?? '#000000',
    };
    const along = options.has('left') ? 0 : options.has('right') ? 1 : 0.5;
    const heights = { base: 0, top: CAPITAL_HEIGHT, bottom: -DESCENT };
    const up = Object.entries(heights).find(([name]) => options.has(name))?.[1] ?? CAPITAL_HEIGHT / 2;
    if (text) this.labels.push(placeLabel(label, transform(this.#state.matrix, x, y), { along, up }));
  }
}
