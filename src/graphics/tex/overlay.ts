import path from 'node:path';
import { Latex, keyValues } from '../../paper/cursor';
import type { GraphicFile } from '../../paper/types';
import { InputError } from '../../system/errors';
import type { Access } from '../access';
import { placeLabel, type Anchor } from '../text/metrics';
import type { Point, SceneText } from '../types';
import { labelText } from './label';
import { cursorsAfter, groupAt, optionsAt } from './source';

/** The labels take the paper's font, whose size is not known here. A wider graphic is scaled down under them. */
const FONT_SIZE = 10;
const TEXT_WIDTH = 400;
const MAX_LAYERS = 50;
const EXTENSIONS = ['', '.pdf', '.eps', '-eps-converted-to.pdf', '.png', '.jpg'];
/** The top, middle and bottom of gnuplot's strut, in ems above the baseline. */
const STRUT = { top: 0.84, middle: 0.24, bottom: -0.36 };

/** A graphic with its text set over it by TeX, as Inkscape, gnuplot and Xfig write. */
export interface Overlay {
  /** The pages of the graphic, the lowest first. */
  readonly layers: readonly GraphicFile[];
  /** The labels over a graphic of this size, in its points. */
  readonly labelsOn: (width: number, height: number) => SceneText[];
}

export function isOverlay(source: string): boolean {
  return (
    /\\begin\{picture\}/.test(source) && /\\includegraphics/.test(source) && !/\\begin\{tikzpicture\}/.test(source)
  );
}

export function readOverlay(file: GraphicFile, source: string, access: Access): Overlay {
  const latex = new Latex(source);
  const layers = [...cursorsAfter(latex, /\\includegraphics\*?/g)].slice(0, MAX_LAYERS).map(([cursor]) => {
    const page = Number(keyValues(optionsAt(cursor)).get('page') ?? 1);
    return { path: findGraphic(file.path, cursor.word().replaceAll('"', ''), access), page };
  });
  // Xfig puts its graphic in a first picture of no size.
  const [size = [0, 0], corner = [0, 0]] =
    [...cursorsAfter(latex, /\\begin\{picture\}/g)]
      .map(([cursor]) => [pointOf(optionsAt(cursor, '(', ')')), pointOf(optionsAt(cursor, '(', ')'))])
      .at(-1) ?? [];
  const labelsOn = (width: number, height: number): SceneText[] =>
    [...cursorsAfter(latex, /\\put\b/g)].flatMap(([cursor]) => {
      const [x, y] = pointOf(optionsAt(cursor, '(', ')'));
      const point = [((x - corner[0]) / size[0]) * width, (1 - (y - corner[1]) / size[1]) * height] as const;
      return point.every(Number.isFinite)
        ? labelOf(groupAt(cursor) ?? '', point, FONT_SIZE * Math.max(1, width / TEXT_WIDTH))
        : [];
    });
  return { layers, labelsOn };
}

function pointOf(pair: string): Point {
  const [x = 0, y = 0] = pair.split(',').map(Number);
  return [x, y];
}

/** The name is relative to the paper's folder, which is not known here; the graphic lies beside its overlay. */
function findGraphic(overlay: string, name: string, access: Access): string {
  const folder = path.dirname(overlay);
  const stems = [path.basename(name), name, path.parse(overlay).name].map((stem) => path.resolve(folder, stem));
  const found = stems
    .flatMap((stem) => EXTENSIONS.map((extension) => stem + extension))
    .find((candidate) => candidate !== overlay && access.modified(candidate) !== null);
  if (found) return found;
  throw new InputError(
    `${path.basename(overlay)} needs the graphic ${name}, which is not beside it. Export the figure again.`,
  );
}

function labelOf(content: string, point: Point, size: number): SceneText[] {
  const [box = '', position = ''] = /\\makebox\(0,0\)(?:\[(\w*)\])?/.exec(content) ?? [];
  const text = labelText(
    content
      .replace(box, '')
      .replace(/\\(?:lineheight|transparent|SetFigFont\w*)(?:\{[^{}]*\})+|\\csname[^\\]*\\endcsname/g, ''),
  );
  const angle = Number(/\\rotatebox(?:\[[^\]]*\])?\{([-\d.]+)\}/.exec(content)?.[1] ?? 0) || 0;
  const anchor = box ? anchorOf(position, content.includes('\\smash')) : { along: 0, up: 0 };
  return text ? [placeLabel({ text, angle, size, colour: '#000000' }, point, anchor)] : [];
}

function anchorOf(position: string, smashed: boolean): Anchor {
  const up = position.includes('t') ? STRUT.top : position.includes('b') ? STRUT.bottom : STRUT.middle;
  return { along: position.includes('l') ? 0 : position.includes('r') ? 1 : 0.5, up: smashed ? 0 : up };
}
