import { chooseDevice } from '../model/device';
import { threadCount } from '../model/onnx/runtime';
import { ModelRunner } from '../model/runner';
import { type ModelSource, resolveModel } from '../model/source';
import type { Completion, ModelProgress, Prompt, Try } from '../model/types';
import type { CallContext } from './protocol';
import { serve } from './serve';

interface GenerateRequest {
  readonly source: ModelSource;
  readonly prompt: Prompt;
  readonly tries: readonly Try[];
}

const runner = new ModelRunner();

function deviceOf(target: string): string {
  return target.startsWith('webgpu') ? 'webgpu' : 'cpu';
}

const methods = {
  async open(
    { name, download }: { name: string | undefined; download: boolean | undefined },
    { signal, report }: CallContext<ModelProgress>,
  ): Promise<{ source: ModelSource; device: string }> {
    const source = await resolveModel(name, { signal, download, onProgress: report });
    await runner.prepare(source, { signal, onProgress: report });
    return { source, device: deviceOf(runner.target) };
  },

  async generate(
    { source, prompt, tries }: GenerateRequest,
    { signal, report }: CallContext<string>,
  ): Promise<{ completions: Completion[]; device: string }> {
    const completions = await runner.generate(source, prompt, tries, { signal, onText: report });
    return { completions, device: deviceOf(runner.target) };
  },

  async hardware(): Promise<{ device: string; reason: string; threads: number }> {
    const { targets, reason } = await chooseDevice();
    return { device: deviceOf(targets[0] ?? 'cpu'), reason, threads: threadCount() };
  },
};

export type ModelMethods = typeof methods;

serve(methods);
