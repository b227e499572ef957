import { mean } from '../../src/chart/lists';

export function quantiles(times: readonly number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))]!.toFixed(1);
  return `median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms, worst ${at(1)} ms`;
}

export function standardError(values: readonly number[]): number {
  const centre = mean(values);
  return Math.hypot(...values.map((value) => value - centre)) / Math.sqrt(values.length * (values.length - 1));
}
