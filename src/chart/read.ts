import path from 'node:path';
import { Access } from '../graphics/access';
import { sceneOf } from '../graphics/painting';
import { openPicture } from '../graphics/picture';
import { leftToRecognise, OCR_EDGE, recognise } from '../graphics/recognise';
import { isLegible, withoutUnknown } from '../graphics/text/run';
import type { Scene } from '../graphics/types';
import type { Drawing, GraphicFile } from '../paper/types';
import { decodeChart } from './decode';
import { describeChart } from './describe';
import { chartOfDrawing } from './pgfplots/chart';
import type { ChartReading } from './types';

export interface QuickReading {
  readonly reading: ChartReading;
  /** True when the picture is a bitmap or its text is outlines, so that `readChartByOcr` would find more. */
  readonly needsOcr: boolean;
}

/** What a file or a drawing gives without OCR. */
export async function readChart(figure: GraphicFile | Drawing, access = new Access()): Promise<QuickReading> {
  if ('latex' in figure) return readDrawing(figure.latex, figure.folder, access);
  const picture = await openPicture(figure, access);
  if (picture.source !== undefined) return readDrawing(picture.source, path.dirname(figure.path), access);
  const scene = sceneOf(await picture.paint());
  const left = leftToRecognise(scene);
  const isBitmap = left === 'all' && scene.marks.length === 0;
  return { reading: readingOf({ ...scene, exact: !isBitmap }), needsOcr: left !== null };
}

export async function readChartByOcr(file: GraphicFile, access = new Access()): Promise<ChartReading> {
  const picture = await openPicture(file, access);
  return readingOf(await recognise(sceneOf(await picture.paint()), await picture.render(OCR_EDGE)));
}

function readDrawing(latex: string, folder: string, access: Access): QuickReading {
  return { reading: describeChart(chartOfDrawing(latex, folder, access)), needsOcr: false };
}

function readingOf(scene: Scene): ChartReading {
  const texts = scene.texts.flatMap((label) =>
    isLegible(label.text) ? { ...label, text: withoutUnknown(label.text) } : [],
  );
  return describeChart(decodeChart({ ...scene, texts }));
}
