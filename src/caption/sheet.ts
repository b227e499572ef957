import type { FigureReader } from '../chart/types';
import type { Image } from '../model/types';
import type { GraphicFile } from '../paper/types';
import { InputError } from '../system/errors';
import { SHEET_EDGE } from './prompt';

/** TikZ source can be read but not drawn; the model then works from the text. */
export async function sheetOf(
  graphics: readonly GraphicFile[],
  reader: FigureReader,
  signal?: AbortSignal,
): Promise<Image | undefined> {
  try {
    return graphics.length > 0 ? await reader.sheet(graphics, SHEET_EDGE, { signal }) : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
