import path from 'node:path';
import { Access } from '../graphics/access';
import { sceneOf } from '../graphics/painting';
import { openPicture } from '../graphics/picture';
import { readScene } from '../graphics/scene';
import { isLegible, withoutUnknown } from '../graphics/text/run';
import type { Scene } from '../graphics/types';
import { leftToRecognise } from '../graphics/unread';
import type { Drawing, GraphicFile } from '../paper/types';
import { decodeChart } from './decode';
import { describeChart } from './describe';
import { readDrawing } from './pgfplots/drawing';
import type { ChartReading } from './types';

const SIDEWAYS_SHARE = 0.7;

export interface QuickReading {
  readonly reading: ChartReading;
  /** True when the picture is a bitmap or its text is outlines, so that `readChartByOcr` would find more. */
  readonly needsOcr: boolean;
}

/** What a file or a drawing gives without OCR. */
export async function readChart(figure: GraphicFile | Drawing, access = new Access()): Promise<QuickReading> {
  if ('latex' in figure) return { reading: readDrawing(figure.latex, figure.folder, access), needsOcr: false };
  const picture = await openPicture(figure, access);
  if (picture.source !== undefined)
    return { reading: readDrawing(picture.source, path.dirname(figure.path), access), needsOcr: false };
  const shown = sceneOf(await picture.paint());
  const turn = sidewaysBy(shown);
  const scene = turn ? await readScene({ ...figure, angle: (figure.angle ?? 0) - turn }, access) : shown;
  const left = leftToRecognise(scene);
  const isBitmap = left === 'bitmap' && scene.marks.length === 0;
  return { reading: readingOf({ ...scene, exact: !isBitmap }), needsOcr: left !== null };
}

export async function readChartByOcr(file: GraphicFile, access = new Access()): Promise<ChartReading> {
  // Loading the OCR engine would slow the first hover over any figure.
  const { recognise } = await import('../graphics/recognise');
  const picture = await openPicture(file, access);
  return readingOf(await recognise(sceneOf(await picture.paint()), picture));
}

/** The angle at which a whole picture lies, as a wide chart may on its page. */
function sidewaysBy({ texts }: Scene): number {
  const at = (angle: number): number => texts.filter((text) => text.angle === angle).length;
  // Most labels of an upright chart may stand at 90 degrees, but never all.
  const candidates = at(0) === 0 ? [-90, 180, 90] : [-90, 180];
  return candidates.find((angle) => at(angle) > SIDEWAYS_SHARE * texts.length && at(0) <= at(angle) / 4) ?? 0;
}

function readingOf(scene: Scene): ChartReading {
  const texts = scene.texts.flatMap((label) =>
    isLegible(label.text) ? { ...label, text: withoutUnknown(label.text) } : [],
  );
  return describeChart(decodeChart({ ...scene, texts }));
}
