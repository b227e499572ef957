import { seededRandom } from '../../system/random';
import type { Graph, Value } from './graph';

/** AVX2 adds two products of an activation and a weight in 16 bits, which weights on all 127 levels would overflow. */
const LEVELS = { uint8: 127, int8: 90 };
const SMALLEST_SCALE = 1e-20;
const INNER_SIZES = [1, 2, 4, 8, 16, 32, 64, 128];
const BLOCK_SIZE = 32;

/** How far an entry is spread before rounding. A block costs a third as much, and is enough for SmolVLM. */
export type Spread = 'row' | 'block';

export interface Quantized {
  readonly values: Value;
  /** A column, with one for each row. */
  readonly scales: Value;
}

/** The byte that stands for 0. */
export function zeroPoint(graph: Graph, type: 'uint8' | 'int8'): Value {
  return graph.constant(`zero ${type}`, [type, []], () => Uint8Array.of(type === 'uint8' ? LEVELS.uint8 + 1 : 0));
}

/** Rounds each row of a matrix to 8 bits on its own scale, so a token's result never depends on its neighbours. */
export function quantizeRows(graph: Graph, rows: Value, type: 'uint8' | 'int8'): Quantized {
  const largest = graph.node('ReduceMax', [graph.node('Abs', [rows])], { axes: [1] });
  const scales = graph.node('Add', [
    graph.node('Mul', [largest, graph.scalar(1 / LEVELS[type])]),
    graph.scalar(SMALLEST_SCALE),
  ]);
  // Given the scales itself, QuantizeLinear would work on one thread.
  const scaled = graph.node('Div', [rows, scales]);
  return { values: graph.node('QuantizeLinear', [scaled, graph.scalar(1), zeroPoint(graph, type)]), scales };
}

/**
 * Turns each row by a fixed rotation that spreads its entries. A language model's activations have a few entries
 * hundreds of times the rest, which would leave the rest no levels. Rotating the weights' rows alike keeps every
 * product the same. Over a whole row the rotation is a Kronecker product, so it costs two small multiplications.
 */
export function rotateRows(graph: Graph, rows: Value, size: number, spread: Spread): Value {
  const cost = (inner: number): number =>
    size % inner !== 0 ? Infinity : spread === 'row' ? inner + size / inner : Math.abs(inner - BLOCK_SIZE);
  const inner = INNER_SIZES.reduce((best, next) => (cost(next) < cost(best) ? next : best));
  const outer = size / inner;
  const within = graph.node('MatMul', [graph.reshape(rows, [0, outer, inner]), hartley(graph, inner)]);
  if (spread === 'block') return graph.reshape(within, [0, size]);
  const across = graph.node('MatMul', [graph.transpose(hartley(graph, outer), [1, 0]), within]);
  return graph.reshape(across, [0, size]);
}

/** An orthogonal matrix of any size with entries of like magnitude. Random signs keep it from gathering a constant row. */
function hartley(graph: Graph, size: number): Value {
  return graph.constant(`hartley ${size}`, ['float32', [size, size]], () => {
    const random = seededRandom(size);
    const signs = Array.from({ length: size }, () => (random() < 0.5 ? -1 : 1));
    const rows = signs.map((sign, row) =>
      signs.map((_, column) => {
        const angle = (2 * Math.PI * row * column) / size;
        return (sign * (Math.cos(angle) + Math.sin(angle))) / Math.sqrt(size);
      }),
    );
    return Float32Array.from(rows.flat());
  });
}
