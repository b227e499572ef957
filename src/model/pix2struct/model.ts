import { type InferenceSession, Tensor } from 'onnxruntime-node';
import { InputError } from '../../system/errors';
import { Decoder } from '../generation/decoder';
import { generate } from '../generation/generate';
import { graphLoader, partOfBuild } from '../load-graph';
import { createSession, floatTensor, keepsOutputs, type Target } from '../onnx/runtime';
import type { ModelSource } from '../source';
import type { Completion, GenerateOptions, Image, LocalModel, PrepareOptions, Prompt, Try } from '../types';
import { Vocabulary } from '../vocabulary';
import { Weights } from '../weights';
import { type Pix2StructConfig, type Preprocessing, readConfig, readPreprocessing } from './config';
import { decoderGraph, EMBEDDINGS, encoderGraph, pictureOutputs } from './graphs';
import { imagePatches } from './patches';

/** Relative positions set no limit, so this only bounds the cache. */
const CONTEXT_LENGTH = 2048;
/** Of the time that building both graphs takes. */
const DECODER_SHARE = 0.6;

/** The family of MatCha and DePlot. It is shown a picture and nothing else: a question has to be drawn into it. */
export class Pix2Struct implements LocalModel {
  readonly #source: ModelSource;
  readonly #target: Target;
  readonly #config: Pix2StructConfig;
  readonly #preprocessing: Preprocessing;
  readonly #weights: Weights;
  readonly #vocabulary: Vocabulary;
  #decoder: Decoder | undefined;
  #encoder: InferenceSession | undefined;

  constructor(source: ModelSource, target: Target) {
    const { folder } = source.checkpoint;
    this.#source = source;
    this.#target = target;
    this.#config = readConfig(folder);
    this.#preprocessing = readPreprocessing(folder);
    this.#weights = new Weights(folder, source.adapter?.folder ?? null);
    this.#vocabulary = new Vocabulary(folder);
  }

  async load(options: PrepareOptions): Promise<{ decoder: Decoder; encoder: InferenceSession }> {
    const [config, target, weights, adapter] = [
      this.#config,
      this.#target,
      this.#weights,
      this.#source.adapter?.version,
    ];
    const loadGraph = graphLoader(this.#source, target);
    this.#decoder ??= await loadGraph(
      ['decoder', adapter],
      () => decoderGraph(config, weights, target),
      (file) => Decoder.load(file, target, config.decoder),
      partOfBuild(options, 0, DECODER_SHARE),
    );
    // Every step reads them, so they stay where the decoder runs.
    const staying = keepsOutputs(target) ? pictureOutputs(config.decoder.layers) : [];
    const preferredOutputLocation = Object.fromEntries(staying.map((name) => [name, 'gpu-buffer' as const]));
    this.#encoder ??= await loadGraph(
      ['encoder', adapter],
      () => encoderGraph(config, weights, target),
      (file) => createSession(file, target, { preferredOutputLocation }),
      partOfBuild(options, DECODER_SHARE, 1),
    );
    return { decoder: this.#decoder, encoder: this.#encoder };
  }

  async generate({ text, image }: Prompt, tries: readonly Try[], options: GenerateOptions): Promise<Completion[]> {
    if (text !== '' || !image) {
      throw new InputError(
        'A Pix2Struct model reads charts and writes no captions. Give it to "cutline chart" or "cutline ask", or set it as cutline.chartModel.',
      );
    }
    const { decoder, encoder } = await this.load(options);
    const seen = await encoder.run(this.#encoderInputs(image));
    try {
      decoder.attendTo(seen);
      const table = this.#weights.tensor(`${EMBEDDINGS}.weight`);
      const { startToken, endToken } = this.#config;
      const question = { tokens: [startToken], vocabulary: this.#vocabulary, endToken, contextLength: CONTEXT_LENGTH };
      return await generate(decoder, (token) => table.read(token, token + 1), question, tries, options);
    } finally {
      for (const tensor of Object.values(seen)) tensor.dispose();
    }
  }

  async release(): Promise<void> {
    await this.#decoder?.release();
    await this.#encoder?.release();
  }

  #encoderInputs(image: Image): Record<string, Tensor> {
    const { rows, columns, values } = imagePatches(image, this.#preprocessing);
    const count = rows * columns;
    // transformers pads to a fixed count and keeps 0 for the padding. Here there is none.
    const places = (of: (patch: number) => number): Tensor =>
      new Tensor(
        'int32',
        Int32Array.from({ length: count }, (_, patch) => 1 + of(patch)),
        [count],
      );
    return {
      patches: floatTensor(values, [count, values.length / count]),
      rows: places((patch) => Math.floor(patch / columns)),
      columns: places((patch) => patch % columns),
    };
  }
}
