/** The training page as HTML. It runs no script, and loads nothing. */
import { randomUUID } from 'node:crypto';
import type { Comparison } from '../../training/compare';
import { scoreRows } from '../../training/eval/scores';
import { lossCurve } from '../../training/losses';

export interface TrainingState {
  readonly status: string;
  readonly losses: readonly number[];
  readonly steps: number;
  readonly notes: readonly string[];
  readonly comparison: Comparison | null;
}

const CURVE = { width: 600, height: 160, margin: 40, points: 120 };

const STYLE = `
  body { max-width: 60rem; line-height: 1.5; }
  progress, svg { display: block; width: 100%; max-width: 40rem; }
  svg text { fill: var(--vscode-descriptionForeground); font-size: 11px; }
  .axes { fill: none; stroke: var(--vscode-descriptionForeground); }
  .loss { fill: none; stroke: var(--vscode-charts-blue); stroke-width: 2; stroke-linecap: round; }
  .worse { color: var(--vscode-editorWarning-foreground); font-weight: bold; }
  .captions { table-layout: fixed; width: 100%; }
  table { border-collapse: collapse; margin: 1rem 0; }
  th, td { padding: 0.3rem 0.8rem 0.3rem 0; text-align: left; vertical-align: top; overflow-wrap: anywhere; }
  tr { border-bottom: 1px solid var(--vscode-panel-border); }
  li, [role='status'] { white-space: pre-wrap; }`;

function element(tag: string, text: string, attributes = ''): string {
  const escaped = text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
  return `<${tag}${attributes && ` ${attributes}`}>${escaped}</${tag}>`;
}

function row(tag: 'th' | 'td', cells: readonly string[]): string {
  return `<tr>${cells.map((cell) => element(tag, cell)).join('')}</tr>`;
}

function lossChart({ losses, steps }: TrainingState): string {
  const { width, height, margin, points } = CURVE;
  const curve = lossCurve(losses, points);
  const [low, high] = [Math.min(...curve), Math.max(...curve)];
  const line = curve.map((loss, index) => {
    const x = margin + (width * losses.length * (index + 1)) / curve.length / steps;
    const y = margin / 2 + (height * (high - loss)) / (high - low || 1);
    return `${x.toFixed(1)},${y.toFixed(1)}`;
  });
  const [right, bottom] = [margin + width, height + margin];
  const description = `The loss went from ${curve[0]?.toFixed(2)} to ${curve.at(-1)?.toFixed(2)}`;
  return `<progress value="${losses.length}" max="${steps}" aria-label="Steps done"></progress>
    <h2>Loss</h2>
    <svg viewBox="0 0 ${right + margin} ${bottom + margin / 2}" role="img" aria-label="${description}">
      <path class="axes" d="M${margin},0V${bottom}H${right}"/>
      <polyline class="loss" points="${line[0]} ${line.join(' ')}"/>
      <text x="0" y="${margin / 2}">${high.toFixed(2)}</text>
      <text x="0" y="${margin / 2 + height}">${low.toFixed(2)}</text>
      <text x="${right}" y="${bottom + margin / 3}" text-anchor="end">step ${steps}</text>
    </svg>`;
}

function beforeAndAfter({ before, after, outcome, summary, captions }: Comparison): string {
  const scores = scoreRows({ Before: before, After: after }).map((cells, index) => row(index ? 'td' : 'th', cells));
  const sideBySide = captions.map(({ paper, label, author, before: earlier, after: later }) =>
    row('td', [[paper, label].filter(Boolean).join(', '), author, earlier, later]),
  );
  return `<h2>Before and after</h2>${element('p', summary, `class="${outcome}"`)}
    <table class="captions">${row('th', ['Figure', 'Author', 'Before', 'After'])}${sideBySide.join('')}</table>
    <table>${scores.join('')}</table>`;
}

export function trainingPage(state: TrainingState): string {
  const nonce = randomUUID();
  const notes = state.notes.map((note) => element('li', note)).join('');
  return `<!DOCTYPE html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'">
      <title>Training</title>
      <style nonce="${nonce}">${STYLE}</style>
    </head>
    <body>
      <h1>Training on your papers</h1>
      ${element('p', state.status, 'role="status"')}
      ${state.losses.length > 0 ? lossChart(state) : ''}
      ${state.comparison ? beforeAndAfter(state.comparison) : ''}
      ${notes && `<h2>Notes</h2><ul>${notes}</ul>`}
    </body>
    </html>`;
}
