import type { InferenceSession } from 'onnxruntime-node';
import { InputError, messageOf } from '../system/errors';
import { explainCudaFailure, missingForCuda } from './cuda/fault';
import { Graph } from './onnx/graph';
import { createSession, floatTensor, type Target } from './onnx/runtime';

const PROBE_SIZE = 1024;
const PROBE_LAYERS = 8;

/** The small round is mostly latency, and only spares a software adapter the large one. */
const PROBE_ROUNDS = [
  { rows: 32, slowdownAllowed: 10 },
  { rows: 512, slowdownAllowed: 1 },
];

export interface DeviceChoice {
  /** Best first. The last is the CPU. */
  readonly targets: readonly Target[];
  readonly reason: string;
  /** True when CUTLINE_DEVICE asks for a device that cannot be had. */
  readonly refused?: boolean;
}

const GPU_FIRST: readonly Target[] = ['webgpu-fp16', 'webgpu-fp32', 'cpu'];

/** The runtime does not say what its adapter is, so a GPU is told from a software one by racing it against the CPU. */
export async function chooseDevice(wish: string = process.env.CUTLINE_DEVICE || 'auto'): Promise<DeviceChoice> {
  if (wish === 'cpu') return { targets: ['cpu'], reason: 'CUTLINE_DEVICE asks for it' };
  if (wish === 'cuda') return chooseCuda();
  if (wish !== 'webgpu' && wish !== 'auto') {
    throw new InputError(`CUTLINE_DEVICE is "${wish}". Set it to auto, cpu, webgpu or cuda.`);
  }
  const sessions: InferenceSession[] = [];
  try {
    const probe = probeGraph();
    const gpu = await createSession(probe, 'webgpu-fp32');
    sessions.push(gpu);
    if (wish === 'webgpu') return { targets: GPU_FIRST, reason: 'CUTLINE_DEVICE asks for it' };
    const cpu = await createSession(probe, 'cpu');
    sessions.push(cpu);
    for (const { rows, slowdownAllowed } of PROBE_ROUNDS) {
      if ((await timeOf(gpu, rows)) > slowdownAllowed * (await timeOf(cpu, rows))) {
        return { targets: ['cpu'], reason: 'the WebGPU adapter is slower than the processor' };
      }
    }
    return { targets: GPU_FIRST, reason: 'the GPU is faster than the processor' };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = /adapter/i.test(messageOf(error)) ? 'it found no adapter' : messageOf(error);
    return { targets: ['cpu'], reason: `WebGPU is not available: ${cause}`, refused: wish === 'webgpu' };
  } finally {
    await Promise.all(sessions.map((session) => session.release()));
  }
}

async function chooseCuda(): Promise<DeviceChoice> {
  const lack = missingForCuda() ?? (await cudaFailure());
  return lack === undefined
    ? { targets: ['cuda-fp16', 'cpu'], reason: 'CUTLINE_DEVICE asks for it' }
    : { targets: ['cpu'], reason: `CUDA is not available: ${lack}`, refused: true };
}

async function cudaFailure(): Promise<string | undefined> {
  try {
    await (await createSession(probeGraph(), 'cuda-fp16')).release();
    return undefined;
  } catch (error) {
    if (error instanceof InputError) throw error;
    return explainCudaFailure(messageOf(error));
  }
}

function probeGraph(): Uint8Array {
  const graph = new Graph();
  let rows = graph.input('rows', 'float32', ['count', PROBE_SIZE]);
  const weight = graph.node('Expand', [graph.scalar(1 / PROBE_SIZE), graph.integers([PROBE_SIZE, PROBE_SIZE])]);
  for (let layer = 0; layer < PROBE_LAYERS; layer++) rows = graph.node('MatMul', [rows, weight]);
  graph.output('result', rows);
  return graph.encode();
}

async function timeOf(session: InferenceSession, rows: number): Promise<number> {
  const feeds = { rows: floatTensor(new Float32Array(rows * PROBE_SIZE).fill(1), [rows, PROBE_SIZE]) };
  // The first run compiles shaders.
  await session.run(feeds);
  const start = performance.now();
  await session.run(feeds);
  return performance.now() - start;
}
