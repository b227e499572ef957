import { cachePorts, stepInputs } from '../generation/ports';
import { Graph, type Value } from '../onnx/graph';
import { cachedAttention, rmsNorm } from '../onnx/layers';
import { linear, linearOver } from '../onnx/linear';
import type { Target } from '../onnx/runtime';
import type { Weights } from '../weights';
import type { Pix2StructConfig, Stack } from './config';

export const EMBEDDINGS = 'decoder.embed_tokens';
const POSITION_BIAS = 'decoder.layer.0.self_attention.attention.relative_attention_bias.weight';

const KEYS_ORDER = [1, 2, 0];
const VALUES_ORDER = [1, 0, 2];

/** The encoder's outputs and the decoder's inputs: what each of its layers sees of the picture. */
export function pictureOutputs(layers: number): string[] {
  return Array.from({ length: layers }, (_, layer) => picturePorts(layer)).flat();
}

function picturePorts(layer: number): [keys: string, values: string] {
  return [`picture.keys.${layer}`, `picture.values.${layer}`];
}

/** The layers that T5's encoder and decoder share. */
class Layers {
  readonly graph = new Graph();
  readonly #stack: Stack;
  readonly #weights: Weights;
  readonly #target: Target;

  constructor(stack: Stack, weights: Weights, target: Target) {
    this.#stack = stack;
    this.#weights = weights;
    this.#target = target;
  }

  /** Normalises the rows, and gives a function that projects them. */
  normed(rows: Value, norm: string): (layer: string) => Value {
    const { epsilon, hiddenSize } = this.#stack;
    const normed = rmsNorm(this.graph, rows, this.#weights, norm, epsilon);
    const project = linearOver(this.graph, this.#target, normed, hiddenSize);
    return (layer) => project(this.#weights.projection(layer));
  }

  addProjected(rows: Value, update: Value, layer: string): Value {
    return this.graph.node('Add', [rows, linear(this.graph, this.#target, update, this.#weights.projection(layer))]);
  }

  feedForward(rows: Value, norm: string, layer: string): Value {
    const project = this.normed(rows, norm);
    const opened = this.graph.node('com.microsoft.FastGelu', [project(`${layer}.wi_0`)]);
    return this.addProjected(rows, this.graph.node('Mul', [opened, project(`${layer}.wi_1`)]), `${layer}.wo`);
  }
}

/** From the `patches`, with their `rows` and `columns` counted from 1, to the `pictureOutputs`. */
export function encoderGraph({ encoder, decoder }: Pix2StructConfig, weights: Weights, target: Target): Graph {
  const layers = new Layers(encoder, weights, target);
  const { graph } = layers;
  const stored = (name: string): Value => graph.stored(weights.tensor(`encoder.embeddings.${name}`));
  const inputs = [graph.input('patches'), stored('patch_projection.weight'), stored('patch_projection.bias')];
  let rows = graph.node('Gemm', inputs, { transB: 1 });
  for (const side of ['row', 'column']) {
    const places = graph.input(`${side}s`, 'int32', ['count']);
    rows = graph.node('Add', [rows, graph.node('Gather', [stored(`${side}_embedder.weight`), places])]);
  }
  const innerSize = encoder.heads * encoder.headSize;
  for (let index = 0; index < encoder.layers; index++) {
    const layer = `encoder.encoder.layer.${index}`;
    const project = layers.normed(rows, `${layer}.pre_attention_layer_norm`);
    const parts = ['query', 'key', 'value'].map((part) =>
      graph.reshape(project(`${layer}.attention.${part}`), [1, 'count', innerSize]),
    );
    const attributes = { num_heads: encoder.heads, scale: { float: 1 } };
    const attended = graph.node('com.microsoft.MultiHeadAttention', parts, attributes);
    rows = layers.addProjected(rows, graph.reshape(attended, ['count', innerSize]), `${layer}.attention.output`);
    rows = layers.feedForward(rows, `${layer}.pre_mlp_layer_norm`, `${layer}.mlp`);
  }
  const project = layers.normed(rows, 'encoder.layernorm');
  for (let index = 0; index < decoder.layers; index++) {
    const byHead = (part: string, order: number[]): Value => {
      const projected = project(`decoder.layer.${index}.encoder_decoder_attention.attention.${part}`);
      return graph.transpose(graph.reshape(projected, ['count', decoder.heads, decoder.headSize]), order);
    };
    const [keys, values] = picturePorts(index);
    graph.output(keys, byHead('key', KEYS_ORDER));
    graph.output(values, byHead('value', VALUES_ORDER));
  }
  return graph;
}

/** T5 tells short distances apart, and longer ones only by their logarithm. */
function bucketOf(distance: number, buckets: number, maxDistance: number): number {
  const exact = Math.floor(buckets / 2);
  if (distance < exact) return distance;
  const share = Math.log(distance / exact) / Math.log(maxDistance / exact);
  return Math.min(exact + Math.floor(share * (buckets - exact)), buckets - 1);
}

/**
 * The cache mixes the tokens of several answers, so a slot does not tell a position. But a token sees exactly its
 * ancestors, in order: its distance from one is the number of later ones that the mask shows.
 */
function withPositionBias(
  graph: Graph,
  mask: Value,
  { decoder, maxDistance }: Pix2StructConfig,
  weights: Weights,
): Value {
  const stored = weights.tensor(POSITION_BIAS);
  const [{ heads }, length] = [decoder, maxDistance + 1];
  const table = graph.constant('position bias', ['float32', [heads, length]], () => {
    const byBucket = stored.read();
    return Float32Array.from({ length: heads * length }, (_, at) => {
      const bucket = bucketOf(at % length, stored.shape[0] ?? 0, maxDistance);
      return byBucket[bucket * heads + Math.floor(at / length)] ?? NaN;
    });
  });
  const axis = graph.constant('last axis', ['int32', []], () => Int32Array.of(1));
  const distances = graph.node('CumSum', [graph.node('Exp', [mask]), axis], { exclusive: 1, reverse: 1 });
  const capped = graph.cast(graph.node('Min', [distances, graph.scalar(maxDistance)]), 'int32');
  return graph.node('Add', [graph.node('Gather', [table, capped], { axis: 1 }), mask]);
}

/** One step of the decoder, as `Decoder` feeds it. */
export function decoderGraph(config: Pix2StructConfig, weights: Weights, target: Target): Graph {
  const { decoder } = config;
  const { heads, headSize } = decoder;
  const layers = new Layers(decoder, weights, target);
  const { graph } = layers;
  const { embeddings, view, wanted, kept } = stepInputs(graph, target, decoder.hiddenSize);
  const biased = { ...view, mask: withPositionBias(graph, view.mask, config, weights) };
  const byHead = (value: Value, order: number[]): Value =>
    graph.transpose(graph.reshape(value, ['tokens', heads, headSize]), order);

  let rows = embeddings;
  for (let index = 0; index < decoder.layers; index++) {
    const layer = `decoder.layer.${index}`;
    const [own, cross] = [`${layer}.self_attention`, `${layer}.encoder_decoder_attention`];
    const project = layers.normed(rows, `${own}.layer_norm`);
    const part = (name: string): Value => project(`${own}.attention.${name}`);
    const fresh = { keys: byHead(part('key'), KEYS_ORDER), values: byHead(part('value'), VALUES_ORDER) };
    // T5 does not scale its scores, and `cachedAttention` does.
    const queries = graph.node('Mul', [part('query'), graph.scalar(headSize ** 0.5)]);
    const past = cachePorts(graph, decoder, index, fresh, kept);
    rows = layers.addProjected(
      rows,
      cachedAttention(graph, decoder, queries, [past, fresh], biased),
      `${own}.attention.output`,
    );

    const [keys, values] = picturePorts(index);
    const asking = byHead(layers.normed(rows, `${cross}.layer_norm`)(`${cross}.attention.query`), VALUES_ORDER);
    const scores = graph.node('MatMul', [asking, graph.input(keys, 'float32', [heads, headSize, 'patches'])]);
    const seen = graph.node('MatMul', [
      graph.node('Softmax', [scores]),
      graph.input(values, 'float32', [heads, 'patches', headSize]),
    ]);
    const byToken = graph.reshape(graph.transpose(seen, VALUES_ORDER), ['tokens', heads * headSize]);
    rows = layers.addProjected(rows, byToken, `${cross}.attention.output`);
    rows = layers.feedForward(rows, `${layer}.mlp.layer_norm`, `${layer}.mlp.DenseReluDense`);
  }
  const project = layers.normed(graph.node('Gather', [rows, wanted]), 'decoder.final_layer_norm');
  const logits = project(weights.has('decoder.lm_head.weight') ? 'decoder.lm_head' : EMBEDDINGS);
  graph.output('logProbabilities', graph.node('LogSoftmax', [logits]));
  return graph;
}
