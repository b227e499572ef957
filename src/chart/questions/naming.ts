/** Plans for "which ...?" and "how many ...?". */
import { meeting } from './conditions';
import { COLOUR_NOUNS, MARK_NOUNS, SERIES_NOUNS, TIME_NOUNS } from './lexicon';
import type { Plan, Rank, Selection } from './plan';
import type { Reading } from './readings';
import { paletteOf } from './run';
import { across, spreadOf } from './selections';
import { sequenceOf, TOTAL, type Dimension } from './table';
import { hasKind, impliedLabel, termsOfKind, type LabelTerm, type Term } from './terms';
import { numberOf } from './words';

/** What the labels look like that a noun stands for. */
const KINDS_OF_LABEL: readonly (readonly [noun: RegExp, label: RegExp])[] = [
  [/^(answer|response|opinion)s?$/, /^(yes|no|very|somewhat|strongly)\b|agree|know/i],
  [/^genders?$/, /^((fe)?male|(wo)?men|boys|girls)/i],
  [/^ages?$/, /\d\d\s*(-|–|to|\+)/],
];
/** These rows gather others, so they are not "the largest". */
const REMAINDER = /^(all )?others?\b|^rest of\b/i;
const OFFERS_CHOICE = /\b(or|between|among|out of)\b/;
const LISTS = /\b(compared|shown|represented|plotted|listed|mention\w*|included)\b/;
const ONSET = /\b(cross|exceed|surpass|overt[ao]|start|begin|since|first|(fall|drop|rise|go)s? (below|above))/;
const EARLIEST: Rank = { by: 'time', descending: false, skip: 0, take: 1 };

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
  if (labels.some(({ isColour }) => isColour) && !hasKind(terms, 'rank', 'number', 'comparison', 'operator'))
    return 'series';
  const paired = (['series', 'category'] as const).find((dimension) => named(dimension) > 1);
  const isChoice = OFFERS_CHOICE.test(text) && !hasKind(terms, 'operator');
  if (paired) return isChoice ? paired : across(paired);
  if (named('series') !== named('category')) return named('series') > 0 ? 'category' : 'series';
  return time ? across(time.dimension) : 'category';
}

/** What is asked for is not also given: in "which phone brand leads?", a label with "phone" in it is beside the point. */
function withoutStrayLabels({ terms, text }: Reading, per: Dimension): readonly Term[] {
  if (!hasKind(terms, 'rank', 'number') || hasKind(terms, 'comparison', 'except')) return terms;
  const given = termsOfKind(terms, 'label').filter(({ dimension }) => dimension === per);
  const isStray = ({ whole, names }: LabelTerm): boolean =>
    given.length === 1 ? !whole || names.length === 1 : !whole && !OFFERS_CHOICE.test(text);
  const stray = new Set<Term>(given.filter((label) => !label.isColour && !label.isStretch && isStray(label)));
  return terms.filter((term) => !stray.has(term));
}

/** "Which two countries are largest?" takes two, and a ranking leaves totals out. */
function forRanking(terms: readonly Term[], { words, table }: Reading, per: Dimension, noun: string): readonly Term[] {
  if (!termsOfKind(terms, 'rank').some(({ rank }) => rank.by === 'value')) return terms;
  const asking = words.findIndex((word) => word === 'which' || word === 'what');
  const take = words[asking - 1] === 'between' ? null : numberOf(words[asking + 1] ?? '');
  const counted = terms.map((term) =>
    term.kind === 'rank' && take ? { ...term, rank: { ...term.rank, take } } : term,
  );

  const isAboutMarks = MARK_NOUNS.has(noun) || noun === 'category';
  const totals = table.names[per].filter((name) => TOTAL.test(name) || (!isAboutMarks && REMAINDER.test(name)));
  if (totals.length === 0 || noun === 'colour') return counted;
  return [
    ...counted,
    { kind: 'except', start: words.length, end: words.length },
    impliedLabel(per, totals, words.length),
  ];
}

/** With no condition, a question may list the labels, or want the one that a colour or a few words point to. */
function needsNoCondition(of: Selection, { terms, text, table }: Reading, per: Dimension, noun: string): boolean {
  const labels = termsOfKind(terms, 'label');
  if (labels.length === 0 && LISTS.test(text)) return true;
  const isEcho = noun !== 'colour' && labels.some(({ whole, dimension }) => dimension === per && whole);
  return labels.some(({ isColour }) => isColour) || (spreadOf(of, table, per) === 1 && !isEcho);
}

/** `noun` is `colour` where the answer is the colour of a mark. */
export function namePlan(noun: string, reading: Reading): Plan | null {
  const { table, text } = reading;
  const per = noun === 'colour' ? table.coloured : dimensionOf(noun, reading);
  const what = noun === 'colour' ? 'colour' : per;
  if (noun === 'year' && !table.names[per].some((name) => /\d/.test(name))) return null;
  const terms = forRanking(withoutStrayLabels(reading, per), reading, per, noun);
  const of = meeting({ ...reading, terms }, per, 'name');
  if (!of) return null;
  if (of.step === 'all' || of.step === 'keep' || of.step === 'group')
    return needsNoCondition(of, reading, per, noun) ? { step: 'name', of, what } : null;
  // "When did it cross 40?" wants the first time only.
  const isOnset = ONSET.test(text) && per === sequenceOf(table) && spreadOf(of, table, per) > 1;
  return { step: 'name', of: isOnset ? { step: 'rank', of, rank: EARLIEST } : of, what };
}

export function countPlan(noun: string, reading: Reading): Plan | null {
  const { table } = reading;
  const isPlain = paletteOf(table.cells).length === 1;
  const per = MARK_NOUNS.has(noun) ? 'category' : COLOUR_NOUNS.has(noun) ? table.coloured : dimensionOf(noun, reading);
  const of = meeting(reading, per, 'count');
  const isSeries = SERIES_NOUNS.has(noun) || (COLOUR_NOUNS.has(noun) && isPlain);
  return of && { step: 'count', of, what: isSeries ? 'series' : MARK_NOUNS.has(noun) ? 'cell' : per };
}
