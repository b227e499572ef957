import type { Metadata, Sharp } from 'sharp';
import type { GraphicFile } from '../paper/types';
import { InputError, messageOf } from '../system/errors';
import type { FigureFile } from './figure-file';
import type { Box, Pixels, Point } from './types';
import { shownBox } from './view';

const MAX_PIXELS = 250e6;
/** An SVG file is drawn whole before it is trimmed. */
const MAX_SVG_EDGE = 4096;
const POINTS_PER_INCH = 72;
const WHITE = '#ffffff';

/** sharp is loaded on first use: a vector file is read without it. */
export async function loadSharp(): Promise<typeof import('sharp').default> {
  const { default: sharp } = await import('sharp');
  // Its cache of operations would only hold memory: results are cached further up.
  sharp.cache(false);
  return sharp;
}

export async function imageOf({ width, height, rgb }: Pixels): Promise<Sharp> {
  return (await loadSharp())(rgb, { raw: { width, height, channels: 3 } });
}

export async function pixelsOf(image: Sharp): Promise<Pixels> {
  const { data, info } = await image
    .flatten({ background: WHITE })
    .toColourspace('srgb')
    .raw({ depth: 'uchar' })
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgb: data };
}

/** sharp's WebAssembly build has no fonts. */
export async function drawsSvgText(): Promise<boolean> {
  return 'pango' in (await loadSharp()).versions;
}

/** In points, as TeX would place it. */
export async function bitmapSize(figure: FigureFile): Promise<Point> {
  const { autoOrient: size, density } = await guarded(figure, () => metadataOf(figure));
  if (size.width * size.height > MAX_PIXELS) {
    throw new InputError(
      `${figure.name} is over the limit of ${MAX_PIXELS / 1e6} million pixels. Export a smaller image.`,
    );
  }
  const scale = POINTS_PER_INCH / (density || POINTS_PER_INCH);
  return [size.width * scale, size.height * scale];
}

/** What the paper shows of a bitmap or an SVG file of `size` points, at most `edge` pixels along its longer side. */
export function rasterise(figure: FigureFile, file: GraphicFile, size: Point, edge: number): Promise<Pixels> {
  const fitted = (image: Sharp): Promise<Pixels> =>
    pixelsOf(image.resize(edge, edge, { fit: 'inside', withoutEnlargement: true }));
  return guarded(figure, async () => {
    const pixels = await fitted(await shownPart(figure, shownBox(file, ...size), size, edge));
    if (!file.angle) return pixels;
    return fitted(await imageOf(await pixelsOf((await imageOf(pixels)).rotate(-file.angle, { background: WHITE }))));
  });
}

async function shownPart(figure: FigureFile, box: Box, size: Point, edge: number): Promise<Sharp> {
  const sharp = await loadSharp();
  const isWhole = box.right - box.left === size[0] && box.bottom - box.top === size[1];
  let image = sharp(figure.bytes, { autoOrient: true, failOn: 'error', limitInputPixels: MAX_PIXELS });
  if (figure.format === 'svg') {
    const zoom = Math.max(...size) / Math.max(box.right - box.left, box.bottom - box.top);
    const longest = Math.min(MAX_SVG_EDGE, Math.round(edge * zoom));
    // `unlimited` admits large embedded images, but would also let entities expand without end.
    const svg = sharp(figure.bytes, { limitInputPixels: false, unlimited: !figure.bytes.includes('<!ENTITY') });
    image = await imageOf(await pixelsOf(svg.resize(longest, longest, { fit: 'inside' })));
  }
  if (isWhole) return image;
  const { width, height } = (await image.metadata()).autoOrient;
  const [left, top] = [Math.floor((box.left / size[0]) * width), Math.floor((box.top / size[1]) * height)];
  const [right, bottom] = [Math.ceil((box.right / size[0]) * width), Math.ceil((box.bottom / size[1]) * height)];
  return image.extract({ left, top, width: right - left, height: bottom - top });
}

async function metadataOf({ bytes }: FigureFile): Promise<Metadata> {
  return (await loadSharp())(bytes, { limitInputPixels: false }).metadata();
}

async function guarded<T>({ name }: FigureFile, work: () => Promise<T>): Promise<T> {
  await loadSharp();
  try {
    return await work();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = messageOf(error).split('\n')[0]?.replace(/:\s*$/, '');
    throw new InputError(`${name} is a damaged image (${cause}). Export the figure again.`, { cause: error });
  }
}
