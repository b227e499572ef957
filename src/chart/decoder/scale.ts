import { extent, maxBy, mean, pairs, sortBy, spread, sum } from '../lists';

/** The map from a position on the page to a value: `intercept + slope × position`, or ten to that power. */
export interface Scale {
  readonly kind: 'linear' | 'log' | 'date';
  readonly slope: number;
  readonly intercept: number;
}

export interface Sample {
  readonly position: number;
  readonly value: number;
}

export interface Fit<T extends Sample = Sample> {
  readonly scale: Scale;
  /** The samples that lie on it. */
  readonly samples: readonly T[];
}

/** Pairs among this many samples are tried, which bounds the search. */
const TRIAL_SAMPLES = 12;

export function valueAt(scale: Scale, position: number): number {
  const level = scale.intercept + scale.slope * position;
  return scale.kind === 'log' ? 10 ** level : level;
}

export function positionOf(scale: Scale, value: number): number {
  return (levelOf(scale.kind, value) - scale.intercept) / scale.slope;
}

function levelOf(kind: Scale['kind'], value: number): number {
  return kind === 'log' ? Math.log10(value) : value;
}

/** The linear or log scale on which most samples lie, within `tolerance` on the page. Two samples lie on both, so `looksLog` decides. */
export function fitScale<T extends Sample>(
  samples: readonly T[],
  tolerance: number,
  looksLog = false,
): Fit<T> | undefined {
  const [low, high] = extent(samples.map(({ value }) => value));
  const decades = samples.length === 2 && [low, high].every((value) => Number.isInteger(Math.log10(value)));
  const likelier = looksLog || decades ? 'log' : 'linear';
  const fits = [fitKind('linear', samples, tolerance), fitKind('log', samples, tolerance)].filter((fit) => !!fit);
  // Over a short range both fit; the less likely must then be clearly the closer.
  const misfit = ({ scale, samples: on }: Fit): number =>
    mean(on.map((sample) => miss(scale, sample))) / tolerance + (scale.kind === likelier ? 0 : 0.1);
  return maxBy(fits, (fit) => fit.samples.length - misfit(fit) / 2);
}

function miss(scale: Scale, { position, value }: Sample): number {
  return Math.abs(positionOf(scale, value) - position);
}

function fitKind<T extends Sample>(kind: Scale['kind'], all: readonly T[], tolerance: number): Fit<T> | undefined {
  const usable = all.filter(({ value }) => Number.isFinite(levelOf(kind, value)));
  const samples = sortBy(usable, ({ position }) => position);
  const stride = Math.ceil(samples.length / TRIAL_SAMPLES);
  const trials = samples.filter((_, index) => index % stride === 0);
  const lines = [
    samples,
    ...trials.flatMap((first, index) => trials.slice(index + 1).map((second) => [first, second])),
  ];
  let best: readonly T[] = [];
  for (const line of lines) {
    const scale = regress(kind, line);
    const on = scale ? samples.filter((sample) => miss(scale, sample) <= tolerance) : [];
    if (on.length > best.length) best = on;
    if (best.length === samples.length) break;
  }
  const scale = regress(kind, best);
  return scale && { scale, samples: best };
}

function regress(kind: Scale['kind'], samples: readonly Sample[]): Scale | undefined {
  const levels = samples.map(({ value }) => levelOf(kind, value));
  const positions = samples.map(({ position }) => position);
  if (spread(levels) === 0 || spread(positions) === 0) return undefined;
  const [level, position] = [mean(levels), mean(positions)];
  const covariance = sum(positions.map((at, index) => (at - position) * ((levels[index] ?? 0) - level)));
  const slope = covariance / sum(positions.map((at) => (at - position) ** 2));
  return slope === 0 ? undefined : { kind, slope, intercept: level - slope * position };
}

export function steps(positions: readonly number[]): number[] {
  return pairs(positions).map(([a, b]) => b - a);
}

/** The shortest decimal within `error` of a value, so that 0.29999 reads 0.3. */
export function tidy(value: number, error: number): number {
  if (Math.abs(value) <= error) return 0;
  for (let digits = 1; digits < 15; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.abs(rounded - value) <= error) return rounded;
  }
  return value;
}

/** How much the value changes over a short distance on the page. */
export function changeOver(scale: Scale, position: number, distance: number): number {
  return Math.abs(valueAt(scale, position + distance) - valueAt(scale, position));
}
