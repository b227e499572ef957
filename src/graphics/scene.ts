import type { GraphicFile } from '../paper/types';
import { Access } from './access';
import { sceneOf } from './painting';
import { openPicture } from './picture';
import type { Scene } from './types';

/** What a file holds exactly. Of a bitmap that is only its box: `recognise` reads the rest. */
export async function readScene(file: GraphicFile, access = new Access()): Promise<Scene> {
  return sceneOf(await (await openPicture(file, access)).paint());
}
