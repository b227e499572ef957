import type { Completion, GenerateOptions, Try } from '../types';
import { Answer, type Question } from './answer';
import type { Decoder, StepResult, StepToken } from './decoder';

/** Each token of a step gives a row of the vocabulary's size, so this bounds memory. */
const TOKENS_A_STEP = 128;

type Embed = (token: number) => Float32Array;

/** A row of the step, with the rows that follow it, by token. */
interface Branch {
  readonly row: number;
  readonly rows: readonly number[];
  readonly next: Map<number, Branch>;
}

/** Answers a question of which the decoder has read all but the last token. */
export async function generate(
  decoder: Pick<Decoder, 'step'>,
  embed: Embed,
  question: Question,
  tries: readonly Try[],
  { signal, onText }: GenerateOptions = {},
): Promise<Completion[]> {
  const answers = tries.map((attempt) => new Answer(question, attempt));
  for (let open = answers; open.length > 0; open = open.filter((answer) => answer.isOpen)) {
    signal?.throwIfAborted();
    const { tokens, roots } = planStep(open, embed);
    follow(roots, await decoder.step(tokens));
    if (open[0] && open[0] === answers[0]) onText?.(open[0].completion().text);
  }
  return answers.map((answer) => answer.completion());
}

/** Lays the answers' proposals out as trees. Answers that have not parted yet share their rows. */
function planStep(answers: readonly Answer[], embed: Embed): { tokens: StepToken[]; roots: Map<Answer, Branch> } {
  const tokens: StepToken[] = [];
  const roots = new Map<Answer, Branch>();
  const byView = new Map<string, Map<number, Branch>>();
  const most = Math.max(Math.floor(TOKENS_A_STEP / answers.length) - 1, 0);
  for (const answer of answers) {
    const { unseen, slots } = answer;
    const view = JSON.stringify([unseen, slots.at(-1)]);
    let siblings = byView.get(view) ?? new Map<number, Branch>();
    byView.set(view, siblings);
    let path: readonly number[] = [];
    for (const token of answer.proposal(most)) {
      let branch = siblings.get(token);
      if (!branch) {
        branch = { row: tokens.length, rows: [...path, tokens.length], next: new Map() };
        siblings.set(token, branch);
        tokens.push({ embedding: embed(token), unseen, slots, rows: branch.rows });
      }
      if (path.length === 0) roots.set(answer, branch);
      [siblings, path] = [branch.next, branch.rows];
    }
  }
  return { tokens, roots };
}

/** Advances each answer for as long as its choices were foreseen, and caches the rows that open answers went through. */
function follow(roots: ReadonlyMap<Answer, Branch>, result: StepResult): void {
  const paths = new Map<Answer, readonly number[]>();
  for (const [answer, root] of roots) {
    for (let branch: Branch | undefined = root; branch && answer.isOpen;) {
      paths.set(answer, branch.rows);
      branch = branch.next.get(answer.advance(result.logProbabilities(branch.row)));
    }
    if (!answer.isOpen) paths.delete(answer);
  }
  const kept = [...new Set([...paths.values()].flat())];
  const firstSlot = result.keep(kept);
  for (const [answer, rows] of paths)
    answer.slots = [...answer.slots, ...rows.map((row) => firstSlot + kept.indexOf(row))];
}
