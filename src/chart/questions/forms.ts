import {
  AUXILIARIES,
  COLOUR_NOUNS,
  LABEL_NOUNS,
  MARK_NOUNS,
  MEASURE_NOUNS,
  senseOf,
  SERIES_NOUNS,
  TIME_NOUNS,
} from './lexicon';
import type { Reading } from './readings';
import { hasKind, termsOfKind } from './terms';
import { numberOf, stemOf, wordsOf } from './words';

/** What kind of answer a question wants. `noun` is its word for the thing that is named or counted. */
export type Form =
  | { readonly wants: 'truth' | 'number' | 'colour' }
  | { readonly wants: 'name' | 'count'; readonly noun: string }
  | { readonly wants: 'title'; readonly of: 'x axis' | 'y axis' | 'chart' };

const NUMBER: Form = { wants: 'number' };
const LONGEST_PHRASE = 5;
const ASKING = /^(what|whats|which|who|whose|when|where|how)$/;
const PHRASE_END = /^(in|of|for|on|at|with|by|from|to|that|who|among|between|when|where|,)$/;
const MEANS = /\b(repre\w+|indicat\w+|denot\w+|stands? for|refer\w*|signif(y|ies)|depict\w*|means?|shows?|says?)\b/;
const ABOUT_THE_CHART =
  /\b(chart|graph|shown|mentioned|represented|compared|included|listed|considered|depicted|displayed|plotted)\b/;

function isInTitle(word: string, title: string | null): boolean {
  return wordsOf(title ?? '').some((own) => stemOf(own) === stemOf(word));
}

/** A noun for what the chart's labels name. */
function isLabelNoun(word: string, { table }: Reading): boolean {
  return TIME_NOUNS.has(word) || LABEL_NOUNS.has(word) || isInTitle(word, table.layout.x.label);
}

/** A noun that asks for a number. */
function isMeasureNoun(word: string): boolean {
  const kind = senseOf(word)?.kind;
  return (
    MEASURE_NOUNS.has(word) ||
    kind === 'operator' ||
    kind === 'change' ||
    (kind === 'aggregate' && word !== 'product' && word !== 'range')
  );
}

/** The words of the noun phrase that begins at `start`. */
function phraseAt({ words }: Reading, start: number): string[] {
  const rest = words.slice(start, start + LONGEST_PHRASE);
  const end = rest.findIndex((word) => AUXILIARIES.has(word) || PHRASE_END.test(word));
  return end < 0 ? rest : rest.slice(0, end);
}

/** Where the question names one category outright. It then cannot be asking for one. */
function namedCategory({ terms }: Reading): number {
  return terms.findIndex(
    (term) => term.kind === 'label' && term.dimension === 'category' && term.whole && !term.isStretch && !term.isColour,
  );
}

/** "How many bars" counts, but "how many people" looks a value up. */
function howManyForm(reading: Reading, at: number): Form {
  const { words, terms, text } = reading;
  const phrase = phraseAt(reading, words[at] === 'of' ? at + 2 : at);
  const isCounted = (word: string): boolean =>
    MARK_NOUNS.has(word) || SERIES_NOUNS.has(word) || isLabelNoun(word, reading);
  const colour = phrase.find((word) => COLOUR_NOUNS.has(word));
  // "Coloured segments below 10" counts segments.
  const noun = (terms.length === 0 ? colour : undefined) ?? phrase.find(isCounted) ?? colour;
  const count: Form = { wants: 'count', noun: noun ?? phrase.at(-1) ?? '' };
  const comparison = terms.findIndex(({ kind }) => kind === 'comparison');
  const hasBound = comparison >= 0 && terms[comparison + 1]?.kind === 'number';
  const category = namedCategory(reading);

  if (senseOf(phrase[0])?.kind === 'comparative' && !hasBound) return NUMBER;
  // "How many points did it rise?" measures a change.
  if (/^points?$/.test(noun ?? '') && !hasBound && terms.some((term) => term.kind === 'label' && term.ends))
    return NUMBER;
  if (noun === undefined) {
    const isCensus = ABOUT_THE_CHART.test(text) && termsOfKind(terms, 'label').length === 0;
    return isCensus || (hasBound && category < 0) ? count : NUMBER;
  }
  if (/^(bars?|colou?rs|segments|values|lines)$/.test(noun)) return count;
  if (category >= 0) return comparison >= 0 && comparison < category && noun !== 'times' ? count : NUMBER;
  // "How many companies were there?" over a chart of the number of companies.
  const isPlotted = !TIME_NOUNS.has(noun) && isInTitle(noun, reading.table.layout.y.label);
  return isPlotted && comparison < 0 && !ABOUT_THE_CHART.test(text) ? NUMBER : count;
}

/** "What is the ..." wants a name when its noun is not a measure: "the most popular brand", "the year with most sales". */
function whatIsForm(reading: Reading, at: number): Form {
  const { words, terms, table } = reading;
  const phrase = phraseAt(reading, words[at] === 'the' ? at + 1 : at);
  const head = phrase.at(-1) ?? '';
  if (phrase.some((word) => /^colou?r$/.test(word)) && !termsOfKind(terms, 'label').some(({ isColour }) => isColour))
    return { wants: 'colour' };
  const isPlotted = (word: string): boolean => isInTitle(word, table.layout.y.label);
  if (phrase.some(isMeasureNoun) || (namedCategory(reading) >= 0 && table.names.series.length === 1)) return NUMBER;
  if (isLabelNoun(head, reading) && !isPlotted(head) && namedCategory(reading) < 0)
    return { wants: 'name', noun: head };

  const isDescribed = /^(with|that|where)$/.test(words[words.indexOf(head, at) + 1] ?? '') && hasKind(terms, 'rank');
  const isGivenByValue = termsOfKind(terms, 'number').some(
    ({ value, end }) => words[end] === '%' && table.cells.some((cell) => cell.value === value),
  );
  if ((isDescribed && !isPlotted(head)) || (isGivenByValue && namedCategory(reading) < 0))
    return { wants: 'name', noun: head };

  const rank = termsOfKind(terms, 'rank').find(
    ({ rank: { by }, start }) => by === 'value' && start < at + LONGEST_PHRASE,
  );
  if (!rank) return NUMBER;
  const ranked = phraseAt(reading, rank.end);
  const noun = ranked.at(-1) ?? '';
  // "The highest price" is a number, and "the most expensive city" a name.
  const isAboutThings = /^(most|least|leading|main|top|best|favou?rite|primary|dominant|biggest|largest)$/.test(
    words[rank.end - 1] ?? '',
  );
  const hasThings =
    table.time?.dimension !== 'category' ||
    (table.names.series.length > 1 && !termsOfKind(terms, 'label').some(({ dimension }) => dimension === 'series'));
  const isUnplotted = isAboutThings
    ? !isPlotted(noun) || ranked.length > 1
    : table.layout.y.label !== null && !isPlotted(noun) && ranked.length > 1;
  const isThing = (noun !== '' && isUnplotted) || (isLabelNoun(noun, reading) && !isPlotted(noun));
  return hasThings && isThing && !ranked.some(isMeasureNoun) ? { wants: 'name', noun } : NUMBER;
}

/** "Which country ...", "what percentage ...". */
function whichForm(reading: Reading, at: number): Form {
  const { words, terms } = reading;
  const phrase = phraseAt(reading, at + 1).filter((word) => numberOf(word) === null);
  const noun = phrase.find((word) => isLabelNoun(word, reading) || SERIES_NOUNS.has(word) || COLOUR_NOUNS.has(word));
  if (COLOUR_NOUNS.has(noun ?? '') && !termsOfKind(terms, 'label').some(({ isColour }) => isColour))
    return { wants: 'colour' };
  const measure = phrase.findIndex((word) => isMeasureNoun(word) && (words[at] !== 'which' || word === '%'));
  const isMeasured =
    measure >= 0 &&
    !phrase.slice(1, measure).some((word) => senseOf(word)?.kind === 'extreme') &&
    (noun === undefined || measure < phrase.indexOf(noun)) &&
    !/^(bar|segment|section)$/.test(phrase[0] ?? '');
  return isMeasured || (phrase.length === 0 && words[at] !== 'which' && /^what/.test(words[at] ?? ''))
    ? NUMBER
    : { wants: 'name', noun: noun ?? phrase[0] ?? '' };
}

/** "What does the blue line represent?" */
function asksMeaning({ text, terms }: Reading): boolean {
  const points = terms.filter(({ kind }) => kind !== 'and' && kind !== 'to');
  const onlyPoints = points.every((term) =>
    term.kind === 'label' ? term.isColour : term.kind === 'rank' || term.kind === 'number',
  );
  return (
    MEANS.test(text) &&
    points.length > 0 &&
    onlyPoints &&
    !/^what (is |was )?(the )?(\w+ )?(%|value (of|in)|colou?r (is|of|represent))|^(which|what) (year|colou?r)|^what value (does|is)|^how/.test(
      text,
    )
  );
}

function titleForm(text: string): Form | null {
  if (/\b(title|label|name)\b.* [xy] axis|[xy] axis (title|label|represent|show|denot|measur)/.test(text)) {
    return { wants: 'title', of: /\bx axis/.test(text) ? 'x axis' : 'y axis' };
  }
  return /\btitle of (the|this) (chart|graph|plot|figure)/.test(text) ? { wants: 'title', of: 'chart' } : null;
}

export function formOf(reading: Reading): Form {
  const { words, text, terms } = reading;
  const title = titleForm(text);
  if (title) return title;

  const at = words.findIndex((word) => ASKING.test(word));
  const opening = words.findIndex((word, index) => AUXILIARIES.has(word) && (index === 0 || words[index - 1] === ','));
  if ((opening >= 0 && (at < 0 || opening < at) && words[opening + 1] !== 'you') || words.includes('whether')) {
    // "Do men or women earn more?" offers a choice.
    const isChoice = words.includes('or') && termsOfKind(terms, 'label').length > 1 && !hasKind(terms, 'comparison');
    return isChoice ? { wants: 'name', noun: '' } : { wants: 'truth' };
  }
  const [asking, next = ''] = at < 0 ? [] : words.slice(at);
  const counted = /\b(?:number of|count(?: the)?) (bars|colou?rs|segments|lines|categories)\b/.exec(text)?.[1];
  if (counted) return { wants: 'count', noun: counted };
  if (asking === 'how') return /^man(t?y)?$/.test(next) ? howManyForm(reading, at + 2) : NUMBER;
  if (asking === 'when') return { wants: 'name', noun: 'time' };
  if (/^(who|whose|where)$/.test(asking ?? '') && at < 2) return { wants: 'name', noun: 'name' };
  if (asksMeaning(reading)) return { wants: 'name', noun: '' };
  if (asking === undefined)
    return /^(find|name|identify|list|give|state)$/.test(words[0] ?? '') ? whatIsForm(reading, 1) : NUMBER;
  if (!AUXILIARIES.has(next) && next !== 'the') return whichForm(reading, at);

  const form = whatIsForm(reading, at + (next === 'the' ? 1 : 2));
  const isValue = /^which (is|was) the( \S+){1,3} (value|%|number)\b/.test(text);
  const isWhich = !/^what/.test(asking) || /^(has|had|have)$/.test(next);
  return form === NUMBER && isWhich && !isValue ? { wants: 'name', noun: '' } : form;
}
