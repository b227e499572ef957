import { z } from 'zod';
import { meanOf } from '../../caption/linear';
import { rougeL } from '../../caption/overlap';
import { sacreBleu } from './bleu';
import type { BlindPass, HiddenCaption } from './blind';
import { rougeN } from './rouge';

const COPY_ROUGE = 0.9;
/** An author whose own caption is this close to another repeats themselves, and a draft may too. */
const AUTHOR_REPEATS_ROUGE = 0.7;

export const verdictSchema = z.object({
  text: z.string(),
  /** Null where the pass hid no other caption of the paper. */
  fits: z.boolean().nullable(),
  exactCopy: z.boolean(),
  falseCopy: z.boolean(),
  unsupportedNumbers: z.array(z.string()),
});

/** One attempt at one caption, judged. */
export type Verdict = z.infer<typeof verdictSchema>;

/** The captions of a blind pass, as plain text. */
interface PassCaptions {
  readonly own: string;
  readonly otherHidden: readonly string[];
  readonly remaining: readonly string[];
}

export function passCaptions({ paper, hidden }: BlindPass, { index, caption }: HiddenCaption): PassCaptions {
  return {
    own: caption.text,
    otherHidden: hidden.filter((other) => other.index !== index).map((other) => other.caption.text),
    remaining: paper.figures.flatMap((figure) => figure.caption?.text || []),
  };
}

function letters(text: string): string {
  return text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export function judge(text: string, captions: PassCaptions): Omit<Verdict, 'unsupportedNumbers'> {
  const { own, otherHidden, remaining } = captions;
  const closeness = rougeL(text, own);
  return {
    text,
    fits: otherHidden.length === 0 ? null : otherHidden.every((other) => closeness > rougeL(text, other)),
    exactCopy: text !== '' && remaining.some((other) => letters(other) === letters(text)),
    falseCopy: remaining.some(
      (other) => rougeL(text, other) >= COPY_ROUGE && rougeL(own, other) < AUTHOR_REPEATS_ROUGE,
    ),
  };
}

/** BLEU runs to 100. The rest run to 1: ROUGE as a mean over figures, the others as shares of them. */
export interface Scores {
  readonly bleu: number;
  readonly rouge1: number;
  readonly rouge2: number;
  readonly rougeL: number;
  readonly fit: number | null;
  readonly exactCopies: number;
  readonly falseCopies: number;
  readonly unsupportedNumbers: number;
  readonly empty: number;
}

function average(values: readonly (number | boolean)[]): number {
  return meanOf(values.map(Number));
}

export function scoresOf(verdicts: readonly (Verdict & { readonly reference: string })[]): Scores {
  const fits = verdicts.flatMap(({ fits }) => fits ?? []);
  return {
    bleu: sacreBleu(
      verdicts.map(({ text }) => text),
      verdicts.map(({ reference }) => reference),
    ),
    rouge1: average(verdicts.map(({ text, reference }) => rougeN(text, reference, 1))),
    rouge2: average(verdicts.map(({ text, reference }) => rougeN(text, reference, 2))),
    rougeL: average(verdicts.map(({ text, reference }) => rougeL(text, reference))),
    fit: fits.length > 0 ? average(fits) : null,
    exactCopies: average(verdicts.map(({ exactCopy }) => exactCopy)),
    falseCopies: average(verdicts.map(({ falseCopy }) => falseCopy)),
    unsupportedNumbers: average(verdicts.map(({ unsupportedNumbers }) => unsupportedNumbers.length > 0)),
    empty: average(verdicts.map(({ text }) => text === '')),
  };
}

function percent(share: number | null): string {
  return share === null ? '-' : `${(100 * share).toFixed(1)}%`;
}

/** A heading row, then a row a measure, with a column for each named set of scores. */
export function scoreRows(columns: Readonly<Record<string, Scores>>): string[][] {
  const row = (name: string, cell: (scores: Scores) => string): string[] => [name, ...Object.values(columns).map(cell)];
  return [
    ['', ...Object.keys(columns)],
    row('SacreBLEU', ({ bleu }) => bleu.toFixed(1)),
    row('ROUGE-1', ({ rouge1 }) => rouge1.toFixed(3)),
    row('ROUGE-2', ({ rouge2 }) => rouge2.toFixed(3)),
    row('ROUGE-L', (scores) => scores.rougeL.toFixed(3)),
    row('Fit', ({ fit }) => percent(fit)),
    row('Exact copies', ({ exactCopies }) => percent(exactCopies)),
    row('False copies', ({ falseCopies }) => percent(falseCopies)),
    row('Unsupported numbers', ({ unsupportedNumbers }) => percent(unsupportedNumbers)),
    row('No draft', ({ empty }) => percent(empty)),
  ];
}

export function scoreTable(columns: Readonly<Record<string, Scores>>): string {
  const rows = scoreRows(columns);
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(width(column)) : cell.padStart(width(column));
  return rows.map((row) => row.map(pad).join('  ')).join('\n');
}
