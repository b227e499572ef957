import type { Completion, Try } from '../types';
import type { Vocabulary } from '../vocabulary';
import { type Chooser, chooserFor } from './choose';
import type { Stretch } from './decoder';
import { guessAhead, loopLength } from './repeats';

const BROKEN_CHARACTER = '\uFFFD';
const MAX_CHARACTER_BYTES = 4;

export interface Question {
  readonly tokens: readonly number[];
  readonly vocabulary: Vocabulary;
  readonly endToken: number;
  readonly contextLength: number;
  /** The tokens that spell a stretch of the prompt's text. */
  readonly locate?: (stretch: string) => Stretch;
}

/** One try, a token at a time. */
export class Answer {
  /** Where the cache holds the prompt's last token and the answer's, but for the newest. */
  slots: readonly number[] = [];
  readonly unseen: Stretch | undefined;
  readonly #question: Question;
  readonly #seen: readonly number[];
  readonly #choose: Chooser;
  readonly #forced: number[];
  /** The last token of `start`, which the first chosen token must begin with: "of " goes on with " the", not "the". */
  readonly #stem: number | undefined;
  readonly #limit: number;
  readonly #tokens: number[] = [];
  readonly #logProbabilities: number[] = [];
  #state: 'open' | 'finished' | 'cut' = 'open';

  constructor(question: Question, { start = '', sampling, unseen, maxTokens }: Try) {
    this.unseen = unseen ? question.locate?.(unseen) : undefined;
    const [from, to] = this.unseen ?? [0, 0];
    this.#seen = question.tokens.toSpliced(from, to - from);
    this.#question = question;
    this.#choose = chooserFor(sampling);
    this.#forced = start ? question.vocabulary.encode(` ${start}`) : [];
    if (maxTokens === 0) this.#forced.push(question.endToken);
    this.#limit = Math.min(this.#forced.length + maxTokens, question.contextLength - question.tokens.length);
    if (maxTokens > 0) this.#stem = this.#forced.pop();
  }

  get isOpen(): boolean {
    return this.#state === 'open';
  }

  /** The token that the model has yet to read, then up to `most` that are known or guessed to follow. */
  proposal(most: number): number[] {
    const all = [...this.#seen, ...this.#tokens];
    const known = this.#forced.slice(this.#tokens.length);
    const mayGuess = known.length === 0 && !this.#atStem();
    const ahead = mayGuess ? guessAhead(all) : known;
    const stop = ahead.findIndex((token) => !this.#question.vocabulary.isText(token));
    const length = Math.min(most, stop < 0 ? ahead.length : stop, this.#limit - this.#tokens.length - 1);
    return [...all.slice(-1), ...ahead.slice(0, length)];
  }

  /** Takes the next token, given the model's view of it. */
  advance(logProbabilities: Float32Array): number {
    const { vocabulary } = this.#question;
    const stem = this.#atStem() ? this.#stem : undefined;
    const allowed = stem === undefined ? undefined : (token: number) => vocabulary.extends(token, stem);
    const token = this.#forced[this.#tokens.length] ?? this.#choose(logProbabilities, allowed);
    this.#tokens.push(token);
    this.#logProbabilities.push(logProbabilities[token] ?? -Infinity);
    const looped = loopLength(this.#tokens.slice(this.#forced.length));
    this.#tokens.length -= looped;
    if (!vocabulary.isText(token)) this.#state = 'finished';
    else if (looped > 0 || this.#tokens.length >= this.#limit) this.#state = 'cut';
    return token;
  }

  completion(): Completion {
    const { vocabulary } = this.#question;
    const tokens: { text: string; logProbability: number }[] = [];
    let [first, logProbability] = [0, 0];
    for (const [index, token] of this.#tokens.entries()) {
      logProbability += this.#logProbabilities[index] ?? 0;
      const isText = vocabulary.isText(token);
      const decoded = isText ? vocabulary.decode(this.#tokens.slice(first, index + 1)) : '';
      const text = first === 0 ? decoded.replace(/^ /, '') : decoded;
      // A character may be spread over several tokens, which then make one piece.
      const isPartial = text.endsWith(BROKEN_CHARACTER) && index + 1 - first < MAX_CHARACTER_BYTES;
      if (isText && (text === '' || isPartial)) continue;
      tokens.push({ text, logProbability });
      [first, logProbability] = [index + 1, 0];
    }
    return { text: tokens.map(({ text }) => text).join(''), finished: this.#state === 'finished', tokens };
  }

  #atStem(): boolean {
    return this.#stem !== undefined && this.#tokens.length === this.#forced.length;
  }
}
