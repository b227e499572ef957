import path from 'node:path';
import { keyValues, tidy } from './cursor';
import { isDrawing } from './drawings';
import { expandMacros } from './expander';
import { fileName } from './file-name';
import type { Files } from './files';
import type { Flow, Inclusion, SearchPath } from './flow';
import { lazy, withLazy } from './lazy';
import { type Command, invocationOf, type Outline } from './outline';
import { lastUpTo, type Range, within } from './range';
import { SimilarNames } from './similar-name';
import type { Graphic, GraphicFile, Sides, Span } from './types';

/** pdfTeX's order, and then what other engines and converters take. */
const EXTENSIONS = '.pdf .png .jpg .mps .jpeg .jbig2 .jb2 .PDF .PNG .JPG .JPEG .eps .ps .svg .tikz'.split(' ');
const CONVERTED = '-eps-converted-to.pdf';
const PICTURE_FILE = /\.(?:tikz|pgf|pdf_tex|eps_tex|pdf_t|pstex_t|pdftex_t)$/i;

const POINTS_PER_UNIT: Record<string, number> = {
  bp: 1,
  px: 1,
  pt: 72 / 72.27,
  in: 72,
  cm: 72 / 2.54,
  mm: 72 / 25.4,
  pc: 864 / 72.27,
  em: 10,
  ex: 4.3,
};

/** A use of a graphics file in the flow. */
export interface GraphicSite extends Range {
  readonly resolve: () => Graphic;
}

export function graphicSites(flow: Flow, outline: Outline, files: Files): GraphicSite[] {
  const similarNames = new SimilarNames(files, path.dirname(flow.root));
  const overpics = outline.environments
    .filter(({ name }) => /^[oO]verpic$/.test(name))
    .map((environment) => ({ ...environment, end: environment.content.start }));
  const commands = [...outline.graphics, ...overpics].sort((a, b) => a.start - b.start);
  const named = commands
    .flatMap((command) => namedFiles(flow, command))
    .map((use) => ({
      start: use.start,
      end: use.end,
      resolve: lazy(() => resolveGraphic(flow, files, similarNames, use)),
    }));
  const included = flow.inclusions
    .filter((inclusion) => isPictureFile(inclusion, named, outline))
    .map(({ start, end, name, file, place }) => ({
      start,
      end,
      resolve: () => graphicOf(name, place.source.span(place), file === null ? null : { path: file }, files),
    }));
  return [...named, ...included].sort((a, b) => a.start - b.start);
}

/** A `.tex` file counts when it holds a drawing and is neither a list of images nor a figure itself. */
function isPictureFile(inclusion: Inclusion, named: readonly Range[], outline: Outline): boolean {
  if (PICTURE_FILE.test(inclusion.file ?? inclusion.name)) return true;
  if (within(named, inclusion).length > 0 || within(outline.captions, inclusion).length > 0) return false;
  return inclusion.file === null || within(outline.environments, inclusion).some(({ name }) => isDrawing(name));
}

interface NamedFile extends Range {
  readonly command: string;
  readonly name: string;
  readonly options: string;
}

/** For each command that is not of the form `\name[options]{file}`: its number of arguments, and which are files. */
const FORMS: Record<string, [count: number, ...files: number[]]> = {
  plottwo: [2, 0, 1],
  plotfiddle: [7, 0],
  adjustimage: [2, 1],
  fig: [3, 0],
  leftfig: [3, 0],
  rightfig: [3, 0],
  boxedfig: [3, 0],
  rotatefig: [4, 1],
};

function namedFiles({ excerpt }: Flow, command: Command): NamedFile[] {
  const [count, ...indices] = FORMS[command.name] ?? [1, 0];
  const { start, end, groups, optionals } = invocationOf(excerpt, command, count);
  if (groups.length < count) return [];
  const keyed = /^(?:e?psfig|adjustimage)$/.test(command.name);
  const options = excerpt.slice(keyed ? groups[0] : optionals[0]);
  return indices.map((index) => {
    const keys = command.name.endsWith('psfig') ? keyValues(options) : null;
    const name = keys ? (keys.get('file') ?? keys.get('figure') ?? '') : excerpt.slice(groups[index]);
    return { start, end, command: command.name, name, options };
  });
}

function resolveGraphic(flow: Flow, files: Files, similarNames: SimilarNames, use: NamedFile): Graphic {
  const macros = flow.macros.at(use.start);
  const span = flow.excerpt.span(use);
  const name = fileName(expandMacros(use.name, macros), flow.root, span.file);
  const search = lastUpTo(flow.searchPaths, use.start) ?? flow.searchPaths[0];
  const found = name === '' ? null : files.find(candidates(name, use.command, search));
  if (found !== null)
    return graphicOf(name, span, { path: found, ...shownPart(keyValues(expandMacros(use.options, macros))) }, files);
  return withLazy({ name, span, file: null }, { similar: () => similarNames.to(name, search) });
}

function graphicOf(name: string, span: Span, file: GraphicFile | null, files: Files): Graphic {
  return file && !files.allows(file.path) ? { name, span, file: null, withheld: true } : { name, span, file };
}

/** TeX tries every folder for one extension before it tries the next extension. */
function candidates(name: string, command: string, search: SearchPath): string[] {
  const isSvg = command === 'includesvg';
  const prefixes = ['', ...(isSvg ? search.svgPath : []), ...search.graphicsPath];
  const preferred = isSvg ? ['.svg'] : command === 'includeinkscape' ? ['.pdf_tex'] : (search.extensions ?? []);
  const added = [...new Set([...preferred, ...EXTENSIONS])];
  const hasExtension = added.includes(path.extname(name).toLowerCase());
  const endings = hasExtension ? ['', ...added] : [...added, ''];
  // Publishers keep the source's `plot.eps` and ship the converted file.
  if (name.endsWith('.eps')) endings.push(CONVERTED);
  const places = prefixes.flatMap((prefix) => search.bases.map((base) => path.resolve(base, prefix + name)));
  return endings.flatMap((ending) =>
    places.map((place) => (ending === CONVERTED ? place.slice(0, -'.eps'.length) : place) + ending),
  );
}

function shownPart(options: ReadonlyMap<string, string>): Omit<GraphicFile, 'path'> {
  const page = Number(options.get('page'));
  const angle = Number(options.get('angle'));
  const trim = sides(options.get('trim'));
  const viewport = sides(options.get('viewport'));
  return {
    ...(Number.isInteger(page) && page > 0 && { page }),
    ...(Number.isFinite(angle) && angle !== 0 && { angle }),
    ...(trim && { trim }),
    ...(viewport && { viewport }),
  };
}

function sides(value = ''): Sides | null {
  const lengths = tidy(value.replace(/[{}]/g, ' '))
    .replace(/ (?=[a-z])/g, '')
    .split(' ')
    .map(points);
  const [left = NaN, bottom = NaN, right = NaN, top = NaN] = lengths;
  return Number.isFinite(left + bottom + right + top) ? [left, bottom, right, top] : null;
}

function points(length: string): number {
  const [, amount, unit] = /^([-+]?[\d.]+)(?:true)?([a-z]{2})?$/.exec(length) ?? [];
  return Number(amount) * (POINTS_PER_UNIT[unit ?? 'bp'] ?? NaN);
}
