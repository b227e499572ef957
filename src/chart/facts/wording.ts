import { extent } from '../lists';
import type { Axis, Fact } from '../types';

/** A fact before it is given its panel, its capital and its full stop. */
export interface Clause {
  readonly kind: Fact['kind'];
  readonly text: string;
}

const MOST_DIGITS = 3;
const LARGE = [
  [1e12, 'trillion'],
  [1e9, 'billion'],
  [1e6, 'million'],
] as const;
const COUNTS = ['no', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];
const UNIT = String.raw`%|°[CF]?|[nµμum]?s|secs?|(?:milli|micro|nano)?seconds?|msec|min|minutes|hours|days|[nµμmck]?m|[kKMGT]i?[Bb](?:/s|ps)?|bytes(?:/s)?|[kMG]?Hz|dBm?|[mk]?[WVJ]|[kMGT]?eV|K|kg|celsius|deg(?:rees)?|rad|Å|px|pixels|years|samples|steps|[a-zµμ]{1,5}/[a-z]{1,4}`;
const LABEL_UNIT = new RegExp(String.raw`^(.+?)(?:\s*[([](?:in )?(${UNIT})[)\]]|(?:,? in| /) (${UNIT}))$`, 'i');
const SCALE_NOTE = /\s*[([,]\s*(?:log(?:arithmic)?[ -]?(?:scaled?)?|(?:lower|higher) is better)[)\]]?$/i;

/** The smallest difference from a value that the picture shows. */
export function precisionAt(value: number, axis: Axis): number {
  const { resolution } = axis;
  if (resolution === undefined) return 0;
  return axis.scale === 'log' ? Math.abs(value) * (resolution - 1) : resolution;
}

/** A number with no more digits than the picture supports. `range` is the spread of the numbers that it stands among. */
export function numberText(value: number, precision: number, range = Infinity): string {
  if (value === 0) return '0';
  const magnitude = Math.floor(Math.log10(Math.abs(value)));
  const whole = Number.isInteger(value) && Math.abs(value) < 1e4 && precision < 5 ? 0 : Infinity;
  const telling = Math.min(
    magnitude - MOST_DIGITS + 1,
    range > 0 ? Math.floor(Math.log10(range)) - 1 : Infinity,
    whole,
  );
  const place = Math.max(telling, Math.round(Math.log10(precision) - 0.2));
  const rounded = Number(value.toPrecision(Math.min(12, Math.max(1, magnitude - place + 1))));
  const size = Math.abs(rounded);
  if (size >= 1e15 || size < 1e-4) return rounded.toExponential().replace('e+', 'e');
  const [factor, word] = LARGE.find(([least]) => size >= least) ?? [1, ''];
  const digits = (rounded / factor).toLocaleString('en-US', { maximumSignificantDigits: 12, useGrouping: size >= 1e4 });
  return `${digits} ${word}`.trim();
}

/** What an axis shows, in words: its name within a sentence and its values with their unit. */
export class Quantity {
  /** Null when the axis has no title. */
  readonly name: string | null;
  readonly axis: Axis;
  readonly #unit: string;
  readonly #range: number;

  constructor(axis: Axis, range: number) {
    const label = axis.label?.replace(SCALE_NOTE, '') ?? '';
    const [, bare = label, bracketed, spelled] = LABEL_UNIT.exec(label) ?? [];
    this.name = withinSentence(bare.replace(/^#\s*(?:of )?(?=\p{L})/u, 'number of ')) || null;
    this.axis = axis;
    this.#unit = axis.unit ?? bracketed ?? spelled ?? '';
    this.#range = axis.scale === 'log' ? Infinity : range;
  }

  get subject(): string {
    return this.name ?? 'the value';
  }

  /** The verb in the form that agrees with the subject, given as `rises` or `is`. */
  does(verb: string): string {
    const head = this.subject.split(/ (?:of|per|in|for|on|to|with) | ?[([/,]/)[0] ?? '';
    const plural = /[a-z]{2}[^sui\W\d]s$/.test(head) && !/ias$|ics$/.test(head);
    return !plural ? verb : verb === 'is' ? 'are' : verb.replace(/ies$/, 'y').replace(/s$/, '');
  }

  text(value: number | string, precision = typeof value === 'number' ? precisionAt(value, this.axis) : 0): string {
    const unit = this.#unit;
    if (typeof value === 'string' && !/^-?[\d.,]+$/.test(value)) return value;
    const digits = typeof value === 'string' ? value : numberText(value, precision, this.#range);
    if (/^[$€£]$/.test(unit)) return `${unit}${digits}`;
    return /^([%°×x]|)$/.test(unit)
      ? `${digits}${unit}`
      : `${digits} ${unit.replace(/^[A-Z](?=[a-z]{3})/, (letter) => letter.toLowerCase())}`;
  }

  /** The difference between two percentages is in points. */
  difference(value: number): string {
    return this.text(value).replace(/%$/, ' points');
  }

  /** A place on this axis, as in `5 ms`, `batch size 64` or `ImageNet`. */
  place(value: number | string): string {
    const text = this.text(value);
    if (!/^-?[\d.,]+(e-?\d+| [a-z]+illion)?$/.test(text) || !this.name || /^year/.test(this.name)) return text;
    const counted =
      /^(?:(?:number|no\.|num\.?) ?(?:of )?)(\p{L}.*s)$/iu.exec(this.name)?.[1] ??
      (this.does('is') === 'are' ? this.name : '');
    if (counted && !counted.includes('('))
      return `${text} ${text === '1' ? counted.replace(/(?<=ss|ch)es$|s$/, '') : withinSentence(counted)}`;
    return /^[\p{L} ]*\p{L}{3}$/u.test(this.name) ? `${this.name} ${text}` : `${this.name} = ${text}`;
  }
}

/** Lowers the capitals of plain words, and leaves those of acronyms and symbols. */
function withinSentence(label: string): string {
  return label.replace(/(?<=^|[ -])\p{Lu}(?=\p{Ll}{2,}(?:$|[ ,-]))/gu, (letter) => letter.toLowerCase());
}

/** As in "rises with epochs". Names along a category axis have no direction to rise with. */
export function withX(x: Quantity): string {
  if (x.axis.scale === 'date' || /^(time|years?)$/.test(x.name ?? '')) return ' over time';
  return x.name && x.axis.scale !== 'category' ? ` with ${x.name.replace(/^number of/, 'the $&')}` : '';
}

/** As in " at batch size 64"; empty where the place has no name. */
export function atX(place: number | string, x: Quantity): string {
  if (place === '') return '';
  const year = /^(19|20)\d\d$/.test(x.text(place)) && /^(years?|date)?$/.test(x.name ?? '');
  // 1960.6 is in 1960.
  if (year && typeof place === 'number')
    return ` in ${Math.floor(place + Math.min(0.5, 2 * precisionAt(place, x.axis) + 0.01))}`;
  return ` ${year ? 'in' : x.axis.scale === 'date' ? 'on' : 'at'} ${x.place(place)}`;
}

/** As in "Accuracy is higher for A than for B", or with no axis title "A is higher than B". */
export function higherText(top: string, bottom: string, y: Quantity): string {
  return y.name ? `${y.name} ${y.does('is')} higher for ${top} than for ${bottom}` : `${top} is higher than ${bottom}`;
}

/** As in "Accuracy is highest for A and lowest for B". */
export function ranksText(top: string | undefined, bottom: string | undefined, y: Quantity): string {
  const told = (rank: string, name?: string): string[] =>
    name ? [y.name ? `${rank} for ${name}` : `${name} is ${rank}`] : [];
  const ranks = [...told('highest', top), ...told('lowest', bottom)].join(' and ');
  return y.name ? `${y.name} ${y.does('is')} ${ranks}` : ranks;
}

export function countText(count: number): string {
  return COUNTS[count] ?? String(count);
}

export function listText(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** How many times one value is another, where that is worth saying and both are known well enough. */
export function ratioText(larger: number, smaller: number, quantity: Quantity): string | undefined {
  const error = precisionAt(smaller, quantity.axis) / smaller;
  const ratio = larger / smaller;
  const relative =
    /\blog(?![a-z])(?!.?scale)|\bln\b|\bdBm?\b|°[CF]/i.test(quantity.axis.label ?? '') && quantity.axis.scale !== 'log';
  if (smaller <= 0 || ratio < 1.5 || error > 0.1 || relative) return undefined;
  return `${numberText(Number(ratio.toPrecision(2)), ratio * error)} times`;
}

export function rangeClause(values: readonly number[], y: Quantity): Clause {
  const [low, high] = extent(values).map((value) => y.text(value));
  const text = low === high ? `${y.does('is')} ${low}` : `${y.does('ranges')} from ${low} to ${high}`;
  return { kind: 'range', text: `${y.subject} ${text}` };
}
