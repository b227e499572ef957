/** The prompt for a model that was not trained on Cutline's: it says what to do, and has room for more evidence. */
import { clipped } from './atoms';
import { type Evidence, pictureWords } from './evidence';
import { panelLetter } from './passages';
import type { CaptionPrompt } from './prompt';

const MOST_SENTENCES = 12;
const MOST_FACTS = 4;
const ROOM = 600;

function section(heading: string, items: readonly string[]): string[] {
  const filled = items.filter(Boolean).map((item) => `- ${clipped(item, ROOM)}`);
  return filled.length > 0 ? [[`${heading}:`, ...filled].join('\n')] : [];
}

export function generalPrompt(evidence: Evidence): CaptionPrompt {
  const { panel, parts, readings, sentences } = evidence;
  const telling = sentences.toSorted((a, b) => a.priority - b.priority).slice(0, MOST_SENTENCES);
  const subject = panel ? `panel ${panel} of a figure` : 'a figure';
  const text = [
    `Write the caption of ${subject} in a scientific paper.`,
    ...section('The paper', [evidence.title, evidence.abstract]),
    ...section(
      'Captions of other figures, for their style only',
      evidence.neighbours.map(({ caption }) => caption.latex),
    ),
    ...section(
      'What the paper says of this figure',
      sentences.filter((one) => telling.includes(one)).map(({ latex }) => latex),
    ),
    ...section(
      panel ? 'The whole figure' : 'Its panels',
      parts.map((part, index) => (panel || !part ? part : `${panelLetter(index)} ${part}`)),
    ),
    ...section('Words in the figure', [pictureWords(readings).join('; ')]),
    ...section(
      'Facts computed from its data',
      readings.flatMap(({ facts }) => facts.map((fact) => fact.text)).slice(0, MOST_FACTS),
    ),
    'Answer with the caption alone, as LaTeX in the language of the paper, in one to three sentences: first what is shown, ' +
      'then the main point. State no number or fact that is not given above for this figure.',
  ].join('\n\n');
  return { text, graphics: evidence.files };
}

/** The caption inside a general model's answer, which tends to come wrapped. */
export function unwrappedAnswer(answer: string): string {
  return answer
    .replace(/<think>.*?(<\/think>|$)/gs, '')
    .replace(/```\w*/g, '')
    .replace(/^\s*(here is|here's|sure)[^\n]*:\s*\n/i, '')
    .trim()
    .replace(/^\\caption\{(.*)\}$|^["“](.*)["”]$/s, '$1$2')
    .replace(/^\**(caption|fig(ure|\.)? ?\d*)\**[:.]\**\s*/i, '')
    .replace(/\*\*(.+?)\*\*/g, '\\textbf{$1}')
    .replace(/(?<!\\)[%&]/g, '\\$&');
}
