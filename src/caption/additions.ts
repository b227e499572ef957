/** What can be put after the start of a proposal to make a fuller caption. */
import { escapeLatex } from '../paper/escape';
import type { Evidence } from './evidence';
import { lentCaption, SAME_SERIES } from './lending';
import { nameWords } from './neighbours';
import { contentWords } from './overlap';
import { laterSentences, supportedSentences } from './repair';
import { asSentence, rewrittenMention, standingAlone } from './rules/from-mention';
import { fromAxes, mainFacts } from './rules/from-picture';
import type { Support } from './support';

const MOST_FINDINGS = 3;
const MOST_TELLTALES = 3;
/** Such a sentence needs the one before it, which the caption lacks. */
const LEANS_BACK = /^(This|These|That|Those|It|They|Such|Both|But|And|So|Again|Instead)\b/;

export interface Addition {
  readonly kind: 'findings' | 'takeaway' | 'axes' | 'series' | 'telltale';
  readonly sentences: readonly string[];
}

function findings({ sentences }: Evidence): string[] {
  return sentences
    .filter(({ offset, inCaption }) => (offset === 0 || offset === 1) && !inCaption)
    .toSorted((a, b) => a.priority - b.priority)
    .flatMap(({ latex, offset }) => (offset === 0 ? rewrittenMention(latex)?.latex : standingAlone(latex)) ?? [])
    .filter((latex) => !LEANS_BACK.test(latex))
    .slice(0, MOST_FINDINGS);
}

/** The words of its name that set a figure apart from its twin, as the paper spells them. */
function telltale({ names, neighbours: [twin], sentences, section }: Evidence): string {
  const theirs = new Set([...nameWords(twin?.names ?? []), ...contentWords(twin?.caption.text ?? '')]);
  const spelled = [section, ...sentences.map(({ text }) => text)].join(' ').match(/\p{L}{3,}/gu) ?? [];
  const words = [...new Set(nameWords(names))]
    .filter((word) => !theirs.has(word))
    .flatMap((word) => spelled.find((one) => contentWords(one)[0] === word) ?? []);
  return words.length > 0 && words.length <= MOST_TELLTALES ? asSentence(words.join(' ')) : '';
}

export function additionsOf(evidence: Evidence, support: Support): Addition[] {
  const checked = (kind: Addition['kind'], ...latex: (string | null | undefined)[]): Addition => ({
    kind,
    sentences: latex.flatMap((one) => supportedSentences(one ?? '', support)),
  });
  const found = findings(evidence);
  const [twin] = evidence.neighbours.filter(({ likeness }) => likeness > SAME_SERIES);
  // The figures of a series share their conventions: what the colours, lines and error bars mean.
  const conventions = twin ? laterSentences(lentCaption(twin, evidence, support, Infinity), support) : [];
  return [
    ...found.map((finding) => checked('findings', finding)),
    checked('findings', ...found.slice(0, 2)),
    checked('takeaway', escapeLatex(mainFacts(evidence.readings)[0] ?? '')),
    checked('axes', fromAxes(evidence.readings)),
    checked('telltale', twin && telltale(evidence)),
    { kind: 'series', sentences: conventions },
  ];
}
