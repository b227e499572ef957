import type { Weights } from '../weights';
import type { Graph, Value } from './graph';

export interface AttentionShape {
  readonly layers: number;
  readonly heads: number;
  readonly keyValueHeads: number;
  readonly headSize: number;
}

/** Keys are [heads, head size, tokens] and values [heads, tokens, head size], as their products need them. */
export interface KeysAndValues {
  readonly keys: Value;
  readonly values: Value;
}

export function rmsNorm(graph: Graph, rows: Value, weights: Weights, layer: string, epsilon: number): Value {
  const gain = graph.stored(weights.tensor(`${layer}.weight`));
  return graph.node('SimplifiedLayerNormalization', [rows, gain], { epsilon: { float: epsilon } });
}

export function layerNorm(graph: Graph, rows: Value, weights: Weights, layer: string, epsilon: number): Value {
  const parameters = ['weight', 'bias'].map((name) => graph.stored(weights.tensor(`${layer}.${name}`)));
  return graph.node('LayerNormalization', [rows, ...parameters], { epsilon: { float: epsilon } });
}

/** Gives a function that applies the rotary position embedding to rows of whole heads. */
export function rotary(
  graph: Graph,
  positions: Value,
  frequencies: readonly number[],
  length: number,
): (rows: Value) => Value {
  const tables = [Math.cos, Math.sin].flatMap((wave) =>
    graph.weights([['float32', [length, frequencies.length]]], async () => [
      Float32Array.from(
        Array.from({ length }, (_, position) => frequencies.map((step) => wave(position * step))).flat(),
      ),
    ]),
  );
  return (rows) =>
    graph.node('com.microsoft.RotaryEmbedding', [
      graph.node('Unsqueeze', [rows, graph.integers([0])]),
      positions,
      ...tables,
    ]);
}

/**
 * Grouped-query attention over a cache that is only read, and over the step's own tokens. The fused operator
 * would copy the cache at every step, and read it once for each head of a group.
 * `mask` has a row for each token and head of a group; `spans` holds the lengths of the cache and of the step.
 */
export function cachedAttention(
  graph: Graph,
  { heads, keyValueHeads, headSize }: AttentionShape,
  queries: Value,
  [past, fresh]: readonly [KeysAndValues, KeysAndValues],
  { mask, spans }: { readonly mask: Value; readonly spans: Value },
): Value {
  const groupSize = (heads / keyValueHeads) * headSize;
  const scaled = graph.node('Mul', [queries, graph.scalar(headSize ** -0.5)]);
  const byGroup = graph.transpose(graph.reshape(scaled, ['tokens', keyValueHeads, groupSize]), [1, 0, 2]);
  const grouped = graph.reshape(byGroup, [keyValueHeads, 'queries', headSize]);
  const scores = graph.node(
    'Concat',
    [past, fresh].map(({ keys }) => graph.node('MatMul', [grouped, keys])),
    { axis: -1 },
  );
  const [onPast, onFresh] = graph.split(graph.node('Softmax', [graph.node('Add', [scores, mask])]), spans);
  const mixed = graph.node('Add', [
    graph.node('MatMul', [onPast, past.values]),
    graph.node('MatMul', [onFresh, fresh.values]),
  ]);
  const byToken = graph.transpose(graph.reshape(mixed, [keyValueHeads, 'tokens', groupSize]), [1, 0, 2]);
  return graph.reshape(byToken, ['tokens', heads * headSize]);
}
