export interface TickValue {
  readonly value: number;
  /** What is written around the number, such as `%` or `ms`; empty when nothing is. */
  readonly unit: string;
}

const PREFIXES: Readonly<Record<string, number>> = { k: 1e3, K: 1e3, M: 1e6, G: 1e9, B: 1e9, bn: 1e9, T: 1e12 };
const DECIMAL = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
const POWER = new RegExp(String.raw`^([+-]?)(?:(${DECIMAL})[×x·⋅*])?(\d+|e)\^\{?([+-]?\d*\.?\d+)\}?$`);
const QUANTITY = new RegExp(String.raw`^([+-]?)([$€£]?)(-?${DECIMAL})([%°×]|°?[a-zA-Zµμ]{0,3}(?:/s)?)$`);
const FRACTION = /^([+-]?\d+)\/(\d+)$/;
const OFFSET = new RegExp(
  String.raw`^(1e[+-]?\d+|[×x·⋅*]?10\^\{[+-]?\d+\})?([+-]${DECIMAL}(?:[×x]10\^\{[+-]?\d+\})?)?$`,
);

function compact(label: string): string {
  return label
    .replace(/[−–‐‒]/g, '-')
    .replace(/\^\{[◦∘°o]\}|[◦∘º]/g, '°')
    .replace(/(?<=\d)\s(?=\d{3}(?!\d))/g, '')
    .replace(/(?<!\d)\s+|\s+(?!\d)/g, '');
}

/** A comma before exactly three digits groups thousands, unless only a zero precedes it; any other is a decimal comma. */
function withoutCommas(text: string): string {
  return /^\D*[1-9]\d{0,2}(,\d{3})+(?![\d,])/.test(text)
    ? text.replaceAll(',', '')
    : text.replace(/(?<=\d),(?=\d)/, '.');
}

/** The number that a label shows, as in `−0.5`, `1,000`, `2×10^{3}`, `10k` or `40%`. */
export function tickValue(label: string): TickValue | undefined {
  const text = withoutCommas(compact(label));
  const power = POWER.exec(text);
  if (power) {
    const [, sign, factor = '1', base, exponent] = power;
    return finite(Number(`${sign}${factor}`) * (base === 'e' ? Math.E : Number(base)) ** Number(exponent), '');
  }
  const fraction = FRACTION.exec(text);
  if (fraction) return finite(Number(fraction[1]) / Number(fraction[2]), '');
  const quantity = QUANTITY.exec(text);
  if (!quantity) return undefined;
  const [, sign, currency = '', digits, suffix = ''] = quantity;
  const prefix = Object.hasOwn(PREFIXES, suffix) ? PREFIXES[suffix] : undefined;
  return finite((sign === '-' ? -1 : 1) * Number(digits) * (prefix ?? 1), currency || (prefix ? '' : suffix));
}

function finite(value: number, unit: string): TickValue | undefined {
  return Number.isFinite(value) ? { value, unit } : undefined;
}

export interface Multiplier {
  readonly factor: number;
  readonly offset: number;
}

/** The note at the end of an axis that applies to all its ticks: `1e6`, `×10^{4}`, `+2.5e3` or `1e−5+1`. */
export function multiplierOf(label: string): Multiplier | undefined {
  const [, factor, offset] = OFFSET.exec(compact(label)) ?? [];
  if (!factor && !/^\+|[e^]/.test(offset ?? '')) return undefined;
  return {
    factor: tickValue(factor?.replace(/^[×x·⋅*]/, '') ?? '1')?.value ?? 1,
    offset: tickValue(offset ?? '0')?.value ?? 0,
  };
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const DAY_MS = 86_400_000;
const DATE_FORMS = [
  /^(?<year>\d{4})[-/](?<month>\d\d?|[a-z]{3})(?:[-/](?<day>\d\d?))?$/,
  /^(?<month>[a-z]{3,9})\.?[ -]?(?:(?<day>\d\d?),? )?(?<year>\d{4}|['’]\d\d)$/,
  /^(?<day>\d\d?)[ -](?<month>[a-z]{3,9})[ -](?<year>\d{4})$/,
  /^(?<day>\d\d?)\.(?<month>\d\d?)\.(?<year>\d{4})$/,
  /^(?:(?<month>\d\d?)\/(?:(?<day>\d\d?)\/)?)?(?<year>(?:19|20)\d\d)$/,
  /^(?<month>[a-z]{3,9})$/,
];

/** Days since 1970 for labels in axis order. A bare month takes its year from a neighbour, as in `Oct, 2021, Apr`. */
export function tickDays(labels: readonly string[]): number[] | undefined {
  const dates = labels.map((label) => {
    const text = label.replace(/[−–]/g, '-').toLowerCase();
    const parts = DATE_FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
    const month = parts?.month ?? '1';
    const index = /\d/.test(month) ? Number(month) - 1 : MONTHS.indexOf(month.slice(0, 3));
    const year = Number(parts?.year?.replace(/^['’]/, '20'));
    return { year, month: parts && index < 12 ? index : -1, day: Number(parts?.day ?? 1) };
  });
  if (dates.some(({ month }) => month < 0)) return undefined;
  let turns = 0;
  const yearsOn = dates.map(({ month }, index) => (month <= (dates[index - 1]?.month ?? -1) ? ++turns : turns));
  const dated = dates.findIndex(({ year }) => year > 0);
  if (dated < 0) return undefined;
  const firstYear = (dates[dated]?.year ?? 0) - (yearsOn[dated] ?? 0);
  return dates.map(
    ({ year, month, day }, index) => Date.UTC(year || firstYear + (yearsOn[index] ?? 0), month, day) / DAY_MS,
  );
}

export function isoDate(days: number): string {
  const date = new Date(Math.round(days) * DAY_MS);
  return Number.isNaN(date.getTime()) ? '' : date.toISOString().slice(0, 10);
}
