/** What MetaSciCap learns to write, and is scored on. Both functions take plain text. */
import { sentenceRanges } from '../../paper/sentences';

const BRACKETED = /\([^()]*\)|\[(?!(?:NUM|EQUATION|BRACKET)\])[^[\]]*\]|\{[^{}]*\}/g;
const OPERAND = String.raw`[^\s=<>≤≥≈≃∼∝≠≪≫]*[^\s=<>≤≥≈≃∼∝≠≪≫.,;:]`;
const SIDE = String.raw`${OPERAND}(?: [-+−±×·/] ${OPERAND})*`;
const EQUATION = new RegExp(String.raw`(?<!\S)${SIDE}(?: ?[=<>≤≥≈≃∼∝≠≪≫]+ ?${SIDE})+`, 'g');
/** Not the digits of a name, such as CO2 or ResNet-50. */
const NUMBER = /(?<![\p{L}\d][-_]?|\d[.,])[-+−]?\d+(?:[.,]\d+)*(?:e[-+−]?\d+)?(?![\p{L}\d]|[.,]\d)/gu;
/** Stands for a bracketed span until the others are found. */
const BRACKET = '\uE000';

export function firstSentence(text: string): string {
  // The splitter reads LaTeX, where these open something.
  const [first] = sentenceRanges(text.replace(/[\\${}]/g, '_'));
  return first ? text.slice(first.start, first.end) : '';
}

function withoutBrackets(text: string): string {
  const flatter = text.replace(BRACKETED, BRACKET);
  return flatter === text ? text : withoutBrackets(flatter);
}

/** Leaves a text as it is that has been normalized already. */
export function normalized(text: string): string {
  return withoutBrackets(text)
    .replace(EQUATION, '[EQUATION]')
    .replace(NUMBER, '[NUM]')
    .replaceAll(BRACKET, '[BRACKET]');
}
