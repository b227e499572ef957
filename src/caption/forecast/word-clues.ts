/** What tells whether an author's caption will hold a word: where else in the paper the word stands. */
import type { Figure } from '../../paper/types';
import { type Evidence, pictureWords } from '../evidence';
import type { Features } from '../linear';
import { cappedLikeness, likeFigures, namesOf, otherCaptions, splitNames } from '../neighbours';
import { isFunctionWord, rougeL, wordsOf } from '../overlap';
import { rewrittenMention } from '../rules/from-mention';
import type { DraftRequest } from '../types';
import { logLength, usualLength } from './length-clues';

const LIKE_FIGURES = 8;
const LEAD_WORDS = 10;
/** How sharply the likest captions outweigh the rest, and the weight that is left to none of them. */
const LIKENESS = { sharpness: 3, none: 1.5 } as const;
const SMALL_SHARE = 0.02;

type Counts = ReadonlyMap<string, number>;
/** `nth` counts from 1: the second "the" of a caption is less likely than the first. */
export type WordClues = (word: string, nth: number) => Features;

export function wordCounts(...texts: readonly string[]): Counts {
  const counts = new Map<string, number>();
  for (const word of texts.flatMap(wordsOf)) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

function firstMentions(figure: Figure | undefined): string[] {
  return figure?.mentions.slice(0, 2).map(({ text }) => text) ?? [];
}

function mentionsOf({ sentences }: Evidence): Evidence['sentences'] {
  return sentences.filter(({ offset }) => offset === 0).toSorted((a, b) => a.priority - b.priority);
}

/** The texts that a caption's words may come from, by name. */
export function wordSources(evidence: Evidence, twin?: Figure): Readonly<Record<string, readonly string[]>> {
  const [likest, second] = evidence.neighbours;
  const mentions = mentionsOf(evidence);
  const at = (is: (offset: number | null) => boolean): string[] =>
    evidence.sentences.filter(({ offset }) => is(offset)).map(({ text }) => text);
  return {
    likest: [likest?.caption.text ?? ''],
    likestLead: wordsOf(likest?.caption.text ?? '').slice(0, LEAD_WORDS),
    likestNames: [splitNames(likest?.names ?? [])],
    likestPicture: likest?.words ?? [],
    likestMentions: firstMentions(twin),
    second: [second?.caption.text ?? ''],
    text: at(() => true),
    mention: at((offset) => offset === 0),
    firstMention: [mentions[0]?.text ?? ''],
    subject: mentions.filter(({ latex }) => rewrittenMention(latex)?.presents).map(({ text }) => text),
    next: at((offset) => offset === 1),
    later: at((offset) => offset !== null && offset > 1),
    earlier: at((offset) => offset !== null && offset < 0),
    nearby: at((offset) => offset === null),
    picture: pictureWords(evidence.readings),
    names: [splitNames(evidence.names)],
    parts: evidence.parts,
    section: [evidence.section],
    title: [evidence.title],
    abstract: [evidence.abstract],
  };
}

function shareWith(texts: readonly Counts[], word: string, nth = 1): number {
  return texts.filter((counts) => (counts.get(word) ?? 0) >= nth).length / (texts.length + 1);
}

export function wordClues(request: DraftRequest, evidence: Evidence): WordClues {
  const { paper, figure } = request;
  const [likest, second] = evidence.neighbours;
  const twin = likest && paper.figures.find(({ caption }) => caption === likest.caption);
  const sources = Object.entries(wordSources(evidence, twin)).map(([name, texts]) => ({
    name,
    counts: wordCounts(...texts),
  }));
  const others = otherCaptions(request);
  const captions = others.map((caption) => wordCounts(caption));
  const elsewhere = paper.figures.filter((other) => other !== figure);
  const theirMentions = elsewhere.map((other) => wordCounts(...firstMentions(other)));
  const theirNames = elsewhere.map((other) => wordCounts(splitNames(namesOf(other))));
  const alike = likeFigures(paper, figure)
    .slice(0, LIKE_FIGURES)
    .map((like) => ({
      counts: wordCounts(like.figure.caption?.text ?? ''),
      weight: Math.exp(LIKENESS.sharpness * cappedLikeness(like)),
    }));
  const allWeight = alike.reduce<number>((sum, { weight }) => sum + weight, LIKENESS.none);
  const firstMention = mentionsOf(evidence)[0]?.text ?? '';
  const setting = {
    always: 1,
    likeness: cappedLikeness(likest),
    secondLikeness: cappedLikeness(second),
    usualLength: usualLength(evidence, others),
    captions: Math.log1p(captions.length),
    mentionLength: logLength(firstMention),
    likestLength: logLength(likest?.caption.text ?? ''),
    neighboursAgree: rougeL(likest?.caption.text ?? '', second?.caption.text ?? ''),
    mentionsAgree: rougeL(firstMention, firstMentions(twin)[0] ?? ''),
  };

  return (word, nth) => {
    const count = Object.fromEntries(sources.map(({ name, counts }) => [name, counts.get(word) ?? 0]));
    const is = (source: string): number => Number((count[source] ?? 0) >= nth);
    const [lent, own, grammar] = [is('likest'), Math.sign(count.text ?? 0), Number(isFunctionWord(word))];
    const inCaptions = shareWith(captions, word, nth);
    const inAlike =
      alike.reduce((sum, { counts, weight }) => sum + ((counts.get(word) ?? 0) >= nth ? weight : 0), 0) / allWeight;
    return {
      ...setting,
      ...Object.fromEntries(sources.filter(({ name }) => is(name)).map(({ name }) => [`in ${name}`, 1])),
      [`"${word}"`]: 1,
      nth: Math.log(nth),
      letters: Math.log(word.length),
      grammar,
      digits: Number(/^\d+$/.test(word)),
      timesInText: Math.log1p(count.text ?? 0),
      timesInMentions: Math.log1p(count.mention ?? 0),
      inCaptions,
      logInCaptions: Math.log(inCaptions + SMALL_SHARE),
      inAlike,
      logInAlike: Math.log(inAlike + SMALL_SHARE),
      inTheirMentions: shareWith(theirMentions, word),
      inTheirNames: shareWith(theirNames, word),
      'lent × likeness': lent * setting.likeness,
      'lent × own': lent * own,
      'lent × only their mentions': lent * Math.sign(count.likestMentions ?? 0) * (1 - own),
      'lent × likestLength': lent * setting.likestLength,
      'lent × neighboursAgree': lent * setting.neighboursAgree,
      'lent × mentionsAgree': lent * setting.mentionsAgree,
      'second × likeness': is('second') * setting.secondLikeness,
      'firstMention × length': is('firstMention') * setting.mentionLength,
      'inAlike × likeness': inAlike * setting.likeness,
      'inAlike × own': inAlike * own,
      'inCaptions × captions': inCaptions * setting.captions,
      'grammar × mention': grammar * is('mention'),
      'grammar × own': grammar * own,
      'grammar × lent': grammar * lent,
      'grammar × usualLength': grammar * setting.usualLength,
    };
  };
}
