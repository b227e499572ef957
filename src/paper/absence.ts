import { InputError } from '../system/errors';
import type { Graphic, GraphicFile } from './types';

/** Why a graphic has no file. */
export function absenceOf({ name, withheld }: Graphic): string {
  return withheld
    ? `${name} lies outside the workspace. Trust the workspace to read it.`
    : `The graphic ${name} was not found.`;
}

export function fileOf(graphic: Graphic): GraphicFile {
  if (!graphic.file) throw new InputError(absenceOf(graphic));
  return graphic.file;
}
