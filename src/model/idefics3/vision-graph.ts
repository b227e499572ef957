import { Graph, type Value } from '../onnx/graph';
import { layerNorm } from '../onnx/layers';
import { linear, linearOver } from '../onnx/linear';
import type { Target } from '../onnx/runtime';
import type { Weights } from '../weights';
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
    const project = linearOver(
      graph,
      target,
      layerNorm(graph, rows, weights, `${layer}.layer_norm1`, epsilon),
      hiddenSize,
    );
    const parts = ['q', 'k', 'v'].map((part) =>
      graph.reshape(project(weights.projection(`${layer}.self_attn.${part}_proj`)), [1, -1, hiddenSize]),
    );
    const attended = graph.node('com.microsoft.MultiHeadAttention', parts, { num_heads: config.heads });
    const output = weights.projection(`${layer}.self_attn.out_proj`);
    rows = graph.node('Add', [rows, linear(graph, target, graph.reshape(attended, [-1, hiddenSize]), output)]);
    const normed = layerNorm(graph, rows, weights, `${layer}.layer_norm2`, epsilon);
    const widened = graph.node('com.microsoft.FastGelu', [
      linear(graph, target, normed, weights.projection(`${layer}.mlp.fc1`)),
    ]);
    rows = graph.node('Add', [rows, linear(graph, target, widened, weights.projection(`${layer}.mlp.fc2`))]);
  }
  rows = layerNorm(graph, rows, weights, `${VISION_MODEL}.post_layernorm`, epsilon);

  const side = patchesPerSide / shuffle;
  const squares = graph.transpose(graph.reshape(rows, [side, shuffle, side, shuffle * hiddenSize]), [0, 2, 1, 3]);
  const connector = weights.projection(`${CONNECTOR}.modality_projection.proj`);
  graph.output('embeddings', linear(graph, target, graph.reshape(squares, [config.imageTokens, -1]), connector));
  return graph;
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
