import type { Point } from '../../types';
import type { Sheet } from './sheet';

/** A run of one ink down one column of pixels. */
export interface Slice {
  readonly x: number;
  readonly top: number;
  readonly bottom: number;
}

interface Node extends Slice {
  readonly links: { from: Node; cost: number }[];
  goesOn: boolean;
  used: boolean;
  score: number;
  previous?: Node;
}

/** More slices than this are a texture, not curves. */
const MOST_SLICES = 15_000;
const MOST_CURVES = 8;
const SHORTEST_CURVE = 36;
/** The gap between two dashes, and the longest stretch that a label or another curve may hide. */
const DASH_GAP = 8;
const HIDDEN_GAP = 70;

export const middleOf = ({ x, top, bottom }: Slice): Point => [x + 0.5, (top + bottom) / 2];

/** The longest left-to-right paths through the pixels of one ink, one after another. Paths may share a crossing. */
export function tracePaths(pixels: readonly number[], sheet: Sheet): Slice[][] {
  const { unit } = sheet.layers;
  const columns = sliceUp(pixels, sheet);
  const nodes = columns.flat();
  if (nodes.length > MOST_SLICES) return [];
  link(columns, sheet);
  const paths: Slice[][] = [];
  while (paths.length < MOST_CURVES) {
    const path = bestPath(nodes);
    const fresh = path.filter((node) => !node.used).length;
    const span = (path.at(-1)?.x ?? 0) - (path[0]?.x ?? 0);
    for (const node of path) node.used = true;
    const host = paths.findIndex((other) => carriesOn(other, path, unit) || carriesOn(path, other, unit));
    if (host >= 0 && fresh >= (SHORTEST_CURVE * unit) / 2)
      paths[host] = [...new Map([...path, ...(paths[host] ?? [])].map((slice) => [slice.x, slice])).values()].sort(
        (a, b) => a.x - b.x,
      );
    else if (span >= SHORTEST_CURVE * unit && fresh >= 0.22 * Math.max(span, paths[0]?.length ?? 0)) paths.push(path);
    else break;
  }
  return paths;
}

/** Whether one path starts soon after another ends: the halo of a label can cut a line without a trace. */
function carriesOn(first: readonly Slice[], second: readonly Slice[], unit: number): boolean {
  const [end, start] = [first.at(-1), second[0]];
  return (
    !!end &&
    !!start &&
    start.x > end.x - DASH_GAP * unit &&
    Math.hypot(start.x - end.x, middleOf(start)[1] - middleOf(end)[1]) <= HIDDEN_GAP * unit
  );
}

function sliceUp(pixels: readonly number[], { layers: { width } }: Sheet): Node[][] {
  const rows: number[][] = Array.from({ length: width }, () => []);
  for (const pixel of Int32Array.from(pixels).sort()) rows[pixel % width]?.push(Math.floor(pixel / width));
  return rows.map((ys, x) => {
    const nodes: Node[] = [];
    let top = ys[0] ?? 0;
    ys.forEach((y, index) => {
      if (ys[index + 1] === y + 1) return;
      nodes.push({ x, top, bottom: y + 1, links: [], goesOn: false, used: false, score: 0 });
      top = ys[index + 1] ?? 0;
    });
    return nodes;
  });
}

function link(columns: readonly Node[][], sheet: Sheet): void {
  const { unit } = sheet.layers;
  const rise = (a: Slice, b: Slice): number => Math.abs(middleOf(a)[1] - middleOf(b)[1]);
  for (const node of columns.flat()) {
    for (const from of columns[node.x - 1] ?? []) {
      if (from.top > node.bottom || node.top > from.bottom) continue;
      node.links.push({ from, cost: Math.min(0.9, 0.03 * rise(from, node)) });
      from.goesOn = true;
    }
  }
  for (const node of columns.flat().filter(({ links }) => links.length === 0)) {
    const ends = columns.slice(Math.max(0, node.x - Math.round(HIDDEN_GAP * unit)), node.x).flat();
    for (const from of ends) {
      const gap = Math.hypot(node.x - from.x, Math.max(0, from.top - node.bottom, node.top - from.bottom));
      if (gap > (from.goesOn ? DASH_GAP / 2 : HIDDEN_GAP) * unit) continue;
      if (gap <= DASH_GAP * unit || isHidden(middleOf(from), middleOf(node), sheet))
        node.links.push({ from, cost: (0.1 * gap) / unit + (0.1 * rise(from, node)) / unit });
    }
  }
}

/** Whether little of the way between two points shows bare ground. */
function isHidden([x, y]: Point, [endX, endY]: Point, sheet: Sheet): boolean {
  const steps = Math.ceil(Math.hypot(endX - x, endY - y));
  let bare = 0;
  for (let step = 0; step < steps; step++) {
    const pixel = sheet.pixelAt(x + ((endX - x) * step) / steps, y + ((endY - y) * step) / steps);
    if (!sheet.covered[pixel] && (sheet.ink[pixel] ?? 0) < 40) bare++;
  }
  return bare <= Math.max(DASH_GAP * sheet.layers.unit, 0.25 * steps);
}

function bestPath(nodes: readonly Node[]): Node[] {
  let best: Node | undefined;
  for (const node of nodes) {
    [node.score, node.previous] = [0, undefined];
    for (const { from, cost } of node.links) {
      if (from.score - cost > node.score) [node.score, node.previous] = [from.score - cost, from];
    }
    // A slice that an earlier curve took is worth just enough to follow where the two run together.
    node.score += node.used ? 0 : 1;
    if (!best || node.score > best.score) best = node;
  }
  const path: Node[] = [];
  for (let node = best; node; node = node.previous) path.push(node);
  return path.reverse();
}
