/** What the three transformers of a MetaSciCap model have in common. */
import type { Graph, Value } from '../onnx/graph';
import { linear, linearOver } from '../onnx/linear';
import type { Target } from '../onnx/runtime';
import type { Projection, Weights } from '../weights';
import type { Activation } from './config';

/** A graph being written, with all that its layers need. */
export interface Workbench {
  readonly graph: Graph;
  readonly weights: Weights;
  readonly target: Target;
}

function activated(graph: Graph, rows: Value, activation: Activation): Value {
  if (activation === 'quick_gelu') return graph.node('com.microsoft.QuickGelu', [rows], { alpha: { float: 1.702 } });
  return graph.node(activation === 'gelu' ? 'com.microsoft.Gelu' : 'com.microsoft.FastGelu', [rows]);
}

export function feedForward(
  { graph, target }: Workbench,
  rows: Value,
  [widen, narrow]: readonly [Projection, Projection],
  activation: Activation,
): Value {
  return linear(graph, target, activated(graph, linear(graph, target, rows, widen), activation), narrow);
}

/** Every row sees every other. `layers` name the projections of queries, keys and values, then of the output. */
export function selfAttention(
  { graph, weights, target }: Workbench,
  rows: Value,
  layers: readonly [string, string, string, string],
  heads: number,
): Value {
  const output = weights.projection(layers[3]);
  const project = linearOver(graph, target, rows, output.outputSize);
  const parts = layers
    .slice(0, 3)
    .map((layer) => graph.reshape(project(weights.projection(layer)), [1, -1, output.inputSize]));
  const attended = graph.node('com.microsoft.MultiHeadAttention', parts, { num_heads: heads });
  return linear(graph, target, graph.reshape(attended, [-1, output.inputSize]), output);
}

/** GPT-2 stores a linear layer transposed, and several side by side. This is the one at `place` of `count`. */
export function gptProjection(weights: Weights, layer: string, place = 0, count = 1): Projection {
  const [stored, bias] = [weights.tensor(`${layer}.weight`), weights.tensor(`${layer}.bias`)];
  const [inputSize = 0, width = 0] = stored.shape;
  const outputSize = width / count;
  const offset = place * outputSize;
  const read = (first = 0, end = outputSize): Float32Array => {
    const [all, rows] = [stored.read(), new Float32Array((end - first) * inputSize)];
    for (let input = 0; input < inputSize; input++) {
      for (let row = first; row < end; row++) {
        rows[(row - first) * inputSize + input] = all[input * width + offset + row] ?? 0;
      }
    }
    return rows;
  };
  return {
    inputSize,
    outputSize,
    weight: { shape: [outputSize, inputSize], read },
    bias: { shape: [outputSize], read: (first = 0, end = outputSize) => bias.read(offset + first, offset + end) },
    update: undefined,
  };
}
