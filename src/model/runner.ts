import { InputError } from '../system/errors';
import { chooseDevice } from './device';
import { modelOf } from './families';
import { deviceOf, type Target } from './onnx/runtime';
import type { ModelSource } from './source';
import type { Completion, GenerateOptions, LocalModel, PrepareOptions, Prompt, Try } from './types';

const TRIAL: Prompt = { text: '', image: { width: 1, height: 1, rgb: new Uint8Array(3) } };

/** Holds one model at a time, serves requests in turn, and moves to the next target when one fails. */
export class ModelRunner {
  #targets: readonly Target[] | undefined;
  #loaded: { readonly key: string; readonly model: LocalModel } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(targets?: readonly Target[]) {
    this.#targets = targets;
  }

  get target(): Target {
    return this.#targets?.[0] ?? 'cpu';
  }

  prepare(source: ModelSource, options: PrepareOptions = {}): Promise<void> {
    return this.#withModel(source, options, async () => undefined);
  }

  generate(
    source: ModelSource,
    prompt: Prompt,
    tries: readonly Try[],
    options: GenerateOptions = {},
  ): Promise<Completion[]> {
    const wanted = prompt.adapter === false ? { ...source, adapter: null } : source;
    return this.#withModel(wanted, options, (model) => model.generate(prompt, tries, options));
  }

  async release(): Promise<void> {
    const loaded = this.#loaded;
    this.#loaded = undefined;
    await loaded?.model.release();
  }

  #withModel<Result>(
    source: ModelSource,
    options: PrepareOptions,
    use: (model: LocalModel) => Promise<Result>,
  ): Promise<Result> {
    const turn = this.#queue.then(async () => {
      options.signal?.throwIfAborted();
      this.#targets ??= (await chooseDevice()).targets;
      for (;;) {
        try {
          return await use(await this.#load(source, options));
        } catch (error) {
          if (options.signal?.aborted || error instanceof InputError) throw error;
          await this.release();
          if (deviceOf(this.target) === 'cpu') throw error;
          this.#targets = this.#targets.slice(1);
        }
      }
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  async #load(source: ModelSource, options: PrepareOptions): Promise<LocalModel> {
    const key = JSON.stringify([source.checkpoint, source.adapter]);
    if (this.#loaded?.key === key) return this.#loaded.model;
    await this.release();
    const model = modelOf(source, this.target);
    try {
      await model.load(options);
      // A GPU may accept a graph and fail only when it runs.
      if (deviceOf(this.target) !== 'cpu') await model.generate(TRIAL, [{ maxTokens: 1 }], {});
    } catch (error) {
      await model.release();
      throw error;
    }
    this.#loaded = { key, model };
    return model;
  }
}
