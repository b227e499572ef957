import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { ModelEngine } from '../../../src/engine/model-client';
import { chatEncoder } from '../../../src/model/idefics3/chat';
import { readConfig } from '../../../src/model/idefics3/config';
import { WHOLE_ONLY } from '../../../src/model/idefics3/tiles';
import type { LanguageModel, Prompt } from '../../../src/model/types';
import { Vocabulary } from '../../../src/model/vocabulary';
import { peerEnvironment, peerScript, python } from './set-up';

export const MAX_TOKENS = 96;

export interface Caption {
  readonly text: string;
  readonly firstWord: number;
  readonly seconds: number;
}

/** An engine that is loaded and writes greedy captions. */
export interface Contestant {
  readonly name: string;
  readonly weights: string;
  readonly pid: number | undefined;
  readonly coldStart: number;
  caption(prompt: Prompt): Promise<Caption>;
  stop(): void;
}

export function stopwatch(): () => number {
  const start = performance.now();
  return () => (performance.now() - start) / 1000;
}

/** Its times include tokenizing and the way to the child and back; the peers' do not. */
export async function startCutline(
  engine: ModelEngine,
  name: string | undefined,
): Promise<Contestant & { model: LanguageModel }> {
  const sinceStart = stopwatch();
  const model = await engine.open(name);
  return {
    name: 'cutline',
    weights: `8 bits on ${model.device}`,
    pid: engine.pid,
    coldStart: sinceStart(),
    model,
    async caption(prompt) {
      const elapsed = stopwatch();
      let firstWord: number | undefined;
      const [answer] = await model.generate(prompt, [{ maxTokens: MAX_TOKENS }], {
        onText: () => (firstWord ??= elapsed()),
      });
      return { text: answer!.text.trim(), firstWord: firstWord!, seconds: elapsed() };
    },
    stop: () => engine.dispose(),
  };
}

export async function startPeer(name: 'llama.cpp' | 'pytorch', folder: string, threads: number): Promise<Contestant> {
  const encode = chatEncoder(folder, new Vocabulary(folder), readConfig(folder).vision.imageTokens);
  const sinceStart = stopwatch();
  const env = { ...peerEnvironment, OMP_NUM_THREADS: String(threads) };
  const child = spawn(python, [peerScript, name, folder, String(threads)], { env });
  let log = '';
  child.stderr.on('data', (text) => (log = (log + text).slice(-2000)));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function reply<Reply>(): Promise<Reply> {
    const { value, done } = await lines.next();
    if (done) throw new Error(`${name} stopped:\n${log}`);
    return JSON.parse(value);
  }
  const { weights, choosingSeconds = 0 } = await reply<{ weights: string; choosingSeconds?: number }>();
  return {
    name,
    weights,
    pid: child.pid,
    // Finding the fastest dtype is the benchmark's doing, not PyTorch's.
    coldStart: sinceStart() - choosingSeconds,
    caption({ text, image }) {
      const picture = image && { ...image, rgb: Buffer.from(image.rgb).toString('base64') };
      child.stdin.write(
        `${JSON.stringify({ tokens: encode(text, image && WHOLE_ONLY), image: picture, maxTokens: MAX_TOKENS })}\n`,
      );
      return reply<Caption>();
    },
    stop: () => child.kill(),
  };
}
