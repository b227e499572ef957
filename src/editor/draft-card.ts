import path from 'node:path';
import type { Draft, Ground } from '../caption/types';
import type { CardContent, CardSection } from './card';
import { commandLink, markdown, plain } from './markdown';
import { uriOf } from './papers';

export interface DraftCardState {
  /** The figure's or panel's name. */
  readonly name: string;
  readonly drafts: readonly Draft[];
  readonly index: number;
  readonly notes: readonly string[];
  readonly stage: 'reading' | 'model' | 'done';
  readonly explained: boolean;
}

const MOST_DRAFTS = 3;

const GROUND_NAMES: Record<Ground['kind'], string> = {
  mention: 'Mention',
  'nearby text': 'Nearby text',
  figure: 'In the figure',
  chart: 'Computed from the chart',
  style: 'Style only',
};

const NO_GROUNDS = 'No sentence of the paper and no fact of the chart. Check it against the picture.';

const ACTIONS = {
  'cutline.acceptDraft': 'Accept (Tab)',
  'cutline.nextDraft': 'Next (Alt+])',
  'cutline.explainDraft': 'Why this draft',
  'cutline.dismiss': 'Dismiss (Esc)',
};

/** Takes in later drafts without moving the one being read. The new ones follow it. */
export function withLaterDrafts(state: DraftCardState, later: readonly Draft[]): DraftCardState {
  const read = state.drafts[state.index];
  if (!read) return { ...state, drafts: later, index: 0 };
  const unseen = later.filter((draft) => !state.drafts.some(({ latex }) => latex === draft.latex));
  const others = [...unseen, ...state.drafts.filter((draft) => draft !== read)];
  return { ...state, drafts: [read, ...others].slice(0, MOST_DRAFTS), index: 0 };
}

export function draftCard(state: DraftCardState): CardContent {
  const { name, drafts, index, stage, explained } = state;
  const draft = drafts[index];
  // That nothing could be drafted is not known until OCR and the model have had their turn.
  const isPending = !draft && stage !== 'done';
  const notes = isPending ? [] : state.notes;
  const remarks = [progressOf(state), ...notes].filter(Boolean).map((note) => `*${plain(note)}*`);
  const actions = Object.entries(ACTIONS)
    .filter(([id]) => (draft ? id !== 'cutline.nextDraft' || drafts.length > 1 : id === 'cutline.dismiss'))
    .map(([id, title]) => commandLink(title, id));
  const body = markdown([plain(draft?.latex ?? ''), actions.join(' · '), ...remarks], Object.keys(ACTIONS));
  const lacking = isPending ? 'Drafting' : 'No draft';
  const heading = draft ? `Draft ${index + 1} of ${drafts.length}, ${originOf(draft)}` : lacking;
  return {
    title: `Caption for ${name}`,
    sections: [{ heading, body }, ...(draft && explained ? [groundsSection(draft)] : [])],
  };
}

export function originOf({ source }: Draft): string {
  return source === 'model' ? 'by the model' : 'by rule';
}

function progressOf({ stage, drafts, index }: DraftCardState): string {
  if (stage === 'reading') return 'Reading the figure…';
  if (stage === 'model') return 'Waiting for the model…';
  const modelIsNext = drafts[index]?.source === 'rule' && drafts[index + 1]?.source === 'model';
  return modelIsNext ? 'The model’s draft is ready: Alt+] shows it.' : '';
}

function groundsSection({ grounds }: Draft): CardSection {
  const lines = grounds.map(({ kind, text, span }) => {
    const place = uriOf(span.file).with({ fragment: `L${span.line}` });
    const link = commandLink(`${path.basename(span.file)}:${span.line}`, 'vscode.open', place.toJSON());
    return `- **${GROUND_NAMES[kind]}**, ${link}: ${plain(text.replace(/^this figure/, 'This figure'))}`;
  });
  return { heading: 'This draft rests on', body: markdown([lines.join('\n') || NO_GROUNDS], ['vscode.open']) };
}
