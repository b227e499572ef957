import { type CaptionSite, captionSites } from './captions';
import { drawingSites } from './drawings';
import type { Files } from './files';
import { type FigureSite, figureSites } from './floats';
import type { Flow } from './flow';
import type { Site } from './layout';
import { lazy, withLazy } from './lazy';
import { mentionsOf, pointersTo } from './mentions';
import { invocationOf, type Outline } from './outline';
import { graphicSites } from './pictures';
import { proseAt } from './prose';
import { holding, lastUpTo, type Range, within } from './range';
import type { LabelSite, ReferenceSite } from './references';
import { RunningText } from './running-text';
import type { Caption, Figure, Graphic, Label, Panel, Prose, Span } from './types';

export function figuresOf(
  flow: Flow,
  outline: Outline,
  labels: readonly LabelSite[],
  references: readonly ReferenceSite[],
  files: Files,
): Figure[] {
  const captions = captionSites(flow.excerpt, outline);
  const graphics = graphicSites(flow, outline, files);
  const drawings = drawingSites(flow, outline);
  const pictures = [...graphics, ...drawings].sort((a, b) => a.start - b.start);
  const sites = figureSites({ latex: flow.excerpt, outline, captions, pictures });
  const pointers = lazy(() => pointersTo(flow, sites, labels, references));
  const text = lazy(() => {
    const panelCaptions = sites.flatMap(({ panels }) => panels.flatMap(({ caption }) => caption ?? []));
    return new RunningText(flow, outline, [...captions, ...panelCaptions], sites, graphics);
  });
  const graphicsIn = (owner: Site): Graphic[] =>
    within(graphics, owner.pictures ?? owner).map((site) => site.resolve());
  const panelOf = (site: Site): Panel =>
    withLazy(partsOf(flow, site, within(labels, site)), { graphics: () => graphicsIn(site) });

  return sites.map((site, index) =>
    withLazy(
      { ...partsOf(flow, site, ownLabels(site, labels, outline)), panels: site.panels.map(panelOf) },
      {
        graphics: () => graphicsIn(site),
        drawings: () => within(drawings, site.pictures ?? site).map((drawing) => drawing.resolve()),
        section: () => headingAbove(flow, outline, site),
        mentions: () => mentionsOf(flow, text(), pointers()[index] ?? []),
        before: () => text().beside(site, -1),
        after: () => text().beside(site, 1),
      },
    ),
  );
}

/** Less those of panels, and those that number an equation, a list item or a plot. */
function ownLabels(site: FigureSite, labels: readonly LabelSite[], outline: Outline): LabelSite[] {
  return within(labels, site).filter(({ start }) => {
    const parent = lastUpTo(outline.labels, start)?.parent;
    const numbersOther =
      parent &&
      parent.start > site.start &&
      /^(?:equation|align|gather|enumerate|algorithm|subtable)|axis$/.test(parent.name);
    return !numbersOther && !holding(site.panels, start);
  });
}

function partsOf(
  flow: Flow,
  site: Site,
  labels: readonly LabelSite[],
): { span: Span; content: Span | null; label: Label | null; caption: Caption | null } {
  const { excerpt } = flow;
  const { caption, content } = site;
  const label = labels.find(({ start }) => start >= (caption?.start ?? 0)) ?? labels.at(-1);
  return {
    span: excerpt.span(site),
    content: content && contentSpan(flow, site, content),
    label: label ? { name: label.name, span: excerpt.span(label) } : null,
    caption: caption && captionOf(flow, caption, site),
  };
}

/** Between the opening and the closing as the author wrote them, which may be those of an environment of their own. */
function contentSpan({ excerpt }: Flow, site: Range, content: Range): Span | null {
  const opening = excerpt.place({ start: site.start, end: content.start });
  const closing = excerpt.place({ start: content.end, end: site.end });
  const apart = opening.source === closing.source && opening.end <= closing.start;
  return apart ? opening.source.span({ start: opening.end, end: closing.start }) : null;
}

/** `\textbf{}` and the like, as a template or a macro leaves them until the words are written. */
function isBareStyle(latex: string): boolean {
  return /^(?:[\s{}~]|\\ |\\(?:text(?:bf|it|sf|sc)|emph|bf|it|em|(?:bf|md)series|itshape|small|footnotesize|centering)\b)*$/.test(
    latex,
  );
}

function captionOf(flow: Flow, site: CaptionSite, owner: Range): Caption {
  const { excerpt } = flow;
  const prose = proseAt(flow, site.text, {});
  const fields = {
    span: excerpt.span(site),
    body: site.closed ? excerpt.argumentSpan(site.text, owner.start) : null,
    short: site.short && excerpt.argumentSpan(site.short, owner.start),
    unnumbered: site.starred,
  };
  return withLazy(fields, { latex: () => (isBareStyle(prose.latex) ? '' : prose.latex), text: () => prose.text });
}

function headingAbove(flow: Flow, outline: Outline, figure: Range): Prose | null {
  const heading = lastUpTo(outline.headings, figure.start);
  const title = heading && invocationOf(flow.excerpt, heading).groups[0];
  return title ? proseAt(flow, title, {}) : null;
}
