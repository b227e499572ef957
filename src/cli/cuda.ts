import type { Command } from 'commander';
import { fetchCudaProvider } from '../model/cuda/fetch';
import { cudaFolder } from '../model/cuda/folder';
import { describeSize } from '../model/progress';
import { type JsonOption, printProgress, printResult } from './output';

async function cuda(options: JsonOption): Promise<void> {
  await fetchCudaProvider((bytes) => printProgress(`Downloading the CUDA provider: ${describeSize(bytes)}`));
  printResult(
    options,
    { folder: cudaFolder() },
    ({ folder }) => `The CUDA provider is in ${folder}. Set CUTLINE_DEVICE=cuda, and run "cutline doctor".`,
  );
}

export function addCudaCommand(program: Command): void {
  program.command('cuda').description("download ONNX Runtime's CUDA provider, for CUTLINE_DEVICE=cuda").action(cuda);
}
