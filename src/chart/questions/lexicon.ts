import { distance } from 'fastest-levenshtein';
import type { Aggregate, Operator, Relation } from './plan';
import { wordSet } from './words';

/** What a word of a question does, before the words around it are considered. */
export type Sense =
  | { readonly kind: 'extreme'; readonly high: boolean }
  | { readonly kind: 'comparative'; readonly high: boolean }
  | { readonly kind: 'bound'; readonly relation: Relation }
  | { readonly kind: 'place'; readonly place: 'left' | 'right' | 'top' | 'bottom' | 'first' | 'last' | 'middle' }
  | { readonly kind: 'aggregate'; readonly aggregate: Aggregate }
  | { readonly kind: 'operator'; readonly operator: Operator }
  | { readonly kind: 'change'; readonly sign: -1 | 0 | 1 }
  | { readonly kind: 'and' | 'to' | 'except' | 'same' | 'beyond' };

const ENTRIES: readonly (readonly [Sense, string])[] = [
  [
    { kind: 'extreme', high: true },
    `highest largest biggest greatest tallest longest maximum max most peak peaked peaks leading best dominant dominates
     dominated majority widest strongest main primary favorite favourite maximal high large big steepest sharpest led leads lead leader preferred drastic
     drastically sharp sharply sudden huge wide mostly richest busiest fastest
     warmest hottest heaviest deepest densest`,
  ],
  [
    { kind: 'extreme', high: false },
    'lowest smallest shortest minimum min least fewest worst narrowest weakest closest slowest coldest coolest cheapest poorest low small minimal',
  ],
  [{ kind: 'comparative', high: true }, 'more greater higher larger bigger taller longer better faster warmer heavier'],
  [{ kind: 'comparative', high: false }, 'less lesser lower smaller shorter fewer worse slower colder cheaper'],
  [
    { kind: 'bound', relation: '>' },
    'above over exceed exceeds exceeded exceeding surpass surpassed beyond crossed cross >',
  ],
  [{ kind: 'bound', relation: '<' }, 'below under beneath <'],
  [{ kind: 'bound', relation: '=' }, 'equal equals equivalent'],
  [{ kind: 'place', place: 'left' }, 'left leftmost'],
  [{ kind: 'place', place: 'right' }, 'right rightmost'],
  [{ kind: 'place', place: 'top' }, 'top topmost uppermost upper'],
  [{ kind: 'place', place: 'bottom' }, 'bottom bottommost lowermost'],
  [{ kind: 'place', place: 'first' }, 'first earliest initial starting oldest'],
  [{ kind: 'place', place: 'last' }, 'last latest recent final current'],
  [{ kind: 'place', place: 'middle' }, 'middle center centre'],
  [
    { kind: 'aggregate', aggregate: 'sum' },
    'sum total add adding added addition combined combine together summation cumulative altogether aggregate',
  ],
  [{ kind: 'aggregate', aggregate: 'mean' }, 'average mean avg'],
  [{ kind: 'aggregate', aggregate: 'median' }, 'median'],
  [{ kind: 'aggregate', aggregate: 'mode' }, 'mode modal'],
  [{ kind: 'aggregate', aggregate: 'product' }, 'product multiplication'],
  [{ kind: 'aggregate', aggregate: 'range' }, 'range'],
  [
    { kind: 'operator', operator: 'difference' },
    'difference differences differ diff gap subtract subtracted subtracting deduct disparity spread diverge',
  ],
  [{ kind: 'operator', operator: 'ratio' }, 'ratio ration divide divided dividing division quotient'],
  [{ kind: 'operator', operator: 'minus' }, 'minus'],
  [{ kind: 'operator', operator: 'plus' }, 'plus +'],
  [{ kind: 'operator', operator: 'times' }, 'multiply multiplied twice double thrice triple times'],
  [
    { kind: 'change', sign: 1 },
    'increase increased increases increasing rise rose rising grow grew grown growth jump ascending',
  ],
  [
    { kind: 'change', sign: -1 },
    'decrease decreased decreases decreasing drop dropped fall fell falling decline declined declining dip reduction reduced descending',
  ],
  [{ kind: 'change', sign: 0 }, 'change changed changes'],
  [{ kind: 'and' }, 'and or , vs versus compared'],
  [{ kind: 'to' }, 'to till until through'],
  [{ kind: 'except' }, 'except excluding besides'],
  [{ kind: 'same' }, 'same identical similar repeated'],
  // Questions about these are left to the model: a plan that ignored the word would answer something else.
  [
    { kind: 'beyond' },
    `why missing tick ticks grid grids font trend slope deviation variance correlation correlated percentile quartile squared
     intersect intersects intersection intersecting notation odd prime divisible angle angles dotted dashed sorted`,
  ],
];

const SENSES = new Map(ENTRIES.flatMap(([sense, words]) => [...wordSet(words)].map((word) => [word, sense] as const)));

export function senseOf(word: string | undefined): Sense | undefined {
  return SENSES.get(word ?? '');
}

export const AUXILIARIES = wordSet('is are was were does do did has have had will would can');

/** Words that never tell one label from another. */
export const FILLERS = new Set([
  ...AUXILIARIES,
  ...wordSet(`the a an of in on at for by with from as to and or be been it its their that this these those there what which
    who whom whose when where how many much , % + i my than per shown given chart graph bar bars line value values data`),
]);

export const TIME_NOUNS = wordSet(
  'year years month months quarter quarters period periods date dates day days season seasons time decade week',
);

/** What the marks of a chart are called. */
export const MARK_NOUNS =
  wordSet(`bar bars value values data point points segment segments slice slices section sections column columns
  times entries numbers dots parts sectors pies portions`);

export const SERIES_NOUNS = wordSet('line lines graphs curve curves series legend legends');

export const COLOUR_NOUNS = wordSet('color colors colour colours colored coloured');

/** What the labels of a chart are called. */
export const LABEL_NOUNS =
  wordSet(`category categories country countries group groups region regions label labels option options
  response responses answer answers opinion opinions type types kind item items state states city cities place places company companies
  brand brands name gender party method methods model models sector age ages factors variables entities areas reason platform`);

/** Nouns that ask for a number. */
export const MEASURE_NOUNS = new Set([
  ...MARK_NOUNS,
  ...wordSet(
    '% number amount share rate proportion figure score level price count ratio fraction portion quantity frequency',
  ),
]);

/** Long words whose misspelling would change the plan, and which no other English word is one letter from. */
const OFTEN_MISSPELT = wordSet(
  'difference average highest lowest largest smallest maximum minimum median between greater subtract',
);

export function respelt(word: string): string {
  if (word.length < 6 || SENSES.has(word) || word === 'medium') return word;
  const letters = (text: string): string => [...text].sort().join('');
  return [...OFTEN_MISSPELT].find((right) => distance(word, right) === 1 || letters(word) === letters(right)) ?? word;
}
