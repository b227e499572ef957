import { Graph, type Value } from '../onnx/graph';
import { layerNorm } from '../onnx/layers';
import { linear, linearOver } from '../onnx/linear';
import type { Target } from '../onnx/runtime';
import type { Projection, Weights } from '../weights';
import type { VisionConfig } from './config';

const VISION_MODEL = 'model.vision_model';
const CONNECTOR = 'model.connector';
export const VISION_PARTS = [VISION_MODEL, CONNECTOR];

/** The SigLIP tower and the connector: from one tile's `patches` to the `embeddings` of its tokens. */
export function visionGraph(config: VisionConfig, weights: Weights, target: Target): Graph {
  const { hiddenSize, epsilon, patchesPerSide, shuffle } = config;
  const graph = new Graph();
  let rows = embedPatches(graph, config, weights);
  for (let index = 0; index < config.layers; index++) {
    const layer = `${VISION_MODEL}.encoder.layers.${index}`;
    const norm = (name: string): Value => layerNorm(graph, rows, weights, `${layer}.${name}`, epsilon);
    rows = graph.node('Add', [rows, attention(graph, target, norm('layer_norm1'), weights, layer, config)]);
    rows = graph.node('Add', [rows, feedForward(graph, target, norm('layer_norm2'), weights, layer)]);
  }
  rows = layerNorm(graph, rows, weights, `${VISION_MODEL}.post_layernorm`, epsilon);

  const side = patchesPerSide / shuffle;
  const squares = graph.transpose(graph.reshape(rows, [side, shuffle, side, shuffle * hiddenSize]), [0, 2, 1, 3]);
  const connector = weights.projection(`${CONNECTOR}.modality_projection.proj`);
  graph.output('embeddings', linear(graph, target, graph.reshape(squares, [config.imageTokens, -1]), connector));
  return graph;
}

function attention(
  graph: Graph,
  target: Target,
  rows: Value,
  weights: Weights,
  layer: string,
  { hiddenSize, heads }: VisionConfig,
): Value {
  const part = (name: string): Projection => weights.projection(`${layer}.self_attn.${name}_proj`);
  const project = linearOver(graph, target, rows, hiddenSize, 'block');
  // The keys' bias adds the same to all of a query's scores, which the softmax takes away.
  const parts = [part('q'), { ...part('k'), bias: undefined }, part('v')].map((projection) =>
    graph.reshape(project(projection), [1, -1, hiddenSize]),
  );
  const attended = graph.node('com.microsoft.MultiHeadAttention', parts, { num_heads: heads });
  return linear(graph, target, graph.reshape(attended, [-1, hiddenSize]), part('out'), 'block');
}

function feedForward(graph: Graph, target: Target, rows: Value, weights: Weights, layer: string): Value {
  const { bias, ...widening } = weights.projection(`${layer}.mlp.fc1`);
  const wide = linear(graph, target, rows, { ...widening, bias: undefined }, 'block');
  // Adding the bias here saves a pass over the widest rows.
  const opened = graph.node('com.microsoft.FastGelu', [wide, ...(bias ? [graph.stored(bias)] : [])]);
  return linear(graph, target, opened, weights.projection(`${layer}.mlp.fc2`), 'block');
}

/** The convolution's stride is its size, so it is one product with the flattened patches. */
function embedPatches(graph: Graph, { hiddenSize, patchSize, patchesPerSide }: VisionConfig, weights: Weights): Value {
  const length = 3 * patchSize ** 2;
  const stored = (name: string, shape?: number[]): Value =>
    graph.stored(weights.tensor(`${VISION_MODEL}.embeddings.${name}`), shape);
  const patches = graph.input('patches', 'float32', [patchesPerSide ** 2, length]);
  const inputs = [patches, stored('patch_embedding.weight', [hiddenSize, length]), stored('patch_embedding.bias')];
  return graph.node('Add', [graph.node('Gemm', inputs, { transB: 1 }), stored('position_embedding.weight')]);
}
