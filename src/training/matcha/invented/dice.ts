import { seededRandom } from '../../../system/random';
import { stableChance } from '../../chance';

/** Random choices that depend on their key alone, so that no example moves when another is added. */
export class Dice {
  readonly #random: () => number;

  constructor(...key: readonly unknown[]) {
    this.#random = seededRandom(Math.floor(stableChance(...key) * 2 ** 32));
  }

  chance(share: number): boolean {
    return this.#random() < share;
  }

  /** Both ends included. */
  integer(least: number, most: number): number {
    return least + Math.floor(this.#random() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.integer(0, items.length - 1)] as Item;
  }

  /** Different ones, in a random order. */
  some<Item>(items: readonly Item[], count: number): Item[] {
    const left = [...items];
    return Array.from({ length: Math.min(count, left.length) }, () =>
      left.splice(this.integer(0, left.length - 1), 1),
    ).flat() as Item[];
  }
}
