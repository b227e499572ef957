import type { CaptionSite } from './captions';
import { Cursor, type Latex } from './cursor';
import { type Command, type Environment, invocationOf, type Outline } from './outline';
import { contains, firstFrom, holding, outermost, type Range, within } from './range';
import { isFigureEnvironment } from './vocabulary';

/** A figure or a panel in the flow. */
export interface Site extends Range {
  /** Where a caption may be added. */
  readonly content: Range | null;
  readonly caption: CaptionSite | null;
  /** Where its pictures stand, when that is not simply inside it. */
  readonly pictures?: Range;
}

export interface FigureSite extends Site {
  readonly panels: readonly Site[];
}

/** What figures are found from. */
export interface Layout {
  readonly latex: Latex;
  readonly outline: Outline;
  readonly captions: readonly CaptionSite[];
  /** Graphics and drawings. */
  readonly pictures: readonly Range[];
}

const PANEL_ENVIRONMENT = /^(?:subfigure\*?|subcaptionblock)$/;
/** A figure without a float reaches back over one paragraph at most this long. */
const MAX_LOOSE_FIGURE = 5000;

export function figureSites(layout: Layout): FigureSite[] {
  const floats = layout.outline.environments.filter(({ name }) => isFigureEnvironment(name));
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

interface Container extends Range {
  readonly content: Range | null;
}

function boxOf(latex: Latex, command: Command): Container {
  const count = command.name === 'floatbox' ? 3 : command.name === 'teaser' || command.name === 'vbox' ? 1 : 2;
  const { start, end, groups } = invocationOf(latex, command, count);
  return { start, end, content: groups.at(-1) ?? null };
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

function afterLabels(latex: Latex, offset: number): number {
  const cursor = new Cursor(latex, offset);
  while (cursor.match(/(?:\\[vh]space\*?\{[^{}]*\}[\s\0]*)?\\label(?![a-zA-Z])/y)) cursor.group();
  return cursor.at;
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

/** The largest boxes that hold one of these captions and no other. */
function ownBoxes(boxes: readonly Container[], captions: readonly Range[]): Container[] {
  return outermost(boxes.filter((box) => firstFrom(captions, box.end) - firstFrom(captions, box.start) === 1));
}

/** Divides a stretch among its captions, which stand all below or all above their pictures. */
function shares(
  float: Container,
  captions: readonly CaptionSite[],
  boxes: readonly Container[],
  layout: Layout,
): Site[] {
  const boxed = ownBoxes(boxes, captions);
  const anchors = captions.map((caption) => ({
    caption,
    box: holding(boxed, caption.start) ?? {
      start: caption.start,
      end: afterLabels(layout.latex, caption.end),
      content: null,
    },
  }));
  const whole = float.content ?? float;
  const firstPicture = layout.pictures[firstFrom(layout.pictures, float.start)];
  const below = (firstPicture?.start ?? 0) < (anchors[0]?.box.end ?? 0);
  const sites = anchors.map(({ caption, box }, index): Site => {
    const start = below ? (anchors[index - 1]?.box.end ?? whole.start) : box.start;
    const end = below ? box.end : (anchors[index + 1]?.box.start ?? whole.end);
    const pictures = within(layout.pictures, { start, end });
    if (pictures.length > 0 && pictures.every((picture) => contains(box, picture)))
      return { start: box.start, end: box.end, content: box.content, caption };
    return { start: new Cursor(layout.latex, start, end).next, end, content: null, caption };
  });
  return dealtOut(sites, layout);
}

/** A row of pictures over a row of captions: the first caption would get them all, and the others none. */
function dealtOut(sites: readonly Site[], layout: Layout): Site[] {
  const rows: Site[][] = [];
  for (const site of sites) {
    const row = rows.at(-1);
    if (row && within(layout.pictures, site).length === 0) row.push(site);
    else rows.push([site]);
  }
  return rows.flatMap((row) => {
    const pictures = row.flatMap((site) => within(layout.pictures, site));
    const each = pictures.length / row.length;
    if (row.length === 1 || !Number.isInteger(each) || row.some(({ caption }) => caption?.type === 'table')) return row;
    return row.map((site, index) => ({
      ...site,
      pictures: { start: pictures[index * each]?.start ?? 0, end: pictures[(index + 1) * each - 1]?.end ?? 0 },
    }));
  });
}

function panelsIn(float: Container, layout: Layout, boxes: readonly Container[]): Site[] {
  const { latex, outline } = layout;
  const captions = within(layout.captions, float);
  const withCaption = ({ start, end, content }: Container): Site => ({
    start,
    end,
    content,
    caption: within(captions, { start, end })[0] ?? null,
  });
  const environments = within(outline.environments, float);
  const rows = environments.filter(({ name }) => name === 'subfloatrow');
  const declared = outermost([
    ...environments
      .filter(({ name }) => PANEL_ENVIRONMENT.test(name))
      .flatMap((panel) => {
        const own = within(captions, panel);
        return own.length > 1
          ? shares(
              panel,
              own,
              boxes.filter((box) => box !== panel && contains(panel, box)),
              layout,
            )
          : [withCaption(panel)];
      }),
    ...within(outline.panels, float).map((command) => panelCommand(latex, command)),
    ...within(outline.graphics, float).flatMap((command) => gridPanel(latex, command)),
    ...rows.flatMap((row) => within(outline.boxes, row).map((box) => withCaption(boxOf(latex, box)))),
  ]);
  const free = captions.filter((caption) => !holding(declared, caption.start));
  const boxed = ownBoxes(boxes, free);
  // Beside a numbered caption, `\caption*` under a picture in a box of its own names a panel.
  const isSubcaption = (caption: CaptionSite): boolean => {
    const box = holding(boxed, caption.start);
    return (
      caption.type === 'subfigure' ||
      (caption.starred && hasNumbered && box !== undefined && within(layout.pictures, box).length > 0)
    );
  };
  const hasNumbered = free.some((caption) => !caption.starred && caption.type !== 'subfigure');
  const subcaptioned = free.some(isSubcaption)
    ? shares(float, free, boxes, layout).filter(({ caption }) => caption && isSubcaption(caption))
    : [];
  const phantoms = within(outline.captions, float)
    .filter(({ name }) => name === 'phantomsubcaption')
    .map(({ start, end }) => ({ start, end: afterLabels(latex, end), content: null, caption: null }));
  return outermost([...declared, ...subcaptioned, ...phantoms]);
}

function argumentCaption(range: Range, text: Range | undefined, short: Range | null = null): CaptionSite | null {
  return text
    ? { start: range.start, end: range.end, type: 'subfigure', text, closed: true, short, starred: false, parent: null }
    : null;
}

function panelCommand(latex: Latex, command: Command): Site {
  const isBox = command.name === 'subcaptionbox';
  const call = invocationOf(latex, command, isBox ? 2 : 1);
  const text = isBox ? call.groups[0] : call.optionals.at(-1);
  const short = call.optionals.find((optional) => text && optional.end < text.start) ?? null;
  return { start: call.start, end: call.end, content: null, caption: argumentCaption(call, text, short) };
}

/** AASTeX's `\fig{file}{width}{caption}`. */
function gridPanel(latex: Latex, command: Command): Site[] {
  if (!/^(?:left|right|boxed|rotate)?fig$/.test(command.name)) return [];
  const count = command.name === 'rotatefig' ? 4 : 3;
  const call = invocationOf(latex, command, count);
  if (call.groups.length < count) return [];
  return [{ start: call.start, end: call.end, content: null, caption: argumentCaption(call, call.groups.at(-1)) }];
}
