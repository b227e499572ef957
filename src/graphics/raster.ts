import type { Sharp } from 'sharp';
import type { GraphicFile } from '../paper/types';
import { InputError, messageOf } from '../system/errors';
import type { FigureFile } from './figure-file';
import type { Pixels } from './types';
import { shownBox } from './view';

const MAX_MEGAPIXELS = 250;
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

/** What the paper shows of a bitmap or an SVG file, at most `edge` pixels along its longer side. */
export async function rasterise(figure: FigureFile, file: GraphicFile, edge: number): Promise<Pixels> {
  try {
    const pixels = await pixelsOf(await shownPart(figure, file, edge));
    if (!file.angle) return pixels;
    const turned = await pixelsOf((await imageOf(pixels)).rotate(-file.angle, { background: WHITE }));
    return await pixelsOf((await imageOf(turned)).resize(edge, edge, { fit: 'inside', withoutEnlargement: true }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = messageOf(error).split('\n')[0]?.replace(/:\s*$/, '');
    throw new InputError(`${figure.name} is a damaged image (${cause}). Export the figure again.`, { cause: error });
  }
}

async function shownPart({ name, bytes }: FigureFile, file: GraphicFile, edge: number): Promise<Sharp> {
  const sharp = await loadSharp();
  const { autoOrient: size, density = POINTS_PER_INCH } = await sharp(bytes, { limitInputPixels: false }).metadata();
  if (size.width * size.height > MAX_MEGAPIXELS * 1e6) {
    throw new InputError(`${name} is over the limit of ${MAX_MEGAPIXELS} million pixels. Export a smaller image.`);
  }
  const image = sharp(bytes, { autoOrient: true, failOn: 'error', limitInputPixels: false });
  if (file.trim || file.viewport) {
    const scale = density / POINTS_PER_INCH;
    const box = shownBox(file, size.width / scale, size.height / scale);
    const [left, top] = [Math.floor(box.left * scale), Math.floor(box.top * scale)];
    const width = Math.max(1, Math.round(box.right * scale) - left);
    image.extract({ left, top, width, height: Math.max(1, Math.round(box.bottom * scale) - top) });
  }
  return image.resize(edge, edge, { fit: 'inside', withoutEnlargement: true });
}
