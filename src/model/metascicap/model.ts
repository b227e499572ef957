import type { InferenceSession, Tensor } from 'onnxruntime-node';
import { InputError } from '../../system/errors';
import { Decoder } from '../generation/decoder';
import { generate } from '../generation/generate';
import { imagePatches } from '../idefics3/patches';
import { graphLoader, partOfBuild } from '../load-graph';
import { createSession, floatTensor, type Target } from '../onnx/runtime';
import type { ModelSource } from '../source';
import type { Completion, GenerateOptions, Image, LocalModel, PrepareOptions, Prompt, Try } from '../types';
import { Vocabulary } from '../vocabulary';
import { Weights } from '../weights';
import { type MetaSciCapConfig, readMetaSciCapConfig } from './config';
import { attentionShape, decoderGraph, EMBEDDINGS, encoderGraph } from './graphs';
import { embeddedWords, promptTokens } from './text-encoder';

/** Shown to an image encoder for a figure that cannot be drawn. */
const BLANK: Image = { width: 1, height: 1, rgb: Uint8Array.of(255, 255, 255) };

/** A model that the metascicap recipe trained, loaded on one target. */
export class MetaSciCap implements LocalModel {
  readonly #source: ModelSource;
  readonly #target: Target;
  readonly #config: MetaSciCapConfig;
  readonly #weights: Weights;
  readonly #vocabulary: Vocabulary;
  readonly #textVocabulary: Vocabulary | null;
  #encoder: InferenceSession | undefined;
  #decoder: Decoder | undefined;

  constructor(source: ModelSource, target: Target) {
    const { folder } = source.checkpoint;
    if (source.recipe !== 'metascicap') {
      throw new InputError(`${folder} is a MetaSciCap model without its cutline.json. Copy the whole folder.`);
    }
    this.#source = source;
    this.#target = target;
    this.#config = readMetaSciCapConfig(folder);
    this.#weights = new Weights(folder, null);
    this.#vocabulary = new Vocabulary(folder);
    this.#textVocabulary = this.#config.text && new Vocabulary(folder, 'text_tokenizer.json');
  }

  async load(options: PrepareOptions): Promise<{ encoder: InferenceSession; decoder: Decoder }> {
    const [config, weights, target] = [this.#config, this.#weights, this.#target];
    const loadGraph = graphLoader(this.#source, target);
    this.#encoder ??= await loadGraph(
      ['encoder'],
      () => encoderGraph(config, weights, target),
      (file) => createSession(file, target),
      partOfBuild(options, 0, 0.5),
    );
    this.#decoder ??= await loadGraph(
      ['decoder'],
      () => decoderGraph(config.decoder, weights, target),
      (file) => Decoder.load(file, target, attentionShape(config.decoder)),
      partOfBuild(options, 0.5, 1),
    );
    return { encoder: this.#encoder, decoder: this.#decoder };
  }

  async generate(prompt: Prompt, tries: readonly Try[], options: GenerateOptions): Promise<Completion[]> {
    if (prompt.adapter === false) {
      throw new InputError('A MetaSciCap model writes only captions. Choose the default model for this.');
    }
    const { encoder, decoder } = await this.load(options);
    decoder.attendTo(await encoder.run({ ...this.#imageFeed(prompt), ...this.#textFeed(prompt) }));
    const table = this.#weights.tensor(`${EMBEDDINGS}.weight`);
    // GPT-2 has one token for both ends of a text.
    const { eos_token_id: endToken, n_positions: contextLength } = this.#config.decoder;
    const question = { tokens: [endToken], vocabulary: this.#vocabulary, endToken, contextLength };
    return generate(decoder, (token) => table.read(token, token + 1), question, tries, options);
  }

  async release(): Promise<void> {
    await this.#encoder?.release();
    await this.#decoder?.release();
  }

  #imageFeed({ image = BLANK }: Prompt): Record<string, Tensor> {
    if (!this.#config.image) return {};
    const { image_size: imageSize, patch_size: patchSize } = this.#config.image;
    const patchesPerSide = Math.floor(imageSize / patchSize);
    const patches = imagePatches(image, { imageSize, patchSize, patchesPerSide });
    return { patches: floatTensor(patches, [patchesPerSide ** 2, 3 * patchSize ** 2]) };
  }

  #textFeed({ text }: Prompt): Record<string, Tensor> {
    const config = this.#config.text;
    if (!config || !this.#textVocabulary) return {};
    const tokens = promptTokens(text, this.#textVocabulary, config);
    return { words: floatTensor(embeddedWords(tokens, this.#weights), [tokens.length, config.hidden_size]) };
  }
}
