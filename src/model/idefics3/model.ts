import { createHash } from 'node:crypto';
import type { InferenceSession } from 'onnxruntime-node';
import { InputError } from '../../system/errors';
import { Decoder, type PromptItem, type Stretch } from '../generation/decoder';
import { generate } from '../generation/generate';
import { graphLoader, partOfBuild } from '../load-graph';
import { createSession, floatTensor, outputOf, type Target } from '../onnx/runtime';
import type { ModelSource } from '../source';
import type { Completion, GenerateOptions, Image, LocalModel, PrepareOptions, Prompt, Try } from '../types';
import { Vocabulary } from '../vocabulary';
import { Weights } from '../weights';
import { chatEncoder, END_TOKEN, IMAGE_TOKEN } from './chat';
import { type Idefics3Config, readConfig } from './config';
import { imagePatches } from './patches';
import { EMBEDDINGS, textGraph } from './text-graph';
import { gridFor, tilesOf, WHOLE_ONLY } from './tiles';
import { VISION_PARTS, visionGraph } from './vision-graph';

/** No token is this long, so a longer text is refused without tokenizing it. */
const MAX_CHARACTERS_A_TOKEN = 32;

/** Of the time that building both graphs takes. */
const TEXT_SHARE = 0.8;

/** The stretch of `whole` between the start and the end that it shares with `shorter`. */
function missingFrom(shorter: readonly number[], whole: readonly number[]): Stretch {
  let [start, end] = [0, whole.length];
  while (start < end && whole[start] === shorter[start]) start++;
  while (end > start && whole[end - 1] === shorter.at(end - 1 - whole.length)) end--;
  return [start, end];
}

/** A checkpoint, with its adapter merged in, loaded on one target. */
export class Idefics3 implements LocalModel {
  readonly #source: ModelSource;
  readonly #target: Target;
  readonly #config: Idefics3Config;
  readonly #weights: Weights;
  readonly #vocabulary: Vocabulary;
  readonly #encodeTurn: ReturnType<typeof chatEncoder>;
  #decoder: Decoder | undefined;
  #vision: InferenceSession | undefined;

  constructor(source: ModelSource, target: Target) {
    this.#source = source;
    this.#target = target;
    this.#config = readConfig(source.checkpoint.folder);
    this.#weights = new Weights(source.checkpoint.folder, source.adapter?.folder ?? null);
    this.#vocabulary = new Vocabulary(source.checkpoint.folder);
    this.#encodeTurn = chatEncoder(source.checkpoint.folder, this.#vocabulary, this.#config.vision.imageTokens);
  }

  async load(options: PrepareOptions): Promise<{ decoder: Decoder; vision: InferenceSession }> {
    const { text, vision } = this.#config;
    const [target, weights, adapter] = [this.#target, this.#weights, this.#source.adapter?.version];
    const loadGraph = graphLoader(this.#source, target);
    this.#decoder ??= await loadGraph(
      ['text', adapter],
      () => textGraph(text, weights, target),
      (file) => Decoder.load(file, target, text),
      partOfBuild(options, 0, TEXT_SHARE),
    );
    this.#vision ??= await loadGraph(
      ['vision', VISION_PARTS.some((part) => weights.adapts(part)) ? adapter : undefined],
      () => visionGraph(vision, weights, target),
      (file) => createSession(file, target),
      partOfBuild(options, TEXT_SHARE, 1),
    );
    return { decoder: this.#decoder, vision: this.#vision };
  }

  async generate(
    { text, image, adapter }: Prompt,
    tries: readonly Try[],
    options: GenerateOptions,
  ): Promise<Completion[]> {
    const vocabulary = this.#vocabulary;
    const { contextLength } = this.#config.text;
    const { imageSize } = this.#config.vision;
    // Adapters are trained on one tile. The publisher's weights read small print better from several.
    const grid = image && adapter === false ? gridFor(image, imageSize) : WHOLE_ONLY;
    const tokens = this.#encodeTurn(text.slice(0, contextLength * MAX_CHARACTERS_A_TOKEN), image && grid);
    if (tokens.length >= contextLength) {
      throw new InputError(`The prompt is longer than the model's ${contextLength} tokens. Shorten it.`);
    }
    const { decoder, vision } = await this.load(options);
    const table = this.#weights.tensor(`${EMBEDDINGS}.weight`);
    const embed = (token: number): Float32Array => table.read(token, token + 1);
    const pieces = image ? tilesOf(image, grid, imageSize).flatMap((tile) => this.#tileItems(tile, vision)) : [];
    const itemOf = (token: number): PromptItem =>
      (token === vocabulary.special(IMAGE_TOKEN) && pieces.shift()) || { key: token, embed: () => embed(token) };
    await decoder.read(tokens.slice(0, -1).map(itemOf), options.signal);
    const locate = (stretch: string): Stretch =>
      missingFrom(this.#encodeTurn(text.replace(stretch, ''), image && grid), tokens);
    const question = { tokens, vocabulary, endToken: vocabulary.special(END_TOKEN), contextLength, locate };
    return generate(decoder, embed, question, tries, options);
  }

  async release(): Promise<void> {
    await this.#decoder?.release();
    await this.#vision?.release();
  }

  /** The tower runs only if the decoder asks, which it does not for a tile of the last prompt. */
  #tileItems(image: Image, vision: InferenceSession): PromptItem[] {
    const config = this.#config.vision;
    const { hiddenSize } = this.#config.text;
    const key = createHash('sha256').update(`${image.width} `).update(image.rgb).digest('hex');
    let running: Promise<InferenceSession.ReturnType> | undefined;
    const embed = async (row: number): Promise<Float32Array> => {
      running ??= vision.run({
        patches: floatTensor(imagePatches(image, config), [config.patchesPerSide ** 2, 3 * config.patchSize ** 2]),
      });
      const embeddings = outputOf(await running, 'embeddings').data as Float32Array;
      return embeddings.subarray(row * hiddenSize, (row + 1) * hiddenSize);
    };
    return Array.from({ length: config.imageTokens }, (_, row) => ({ key, embed: () => embed(row) }));
  }
}
