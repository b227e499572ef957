import type { GraphicFile } from '../paper/types';
import type { Access } from './access';
import { imageOf } from './raster';
import { render } from './render';

const EDGE = 480;
/** A hover's Markdown is cut at 100,000 characters, and must hold the words too. */
const MAX_BYTES = 45_000;
const JPEG_QUALITIES = [80, 55, 30, 10];

/** A data URI on white: PNG where that is small enough, as for most plots, and JPEG otherwise. */
export async function thumbnailOf(file: GraphicFile, access: Access): Promise<string> {
  const pixels = await render(file, EDGE, access);
  let [type, bytes] = ['png', await (await imageOf(pixels)).png().toBuffer()];
  for (const quality of JPEG_QUALITIES) {
    if (bytes.length > MAX_BYTES) [type, bytes] = ['jpeg', await (await imageOf(pixels)).jpeg({ quality }).toBuffer()];
  }
  return `data:image/${type};base64,${bytes.toString('base64')}`;
}
