import type { ModelProgress } from './types';

export function describeSize(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}

export function describeProgress({ stage, done, total }: ModelProgress): string {
  if (stage === 'wait') return 'Waiting for another Cutline that is preparing the model';
  if (stage === 'download') return `Downloading the model: ${describeSize(done)} of ${describeSize(total)}`;
  return `Preparing the model: ${Math.floor((100 * done) / total)}%`;
}
