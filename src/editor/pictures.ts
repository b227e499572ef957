import * as vscode from 'vscode';
import type { Chart } from '../chart/types';
import { absenceOf } from '../paper/absence';
import type { Drawing, Graphic, GraphicFile } from '../paper/types';
import { InputError } from '../system/errors';
import { chooseTarget } from './choose-target';
import type { Papers } from './papers';
import { nameOf, type Target, type TargetArgument } from './target';

export type Picture = Graphic | Drawing;

export function picturesOf({ figure, panel }: Target): Picture[] {
  const all = [...figure.graphics, ...figure.drawings];
  if (!panel) return all;
  const { file, start, end } = panel.span;
  const drawings = figure.drawings.filter(({ span }) => span.file === file && start <= span.start && span.end <= end);
  return [...panel.graphics, ...drawings];
}

export function pictureName(picture: Picture): string {
  return 'name' in picture ? picture.name : `Drawing on line ${picture.span.line}`;
}

export function hasValues(chart: Chart): boolean {
  return chart.panels.some((panel) => panel.series.some((series) => series.points.length > 0));
}

/** What the figure reader takes. Throws when the graphic's file is missing or withheld. */
export function readable(picture: Picture): GraphicFile | Drawing {
  if (!('name' in picture)) return picture;
  if (picture.withheld) throw new InputError(absenceOf(picture));
  if (!picture.file) throw new InputError(`No file was found for ${picture.name}. Check its name and \\graphicspath.`);
  return picture.file;
}

/** `index` counts the target's pictures. Without it, the author picks where there are several. */
export async function choosePicture(
  papers: Papers,
  argument: TargetArgument | undefined,
  index: unknown,
): Promise<{ target: Target; picture: Picture } | undefined> {
  const target = await chooseTarget(papers, argument, (place) => place.target);
  if (!target) return undefined;
  const pictures = picturesOf(target);
  if (pictures.length === 0) throw new InputError(`${nameOf(target)} holds no graphic and no drawing.`);
  const given = pictures[typeof index === 'number' ? index : pictures.length === 1 ? 0 : -1];
  const items = pictures.map((picture) => ({ label: pictureName(picture), picture }));
  const picture = given ?? (await vscode.window.showQuickPick(items, { placeHolder: 'Which picture?' }))?.picture;
  return picture && { target, picture };
}
