import type { ModelEngine } from '../engine/model-client';
import { describeProgress } from '../model/progress';
import { isLoopback, isServerUrl } from '../model/server-address';
import type { LanguageModel } from '../model/types';
import { convertingIfNeeded } from '../training/trainer/tool';
import { printNote, printProgress } from './output';

/** Downloads without asking. Typing a server's URL is the consent to send to it. */
export function openNamedModel(
  engine: ModelEngine,
  name: string | undefined,
  signal?: AbortSignal,
): Promise<LanguageModel> {
  if (name !== undefined && isServerUrl(name) && !isLoopback(name)) {
    printNote(`Text and figures are sent to ${new URL(name).host}.`);
  }
  const open = (): Promise<LanguageModel> =>
    engine.open(name, {
      signal,
      apiKey: process.env.CUTLINE_API_KEY,
      onProgress: (progress) => printProgress(describeProgress(progress)),
    });
  return convertingIfNeeded(name, open, { signal, onNote: printNote, onProgress: printProgress });
}
