import type { Box, Scene, SceneText } from '../graphics/types';
import { findFrames, tickTexts, type Frame } from './decoder/frames';
import { area, centre, encloses, gap, holds, middle, overlapArea, sameBox, union } from './decoder/geometry';
import { findLegend, framesLegend, headsLegend, type LegendEntry } from './decoder/legend';
import { readPanel } from './decoder/panel';
import { readPie } from './decoder/pie';
import type { Plot } from './decoder/plot';
import { readPrintedBars } from './decoder/printed-bars';
import { printedFrame } from './decoder/printed-lines';
import { tickSpacing } from './decoder/reading';
import { sheetOf, type Sheet } from './decoder/sheet';
import { splitCrowded, withPowersJoined } from './decoder/tick-labels';
import { multiplierOf, tickValue } from './decoder/tick-value';
import { findTitles } from './decoder/titles';
import { findPies } from './decoder/wedges';
import { withBareNumbers } from './decoder/worded-ticks';
import { cluster, distinct, sortBy, sum } from './lists';
import type { Chart, ChartPanel } from './types';

/** Reads the panels, axes and series of a picture from its geometry. A picture that is no chart gives only its words. */
export function decodeChart(scene: Scene): Chart {
  const sheet = sheetOf({ ...scene, texts: withPowersJoined(scene.texts).flatMap(splitCrowded) });
  const frames = findFrames(sheet);
  const ticks = new Set(frames.flatMap(tickTexts));
  const labels = sheet.texts.filter((text) => !ticks.has(text));
  const pies = findPies(sheet).filter(([wedge]) => !frames.some(({ box }) => wedge && holds(box, wedge.centre)));
  const legend = frames.length + pies.length > 0 ? findLegend(sheet, labels) : [];
  const unlisted = without(
    labels,
    legend.flatMap(({ texts }) => texts),
  );
  const titles = findTitles(
    frames,
    unlisted.filter((text) => !headsLegend(text, legend)),
    sheet,
  );
  const notes = without(
    unlisted,
    titles.flatMap(({ panel, x, y, right }) => [panel, x, y, right].flatMap((title) => title?.parts ?? [])),
  );
  const panels = frames.flatMap((frame, index) => {
    const panel = readPanel(plotOf(frame, frames, legend, notes, sheet), titles[index] ?? {});
    return isPlot(panel, frame) ? panel : [];
  });
  panels.push(...pies.map((wedges) => readPie(wedges, legend, notes, sheet)));
  const words = sheet.texts.filter((text) => !ticks.has(text) || !(tickValue(text.text) ?? multiplierOf(text.text)));
  return { source: sheet.exact ? 'vector' : 'bitmap', panels, words: inReadingOrder(words, sheet) };
}

/** Numbers in a row occur in diagrams and tables too. With no marks to read, it takes two true axes to make a plot. */
function isPlot({ series, kind }: ChartPanel, { x, y, drawn }: Frame): boolean {
  if (series.length > 0 && (drawn || kind === 'bar' || (x && y))) return true;
  return [x, y].every(
    (ruler) => ruler && ruler.ticks.length > 1 && (ruler.anchored || ruler.scale || (drawn && ruler.ticks.length > 3)),
  );
}

function without(texts: readonly SceneText[], taken: readonly SceneText[]): SceneText[] {
  const set = new Set(taken);
  return texts.filter((text) => !set.has(text));
}

function plotOf(
  frame: Frame,
  frames: readonly Frame[],
  legend: readonly LegendEntry[],
  notes: readonly SceneText[],
  sheet: Sheet,
): Plot {
  const reach = reachOf(frame);
  const swatches = new Set(legend.flatMap(({ swatch }) => swatch));
  const neighbours = frames.filter((neighbour) => neighbour !== frame);
  const shapes = sheet.shapes.filter((shape) => {
    const { box, clip } = shape;
    if (swatches.has(shape) || gap(box, reach, 'x') > sheet.slack || gap(box, reach, 'y') > sheet.slack) return false;
    if (shape.points.length < 50 && (shape.form !== 'line' || shape.curved) && framesLegend(shape, legend, sheet.em))
      return false;
    if (clip && overlapArea(clip, reach) < 0.1 * Math.min(area(clip), area(reach))) return false;
    if (neighbours.some((neighbour) => encloses(neighbour.box, box, -sheet.slack))) return false;
    return !frame.insets.some(
      (inset) => (clip && sameBox(clip, inset.box, sheet.em)) || encloses(inset.box, box, sheet.em / 2),
    );
  });
  const near = notes.filter(({ box }) => gap(box, reach, 'x') < 2 * sheet.em && gap(box, reach, 'y') < sheet.em);
  return {
    sheet,
    frame,
    reach,
    shapes,
    legend,
    notes: near.filter(({ box }) => !neighbours.some((neighbour) => holds(neighbour.box, centre(box)))),
  };
}

/** With no outline to a plot, its data may run on past the last tick, up to where the next would be. */
function reachOf({ box, drawn, x, y }: Frame): Box {
  if (drawn) return box;
  const [right, up] = [x, y].map((ruler) => (ruler?.scale ? tickSpacing(ruler) : 0)) as [number, number];
  return union([box, { ...box, top: box.top - up, right: box.right + right }]);
}

function inReadingOrder(texts: readonly SceneText[], sheet: Sheet): string[] {
  const lines = cluster(texts, ({ box }) => middle(box, 'y'), sheet.em / 3);
  return distinct(lines.flatMap((line) => sortBy(line, ({ box }) => box.left)).map(({ text }) => text.trim()));
}
