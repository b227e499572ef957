import { chooseDevice } from '../model/device';
import { deviceOf } from '../model/onnx/runtime';
import { ModelRunner } from '../model/runner';
import { type ModelSource, resolveModel } from '../model/source';
import { threadCount } from '../model/threads';
import type { Completion, LanguageModel, ModelProgress, Prompt, Try } from '../model/types';
import type { CallContext } from './protocol';
import { serve } from './serve';

interface GenerateRequest {
  readonly name: string | undefined;
  readonly prompt: Prompt;
  readonly tries: readonly Try[];
}

const runner = new ModelRunner();
const opened = new Map<string | undefined, ModelSource>();

const methods = {
  async open(
    { name, download }: { name: string | undefined; download: boolean | undefined },
    { signal, report }: CallContext<ModelProgress>,
  ): Promise<Pick<LanguageModel, 'recipe' | 'promptVersion' | 'device'>> {
    const source = await resolveModel(name, { signal, download, onProgress: report });
    await runner.prepare(source, { signal, onProgress: report });
    opened.set(name, source);
    return { recipe: source.recipe, promptVersion: source.promptVersion, device: deviceOf(runner.target) };
  },

  async generate(
    { name, prompt, tries }: GenerateRequest,
    { signal, report }: CallContext<string>,
  ): Promise<{ completions: Completion[]; device: string }> {
    // A child that was started again checks the files anew: they may have changed since.
    const source = opened.get(name) ?? (await resolveModel(name, { signal, download: false }));
    opened.set(name, source);
    const completions = await runner.generate(source, prompt, tries, { signal, onText: report });
    return { completions, device: deviceOf(runner.target) };
  },

  async hardware(): Promise<{ device: string; reason: string; refused: boolean; threads: number }> {
    const { targets, reason, refused = false } = await chooseDevice();
    return { device: deviceOf(targets[0] ?? 'cpu'), reason, refused, threads: threadCount() };
  },
};

export type ModelMethods = typeof methods;

serve(methods);
