import { cachePorts, stepInputs } from '../generation/ports';
import { Graph, type Value } from '../onnx/graph';
import { cachedAttention, rmsNorm, rotary } from '../onnx/layers';
import { linear, linearOver } from '../onnx/linear';
import type { Target } from '../onnx/runtime';
import type { Weights } from '../weights';
import type { TextConfig } from './config';

const TEXT_MODEL = 'model.text_model';
export const EMBEDDINGS = `${TEXT_MODEL}.embed_tokens`;

/** One step of the Llama decoder, as `Decoder` feeds it. */
export function textGraph(config: TextConfig, weights: Weights, target: Target): Graph {
  const { hiddenSize, keyValueHeads, headSize, epsilon } = config;
  const graph = new Graph();
  const { embeddings, positions, view, wanted, kept } = stepInputs(graph, target, hiddenSize);
  let rows = embeddings;
  const rotate = rotary(graph, positions, config.frequencies, config.contextLength);
  const byHead = (value: Value, order: number[]): Value =>
    graph.transpose(graph.reshape(value, ['tokens', keyValueHeads, headSize]), order);

  for (let index = 0; index < config.layers; index++) {
    const layer = `${TEXT_MODEL}.layers.${index}`;
    const input = rmsNorm(graph, rows, weights, `${layer}.input_layernorm`, epsilon);
    const project = linearOver(graph, target, input, hiddenSize, 'block');
    const attending = (part: string): Value => project(weights.projection(`${layer}.self_attn.${part}_proj`));
    const fresh = { keys: byHead(rotate(attending('k')), [1, 2, 0]), values: byHead(attending('v'), [1, 0, 2]) };
    const past = cachePorts(graph, config, index, fresh, kept);
    let attended = cachedAttention(graph, config, rotate(attending('q')), [past, fresh], view);
    if (index === config.layers - 1) {
      // No later token reads what is left of the last layer.
      attended = graph.node('Gather', [attended, wanted]);
      rows = graph.node('Gather', [rows, wanted]);
    }
    const output = weights.projection(`${layer}.self_attn.o_proj`);
    rows = graph.node('Add', [rows, linear(graph, target, attended, output, 'block')]);
    const normed = rmsNorm(graph, rows, weights, `${layer}.post_attention_layernorm`, epsilon);
    rows = graph.node('Add', [rows, feedForward(graph, target, normed, weights, `${layer}.mlp`)]);
  }

  const head = weights.projection(weights.has('lm_head.weight') ? 'lm_head' : EMBEDDINGS);
  const logits = linear(graph, target, rmsNorm(graph, rows, weights, `${TEXT_MODEL}.norm`, epsilon), head);
  graph.output('logProbabilities', graph.node('LogSoftmax', [logits]));
  return graph;
}

function feedForward(graph: Graph, target: Target, rows: Value, weights: Weights, layer: string): Value {
  const gate = weights.projection(`${layer}.gate_proj`);
  const project = linearOver(graph, target, rows, gate.inputSize, 'block');
  // With alpha 1, QuickGelu is SiLU in one node.
  const opened = graph.node('com.microsoft.QuickGelu', [project(gate)], { alpha: { float: 1 } });
  const gated = graph.node('Mul', [opened, project(weights.projection(`${layer}.up_proj`))]);
  return linear(graph, target, gated, weights.projection(`${layer}.down_proj`), 'block');
}
