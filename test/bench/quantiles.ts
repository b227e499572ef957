import { mean } from '../../src/chart/lists';

export function quantile(times: readonly number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.min(times.length - 1, Math.floor(share * times.length))]!;
}

export function quantiles(times: readonly number[]): string {
  const at = (share: number): string => quantile(times, share).toFixed(1);
  return `median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms, worst ${at(1)} ms`;
}

export function standardError(values: readonly number[]): number {
  const centre = mean(values);
  return Math.hypot(...values.map((value) => value - centre)) / Math.sqrt(values.length * (values.length - 1));
}
