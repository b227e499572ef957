import * as vscode from 'vscode';
import type { Span } from '../paper/types';
import { messageOf } from '../system/errors';
import { logFailure, signalOf } from './command';
import { commandLink, image, markdown, plain } from './markdown';
import { LATEX, rangeOf } from './papers';
import { hasValues, type Picture, pictureName, picturesOf, readable } from './pictures';
import type { Services } from './services';
import { linkTo, type Place, type Target, wholeFigure } from './target';

const MOST_PICTURES = 4;
/** A hover opens about 250 pixels tall. */
const THUMBNAIL_HEIGHT = 125;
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

const summaries: Part = async (services, { pictures }, signal) => {
  const paragraphs = [];
  for (const picture of pictures.slice(0, MOST_PICTURES)) {
    const lead = pictures.length > 1 ? `**${plain(pictureName(picture))}**: ` : '';
    paragraphs.push(lead + (await summary(services, picture, signal)));
  }
  if (pictures.length > MOST_PICTURES) paragraphs.push(`*The first ${MOST_PICTURES} of ${pictures.length} pictures.*`);
  return [markdown(paragraphs)];
};

async function summary(services: Services, picture: Picture, signal: AbortSignal): Promise<string> {
  try {
    const { chart, summary } = await services.reader.read(readable(picture), { signal });
    const measured = chart.source === 'bitmap' && hasValues(chart);
    return plain(summary) + (measured ? ' *Read from a bitmap: values are approximate.*' : '');
  } catch (error) {
    logFailure(services.log, error);
    return plain(messageOf(error));
  }
}

const thumbnailsAndLinks: Part = async ({ reader }, { target, pictures }, signal) => {
  const files = pictures.slice(0, MOST_PICTURES).flatMap((picture) => ('name' in picture && picture.file) || []);
  // The summary says why a file cannot be read.
  const results = await Promise.allSettled(files.map((file) => reader.thumbnail(file, { signal })));
  const thumbnails = results.flatMap((result) =>
    result.status === 'fulfilled' ? image(result.value, THUMBNAIL_HEIGHT) : [],
  );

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
    ...thumbnails,
    markdown([caption ? plain(caption) : '*No caption yet.*', links.join(' · ')], LINKED_COMMANDS),
  ];
};
