import type { Box, SceneText } from '../../graphics/types';
import { cluster, extent, groupBy, median, minBy, sortBy } from '../lists';
import { area, encloses, gap, length, middle, other, sameBox, spans, union, type Direction } from './geometry';
import { colourDistance } from './look';
import { fitScale, steps } from './scale';
import type { Rule, Sheet } from './sheet';
import { tickValue } from './tick-value';

/** The smallest side of a plot, in text heights. */
const MIN_SIDE = 2.5;
/** Only the largest rectangles and longest rules are tried, which keeps a crowded page cheap. */
const MOST_TRIED = 200;
const MOST_CROSSING = 3;

/** Boxes that the picture draws or clips to and that could be plot areas, the most trustworthy first. */
export function drawnFrames(sheet: Sheet): Box[] {
  const clips = sheet.shapes.flatMap(({ clip }) => clip ?? []);
  // In a bitmap, frames come as rules, and a rectangle is a frame only when it is a backdrop with a grid on it.
  const isBackdrop = (box: Box): boolean =>
    [...sheet.rules.x, ...sheet.rules.y].filter(
      (rule) =>
        encloses(box, rule.box, sheet.em / 2) &&
        (['x', 'y'] as const).some((direction) => length(rule.box, direction) > 0.8 * length(box, direction)),
    ).length > 2;
  const rectangles = sheet.shapes
    .filter(({ form, box }) => form === 'rectangle' && (sheet.exact || isBackdrop(box)))
    .map(({ box }) => box);
  const frames: Box[] = [];
  for (const boxes of [clips, rectangles, corners(sheet), crossings(sheet)]) {
    const large = boxes.filter((box) => Math.min(length(box, 'x'), length(box, 'y')) >= MIN_SIDE * sheet.em);
    const unique = groupBy(large, (box) => [box.left, box.top, box.right, box.bottom].join()).flatMap(
      (same) => same[0] ?? [],
    );
    for (const box of sortBy(unique, (box) => -area(box)).slice(0, MOST_TRIED)) {
      if (!frames.some((frame) => sameBox(frame, box, sheet.slack))) frames.push(box);
    }
  }
  return frames;
}

function longRules(sheet: Sheet, direction: Direction): Rule[] {
  const long = sheet.rules[direction].filter(({ box }) => length(box, direction) >= MIN_SIDE * sheet.em);
  return sortBy(long, ({ box }) => -length(box, direction)).slice(0, 2 * MOST_TRIED);
}

/** Where a level rule starts at the foot of an upright one, or else somewhere along it. */
function corners(sheet: Sheet): Box[] {
  const reach = sheet.em / 2;
  const level = longRules(sheet, 'x').map(({ box }) => box);
  return longRules(sheet, 'y').flatMap(({ box: upright }) => {
    const joined = level.filter(
      (box) => Math.abs(box.left - upright.left) <= reach && spans(upright, 'y', box.top, reach),
    );
    const feet = joined.filter((box) => Math.abs(box.top - upright.bottom) <= reach);
    const corner = { ...upright, left: middle(upright, 'x') };
    if (feet.length === 0) return joined.slice(0, 1).map(({ right }) => ({ ...corner, right }));
    return feet.map((box) => ({ ...corner, right: box.right, bottom: middle(box, 'y') }));
  });
}

/** Where the darkest long rules cross, as axes through the origin do. */
function crossings(sheet: Sheet): Box[] {
  const [level = [], upright = []] = (['x', 'y'] as const).map((direction) =>
    sortBy(longRules(sheet, direction), ({ stroke }) => colourDistance(stroke.colour, '#000000'))
      .slice(0, MOST_CROSSING)
      .map(({ box }) => box),
  );
  return upright.flatMap((y) =>
    level.filter((x) => gap(x, y, 'x') <= 0 && gap(x, y, 'y') <= 0).map((x) => union([x, y])),
  );
}

/** Plot areas with no outline, inferred from a column or a row of numbers that fit a scale. */
export function impliedFrames(sheet: Sheet, texts: readonly SceneText[]): Box[] {
  const columns = numberRuns(sheet, texts, 'y');
  const rows = numberRuns(sheet, texts, 'x');
  return [
    ...columns.map((column) => rightOf(column, columns, rows, texts, sheet)),
    ...rows.map((row) => above(row, rows, texts, sheet)),
  ].filter((box) => Math.min(length(box, 'x'), length(box, 'y')) >= MIN_SIDE * sheet.em);
}

interface Run {
  readonly box: Box;
  readonly positions: readonly number[];
  readonly step: number;
}

function numberRuns(sheet: Sheet, texts: readonly SceneText[], direction: Direction): Run[] {
  const numbers = texts.flatMap((text) => {
    const tick = tickValue(text.text);
    return tick ? { box: text.box, value: tick.value, position: middle(text.box, direction) } : [];
  });
  const edges = direction === 'y' ? [(box: Box) => box.right, (box: Box) => box.left] : [];
  const lines = [...edges, (box: Box) => middle(box, other(direction))].flatMap((edge) =>
    cluster(numbers, ({ box }) => edge(box), sheet.em * 0.4),
  );
  const runs: Run[] = [];
  for (let rest of lines.filter((line) => line.length <= MOST_TRIED)) {
    for (let fit; (fit = fitScale(rest, sheet.em * 0.3)) && fit.samples.length >= 3;) {
      const positions = fit.samples.map(({ position }) => position);
      const box = union(fit.samples.map((sample) => sample.box));
      if (!runs.some((run) => gap(run.box, box, 'x') < 0 && gap(run.box, box, 'y') < 0)) {
        runs.push({ box, positions, step: median(steps(positions)) });
      }
      rest = rest.filter((sample) => gap(sample.box, box, direction) > 0);
    }
  }
  return runs;
}

/** The extent of the grid lines that stand at a run's ticks, if it has any. */
function gridOf(run: Run, direction: Direction, sheet: Sheet): Box | undefined {
  const across = other(direction);
  const lines = run.positions.flatMap((position) =>
    sheet.rulesAt[direction]
      .near(position, sheet.em / 2)
      .filter(({ box }) => length(box, across) > MIN_SIDE * sheet.em && gap(box, run.box, across) < 3 * sheet.em),
  );
  return lines.length >= 2 ? union(lines.map(({ box }) => box)) : undefined;
}

/** The position of a line that runs along a whole run of labels, close on their inner side. */
function axisLine(run: Run, direction: Direction, sheet: Sheet): number | undefined {
  const across = other(direction);
  const inner = direction === 'y' ? run.box.right + sheet.em : run.box.top - sheet.em;
  const lines = sheet.rulesAt[across]
    .near(inner, 1.2 * sheet.em)
    .filter(({ box }) => run.positions.every((position) => spans(box, direction, position, sheet.em / 2)));
  const nearest = minBy(lines, ({ box }) => gap(box, run.box, across));
  return nearest && middle(nearest.box, across);
}

function rightOf(
  column: Run,
  columns: readonly Run[],
  rows: readonly Run[],
  texts: readonly SceneText[],
  sheet: Sheet,
): Box {
  const [first, last] = extent(column.positions);
  const left = axisLine(column, 'y', sheet) ?? column.box.right + sheet.slack;
  const next = columns.filter(({ box }) => box.left > left + MIN_SIDE * sheet.em && gap(box, column.box, 'y') < 0);
  const right = gridOf(column, 'y', sheet)?.right ?? Math.min(sheet.page.right, ...next.map(({ box }) => box.left));
  const under = texts.filter(({ box }) => box.top > last && middle(box, 'x') > left && box.left < right);
  const row = minBy(under, ({ box }) => box.top);
  const bottom = row && row.box.top < last + column.step + 2 * sheet.em ? row.box.top : last + sheet.em / 2;
  const numbers = rows.find(({ box }) => spans(box, 'y', bottom, sheet.em / 2) && box.right > left && box.left < right);
  return { left, right, bottom: (numbers && axisLine(numbers, 'x', sheet)) ?? bottom, top: first - sheet.em / 2 };
}

function above(row: Run, rows: readonly Run[], texts: readonly SceneText[], sheet: Sheet): Box {
  const [first, last] = extent(row.positions);
  const bottom = axisLine(row, 'x', sheet) ?? row.box.top - sheet.slack;
  const next = rows.filter(({ box }) => box.bottom < bottom - MIN_SIDE * sheet.em && gap(box, row.box, 'x') < 0);
  const ceiling = Math.max(0, ...next.map(({ box }) => box.bottom));
  const names = texts.filter(({ box }) => box.right < first && box.top > ceiling && box.bottom < bottom + sheet.em / 2);
  const edge = Math.max(first - row.step - 2 * sheet.em, ...names.map(({ box }) => box.right));
  const column = names.filter(({ box }) => box.right > edge - sheet.em).map(({ box }) => box.top - sheet.em);
  const top = gridOf(row, 'x', sheet)?.top ?? (column.length > 0 ? Math.min(...column) : ceiling);
  return { left: column.length > 0 ? edge + sheet.slack : first, top, right: last + sheet.em / 2, bottom };
}
