import type { Figure, Paper } from '../../paper/types';
import { panelLetter } from '../passages';
import { isPart, sourceAt } from './figure-source';
import type { ChartRule, Remark, TextRule } from './types';

/** `(c)`, `(a, b)`, `(a-c)` or `c)`, but not the argument in `f(c)`. */
const LETTERS =
  /(?<![\p{L}\d)_^'])\(([a-l](?:\s*(?:[,–—&-]|and|to)\s*[a-l])*)\)|(?<=^|[.;:,] )([a-l])\)|\bpanels? ([a-l])\b(?! \p{Ll}{3})/giu;
const PLACES =
  /\b(?:left|right|top|bottom|upper|lower|middle|cent(?:re|er)|above|below|row|column|panel|inset|clockwise|respectively|each|first|sub-?(?:plot|figure))/i;
const FORMULA = /\$[^$]*\$|\\\(.*?\\\)/g;

/** The indices of the panels that a caption names by letter. */
function namedPanels({ caption }: Figure): Set<number> {
  // What follows a reference, as in `Figure~\ref{other}(c)`, is another figure's panel.
  const text = (caption?.latex ?? '')
    .replace(FORMULA, 'x')
    .replace(/\\[a-zA-Z]*ref\*?\{[^{}]*\}[\s~]*\(?[a-l]?(?:[,–-][a-l])*\)?|\\[a-zA-Z]+|[{}]/g, '')
    .replace(/~/g, ' ')
    .replace(/-+/g, '-');
  const lists = Array.from(text.matchAll(LETTERS), ([, ...groups]) => groups.join('').toLowerCase());
  return new Set(
    lists.flatMap((list) =>
      Array.from(list.matchAll(/\b([a-l])\b(?:\s*(?:[–—-]|to)\s*([a-l])\b)?/g)).flatMap(
        ([, first = 'a', last = first]) =>
          Array.from({ length: Math.max(0, indexOf(last) - indexOf(first) + 1) }, (_, step) => indexOf(first) + step),
      ),
    ),
  );
}

function indexOf(letter: string): number {
  return letter.toLowerCase().charCodeAt(0) - 'a'.charCodeAt(0);
}

function beyond(paper: Paper, figure: Figure, count: number): Remark[] {
  const { caption } = figure;
  if (count < 2 || !caption || isPart(paper, figure)) return [];
  const named = namedPanels(figure);
  // A lone `(g)` or `(h)` far past the last panel is a unit.
  const missing = [...named].filter((index) => index >= count && (index <= count + 1 || named.has(index - 1)));
  const has = `the figure has only ${panelLetter(0)} to ${panelLetter(count - 1)}`;
  const inCaption =
    missing.length > 0
      ? [
          {
            span: caption.span,
            message: `The caption names ${missing
              .sort((a, b) => a - b)
              .map(panelLetter)
              .join(', ')}, but ${has}.`,
          },
        ]
      : [];
  const inMentions = figure.mentions.flatMap(({ latex, span }) =>
    Array.from(latex.matchAll(/ref\*?\{([^{}]*)\}(?:[~ ]?\(([a-h])\)|([a-h])\b)/g))
      .filter(
        ([, label, bracketed, bare]) => label === figure.label?.name && indexOf(bracketed ?? bare ?? 'a') >= count,
      )
      .map(([, , bracketed, bare]) => ({
        span,
        message: `This sentence names panel (${bracketed ?? bare}), but ${has}.`,
      })),
  );
  return [...inCaption, ...inMentions.slice(0, 1)];
}

/** The panels count only when they account for every picture: a loose one may hold more of them. */
function panelCount(paper: Paper, { panels, graphics, span }: Figure): number {
  const lettersItself = /\\setcounter\s*\{subfigure\}|\\addtocounter\s*\{subfigure\}/.test(sourceAt(paper, span));
  const onePictureEach =
    panels.every((panel) => panel.graphics.length <= 1) &&
    panels.flatMap((panel) => panel.graphics).length === graphics.length;
  return onePictureEach && !lettersItself ? panels.length : 0;
}

export const missingPanel: TextRule = (paper) => (figure) => {
  const undefinedLabels = Array.from(
    figure.caption?.latex.matchAll(/\\subref\*?\{([^{}\\]*)\}/g) ?? [],
    ([, label = '']) => label.trim(),
  ).filter((label) => !paper.labels.has(label));
  const span = figure.caption?.span ?? figure.span;
  return [
    ...[...new Set(undefinedLabels)].map((label) => ({
      span,
      message: `The caption names the panel ${label}, but no panel has that label.`,
    })),
    ...beyond(paper, figure, panelCount(paper, figure)),
  ];
};

/** For panels that are lettered inside the picture. */
export const missingPanelInPicture: ChartRule = (paper, figure, { readings, complete }) => {
  if (!complete || figure.panels.length > 0 || readings.some(({ chart }) => chart.source === 'bitmap')) return [];
  const words = readings.flatMap(({ chart }) => chart.words);
  const letters = new Set(
    words.flatMap((word) => Array.from(word.matchAll(/(?:^|\s)\(?([a-l])\)/gi), ([, letter = 'a']) => indexOf(letter))),
  );
  const drawn = readings.reduce((count, { chart }) => count + Math.max(1, chart.panels.length), 0);
  const runsFromA = [...letters].every((index) => index < letters.size);
  return runsFromA && drawn <= letters.size ? beyond(paper, figure, letters.size) : [];
};

export const unexplainedPanels: TextRule = () => (figure) => {
  const { caption, panels } = figure;
  if (!caption?.text || panels.length < 2 || /\\(?:sub|auto|[cC])?ref/.test(caption.latex)) return [];
  const named = namedPanels(figure);
  const silent = panels.flatMap((panel, index) =>
    panel.caption?.latex || named.has(index) ? [] : [panelLetter(index)],
  );
  if (silent.length === 0 || PLACES.test(caption.text)) return [];
  return [
    {
      span: caption.span,
      message: `Neither the caption nor a panel caption says what ${silent.join(', ')} ${silent.length === 1 ? 'shows' : 'show'}.`,
    },
  ];
};
