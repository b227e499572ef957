import type { Scene, SceneText } from '../graphics/types';
import { isDiagram, withoutDoubtfulNumbers } from './decoder/doubt';
import { findFrames, tickTexts, type Frame } from './decoder/frames';
import { holds, middle } from './decoder/geometry';
import { findLegend, headsLegend } from './decoder/legend';
import { readPanel } from './decoder/panel';
import { withAllPeriods } from './decoder/periods';
import { readPie } from './decoder/pie';
import { plotOf } from './decoder/plot';
import { readPrintedBars } from './decoder/printed-bars';
import { printedFrame } from './decoder/printed-lines';
import { sheetOf, type Sheet } from './decoder/sheet';
import { splitCrowded, withPowersJoined } from './decoder/tick-labels';
import { multiplierOf, tickValue } from './decoder/tick-value';
import { findTitles } from './decoder/titles';
import { withAlignedLabels } from './decoder/traced';
import { findPies } from './decoder/wedges';
import { withBareNumbers } from './decoder/worded-ticks';
import { cluster, distinct, sortBy, sum } from './lists';
import type { Chart, ChartPanel } from './types';

/** A reading from the axes is kept if it has this share of the bars that their written values give. */
const MOST_OF_THE_BARS = 0.85;

/** Reads the panels, axes and series of a picture from its geometry. A picture that is no chart gives only its words. */
export function decodeChart(scene: Scene): Chart {
  const texts = withPowersJoined(scene.exact ? scene.texts : withBareNumbers(scene.texts));
  const sheet = sheetOf({ ...scene, texts: texts.flatMap(splitCrowded) });
  const frames = findFrames(sheet);
  const chart = readChart(sheet, frames);
  if (scene.exact) return chart;
  const measured = withPrintedValues(chart, frames, sheet);
  return { ...measured, panels: measured.panels.map(withAllPeriods) };
}

/** Many bitmaps come from reports and newspapers, whose charts write out their values and leave out the value axis. */
function withPrintedValues(chart: Chart, frames: readonly Frame[], sheet: Sheet): Chart {
  const count = (panels: readonly ChartPanel[]): number =>
    sum(panels.flatMap(({ series }) => series.map(({ points }) => points.length)));
  const bars = readPrintedBars(sheet);
  if (bars) return count(chart.panels) >= MOST_OF_THE_BARS * count([bars]) ? chart : { ...chart, panels: [bars] };
  const hasValueAxis = count(chart.panels) > 0 && frames.every(({ y }) => !y?.scale || y.ticks.length > 2);
  const frame = hasValueAxis ? undefined : printedFrame(sheet);
  return frame ? readChart(sheet, [frame]) : chart;
}

function readChart(sheet: Sheet, frames: readonly Frame[]): Chart {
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
  const plots = frames.flatMap((frame, index) => {
    const plot = withAlignedLabels(plotOf(frame, frames, legend, notes, sheet));
    const panel = withoutDoubtfulNumbers(readPanel(plot, titles[index] ?? {}), plot);
    return isPlot(panel, frame, sheet) && !isDiagram(plot) ? { panel, frame } : [];
  });
  const panels = [...plots.map(({ panel }) => panel), ...pies.map((wedges) => readPie(wedges, legend, notes, sheet))];
  const numbers = plots
    .flatMap(({ frame }) => tickTexts(frame))
    .filter(({ text }) => tickValue(text) ?? multiplierOf(text));
  const words = without(sheet.texts, numbers);
  return { source: sheet.exact ? 'vector' : 'bitmap', panels, words: inReadingOrder(words, sheet) };
}

/** Numbers in a row occur in diagrams and tables too. With no marks to read, it takes two true axes to make a plot. */
function isPlot({ series, kind, horizontal }: ChartPanel, { x, y, drawn }: Frame, sheet: Sheet): boolean {
  const rulers = [x, y].flatMap((ruler) => (ruler && ruler.ticks.length > 1 ? ruler : []));
  if (series.length === 0) {
    return rulers.filter(({ anchored, scale, ticks }) => anchored || scale || (drawn && ticks.length > 3)).length === 2;
  }
  const marked = (horizontal ? x : y)?.anchored ?? false;
  const bars = kind === 'bar' && (marked || series.flatMap(({ points }) => points).length > 2);
  return rulers.length === 2 || bars || (drawn && (marked || !sheet.exact || !!x?.anchored || !!x?.scale));
}

function without(texts: readonly SceneText[], taken: readonly SceneText[]): SceneText[] {
  const set = new Set(taken);
  return texts.filter((text) => !set.has(text));
}

function inReadingOrder(texts: readonly SceneText[], sheet: Sheet): string[] {
  const lines = cluster(texts, ({ box }) => middle(box, 'y'), sheet.em / 3);
  return distinct(lines.flatMap((line) => sortBy(line, ({ box }) => box.left)).map(({ text }) => text.trim()));
}
