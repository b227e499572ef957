import path from 'node:path';
import * as vscode from 'vscode';
import type { ChartReading } from '../chart/types';
import type { Span } from '../paper/types';
import { messageOf } from '../system/errors';
import { logFailure, signalOf } from './command';
import { commandLink, markdown, plain } from './markdown';
import { LATEX, rangeOf } from './papers';
import { hasValues, type Picture, pictureName, picturesOf, readable } from './pictures';
import type { Services } from './services';
import { linkTo, type Place, type Target, wholeFigure } from './target';
import { thumbnailRows } from './thumbnails';

const MOST_PICTURES = 4;
const LINKED_COMMANDS = ['cutline.suggestCaption', 'cutline.openChartData', 'cutline.askAboutChart'];

interface Hovered {
  readonly target: Target;
  readonly pictures: readonly Picture[];
  readonly span: Span;
}

type Part = (services: Services, hovered: Hovered, signal: AbortSignal) => Promise<vscode.MarkdownString[]>;

/** Two providers, so that a bitmap's thumbnail does not wait for its OCR. The later one stands on top. */
export function registerHover(services: Services): vscode.Disposable {
  const register = (part: Part): vscode.Disposable =>
    vscode.languages.registerHoverProvider(LATEX, {
      async provideHover(document, position, token) {
        const place = await services.papers.placeAt(document, position);
        const hovered = place && hoveredAt(place, position.line + 1);
        if (!hovered) return undefined;
        const contents = await part(services, hovered, signalOf(token));
        return new vscode.Hover(contents, rangeOf(hovered.target.paper, hovered.span));
      },
    });
  return vscode.Disposable.from(register(thumbnailsAndLinks), register(summaries));
}

function hoveredAt({ target, reference, isIn }: Place, line: number): Hovered | undefined {
  const whole = (owner: Target, span: Span): Hovered => ({ target: owner, pictures: picturesOf(owner), span });
  const { figure, panel } = target;
  if (reference) return whole(target, reference.span);
  if (panel?.label && isIn(panel.label.span)) return whole(target, panel.label.span);
  if (figure.label && isIn(figure.label.span)) return whole(wholeFigure(target), figure.label.span);
  // A drawing answers on its first line only, to stay out of the way while it is being edited.
  const picture = picturesOf(target).find((one) => isIn(one.span) && ('name' in one || one.span.line === line));
  return picture && { target, pictures: [picture], span: picture.span };
}

/** Of several pictures each gets one line, which those with the same words share. */
const summaries: Part = async (services, { pictures }, signal) => {
  const [first, second] = pictures;
  if (!first) return [];
  if (!second) return [markdown([await summary(services, first, signal, ({ summary }) => summary)])];

  const names = new Map<string, string[]>();
  for (const picture of pictures.slice(0, MOST_PICTURES)) {
    const text = await summary(services, picture, signal, mainPoint);
    names.set(text, [...(names.get(text) ?? []), path.basename(pictureName(picture))]);
  }
  const lines = Array.from(names, ([text, named]) => `**${plain(named.join(', '))}**: ${text}`);
  if (pictures.length > MOST_PICTURES) lines.push(`*The first ${MOST_PICTURES} of ${pictures.length} pictures.*`);
  return [markdown([lines.join('  \n')])];
};

function mainPoint({ chart, facts, summary }: ChartReading): string {
  return chart.panels.length === 0 ? 'Not a chart whose data can be read.' : (facts[0]?.text ?? summary);
}

async function summary(
  services: Services,
  picture: Picture,
  signal: AbortSignal,
  word: (reading: ChartReading) => string,
): Promise<string> {
  try {
    const reading = await services.reader.read(readable(picture), { signal });
    const text = word(reading);
    const needsCaveat = reading.chart.source === 'bitmap' && hasValues(reading.chart) && !text.includes('approximate');
    return plain(text) + (needsCaveat ? ' *Read from a bitmap: values are approximate.*' : '');
  } catch (error) {
    logFailure(services.log, error);
    return plain(messageOf(error));
  }
}

const thumbnailsAndLinks: Part = async ({ reader }, { target, pictures }, signal) => {
  const files = pictures.slice(0, MOST_PICTURES).flatMap((picture) => ('name' in picture && picture.file) || []);
  // The summary says why a file cannot be read.
  const results = await Promise.allSettled(files.map((file) => reader.thumbnail(file, { signal })));
  const thumbnails = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));

  const link = linkTo(target);
  const index = pictures.length === 1 ? picturesOf(target).findIndex((picture) => picture === pictures[0]) : null;
  const links = [commandLink('Suggest caption', 'cutline.suggestCaption', link)];
  if (pictures.some((picture) => !('name' in picture) || picture.file)) {
    links.push(
      commandLink('Open data as CSV', 'cutline.openChartData', link, index),
      commandLink('Ask about this chart', 'cutline.askAboutChart', link, index),
    );
  }
  const caption = target.panel?.caption?.text || target.figure.caption?.text;
  return [
    ...thumbnailRows(thumbnails),
    markdown([links.join(' · '), caption ? plain(caption) : '*No caption yet.*'], LINKED_COMMANDS),
  ];
};
