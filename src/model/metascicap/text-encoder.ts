/** BERT, and the tokens that it reads. */
import type { Value } from '../onnx/graph';
import { layerNorm } from '../onnx/layers';
import type { StoredTensor } from '../safetensors';
import type { Vocabulary } from '../vocabulary';
import type { Weights } from '../weights';
import { feedForward, selfAttention, type Workbench } from './blocks';
import { SEPARATOR, type TextConfig } from './config';

/** No token is this long, so the rest of a longer text is dropped without tokenizing it. */
const MAX_CHARACTERS_A_TOKEN = 32;

export function promptTokens(
  text: string,
  vocabulary: Vocabulary,
  { max_position_embeddings: most }: TextConfig,
): number[] {
  const separator = vocabulary.special(SEPARATOR);
  const parts = text.slice(0, most * MAX_CHARACTERS_A_TOKEN).split(SEPARATOR);
  const tokens = [vocabulary.special('[CLS]'), ...parts.flatMap((part) => [...vocabulary.encode(part), separator])];
  return tokens.slice(0, most).with(-1, separator);
}

/** The input `words`: each token's embedding with that of its place, all in the first segment. */
export function embeddedWords(tokens: readonly number[], weights: Weights): Float32Array {
  const table = (name: string): StoredTensor => weights.tensor(`text.embeddings.${name}_embeddings.weight`);
  const [rows, segment] = [table('position').read(0, tokens.length), table('token_type').read(0, 1)];
  for (const [place, token] of tokens.entries()) {
    for (const [column, value] of table('word')
      .read(token, token + 1)
      .entries()) {
      const at = place * segment.length + column;
      rows[at] = (rows[at] ?? 0) + value + (segment[column] ?? 0);
    }
  }
  return rows;
}

export function textStates(bench: Workbench, config: TextConfig): Value {
  const { graph, weights } = bench;
  const norm = (value: Value, layer: string): Value =>
    layerNorm(graph, value, weights, `${layer}.LayerNorm`, config.layer_norm_eps);
  let rows = norm(graph.input('words', 'float32', ['tokens', config.hidden_size]), 'text.embeddings');
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `text.encoder.layer.${index}`;
    const part = (name: string): string => `${layer}.attention.${name}`;
    const attention = [part('self.query'), part('self.key'), part('self.value'), part('output.dense')] as const;
    const attended = selfAttention(bench, rows, attention, config.num_attention_heads);
    rows = norm(graph.node('Add', [rows, attended]), part('output'));
    const mlp = [
      weights.projection(`${layer}.intermediate.dense`),
      weights.projection(`${layer}.output.dense`),
    ] as const;
    rows = norm(graph.node('Add', [rows, feedForward(bench, rows, mlp, config.hidden_act)]), `${layer}.output`);
  }
  return rows;
}
