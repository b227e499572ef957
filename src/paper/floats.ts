import type { CaptionSite } from './captions';
import { afterLabels, boxOf, type Container, type Layout, shares, type Site } from './layout';
import type { Environment } from './outline';
import { panelsIn } from './panels';
import { firstFrom, holding, outermost, within } from './range';
import { isFigureEnvironment } from './vocabulary';

export interface FigureSite extends Site {
  readonly panels: readonly Site[];
}

/** A figure without a float reaches back over one paragraph at most this long. */
const MAX_LOOSE_FIGURE = 5000;
/** What stands inside one of these is part of it. */
const ENCLOSING = /figure|tab|algo|list|code|minipage|center|^sub/i;
const NO_PICTURE_FLOAT = new RegExp(
  `${ENCLOSING.source}|box|video|movie|document|frame|append|landscape|multicol`,
  'i',
);

export function figureSites(layout: Layout): FigureSite[] {
  const floats = [
    ...layout.outline.environments.filter(({ name }) => isFigureEnvironment(name)),
    ...otherPictureFloats(layout),
  ];
  const teasers = layout.outline.boxes.filter(({ name }) => name === 'teaser').map((box) => boxOf(layout.latex, box));
  const declared = outermost<Container>([...floats, ...teasers]);
  const loose = layout.captions
    .filter((caption) => caption.type === 'figure' && !holding(declared, caption.start))
    .map((caption) => containerOf(caption, layout));
  return [
    ...declared.flatMap((float) => figuresIn(float, layout, 'figure')),
    ...merged(loose).flatMap((float) => figuresIn(float, layout, null)),
  ].sort((a, b) => a.start - b.start);
}

/** A chemist's `scheme`, or a float of the author's own: it stands in the text, and has a caption and a picture. */
function otherPictureFloats({ captions, pictures }: Layout): Environment[] {
  const captioned = new Set(captions.flatMap(({ parent, type }) => (parent && type === null ? parent : [])));
  return [...captioned].filter(
    (float) =>
      float.closed &&
      !NO_PICTURE_FLOAT.test(float.name) &&
      !ENCLOSING.test(float.parent?.name ?? '') &&
      firstFrom(pictures, float.end) > firstFrom(pictures, float.start),
  );
}

function merged(containers: readonly Container[]): Container[] {
  const result: Container[] = [];
  for (const next of containers.toSorted((a, b) => a.start - b.start || b.end - a.end)) {
    const last = result.at(-1);
    if (!last || next.start >= last.end) result.push(next);
    else if (next.end > last.end) result[result.length - 1] = { start: last.start, end: next.end, content: null };
  }
  return result;
}

/** The box or the paragraph that holds a `\captionof{figure}` and its picture. */
function containerOf(caption: CaptionSite, layout: Layout): Container {
  const isBox = (environment: Environment): boolean =>
    environment.closed &&
    /^(?:minipage|center|flush|strip|table|wrap|tabular|column|tcolorbox|adjustbox)/.test(environment.name);
  const { parent } = caption;
  const boxes = [parent, parent?.parent].flatMap((box) => (box && isBox(box) && parent && isBox(parent) ? [box] : []));
  const box = boxes.find((candidate) => within(layout.pictures, candidate).length > 0);
  if (box) return box;
  const own = boxes[0] ?? { start: caption.start, end: afterLabels(layout.latex, caption.end), content: null };
  const next = firstFrom(layout.pictures, own.start);
  const isNear = (start: number, end: number): boolean =>
    end - start < MAX_LOOSE_FIGURE &&
    !/\\caption|\\end\{(?:figure|table)|(?:^|\n)[ \t]*\p{L}+ \p{L}/u.test(layout.latex.text.slice(start, end));
  let start = own.start;
  for (
    let index = next - 1, picture = layout.pictures[index];
    picture && isNear(picture.end, start);
    picture = layout.pictures[--index]
  ) {
    start = picture.start;
  }
  if (start < own.start) return { start, end: own.end, content: null };
  const after = layout.pictures[next];
  return after && isNear(own.end, after.start) ? { start, end: after.end, content: null } : own;
}

/** One figure for each caption of a float's own. `floatType` is what a plain `\caption` means there. */
function figuresIn(float: Container, layout: Layout, floatType: string | null): FigureSite[] {
  const boxes = boxesIn(float, layout);
  const panels = panelsIn(float, layout, boxes);
  const all = within(layout.captions, float).filter((caption) => !holding(panels, caption.start));
  const numbered = all.filter((caption) => !caption.starred && !isListing(caption));
  const own = numbered.length > 0 ? numbered : all.filter((caption, index) => index === 0 || !isListing(caption));
  const isFigure = (caption: CaptionSite | null): boolean => (caption?.type ?? floatType) === 'figure';
  if (own.length <= 1) {
    const caption = own[0] ?? null;
    return isFigure(caption) ? [{ start: float.start, end: float.end, content: float.content, caption, panels }] : [];
  }
  return shares(float, own, boxes, layout)
    .filter((share) => isFigure(share.caption))
    .map((share) => ({ ...share, panels: within(panels, share) }));
}

function isListing({ parent }: CaptionSite): boolean {
  return parent !== null && /^(?:algorithm|listing|subtable)/.test(parent.name);
}

function boxesIn(float: Container, { latex, outline }: Layout): Container[] {
  const inside = { start: float.start + 1, end: float.end };
  return [...within(outline.environments, inside), ...within(outline.boxes, inside).map((box) => boxOf(latex, box))];
}
