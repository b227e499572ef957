/** Pix2Struct's own pretraining: from a partly masked screenshot to the page's simplified HTML. */
import { wideTableOf } from '../../../chart/by-model/table-text';
import type { Dice } from './dice';
import { type Call, type Figure, inventFont } from './figure';
import { inventName, inventPanel } from './tables';

const LINKS = ['Home', 'News', 'Data', 'About', 'Contact', 'Search', 'Help', 'Reports', 'Sign in'];
const INKS = ['black', '#222222', 'navy', 'darkred', 'darkgreen', 'indigo'];
const PAPERS = ['white', 'white', 'ivory', 'aliceblue', 'whitesmoke'];
const MASKED_SHARE = 0.25;
const MASK = 'gray';
const MARGIN = 0.05;

/** Lines of texts that stand side by side. */
interface Block {
  readonly lines: readonly (readonly string[])[];
  readonly look?: Call[2];
  /** True where the rest of the page tells what a mask hides. */
  readonly isRepeated?: boolean;
}

function inventBlocks(dice: Dice): Block[] {
  const { rows } = wideTableOf(inventPanel(dice, 'bar', true));
  const [[heading = '', subject = ''] = [], ...body] = rows;
  const [site, links] = [inventName(dice), dice.some(LINKS, dice.integer(3, 5))];
  const sentences = dice
    .some(body, 3)
    .map(([name, value]) =>
      dice.pick([[`${subject} was ${value} for ${name}.`], [`For ${name}, ${subject} came to ${value}.`]]),
    );
  const content: Block[] = [{ lines: rows }, { lines: sentences, isRepeated: true }];
  return [
    { lines: [[site, ...links]], look: { color: dice.pick(['blue', 'teal', 'dimgray']) } },
    { lines: [[`${subject} by ${heading.toLowerCase()}`]], look: { size: 'x-large' }, isRepeated: true },
    ...dice.some(content, content.length),
    { lines: [[`Published by ${site}`, ...links.slice(0, 2)]], look: { size: 'small' }, isRepeated: true },
  ];
}

/** As in Pix2Struct, only text and nesting are kept, and an element with one child gives way to it. */
function element(children: readonly string[]): string {
  return children.length === 1 ? children.join('') : `<${children.join(' ')}>`;
}

export function inventPage(dice: Dice): { readonly figure: Figure; readonly html: string } {
  const blocks = inventBlocks(dice);
  const leading = (1 - 2 * MARGIN) / blocks.reduce((sum, { lines }) => sum + lines.length + 0.5, 0);
  const calls: Call[] = [];
  let y = 1 - MARGIN;
  for (const { lines, look, isRepeated } of blocks) {
    for (const texts of lines) {
      for (const [column, text] of texts.entries()) {
        const isMasked = dice.chance(isRepeated ? 2 * MASKED_SHARE : MASKED_SHARE / 2);
        const mask = isMasked && { alpha: 0, bbox: { color: MASK, pad: 1 } };
        calls.push([
          'figtext',
          [MARGIN + (column * (1 - 2 * MARGIN)) / texts.length, y, text],
          { va: 'top', ...look, ...mask },
        ]);
      }
      y -= leading;
    }
    y -= leading / 2;
  }
  const style = {
    ...inventFont(dice),
    'font.size': dice.integer(11, 14),
    'figure.figsize': [dice.integer(75, 90) / 10, dice.integer(55, 70) / 10],
    'figure.facecolor': dice.pick(PAPERS),
    'text.color': dice.pick(INKS),
  };
  const html = element(
    blocks.map(({ lines }) => element(lines.map((texts) => element(texts.map((text) => `<${text}>`))))),
  );
  return { figure: { theme: 'default', style, calls }, html };
}
