/** Plans for "which ...?" and "how many ...?". */
import { meeting } from './conditions';
import { COLOUR_NOUNS, MARK_NOUNS, SERIES_NOUNS, TIME_NOUNS } from './lexicon';
import type { Plan, Selection } from './plan';
import type { Reading } from './readings';
import { paletteOf } from './run';
import { across, spreadOf } from './selections';
import { TOTAL, type Dimension } from './table';
import { termsOfKind, type LabelTerm, type Term } from './terms';
import { numberOf } from './words';

/** What the labels look like that a noun stands for. */
const KINDS_OF_LABEL: readonly (readonly [noun: RegExp, label: RegExp])[] = [
  [/^(answer|response|opinion)s?$/, /^(yes|no|very|somewhat|strongly)\b|agree|know/i],
  [/^genders?$/, /^((fe)?male|(wo)?men|boys|girls)/i],
  [/^ages?$/, /\d\d\s*(-|–|to|\+)/],
];
/** These rows gather others, so they are not "the largest". */
const REMAINDER = /^(all )?others?\b|^rest of\b/i;

/** The dimension whose names a noun stands for, or else the one that the question leaves open. */
function dimensionOf(noun: string, { terms, table, text }: Reading): Dimension {
  const { names, time } = table;
  if (TIME_NOUNS.has(noun) && time) return time.dimension;
  if (/^(panel|subplot)s?$/.test(noun)) return 'panel';
  if (names.series.length === 1) return 'category';
  if (SERIES_NOUNS.has(noun) || COLOUR_NOUNS.has(noun) || names.category.length === 1) return 'series';
  const looks = KINDS_OF_LABEL.find(([pattern]) => pattern.test(noun))?.[1];
  const [alike, other] = (['category', 'series'] as const).filter((dimension) =>
    names[dimension].some((name) => looks?.test(name)),
  );
  if (alike && !other) return alike;

  const labels = termsOfKind(terms, 'label');
  const named = (dimension: Dimension): number =>
    labels.filter((label) => label.dimension === dimension && label.whole).length;
  if (
    labels.some(({ isColour }) => isColour) &&
    terms.every(({ kind }) => kind !== 'rank' && kind !== 'number' && kind !== 'comparison' && kind !== 'operator')
  )
    return 'series';
  const [paired] = (['series', 'category'] as const).filter((dimension) => named(dimension) > 1);
  if (paired)
    return /\b(or|between|among|out of)\b/.test(text) && !terms.some(({ kind }) => kind === 'operator')
      ? paired
      : across(paired);
  if (named('series') !== named('category')) return named('series') > 0 ? 'category' : 'series';
  return time ? across(time.dimension) : 'category';
}

/** "Which two countries are largest?" takes two, and a ranking leaves totals out. */
function rankingTerms({ terms, words, table }: Reading, per: Dimension, noun: string): Term[] {
  const asking = words.findIndex((word) => word === 'which' || word === 'what');
  const take = words[asking - 1] === 'between' ? null : numberOf(words[asking + 1] ?? '');
  if (!terms.some((term) => term.kind === 'rank' && term.rank.by === 'value')) return [...terms];
  const isAboutMarks = MARK_NOUNS.has(noun) || /^(category|colour|)$/.test(noun);
  const names = table.names[per].filter((name) => TOTAL.test(name) || (!isAboutMarks && REMAINDER.test(name)));
  const end = words.length;
  const unwanted: LabelTerm = {
    kind: 'label',
    dimension: per,
    names,
    start: end,
    end,
    used: [],
    score: 0,
    whole: true,
  };
  return [
    ...terms.map((term) => (term.kind === 'rank' && take ? { ...term, rank: { ...term.rank, take } } : term)),
    ...(names.length > 0 && noun !== 'colour' ? [{ kind: 'except', start: end, end } as const, unwanted] : []),
  ];
}

export function namePlan(noun: string, reading: Reading): Plan | null {
  const { table, terms, text } = reading;
  const per = noun === 'colour' ? table.coloured : dimensionOf(noun, reading);
  if (noun === 'year' && !table.names[per].some((name) => /\d/.test(name))) return null;
  // What is asked for is not also given: in "which phone brand leads?", a label with "phone" in it is beside the point.
  const given = termsOfKind(terms, 'label').filter(({ dimension }) => dimension === per);
  const [lone] = given;
  const isConditioned =
    terms.some(({ kind }) => kind === 'rank' || kind === 'number') &&
    !terms.some(({ kind }) => kind === 'comparison' || kind === 'except');
  const stray = isConditioned
    ? given.filter(
        (label) =>
          !label.isColour &&
          !label.isStretch &&
          (given.length === 1
            ? lone?.names.length === 1 || !label.whole
            : !label.whole && !/\b(or|between)\b/.test(text)),
      )
    : [];
  const relevant = { ...reading, terms: terms.filter((term) => !stray.some((label) => label === term)) };
  const met = meeting({ ...reading, terms: rankingTerms(relevant, per, noun) }, per, 'name');
  if (!met) return null;
  const what = noun === 'colour' ? 'colour' : per;
  // "When did it cross 40?" wants the first time only.
  const isOnset = /\b(cross|exceed|surpass|overt[ao]|start|begin|since)/.test(text) && per === table.time?.dimension;
  const of: Selection =
    isOnset && spreadOf(met, table, per) > 1 && met.step !== 'all' && met.step !== 'keep'
      ? { step: 'rank', of: met, rank: { by: 'time', descending: false, skip: 0, take: 1 } }
      : met;
  if (of.step !== 'all' && of.step !== 'keep' && of.step !== 'group') return { step: 'name', of, what };

  // With no condition, a question lists the labels, or gives the one that a colour or a few words point to.
  const labels = termsOfKind(terms, 'label');
  const isListing =
    labels.length === 0 && /\b(compared|shown|represented|plotted|listed|mention\w*|included)\b/.test(text);
  const isPointed =
    labels.some(({ isColour }) => isColour) ||
    (spreadOf(of, table, per) === 1 &&
      (what === 'colour' || labels.every(({ whole, dimension }) => dimension !== per || !whole)));
  return isListing || isPointed ? { step: 'name', of, what } : null;
}

export function countPlan(noun: string, reading: Reading): Plan | null {
  const { table } = reading;
  const isPlain = paletteOf(table.cells).length === 1;
  const per = MARK_NOUNS.has(noun) ? 'category' : COLOUR_NOUNS.has(noun) ? table.coloured : dimensionOf(noun, reading);
  const of = meeting(reading, per, 'count');
  const isSeries = SERIES_NOUNS.has(noun) || (COLOUR_NOUNS.has(noun) && isPlain);
  return of && { step: 'count', of, what: isSeries ? 'series' : MARK_NOUNS.has(noun) ? 'cell' : per };
}
