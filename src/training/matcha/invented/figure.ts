import type { Dice } from './dice';

type Argument = string | number | boolean | readonly Argument[] | { readonly [key: string]: Argument };

/** A function of pyplot, with its arguments. */
export type Call = readonly [name: string, values: readonly Argument[], options: Readonly<Record<string, Argument>>];

/** What the trainer's `figures` module draws. */
export interface Figure {
  /** One of matplotlib's style sheets. */
  readonly theme: string;
  /** Its `rcParams`. */
  readonly style: Readonly<Record<string, Argument>>;
  readonly calls: readonly Call[];
}

/** These come with matplotlib, so every machine draws the same. */
const FONTS = ['DejaVu Sans', 'DejaVu Sans', 'DejaVu Serif', 'DejaVu Sans Mono', 'STIXGeneral', 'cmss10'];

export function inventFont(dice: Dice): Figure['style'] {
  return { 'font.family': dice.pick(FONTS), 'axes.unicode_minus': false, 'figure.dpi': 100, 'savefig.dpi': 100 };
}

function python(value: Argument): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return Array.isArray(value) ? `[${value.map(python).join(', ')}]` : JSON.stringify(value);
}

/** The very calls that drew the figure. */
export function codeOf({ calls }: Figure): string {
  const line = ([name, values, options]: Call): string => {
    const named = Object.entries(options).map(([key, value]) => `${key}=${python(value)}`);
    return `plt.${name}(${[...values.map(python), ...named].join(', ')})`;
  };
  return calls.map(line).join('\n');
}
