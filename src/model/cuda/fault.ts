import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { cudaFolder, CUDA_LIBRARY, hasCudaProvider, platformFault } from './folder';

const FETCH = 'Run "cutline cuda"';
const DRIVER = "NVIDIA's driver is missing or too old, or finds no GPU. Check it with nvidia-smi";

/** What CUDA lacks here, as far as the files tell. */
export function missingForCuda(): string | undefined {
  const fault = platformFault() ?? (hasCudaProvider() ? undefined : `its provider is not downloaded. ${FETCH}`);
  if (fault) return fault;
  // The runtime says only that the provider did not load.
  const { stdout, error } = spawnSync('ldd', [path.join(cudaFolder(), CUDA_LIBRARY)], { encoding: 'utf8' });
  const missing = new Set(Array.from(error ? [] : stdout.matchAll(/(\S+) => not found/g), ([, name]) => name));
  const lacksDriver = missing.delete('libcuda.so.1');
  const libraries = `it needs ${[...missing].join(', ')}. Install the CUDA and cuDNN that have them, or add their folders to LD_LIBRARY_PATH`;
  return [missing.size > 0 && libraries, lacksDriver && DRIVER].filter(Boolean).join('. ') || undefined;
}

/** The runtime's refusal to start on CUDA, in the user's terms. */
export function explainCudaFailure(message: string): string {
  if (/driver version|no CUDA-capable/.test(message)) return DRIVER;
  return /Failed to load/.test(message) ? `its provider in ${cudaFolder()} does not load. ${FETCH} again` : message;
}
