import { Latex, listItems } from '../../paper/cursor';
import { labelText } from './label';
import { cursorsAfter, groupAt, optionsAt, unbraced } from './source';

const NODE_OR_LEGEND = /(?<![a-zA-Z])(node|coordinate|addlegendentry|legend|matrix|rput|uput)(?![a-zA-Z])/g;
const LABEL_KEY = /(?<![\w/ ][ ]|\w)(title|[xyz]?label|pin|legend entries|[xy]ticklabels|symbolic [xy] coords)\s*=/g;
const NODE_SETTING = /at\s*|\([^()]*(?:\([^()]*\)[^()]*)*\)/y;
const KEY_VALUE = /(?:[^,{}\]]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}){0,500}/y;
/** `label={[red]above:Text}`. */
const PLACEMENT = /^(?:\[[^\]]*\])?\s*(?:(?:(?:above|below|left|right|north|south|east|west|center)\s*)+:|-?\d+:)?/;

/** The distinct texts that a TikZ picture prints, in the order of its source, less bare numbers. */
export function wordsOfDrawing(source: string): string[] {
  const latex = new Latex(source);
  const found: { at: number; texts: string[] }[] = [];
  for (const [cursor, { 1: command, index }] of cursorsAfter(latex, NODE_OR_LEGEND)) {
    while (cursor.optional() ?? cursor.match(NODE_SETTING));
    const text = command === 'coordinate' ? '' : (groupAt(cursor) ?? '');
    if (command === 'matrix') found.push({ at: index, texts: text.includes('\\node') ? [] : cellsOf(text) });
    else found.push({ at: index, texts: command === 'legend' ? listItems(text) : [text] });
  }
  for (const [cursor, { 1: key = '', index }] of cursorsAfter(latex, LABEL_KEY)) {
    const value = unbraced(cursor.match(KEY_VALUE)?.[0] ?? '');
    found.push({ at: index, texts: key.endsWith('s') ? listItems(value) : [value.replace(PLACEMENT, '')] });
  }
  for (const [cursor, { index }] of cursorsAfter(latex, /\\begin\{tikzcd\}/g)) {
    optionsAt(cursor);
    found.push({
      at: index,
      texts: cellsOf(latex.slice(cursor.through('\\end{tikzcd}'))).map(
        (cell) => `$${cell.replace(/\\[a-z]*ar(row)?\b[^]*/, '')}$`,
      ),
    });
  }
  const words = found
    .sort((a, b) => a.at - b.at)
    .flatMap(({ texts }) => texts)
    // A loop's variable stands for a text that only TeX can work out.
    .filter((text) => !/\\(?:[a-z]|pgfmathresult)(?![a-zA-Z])|#\d/.test(text))
    .map(labelText);
  return [...new Set(words)].filter((word) => /\p{L}/u.test(word));
}

function cellsOf(rows: string): string[] {
  return rows.split(/\\\\|\\?&/).map((cell) => cell.replace(/^\s*\|[^|]*\|/, ''));
}
