import { InputError, messageOf } from '../system/errors';
import { discardGraph, storedGraph } from './graph-store';
import type { Graph } from './onnx/graph';
import { deviceOf, type Target } from './onnx/runtime';
import type { ModelSource } from './source';
import type { PrepareOptions } from './types';

/** `adapter` is the version of the adapter that is merged into this part, if any. */
type GraphLoader = <Loaded>(
  which: readonly [part: string, adapter?: string],
  write: () => Graph,
  load: (file: string) => Promise<Loaded>,
  options: PrepareOptions,
) => Promise<Loaded>;

/** Gives a function that loads one graph of a model, and builds it first where the store lacks it. */
export function graphLoader({ checkpoint: { folder, version } }: ModelSource, target: Target): GraphLoader {
  return async ([part, adapter], write, load, options) => {
    const file = await storedGraph([part, target, version, adapter], write, options);
    try {
      return await load(file);
    } catch (error) {
      // A GPU refuses sound graphs too. On the CPU the fault lies in the files.
      if (deviceOf(target) !== 'cpu' || error instanceof InputError) throw error;
      await discardGraph(file);
      throw new InputError(
        `The ${part} graph built from ${folder} does not load (${messageOf(error)}). Try again, which builds it anew; if that fails, config.json does not fit the weights.`,
      );
    }
  };
}

/** Reports one graph's progress as the stretch `from` to `to` of the whole build. */
export function partOfBuild({ signal, onProgress }: PrepareOptions, from: number, to: number): PrepareOptions {
  return {
    signal,
    onProgress: ({ stage, done, total }) => onProgress?.({ stage, done: from * total + (to - from) * done, total }),
  };
}
