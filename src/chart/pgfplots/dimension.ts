import { labelText } from '../../graphics/tex/label';
import { tidy } from '../../paper/cursor';
import { tickValue } from '../decoder/tick-value';
import { distinct } from '../lists';
import type { Axis } from '../types';
import { constantValue, orElse } from './expression';
import type { Options } from './options';
import { numbersOf, type Plot } from './plots';

const SIGNIFICANT_DIGITS = 12;
const DATE = /^\d{4}-\d\d-\d\d/;

/** One direction of an `axis` environment: what its coordinates read as, and which of them are shown. */
export class Dimension {
  readonly #name: 'x' | 'y';
  readonly #options: Options;
  readonly #symbols: readonly string[] | undefined;
  /** Where tick labels replace the numbers: the label at each tick. */
  readonly #labels: ReadonlyMap<number, string> | undefined;

  constructor(name: 'x' | 'y', options: Options, plots: readonly Plot[]) {
    this.#name = name;
    this.#options = options;
    this.#symbols = options.list(`symbolic ${name} coords`)?.map(tidy);
    this.#labels = this.#tickLabels(plots);
  }

  get axis(): Axis {
    const [name, options] = [this.#name, this.#options];
    const label = labelText(options.get(`${name}label`) ?? '') || null;
    if (this.#symbols || this.#labels) return { label, scale: 'category' };
    if (this.#isDate) return { label, scale: 'date' };
    const unit = /\\%/.test(options.get(`${name}ticklabel`) ?? '') ? { unit: '%' } : {};
    return { label, scale: options.get(`${name}mode`) === 'log' ? 'log' : 'linear', ...unit };
  }

  get isReversed(): boolean {
    return this.#options.get(`${this.#name} dir`) === 'reverse';
  }

  /** Where a coordinate lies along the axis. NaN when pgfplots drops it. */
  position(coordinate: string | number): number {
    const written = tidy(String(coordinate));
    if (this.#isDate) return DATE.test(written) ? Date.parse(`${written.replace(' ', 'T')}Z`) : NaN;
    if (this.#symbols) return this.#symbols.includes(written) ? this.#symbols.indexOf(written) : NaN;
    const value = typeof coordinate === 'number' ? coordinate : constantValue(coordinate);
    const [low = -Infinity, high = Infinity] =
      this.#options.get(`restrict ${this.#name} to domain`)?.split(':').map(constantValue) ?? [];
    const kept =
      Number.isFinite(value) &&
      value >= low &&
      value <= high &&
      (value > 0 || this.#options.get(`${this.#name}mode`) !== 'log');
    return kept ? Number(value.toPrecision(SIGNIFICANT_DIGITS)) : NaN;
  }

  /** Whether a position lies within the axis's limits. */
  shows(position: number): boolean {
    const [low, high] = ['min', 'max'].map((end) => {
      const limit = this.#options.get(this.#name + end);
      return limit ? orElse(() => this.position(limit), NaN) : NaN;
    });
    return !(position < Number(low) || position > Number(high));
  }

  /** What a reader takes a coordinate to be. Undefined when it lies between labels that are not its numbers. */
  reading(coordinate: string | number, position: number): string | number | undefined {
    if (this.#labels) return this.#labels.get(position);
    if (this.#symbols) return labelText(String(coordinate));
    return this.#isDate ? tidy(String(coordinate)) : position;
  }

  get #isDate(): boolean {
    return this.#options.get('date coordinates in') === this.#name;
  }

  #tickLabels(plots: readonly Plot[]): Map<number, string> | undefined {
    const [name, options] = [this.#name, this.#options];
    const first = plots[0];
    const column = /\{([^{}]*)\}?\s*$/.exec(options.get(`${name}ticklabels from table`) ?? '')?.[1];
    const fromTable =
      column === undefined
        ? undefined
        : (first?.table?.rows.map((row) => row[first.table?.names.indexOf(column) ?? -1] ?? '') ?? ['?']);
    const labels = (options.list(`${name}ticklabels`) ?? fromTable)?.map(labelText);
    // A template that does sums on the tick prints other numbers than the coordinates.
    if (/pgfmathparse|fpeval/.test(options.get(`${name}ticklabel`) ?? '')) return new Map();
    if (!labels?.some(Boolean)) return undefined;
    const ticks = orElse(() => {
      if (options.get(`${name}tick`) !== 'data')
        return this.#symbols
          ? (options.list(`${name}tick`) ?? []).map((tick) => this.position(tick))
          : numbersOf(options.list(`${name}tick`) ?? []);
      return distinct(first?.coordinates?.map((pair) => this.position(pair[name === 'x' ? 0 : 1])) ?? []);
    }, []);
    const pairs = ticks.flatMap((tick, index) => (labels[index] ? [[tick, labels[index]] as const] : []));
    const areNumbers = pairs.length > 0 && !this.#symbols && pairs.every(([tick, label]) => spells(label, tick));
    return areNumbers || (this.#symbols && pairs.length === 0) ? undefined : new Map(pairs);
  }
}

/** Whether a tick label is only a way to write its tick's own number. */
function spells(label: string, tick: number): boolean {
  const value = tickValue(label)?.value;
  return value !== undefined && Math.abs(value - tick) <= Math.abs(tick) * 1e-3;
}
