import { existsSync } from 'node:fs';
import path from 'node:path';
import envPaths from 'env-paths';

/** A path under the folder that Cutline keeps for itself, shared by the editor and the command line. */
export function homePath(...parts: string[]): string {
  return path.resolve(process.env.CUTLINE_HOME || envPaths('cutline', { suffix: '' }).cache, ...parts);
}

/** A path in the installed package: `dist`, `models` or `media`. */
export function installPath(...parts: string[]): string {
  // The bundle lies one folder deep and the sources two.
  let folder = __dirname;
  while (!existsSync(path.join(folder, 'package.json')) && folder !== path.dirname(folder)) {
    folder = path.dirname(folder);
  }
  return path.join(folder, ...parts);
}

/** A path as it is printed: relative to the workspace, with `/`. */
export function shownPath(file: string, workspace: string = process.cwd()): string {
  return path.relative(workspace, file).split(path.sep).join('/');
}
