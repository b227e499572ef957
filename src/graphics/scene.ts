import type { GraphicFile } from '../paper/types';
import { loadFigureFile } from './figure-file';
import { sceneOf } from './painting';
import { withPage } from './pdf/page';
import { paintingOfPage } from './pdf/painting';
import type { Scene } from './types';

export async function readScene(file: GraphicFile): Promise<Scene> {
  const figure = await loadFigureFile(file.path);
  return sceneOf(await withPage(figure, file, paintingOfPage));
}
