import type { CaptionSite } from './captions';
import { Cursor, type Latex } from './cursor';
import { type Command, invocationOf, type Outline } from './outline';
import { contains, firstFrom, holding, outermost, type Range, within } from './range';

/** A figure or a panel in the flow. */
export interface Site extends Range {
  /** Where a caption may be added. */
  readonly content: Range | null;
  readonly caption: CaptionSite | null;
  /** Where its pictures stand, when that is not simply inside it. */
  readonly pictures?: Range;
}

/** What figures are found from. */
export interface Layout {
  readonly latex: Latex;
  readonly outline: Outline;
  readonly captions: readonly CaptionSite[];
  /** Graphics and drawings. */
  readonly pictures: readonly Range[];
}

export interface Container extends Range {
  readonly content: Range | null;
}

export function boxOf(latex: Latex, command: Command): Container {
  const count = command.name === 'floatbox' ? 3 : command.name === 'teaser' || command.name === 'vbox' ? 1 : 2;
  const { start, end, groups } = invocationOf(latex, command, count);
  return { start, end, content: groups.at(-1) ?? null };
}

export function afterLabels(latex: Latex, offset: number): number {
  const cursor = new Cursor(latex, offset);
  while (cursor.match(/(?:\\[vh]space\*?\{[^{}]*\}[\s\0]*)?\\label(?![a-zA-Z])/y)) cursor.group();
  return cursor.at;
}

/** The largest boxes that hold one of these captions and no other. */
export function ownBoxes(boxes: readonly Container[], captions: readonly Range[]): Container[] {
  return outermost(boxes.filter((box) => firstFrom(captions, box.end) - firstFrom(captions, box.start) === 1));
}

/** Divides a stretch among its captions, which stand all below or all above their pictures. */
export function shares(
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
  // A box keeps its own picture, or has none, so the first caption outside one tells best which way they face.
  const telling = Math.max(
    anchors.findIndex(({ caption }) => !holding(boxed, caption.start)),
    0,
  );
  const before = { start: anchors[telling - 1]?.box.end ?? float.start, end: anchors[telling]?.box.end ?? 0 };
  const below = within(layout.pictures, before).length > 0;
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
