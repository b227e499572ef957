import type { PromptStyle } from '../../model/chart-traits';
import type { Prompt } from '../../model/types';
import type { GraphicFile } from '../../paper/types';
import type { FigureReader } from '../types';

/** DePlot's own words. */
export const TABLE_REQUEST = 'Generate underlying data table of the figure below:';
export const SUMMARY_REQUEST = 'Summarise the figure below:';

const PROBLEM_REQUEST = 'Answer the question in the picture.';
const TILE_EDGE = 512;
/** The default model answered 21 of 40 ChartQA questions at this size, and 13 at half of it. */
const LARGE_EDGE = 1024;

/** Words about a picture, a problem that is itself to be drawn, or words alone. */
export type Request =
  { readonly text: string; readonly file: GraphicFile } | { readonly text: string; readonly drawn: boolean };

/** MatCha learns arithmetic from problems that are drawn as pictures. */
export function problemRequest(text: string): Request {
  return { text, drawn: true };
}

/** What a model is shown, in training and in use alike. */
export async function chartPrompt(
  request: Request,
  style: PromptStyle,
  reader: FigureReader,
  signal?: AbortSignal,
): Promise<Prompt> {
  const { text } = request;
  const files = 'file' in request ? [request.file] : [];
  if (style === 'header' || style === 'picture') {
    const header = style === 'header' || files.length === 0 ? text : undefined;
    return { text: '', image: await reader.sheet(files, LARGE_EDGE, { header, signal }) };
  }
  const adapter = style === 'adapter';
  if ('drawn' in request && !request.drawn) return { text, adapter };
  const header = files.length === 0 ? text : undefined;
  const image = await reader.sheet(files, adapter ? TILE_EDGE : LARGE_EDGE, { header, signal });
  return { text: header === undefined ? text : PROBLEM_REQUEST, image, adapter, needsImage: true };
}
