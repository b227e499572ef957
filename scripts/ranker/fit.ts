/** Ridge regression of a candidate's merit on its features, both taken relative to its own figure's mean. */
import { type Features, scoreOf } from '../../src/caption/linear';
import type { Entry } from './contests';

const FIT_BONUS = 0.1;
const FALSE_COPY_COST = 0.4;
const FALSE_LEAD_COST = 0.1;
const STRAY_COST = 0.02;
const RIDGE = 0.05;
/** Holds back the weights of features that only a few figures have, but would swamp the small-valued ones if larger. */
const RARITY = 0.002;
const SWEEPS = 100;

function meritOf({ rouge, fits, falseCopy, falseLead, strays }: Entry): number {
  return (
    rouge +
    FIT_BONUS * Number(fits) -
    FALSE_COPY_COST * Number(falseCopy) -
    FALSE_LEAD_COST * Number(falseLead) -
    STRAY_COST * Math.sqrt(strays)
  );
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
}

export function fitted(contests: readonly (readonly Entry[])[]): Features {
  // Each figure weighs the same, however many candidates it has.
  const column = (valueOf: (entry: Entry) => number): number[] =>
    contests.flatMap((entries) => {
      const mean = entries.reduce((sum, entry) => sum + valueOf(entry), 0) / entries.length;
      return entries.map((entry) => (valueOf(entry) - mean) / Math.sqrt(entries.length));
    });
  const names = [...new Set(contests.flat().flatMap(({ features }) => Object.keys(features)))].sort();
  const terms = names
    .map((name) => ({ name, values: column(({ features }) => features[name] ?? 0), weight: 0 }))
    .filter(({ values }) => dot(values, values) > 1e-9);
  let residuals = column(meritOf);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const term of terms) {
      const size = dot(term.values, term.values);
      const weight = (dot(term.values, residuals) + size * term.weight) / (size * (1 + RIDGE) + RARITY);
      residuals = residuals.map((residual, row) => residual - (weight - term.weight) * (term.values[row] ?? 0));
      term.weight = weight;
    }
  }
  return Object.fromEntries(terms.map(({ name, weight }) => [name, Number(weight.toFixed(4))]));
}

export function winner(entries: readonly Entry[], weights: Features): Entry | undefined {
  return entries.toSorted((a, b) => scoreOf(b.features, weights) - scoreOf(a.features, weights))[0];
}
