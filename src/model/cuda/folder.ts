import { existsSync } from 'node:fs';
import path from 'node:path';
import { dependencies } from '../../../package.json';
import { homePath } from '../../system/places';

export const RUNTIME_VERSION = dependencies['onnxruntime-node'];
export const CUDA_LIBRARY = 'libonnxruntime_providers_cuda.so';
export const PROVIDER_LIBRARIES = ['libonnxruntime_providers_shared.so', CUDA_LIBRARY];
/** It loads providers only from its own folder, and the installed one may be read-only. So a copy lies beside them. */
export const RUNTIME_LIBRARY = 'libonnxruntime.so.1';

export function cudaFolder(): string {
  return homePath('cuda', RUNTIME_VERSION);
}

/** Why CUDA cannot run on this machine whatever is installed, if so. */
export function platformFault(): string | undefined {
  return process.platform === 'linux' && process.arch === 'x64'
    ? undefined
    : 'ONNX Runtime for Node has it only on Linux x64. Leave CUTLINE_DEVICE unset, so that WebGPU is tried';
}

export function hasCudaProvider(): boolean {
  return [RUNTIME_LIBRARY, ...PROVIDER_LIBRARIES].every((name) => existsSync(path.join(cudaFolder(), name)));
}

/** The library path for a model process with this environment. */
export function libraryPathFor({ CUTLINE_DEVICE, LD_LIBRARY_PATH }: NodeJS.ProcessEnv): string | undefined {
  if (CUTLINE_DEVICE !== 'cuda' || !hasCudaProvider()) return LD_LIBRARY_PATH;
  return [cudaFolder(), LD_LIBRARY_PATH].filter(Boolean).join(path.delimiter);
}
