import type { GraphicFile } from '../paper/types';
import { Access } from './access';
import { openPicture } from './picture';
import type { Pixels } from './types';

/** What the paper shows of a file, `edge` pixels along its longer side. A bitmap is never enlarged. */
export async function render(file: GraphicFile, edge: number, access = new Access()): Promise<Pixels> {
  return (await openPicture(file, access)).render(edge);
}
