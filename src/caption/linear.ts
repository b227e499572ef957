/** Named numbers: the features of something, or a linear model's weights for them. A missing name counts as 0. */
export type Features = Readonly<Record<string, number>>;

export function scoreOf(features: Features, weights: Features): number {
  let sum = 0;
  for (const [name, value] of Object.entries(features)) sum += value * (weights[name] ?? 0);
  return sum;
}

export function logistic(score: number): number {
  return 1 / (1 + Math.exp(-score));
}

/** 0 for no values. */
export function meanOf(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}
