import { InferenceSession, Tensor } from 'onnxruntime-node';
import { threadCount } from '../threads';
import { Graph, type Value } from './graph';
import type { DataType } from './protobuf';

/** Where a graph runs, and with it how its linear layers are written. `cpu-unrounded` is only a reference. */
export type Target = 'cpu' | 'cpu-unrounded' | 'webgpu-fp32' | 'webgpu-fp16' | 'cuda-fp16';

/** The runtime's name for it, which is also the user's. */
export function deviceOf(target: Target): string {
  return target.replace(/-.*/, '');
}

/** The Node binding can leave a tensor on the GPU only with WebGPU. */
export function keepsOutputs(target: Target): boolean {
  return deviceOf(target) === 'webgpu';
}

const FATAL_ONLY = 4;

/** Long enough to bridge the gap between two nodes, and too short to take a busy machine's time. */
const SPIN_MICROSECONDS = 300;

export function createSession(
  graph: string | Uint8Array,
  target: Target,
  more: InferenceSession.SessionOptions = {},
): Promise<InferenceSession> {
  const options: InferenceSession.SessionOptions = {
    executionProviders: [deviceOf(target)],
    intraOpNumThreads: threadCount(),
    // The graphs are written in their final form.
    graphOptimizationLevel: 'basic',
    // Electron's allocator ends the process when the arena asks for a large block.
    enableCpuMemArena: !process.versions.electron,
    enableMemPattern: false,
    logSeverityLevel: FATAL_ONLY,
    extra: { session: { intra_op: { spin_duration_us: String(SPIN_MICROSECONDS) }, force_spinning_stop: '1' } },
    ...more,
  };
  return typeof graph === 'string' ? InferenceSession.create(graph, options) : InferenceSession.create(graph, options);
}

export function floatTensor(data: Float32Array, shape: readonly number[]): Tensor {
  return new Tensor('float32', data, shape);
}

export function integerTensor(values: readonly number[], shape: readonly number[] = [values.length]): Tensor {
  return new Tensor('int64', BigInt64Array.from(values, BigInt), shape);
}

export function outputOf(outputs: InferenceSession.ReturnType, name: string): Tensor {
  const tensor = outputs[name];
  if (!tensor) throw new Error(`The graph gave no ${name}.`);
  return tensor;
}

/** Runs a few nodes once, on the CPU. */
export async function evaluate(
  inputs: Readonly<Record<string, Tensor>>,
  write: (graph: Graph) => readonly (readonly [Value, DataType])[],
): Promise<ArrayBufferView[]> {
  const graph = new Graph();
  for (const [name, tensor] of Object.entries(inputs)) graph.input(name, 'float32', tensor.dims);
  const results = write(graph);
  results.forEach(([value, type], index) => graph.output(`result${index}`, value, type));
  const session = await createSession(graph.encode(), 'cpu', { enableCpuMemArena: false });
  try {
    const outputs = await session.run(inputs);
    return results.map((_, index) => outputOf(outputs, `result${index}`).data as ArrayBufferView);
  } finally {
    await session.release();
  }
}
