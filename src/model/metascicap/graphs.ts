/** The encoders, which run once for a figure, and one step of GPT-2, which attends to what they gave. */
import { cachePorts, stepInputs } from '../generation/ports';
import { Graph, type Value } from '../onnx/graph';
import { type AttentionShape, cachedAttention, layerNorm } from '../onnx/layers';
import { linear, linearOver } from '../onnx/linear';
import type { Target } from '../onnx/runtime';
import type { Weights } from '../weights';
import { feedForward, gptProjection, type Workbench } from './blocks';
import type { DecoderConfig, MetaSciCapConfig } from './config';
import { imageStates } from './image-encoder';
import { textStates } from './text-encoder';

const GPT = 'decoder.transformer';
export const EMBEDDINGS = `${GPT}.wte`;

/** The orders of [rows, heads, head size] that the products of attention need. */
const KEY_ORDER = [1, 2, 0];
const HEAD_FIRST = [1, 0, 2];

export function attentionShape({ n_layer: layers, n_head: heads, n_embd: width }: DecoderConfig): AttentionShape {
  return { layers, heads, keyValueHeads: heads, headSize: width / heads };
}

function byHead(graph: Graph, rows: Value, { heads, headSize }: AttentionShape, order: number[]): Value {
  return graph.transpose(graph.reshape(rows, [0, heads, headSize]), order);
}

/** An encoder of another width than the decoder's has a linear layer after it. */
function bridged({ graph, weights, target }: Workbench, states: Value, bridge: string): Value {
  return weights.has(`${bridge}.weight`) ? linear(graph, target, states, weights.projection(bridge)) : states;
}

/** Its outputs are the keys and values of every layer's cross-attention, under the names that the decoder takes. */
export function encoderGraph({ image, text, decoder }: MetaSciCapConfig, weights: Weights, target: Target): Graph {
  const graph = new Graph();
  const [bench, shape] = [{ graph, weights, target }, attentionShape(decoder)];
  const states = [
    ...(image ? [bridged(bench, imageStates(bench, image), 'image_bridge')] : []),
    ...(text ? [bridged(bench, textStates(bench, text), 'text_bridge')] : []),
  ];
  const project = linearOver(graph, target, graph.node('Concat', states, { axis: 0 }), decoder.n_embd);
  for (let index = 0; index < shape.layers; index++) {
    const half = (place: number): Value =>
      project(gptProjection(weights, `${GPT}.h.${index}.crossattention.c_attn`, place, 2));
    graph.output(`cross.keys.${index}`, byHead(graph, half(0), shape, KEY_ORDER));
    graph.output(`cross.values.${index}`, byHead(graph, half(1), shape, HEAD_FIRST));
  }
  return graph;
}

function crossAttention(graph: Graph, shape: AttentionShape, queries: Value, index: number): Value {
  const { heads, headSize } = shape;
  const keys = graph.input(`cross.keys.${index}`, 'float32', [heads, headSize, 'states']);
  const values = graph.input(`cross.values.${index}`, 'float32', [heads, 'states', headSize]);
  const scaled = byHead(graph, graph.node('Mul', [queries, graph.scalar(headSize ** -0.5)]), shape, HEAD_FIRST);
  const mixed = graph.node('MatMul', [graph.node('Softmax', [graph.node('MatMul', [scaled, keys])]), values]);
  return graph.reshape(graph.transpose(mixed, HEAD_FIRST), ['tokens', heads * headSize]);
}

export function decoderGraph(config: DecoderConfig, weights: Weights, target: Target): Graph {
  const graph = new Graph();
  const shape = attentionShape(config);
  const { embeddings, positions, view, wanted, kept } = stepInputs(graph, target, config.n_embd);
  const places = graph.node('Gather', [graph.stored(weights.tensor(`${GPT}.wpe.weight`)), positions]);
  let rows = graph.node('Add', [embeddings, graph.reshape(places, ['tokens', config.n_embd])]);
  const norm = (layer: string): Value => layerNorm(graph, rows, weights, layer, config.layer_norm_epsilon);
  const through = (value: Value, layer: string): Value => linear(graph, target, value, gptProjection(weights, layer));

  for (let index = 0; index < shape.layers; index++) {
    const layer = `${GPT}.h.${index}`;
    const project = linearOver(graph, target, norm(`${layer}.ln_1`), config.n_embd);
    const third = (place: number): Value => project(gptProjection(weights, `${layer}.attn.c_attn`, place, 3));
    const fresh = {
      keys: byHead(graph, third(1), shape, KEY_ORDER),
      values: byHead(graph, third(2), shape, HEAD_FIRST),
    };
    const attended = cachedAttention(
      graph,
      shape,
      third(0),
      [cachePorts(graph, shape, index, fresh, kept), fresh],
      view,
    );
    rows = graph.node('Add', [rows, through(attended, `${layer}.attn.c_proj`)]);
    const queries = through(norm(`${layer}.ln_cross_attn`), `${layer}.crossattention.q_attn`);
    rows = graph.node('Add', [
      rows,
      through(crossAttention(graph, shape, queries, index), `${layer}.crossattention.c_proj`),
    ]);
    const mlp = [gptProjection(weights, `${layer}.mlp.c_fc`), gptProjection(weights, `${layer}.mlp.c_proj`)] as const;
    const fed = feedForward({ graph, weights, target }, norm(`${layer}.ln_2`), mlp, config.activation_function);
    rows = graph.node('Add', [rows, fed]);
  }

  const states = graph.node('Gather', [norm(`${GPT}.ln_f`), wanted]);
  const head = weights.projection(EMBEDDINGS);
  // GPT-2's last states are so large that the CPU's rounding, with one scale a row, would blur the logits.
  const logits =
    target === 'cpu'
      ? graph.node('Gemm', [states, graph.stored(head.weight)], { transB: 1 })
      : linear(graph, target, states, head);
  graph.output('logProbabilities', graph.node('LogSoftmax', [logits]));
  return graph;
}
