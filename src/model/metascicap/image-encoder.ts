/** CLIP's vision tower and ViT, which differ in their names and in where the one outer norm stands. */
import type { Value } from '../onnx/graph';
import { layerNorm } from '../onnx/layers';
import { feedForward, selfAttention, type Workbench } from './blocks';
import type { ImageConfig } from './config';

const NAMES = {
  vit: {
    patches: 'patch_embeddings.projection',
    classToken: 'cls_token',
    positions: 'position_embeddings',
    layers: 'layers',
    attention: 'attention',
    attentionOutput: 'o_proj',
    norms: ['layernorm_before', 'layernorm_after'],
  },
  clip_vision_model: {
    patches: 'patch_embedding',
    classToken: 'class_embedding',
    positions: 'position_embedding.weight',
    layers: 'encoder.layers',
    attention: 'self_attn',
    attentionOutput: 'out_proj',
    norms: ['layer_norm1', 'layer_norm2'],
  },
} as const;

/** Patches come scaled to [-1, 1], and each channel has its own mean and spread. */
function standardized({ graph }: Workbench, patches: Value, config: ImageConfig): Value {
  const area = config.patch_size ** 2;
  const byChannel = (name: string, value: (mean: number, spread: number) => number): Value =>
    graph.constant(name, ['float32', [3 * area]], () =>
      Float32Array.from(
        config.image_mean.flatMap((mean, channel) => Array<number>(area).fill(value(mean, config.image_std[channel] ?? 1))),
      ),
    );
  const scaled = graph.node('Mul', [patches, byChannel('gain', (_, spread) => 0.5 / spread)]);
  return graph.node('Add', [scaled, byChannel('shift', (mean, spread) => (0.5 - mean) / spread)]);
}

/** The convolution's stride is its size, so it is one product with the flattened patches. */
function embedded(bench: Workbench, config: ImageConfig): Value {
  const { graph, weights } = bench;
  const names = NAMES[config.model_type];
  const [count, length] = [Math.floor(config.image_size / config.patch_size) ** 2, 3 * config.patch_size ** 2];
  const stored = (name: string, shape: number[]): Value => graph.stored(weights.tensor(`image.embeddings.${name}`), shape);
  const patches = standardized(bench, graph.input('patches', 'float32', [count, length]), config);
  const bias = config.model_type === 'vit' ? [stored(`${names.patches}.bias`, [config.hidden_size])] : [];
  const filters = stored(`${names.patches}.weight`, [config.hidden_size, length]);
  const rows = [stored(names.classToken, [1, config.hidden_size]), graph.node('Gemm', [patches, filters, ...bias], { transB: 1 })];
  return graph.node('Add', [graph.node('Concat', rows, { axis: 0 }), stored(names.positions, [count + 1, config.hidden_size])]);
}

/** From the input `patches` to a state for the whole image and one for each patch. */
export function imageStates(bench: Workbench, config: ImageConfig): Value {
  const { graph, weights } = bench;
  const names = NAMES[config.model_type];
  const norm = (value: Value, layer: string): Value => layerNorm(graph, value, weights, layer, config.layer_norm_eps);
  let rows = embedded(bench, config);
  if (config.model_type === 'clip_vision_model') rows = norm(rows, 'image.pre_layrnorm');
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `image.${names.layers}.${index}`;
    const part = (name: string): string => `${layer}.${names.attention}.${name}`;
    const attention = [part('q_proj'), part('k_proj'), part('v_proj'), part(names.attentionOutput)] as const;
    const attended = selfAttention(bench, norm(rows, `${layer}.${names.norms[0]}`), attention, config.num_attention_heads);
    rows = graph.node('Add', [rows, attended]);
    const mlp = [weights.projection(`${layer}.mlp.fc1`), weights.projection(`${layer}.mlp.fc2`)] as const;
    rows = graph.node('Add', [rows, feedForward(bench, norm(rows, `${layer}.${names.norms[1]}`), mlp, config.hidden_act)]);
  }
  return config.model_type === 'vit' ? norm(rows, 'image.layernorm') : rows;
}
