/** Rows of 8-bit RGB. */
export interface Image {
  readonly width: number;
  readonly height: number;
  readonly rgb: Uint8Array;
}

export interface Prompt {
  /** The user's turn. The model adds its own chat template. */
  readonly text: string;
  /** Comes before the text. */
  readonly image?: Image;
  /** True when an answer without the image would be worthless: a text-only model then fails instead of leaving it out. */
  readonly needsImage?: boolean;
  /** False runs the publisher's weights without the adapter, and shows them a large image in several tiles. */
  readonly adapter?: boolean;
}

/** One way to answer a prompt. All the tries of a request share one pass over the prompt. */
export interface Try {
  /** The answer is made to begin so. */
  readonly start?: string;
  /** Absent for greedy decoding. */
  readonly sampling?: { readonly temperature: number; readonly topP: number; readonly seed: number };
  /** A stretch of the prompt's text that this try cannot look at. Only the Idefics3 family heeds it. */
  readonly unseen?: string;
  /** New tokens after `start`. With 0, `start` is only scored, as a whole answer with its end token. */
  readonly maxTokens: number;
}

export interface Completion {
  /** With its `start`. */
  readonly text: string;
  /** False when it ran into `maxTokens` or a loop. */
  readonly finished: boolean;
  /** The text in pieces, each with the model's log-probability; the end token is a last, empty piece. A server gives none. */
  readonly tokens: readonly { readonly text: string; readonly logProbability: number }[];
}

export interface GenerateOptions {
  readonly signal?: AbortSignal;
  /** The first try's text so far. */
  readonly onText?: (text: string) => void;
}

export interface LanguageModel {
  /** As the user gave it. */
  readonly name: string;
  /** What does the work: `cpu`, `webgpu`, `cuda` or `server`. */
  readonly device: string;
  /** The prompt that its adapter was trained on; null for a general model. */
  readonly promptVersion: number | null;
  /** The recipe that trained it, whose prompt `promptVersion` counts. Absent for a general model. */
  readonly recipe?: string;
  /** One completion a try, in order. */
  generate(prompt: Prompt, tries: readonly Try[], options?: GenerateOptions): Promise<Completion[]>;
}

/** A model of any family, on one target, in the process that runs it. */
export interface LocalModel {
  /** Builds and loads what is not loaded yet. */
  load(options: PrepareOptions): Promise<unknown>;
  generate(prompt: Prompt, tries: readonly Try[], options: GenerateOptions): Promise<Completion[]>;
  release(): Promise<void>;
}

/** What opening a model is busy with. `wait` is for another window that does the same. A download counts bytes. */
export interface ModelProgress {
  readonly stage: 'download' | 'wait' | 'build';
  readonly done: number;
  readonly total: number;
}

export interface PrepareOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: ModelProgress) => void;
  /** False refuses a model that is not installed, instead of downloading it. */
  readonly download?: boolean;
}
