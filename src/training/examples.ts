/** Training examples, made by the same evidence code that drafts. */
import { type Evidence, gatherEvidence } from '../caption/evidence';
import { writtenCaption } from '../caption/neighbours';
import { rougeL, wordsOf } from '../caption/overlap';
import { withoutAsides } from '../caption/passages';
import { captionPrompt, promptedSentences } from '../caption/prompt';
import { supportedSentences } from '../caption/repair';
import { supportOf } from '../caption/support';
import type { DraftRequest } from '../caption/types';
import type { FigureReader } from '../chart/types';
import type { Caption, Figure, GraphicFile, Paper } from '../paper/types';
import { seededRandom } from '../system/random';
import { withoutCopies } from './masking';

/** How often each kind of evidence is withheld, so that the model copes with papers that lack it. */
const DROPPED = { oneCaption: 0.2, allCaptions: 0.22, twins: 0.5, text: 0.03, words: 0.05 } as const;
/** By ROUGE-L. Such captions teach copying, and long series make them commoner in a corpus than in a usual paper. */
const TWIN_CAPTION = 0.7;
/** Panels' captions are short and much alike; a few teach the form. */
const PANEL_SHARE = 0.25;
/** Late sentences of a long caption tell what only its author knows, and would teach the model to invent. */
const TARGET_WORDS = 72;
const LONGEST_LEAD = 90;
/** These say where a figure came from, which no evidence tells. */
const CREDIT =
  /\b(taken|adapted|reproduced|reprinted|borrowed|modified|figure|image) from\b|\b(courtesy|credit|copyright)\b|^source\b/i;

/** What the trainer learns from. */
export interface Example {
  readonly prompt: string;
  /** The caption as LaTeX. */
  readonly target: string;
  /** The files of the sheet that goes with the prompt; empty for text alone. */
  readonly graphics: readonly GraphicFile[];
}

function withheld(evidence: Evidence, caption: Caption, random: () => number): Evidence {
  const sentences = evidence.sentences
    .map((sentence) => ({ ...sentence, latex: withoutCopies(sentence.latex, withoutAsides(caption.latex)) }))
    .filter(({ latex }) => latex);
  const tooAlike = random() < DROPPED.twins ? TWIN_CAPTION : 1;
  const neighbours = evidence.neighbours.filter((other) => rougeL(other.caption.text, caption.text) < tooAlike);
  return {
    ...evidence,
    neighbours: random() < DROPPED.allCaptions ? [] : neighbours,
    sentences: random() < DROPPED.text ? [] : sentences,
    readings: random() < DROPPED.words ? [] : evidence.readings,
  };
}

/** The target keeps only what the checks would let a draft say, so the model learns to leave the rest out. */
function exampleOf(evidence: Evidence, caption: Caption, paper: Paper): Example[] {
  const support = supportOf({ ...evidence, sentences: promptedSentences(evidence) }, paper);
  const sentences = supportedSentences(withoutAsides(caption.latex), support).filter((one) => !CREDIT.test(one));
  const kept = sentences.filter(
    (_, index) =>
      wordsOf(sentences.slice(0, index + 1).join(' ')).length <= (index === 0 ? LONGEST_LEAD : TARGET_WORDS),
  );
  if (kept.length === 0) return [];
  const { text, graphics } = captionPrompt(evidence, supportOf(evidence, paper));
  return [{ prompt: text, target: kept.join(' '), graphics }];
}

function requestsFor(paper: Paper, figure: Figure, random: () => number): DraftRequest[] {
  const figures = paper.figures.map((other) =>
    other !== figure && random() < DROPPED.oneCaption ? { ...other, caption: null } : other,
  );
  const request = { paper: { ...paper, figures }, figure };
  const panel = random() < PANEL_SHARE ? figure.panels[Math.floor(random() * figure.panels.length)] : undefined;
  return panel ? [request, { ...request, panel }] : [request];
}

export async function paperExamples(
  paper: Paper,
  reader: FigureReader,
  { seed, signal }: { readonly seed: number; readonly signal?: AbortSignal },
): Promise<(Example & { readonly figure: Figure })[]> {
  const random = seededRandom(seed);
  const examples = [];
  for (const request of paper.figures.flatMap((figure) => requestsFor(paper, figure, random))) {
    const caption = writtenCaption(request.panel ?? request.figure);
    if (!caption) continue;
    const evidence = withheld(await gatherEvidence(request, reader, { signal }), caption, random);
    examples.push(...exampleOf(evidence, caption, paper).map((example) => ({ ...example, figure: request.figure })));
  }
  return examples;
}
