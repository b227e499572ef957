/** Linear or logistic regression on many sparse rows, by AdaGrad. */
import type { Features } from '../../src/caption/linear';
import { seededRandom } from '../../src/system/random';

const RATE = 0.15;

interface Row {
  readonly columns: Uint16Array;
  readonly values: Float32Array;
  readonly target: number;
  readonly weight: number;
}

export class Regression {
  readonly #link: (score: number) => number;
  readonly #columns = new Map<string, number>();
  readonly #rows: Row[] = [];

  constructor(link: (score: number) => number) {
    this.#link = link;
  }

  add(features: Features, target: number, weight: number): void {
    const present = Object.entries(features).filter(([, value]) => value !== 0);
    for (const [name] of present) if (!this.#columns.has(name)) this.#columns.set(name, this.#columns.size);
    const columns = Uint16Array.from(present, ([name]) => this.#columns.get(name) ?? 0);
    this.#rows.push({ columns, values: Float32Array.from(present, ([, value]) => value), target, weight });
  }

  fitted(passes: number): Features {
    const random = seededRandom(1);
    const shuffled = this.#rows.map((row) => ({ row, turn: random() })).sort((a, b) => a.turn - b.turn);
    const weights = new Float64Array(this.#columns.size);
    const squares = new Float64Array(this.#columns.size).fill(1);
    for (let pass = 0; pass < passes; pass++) {
      for (const { row } of shuffled) {
        const score = row.columns.reduce((sum, column, at) => sum + (weights[column] ?? 0) * (row.values[at] ?? 0), 0);
        const error = (this.#link(score) - row.target) * row.weight;
        row.columns.forEach((column, at) => {
          const gradient = error * (row.values[at] ?? 0);
          const square = (squares[column] ?? 0) + gradient ** 2;
          squares[column] = square;
          weights[column] = (weights[column] ?? 0) - (RATE * gradient) / Math.sqrt(square);
        });
      }
    }
    const named = [...this.#columns].map(([name, column]) => [name, Number(weights[column]?.toFixed(4))] as const);
    return Object.fromEntries(named.sort(([a], [b]) => (a < b ? -1 : 1)));
  }
}
