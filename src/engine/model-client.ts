import { libraryPathFor } from '../model/cuda/folder';
import { isServerUrl, openServerModel } from '../model/server';
import type { LanguageModel, PrepareOptions } from '../model/types';
import { installPath } from '../system/places';
import { Child, ChildDied } from './child';
import type { ModelMethods } from './model-child';

const IDLE_MS = 10 * 60_000;

export interface OpenOptions extends PrepareOptions {
  /** For a server. */
  readonly apiKey?: string;
}

export interface ModelEngineOptions {
  /** The model's memory is given back after this long without a request. The next one loads it again. */
  readonly idleMs?: number;
  /** Added to the child's environment: `CUTLINE_DEVICE`, `HTTPS_PROXY` and the like. */
  readonly env?: NodeJS.ProcessEnv;
}

/** Opens models, and runs the local ones in a child process. */
export class ModelEngine {
  readonly #env: NodeJS.ProcessEnv = {};
  readonly #given: NodeJS.ProcessEnv | undefined;
  readonly #child: Child<ModelMethods>;
  #disposals = 0;

  constructor({ idleMs = IDLE_MS, env }: ModelEngineOptions = {}) {
    this.#given = env;
    this.#useDevice(env?.CUTLINE_DEVICE ?? process.env.CUTLINE_DEVICE);
    this.#child = new Child(installPath('dist', 'model-child.js'), { idleMs, env: this.#env });
  }

  get pid(): number | undefined {
    return this.#child.pid;
  }

  /** `name` is `default` or absent, a hub name, a checkpoint's folder, a trained folder or a server's URL. */
  async open(
    name: string | undefined,
    { signal, onProgress, download, apiKey }: OpenOptions = {},
  ): Promise<LanguageModel> {
    if (name !== undefined && isServerUrl(name)) return openServerModel(name, { apiKey, signal });
    const { recipe, promptVersion, device } = await this.#surviving(() =>
      this.#child.call('open', { name, download }, { signal, onProgress }),
    );
    const model: LanguageModel & { device: string } = {
      name: name ?? 'default',
      device,
      recipe,
      promptVersion,
      generate: async (prompt, tries, options = {}) => {
        const call = { signal: options.signal, onProgress: options.onText };
        const result = await this.#surviving(() => this.#child.call('generate', { name, prompt, tries }, call));
        model.device = result.device;
        return result.completions;
      },
    };
    return model;
  }

  /** The device that a model would be tried on, and why. */
  hardware(): ReturnType<ModelMethods['hardware']> {
    return this.#surviving(() => this.#child.call('hardware', undefined));
  }

  dispose(): void {
    this.#disposals++;
    this.#child.dispose();
  }

  /** For the next child that starts. */
  #useDevice(device: string | undefined): void {
    const env = { ...this.#given, CUTLINE_DEVICE: device };
    Object.assign(this.#env, env, { LD_LIBRARY_PATH: libraryPathFor({ ...process.env, ...env }) });
  }

  /** Tries once more if the child dies, and on the CPU, since a GPU's driver is the likeliest cause. */
  async #surviving<Result>(call: () => Promise<Result>): Promise<Result> {
    const disposals = this.#disposals;
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof ChildDied) || disposals !== this.#disposals) throw error;
      this.#useDevice('cpu');
      return call();
    }
  }
}
