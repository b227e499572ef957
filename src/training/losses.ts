import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { mean } from '../chart/lists';

/** The loss at each step so far, kept in a file so that a resumed run draws the whole curve. */
export class LossLog {
  readonly #file: string;
  readonly #losses: number[] = [];

  constructor(file: string) {
    this.#file = file;
    const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
    for (const [, step, loss] of text.matchAll(/^(\d+) ([\d.]+)\n/gm)) this.#set(Number(step), Number(loss));
  }

  get losses(): readonly number[] {
    return [...this.#losses];
  }

  add(step: number, loss: number): void {
    const rounded = loss.toFixed(4);
    this.#set(step, Number(rounded));
    try {
      appendFileSync(this.#file, `${step} ${rounded}\n`);
    } catch {
      // A gap in the curve is no reason to stop, and the trainer reports a full disk itself.
    }
  }

  /** Steps after the last checkpoint are done again, and replace their first try. */
  #set(step: number, loss: number): void {
    this.#losses.splice(step - 1, Infinity, loss);
  }
}

/** At most `points` means of consecutive steps: one step's loss is mostly noise. */
export function lossCurve(losses: readonly number[], points: number): number[] {
  const count = Math.min(points, losses.length);
  return Array.from({ length: count }, (_, point) => {
    const edge = (place: number): number => Math.floor((place * losses.length) / count);
    return mean(losses.slice(edge(point), edge(point + 1)));
  });
}
