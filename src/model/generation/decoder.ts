import { type InferenceSession, Tensor } from 'onnxruntime-node';
import type { AttentionShape } from '../onnx/layers';
import { createSession, floatTensor, integerTensor, keepsOutputs, outputOf, type Target } from '../onnx/runtime';
import { cacheOutputs, DeviceCache, type KeyValueCache, MemoryCache } from './cache';

/** Longer passes cost more attention and memory, and delay a cancellation. */
const PROMPT_TOKENS_A_STEP = 128;
const HIDDEN = -1e30;

/** A token, or a piece of an image. Equal keys mean equal embeddings. */
export interface PromptItem {
  readonly key: number | string;
  readonly embed: () => Float32Array | Promise<Float32Array>;
}

/** From a first position to the one after the last. */
export type Stretch = readonly [start: number, end: number];

/** A token of a step. It sees the prompt but for `unseen`, the cached `slots`, and the step's `rows`, of which it is the last. */
export interface StepToken {
  readonly embedding: Float32Array;
  readonly unseen?: Stretch;
  readonly slots: readonly number[];
  readonly rows: readonly number[];
}

export interface StepResult {
  /** Of the token after a row's. */
  logProbabilities(row: number): Float32Array;
  /** Puts these rows in the cache, and gives the slot of the first. Call it once. */
  keep(rows: readonly number[]): number;
}

/**
 * A language model with one cache, which holds a prompt and then the tokens of all its answers, mixed. A mask shows
 * each token only its own ancestors, so one pass over the weights advances every answer and checks guesses for each.
 */
export class Decoder {
  readonly #session: InferenceSession;
  readonly #cache: KeyValueCache;
  readonly #groupSize: number;
  #prompt: PromptItem['key'][] = [];
  #encoded: Readonly<Record<string, Tensor>> = {};

  private constructor(session: InferenceSession, cache: KeyValueCache, shape: AttentionShape) {
    this.#session = session;
    this.#cache = cache;
    this.#groupSize = shape.heads / shape.keyValueHeads;
  }

  static async load(graphFile: string, target: Target, shape: AttentionShape): Promise<Decoder> {
    if (!keepsOutputs(target))
      return new Decoder(await createSession(graphFile, target), new MemoryCache(shape), shape);
    const preferredOutputLocation = Object.fromEntries(
      cacheOutputs(shape.layers).map((name) => [name, 'gpu-buffer' as const]),
    );
    return new Decoder(
      await createSession(graphFile, target, { preferredOutputLocation }),
      new DeviceCache(shape),
      shape,
    );
  }

  /** For a graph with cross-attention: every later step is also fed these. The prompt is forgotten. */
  attendTo(encoded: Readonly<Record<string, Tensor>>): void {
    this.#encoded = encoded;
    this.#prompt = [];
    this.#cache.truncate(0);
  }

  /** Makes `items` the prompt. What it shares with the start of the last one is not read again. */
  async read(items: readonly PromptItem[], signal?: AbortSignal): Promise<void> {
    const differing = this.#prompt.findIndex((key, index) => key !== items[index]?.key);
    if (differing >= 0) this.#prompt.length = differing;
    this.#cache.truncate(this.#prompt.length);
    for (let steps = Math.ceil((items.length - this.#prompt.length) / PROMPT_TOKENS_A_STEP); steps > 0; steps--) {
      signal?.throwIfAborted();
      const done = this.#prompt.length;
      const chunk = items.slice(done, done + Math.ceil((items.length - done) / steps));
      const rows = [...chunk.keys()];
      const tokens: StepToken[] = [];
      for (const [row, item] of chunk.entries())
        tokens.push({ embedding: await item.embed(), slots: [], rows: rows.slice(0, row + 1) });
      (await this.#run(tokens, [0])).keep(rows);
      this.#prompt.push(...chunk.map((item) => item.key));
    }
  }

  step(tokens: readonly StepToken[]): Promise<StepResult> {
    return this.#run(tokens, [...tokens.keys()]);
  }

  release(): Promise<void> {
    return this.#session.release();
  }

  async #run(tokens: readonly StepToken[], wanted: readonly number[]): Promise<StepResult> {
    const cache = this.#cache;
    const size = tokens[0]?.embedding.length ?? 0;
    const embeddings = new Float32Array(tokens.length * size);
    tokens.forEach(({ embedding }, row) => embeddings.set(embedding, row * size));
    const positions = tokens.map(({ slots, rows }) => this.#prompt.length + slots.length + rows.length - 1);
    const outputs = await this.#session.run({
      embeddings: floatTensor(embeddings, [tokens.length, size]),
      positions: integerTensor(positions, [1, tokens.length]),
      mask: this.#mask(tokens),
      spans: integerTensor([cache.width, tokens.length]),
      wanted: new Tensor('int32', wanted, [wanted.length]),
      ...cache.feeds(),
      ...this.#encoded,
    });
    const all = outputOf(outputs, 'logProbabilities').data as Float32Array;
    const vocabularySize = all.length / wanted.length;
    if (wanted.some((_, row) => Number.isNaN(all[row * vocabularySize]))) {
      throw new Error('The model gave numbers that are not finite. Its weights may be damaged.');
    }
    return {
      logProbabilities: (row) => all.subarray(row * vocabularySize, (row + 1) * vocabularySize),
      keep: (rows) => {
        cache.keep(outputs, rows);
        return cache.length - rows.length;
      },
    };
  }

  #mask(tokens: readonly StepToken[]): Tensor {
    const { width } = this.#cache;
    const [height, length] = [tokens.length * this.#groupSize, width + tokens.length];
    const mask = new Float32Array(height * length);
    const line = new Float32Array(length);
    tokens.forEach(({ unseen, slots, rows }, token) => {
      line.fill(0).fill(HIDDEN, this.#prompt.length);
      if (unseen) line.fill(HIDDEN, ...unseen);
      for (const slot of slots) line[slot] = 0;
      for (const row of rows) line[width + row] = 0;
      for (let head = 0; head < this.#groupSize; head++) mask.set(line, (token * this.#groupSize + head) * length);
    });
    return floatTensor(mask, [height, length]);
  }
}
