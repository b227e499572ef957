import {
  AUXILIARIES,
  COLOUR_NOUNS,
  FILLERS,
  LABEL_NOUNS,
  MARK_NOUNS,
  MEASURE_NOUNS,
  senseOf,
  SERIES_NOUNS,
  TIME_NOUNS,
} from './lexicon';
import type { Table } from './table';
import { termsOfKind, type Term } from './terms';
import { numberOf, stemOf, wordsOf } from './words';

/** What kind of answer a question wants. `noun` is its word for the thing that is named or counted. */
export type Form =
  | { readonly wants: 'truth' | 'number' }
  | { readonly wants: 'name' | 'count'; readonly noun: string }
  | { readonly wants: 'title'; readonly of: 'x axis' | 'y axis' | 'chart' };

const NOUN_WITHIN = 4;

function isChartNoun(word: string, table: Table): boolean {
  const nouns = [TIME_NOUNS, LABEL_NOUNS, SERIES_NOUNS, COLOUR_NOUNS];
  return (
    nouns.some((set) => set.has(word)) ||
    wordsOf(table.layout.x.label ?? '').some((own) => stemOf(own) === stemOf(word))
  );
}

/** The words of the noun phrase that begins at `start`. */
function phraseAt(words: readonly string[], start: number): string[] {
  const rest = words.slice(start, start + NOUN_WITHIN + 1);
  const end = rest.findIndex(
    (word) => AUXILIARIES.has(word) || /^(in|of|for|on|at|with|by|from|to|that|who|among)$/.test(word),
  );
  return end < 0 ? rest : rest.slice(0, end);
}

function countForm(words: readonly string[], at: number, terms: readonly Term[], table: Table): Form {
  const phrase = phraseAt(words, words[at] === 'of' ? at + 2 : at);
  const noun =
    phrase.find((word) => /^colou?rs$/.test(word)) ??
    phrase.find((word) => MARK_NOUNS.has(word) || isChartNoun(word, table));
  const labels = termsOfKind(terms, 'label').filter(({ isColour, ends }) => !isColour && !ends);
  const hasComparison = terms.some(({ kind }) => kind === 'comparison');
  const hasBound = terms.some(({ kind }, index) => kind === 'comparison' && terms[index + 1]?.kind === 'number');
  const namesCategory = labels.some(({ dimension }) => dimension === 'category');
  if (
    phrase.some((word) => senseOf(word)?.kind === 'comparative') &&
    !hasBound &&
    !(noun && phrase.indexOf(noun) === 0 && !namesCategory)
  )
    return { wants: 'number' };
  if (noun === undefined) {
    const isAboutChart =
      /\b(chart|graph|shown|mentioned|represented|compared|included|listed|considered|depicted|displayed)\b/.test(
        words.join(' '),
      );
    return (labels.length === 0 && (isAboutChart || hasBound)) || (hasBound && !namesCategory)
      ? { wants: 'count', noun: phrase.at(-1) ?? '' }
      : { wants: 'number' };
  }
  const isMark = /^(bars?|colou?rs|segments|values|lines)$/.test(noun);
  if (
    !isMark &&
    namesCategory &&
    !(
      hasComparison &&
      terms.findIndex(({ kind }) => kind === 'comparison') <
        terms.findIndex((term) => term.kind === 'label' && term.dimension === 'category')
    )
  )
    return { wants: 'number' };
  if (noun === 'times' && !hasBound && terms.some(({ kind }) => kind === 'rank')) return { wants: 'number' };
  return { wants: 'count', noun };
}

/** "What is the ..." wants a name when its noun is not a measure: "the most popular brand", "the year with most sales". */
function whatIsForm(words: readonly string[], at: number, terms: readonly Term[], table: Table): Form {
  const phrase = phraseAt(words, words[at] === 'the' ? at + 1 : at);
  const measure = wordsOf(table.layout.y.label ?? '').map(stemOf);
  const isMeasure = (word: string): boolean =>
    MEASURE_NOUNS.has(word) ||
    /^(aggregate|operator)$/.test(senseOf(word)?.kind ?? '') ||
    measure.includes(stemOf(word));
  const labels = termsOfKind(terms, 'label');
  const namesCategory = labels.some(
    ({ dimension, ends, whole, isColour }) => dimension === 'category' && !ends && whole && !isColour,
  );
  if (/^colou?rs?$/.test(phrase.at(-1) ?? '') && !labels.some(({ isColour }) => isColour))
    return { wants: 'name', noun: 'colour' };
  const noun = phrase.findLast(
    (word) => isChartNoun(word, table) && !COLOUR_NOUNS.has(word) && !SERIES_NOUNS.has(word),
  );
  if (
    noun &&
    noun === phrase.at(-1) &&
    !namesCategory &&
    !measure.includes(stemOf(noun)) &&
    !phrase.some((word) => MEASURE_NOUNS.has(word) || /^(aggregate|operator)$/.test(senseOf(word)?.kind ?? ''))
  )
    return { wants: 'name', noun };

  const [rank] = termsOfKind(terms, 'rank');
  if (
    !rank ||
    namesCategory ||
    rank.rank.by !== 'value' ||
    terms.some(({ kind, start }) => (kind === 'aggregate' || kind === 'operator') && start < rank.start)
  )
    return { wants: 'number' };
  const ranked = phraseAt(words, rank.end).filter((word) => word !== '');
  const isNumber =
    table.time?.dimension === 'category' ||
    ranked.length === 0 ||
    words.slice(0, rank.start).some((word) => MEASURE_NOUNS.has(word)) ||
    ranked.some((word) => MEASURE_NOUNS.has(word)) ||
    isMeasure(ranked.at(-1) ?? '') ||
    (rank.start - at > 2 && phrase.some(isMeasure));
  return isNumber ? { wants: 'number' } : { wants: 'name', noun: ranked.at(-1) ?? '' };
}

export function formOf(words: readonly string[], terms: readonly Term[], table: Table): Form {
  const text = words.join(' ');
  if (/\b(title|label)\b.* [xy] axis|[xy] axis (title|label|represent|show)/.test(text))
    return { wants: 'title', of: /\bx axis/.test(text) ? 'x axis' : 'y axis' };
  if (/\btitle of (the|this) (chart|graph|plot|figure)/.test(text)) return { wants: 'title', of: 'chart' };

  const at = words.findIndex((word) => /^(what|whats|which|who|whose|when|where|how)$/.test(word));
  const opening = words.findIndex((word, index) => AUXILIARIES.has(word) && (index === 0 || words[index - 1] === ','));
  if ((opening >= 0 && (at < 0 || opening < at) && words[opening + 1] !== 'you') || words.includes('whether'))
    return { wants: 'truth' };

  const [wh, next = ''] = words.slice(at < 0 ? words.length : at);
  if (wh === 'how') return next === 'many' ? countForm(words, at + 2, terms, table) : { wants: 'number' };
  if (wh === 'when') return { wants: 'name', noun: 'time' };
  const counted = /\b(?:number of|count(?: the)?) (bars|colou?rs|segments|lines|categories)\b/.exec(text)?.[1];
  if (counted) return { wants: 'count', noun: counted };
  const isMeant =
    /\b(represents?|represented|indicates?|indicated|denotes?|denoted|stands? for|refers?|signif\w+|depicts?|means?|shows?)\b/.test(
      text,
    );
  const isColoured = termsOfKind(terms, 'label').some(({ isColour }) => isColour);
  const onlyPoints = termsOfKind(terms, 'label').every(({ isColour }) => isColour);
  if (wh === undefined)
    return /^(name|identify|list)$/.test(words[0] ?? '') && !words.some((word) => word === '%' || word === 'value')
      ? { wants: 'name', noun: words.find((word) => isChartNoun(word, table)) ?? '' }
      : { wants: 'number' };
  if (
    isMeant &&
    onlyPoints &&
    (isColoured || terms.length > 0) &&
    /^what/.test(wh) &&
    (AUXILIARIES.has(next) || isColoured) &&
    !words.slice(at, at + 4).includes('%') &&
    !/is the value|the value of/.test(text) &&
    !terms.some(({ kind }) => kind === 'aggregate' || kind === 'operator')
  )
    return { wants: 'name', noun: isColoured ? 'series' : '' };
  if (/^what/.test(wh) && (AUXILIARIES.has(next) || next === 'the' || next === ''))
    return whatIsForm(words, at + (next === 'the' ? 1 : 2), terms, table);

  const phrase = phraseAt(words, at + 1).filter((word) => numberOf(word) === null);
  const noun = phrase.find((word) => isChartNoun(word, table));
  if (
    /^what/.test(wh) &&
    (noun === undefined || MEASURE_NOUNS.has(phrase[0] ?? '')) &&
    (phrase.length === 0 ||
      phrase.some(
        (word) =>
          MEASURE_NOUNS.has(word) ||
          (FILLERS.has(word) && word !== ',') ||
          /^(aggregate|operator)$/.test(senseOf(word)?.kind ?? ''),
      ))
  )
    return { wants: 'number' };
  if (wh === 'which' && AUXILIARIES.has(next) && /^which (is|was) the \w+ (value|%|number)/.test(text))
    return { wants: 'number' };
  if (COLOUR_NOUNS.has(noun ?? '')) return { wants: 'name', noun: isColoured ? 'series' : 'colour' };
  return { wants: 'name', noun: noun ?? phrase[0] ?? '' };
}
