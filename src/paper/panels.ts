import type { CaptionSite } from './captions';
import type { Latex } from './cursor';
import { afterLabels, boxOf, type Container, type Layout, ownBoxes, shares, type Site } from './layout';
import { type Command, invocationOf } from './outline';
import { holding, outermost, type Range, within } from './range';

const PANEL_ENVIRONMENT = /^(?:subfigure\*?|subcaptionblock)$/;

/** The panels of a float, in order. `boxes` are the environments and boxes inside it. */
export function panelsIn(float: Container, layout: Layout, boxes: readonly Container[]): Site[] {
  const declared = declaredPanels(float, layout, boxes);
  const free = within(layout.captions, float).filter((caption) => !holding(declared, caption.start));
  const phantoms = within(layout.outline.captions, float)
    .filter(({ name }) => name === 'phantomsubcaption')
    .map(({ start, end }) => ({ start, end: afterLabels(layout.latex, end), content: null, caption: null }));
  return outermost([...declared, ...subcaptionedPanels(float, free, layout, boxes), ...phantoms]);
}

/** Those made by an environment or a command that exists for the purpose. */
function declaredPanels(float: Container, layout: Layout, boxes: readonly Container[]): Site[] {
  const { latex, outline } = layout;
  const sortedBoxes = boxes.toSorted((a, b) => a.start - b.start);
  const panelsOf = (box: Container): Site[] => {
    const { start, end, content } = box;
    const captions = within(layout.captions, box);
    if (captions.length > 1) return shares(box, captions, within(sortedBoxes, { start: start + 1, end }), layout);
    return [{ start, end, content, caption: captions[0] ?? null }];
  };
  const environments = within(outline.environments, float);
  const rows = outermost(environments.filter(({ name }) => name === 'subfloatrow'));
  return outermost([
    ...outermost(environments.filter(({ name }) => PANEL_ENVIRONMENT.test(name))).flatMap(panelsOf),
    ...within(outline.panels, float).map((command) => panelCommand(latex, command)),
    ...within(outline.graphics, float).flatMap((command) => gridPanel(latex, command)),
    ...rows.flatMap((row) => within(outline.boxes, row).flatMap((box) => panelsOf(boxOf(latex, box)))),
  ]);
}

/** Those that only a `\subcaption` marks. Beside a numbered caption, so does a `\caption*` in a picture's box. */
function subcaptionedPanels(
  float: Container,
  captions: readonly CaptionSite[],
  layout: Layout,
  boxes: readonly Container[],
): Site[] {
  const boxed = ownBoxes(boxes, captions);
  const hasNumbered = captions.some(({ starred, type }) => !starred && type !== 'subfigure');
  const isSubcaption = ({ start, starred, type }: CaptionSite): boolean => {
    const box = starred && hasNumbered ? holding(boxed, start) : undefined;
    return type === 'subfigure' || (box !== undefined && within(layout.pictures, box).length > 0);
  };
  if (!captions.some(isSubcaption)) return [];
  return shares(float, captions, boxes, layout).filter(({ caption }) => caption && isSubcaption(caption));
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
