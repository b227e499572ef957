/** Finds in a sentence the plain claims that a chart could settle. Anything hedged or unusual is left alone. */

export type Claim =
  | { readonly kind: 'comparison'; readonly subject: string; readonly other: string; readonly direction: Direction }
  | { readonly kind: 'extreme'; readonly subject: string; readonly direction: Direction }
  | { readonly kind: 'trend'; readonly subject: string | null; readonly direction: Direction }
  | {
      readonly kind: 'value';
      readonly subject: string | null;
      readonly number: string;
      readonly extreme: Direction | null;
      readonly at: number | null;
    };

/** 1 is up the y axis, and -1 down it. */
export type Direction = 1 | -1;

/** The words by which a text can point at one panel of a chart. */
export interface Vocabulary {
  /** Series and categories. */
  readonly names: readonly string[];
  readonly x: string;
  readonly y: string;
}

const HEDGED =
  /\b(?:not|no|never|neither|without|cannot|expect\w*|would|should|could|might|may|if|unless|whether|unlike|except|apart|contrary|original\w*|report\w*|claim\w*|previous\w*|prior|table|instead|omitted|theor\w+|hypothes\w+)\b|n['’]t\b/i;
const HIGHER_IS_BETTER =
  /accura|precision|recall|f1|f-?score|\bauc|\bmap\b|bleu|rouge|reward|return|success|speed-?up|throughput|efficiency|\biou|psnr|ssim/i;
const LOWER_IS_BETTER =
  /loss|error|latency|perplexity|regret|cost|\br?mse\b|\bmae\b|\bwer\b|\bfid\b|(?:run|execution|training|wall).?time/i;

const UP =
  'higher|larger|greater|more|highest|largest|greatest|most|above|exceeds?|increases?|rises?|grows?|climbs?|maximum|peaks?';
const IS_UP = new RegExp(`^(?:${UP})$`, 'i');

// In the patterns, the names in a sentence are replaced by <0>, <1> and so on, and the axes by <x> and <y>.
const NAME = String.raw`<(\d+)>(?: (?:model|method|curve|line|algorithm|baseline|variant|approach|group|condition))?`;
const ADVERBS = String.raw`(?:(?:\w+ly|always|also|much|far|still|then) ){0,2}`;
const HAS = String.raw`${ADVERBS}(?:has|have|had|gives?|shows?|reach(?:es|ed)?|achiev(?:es?|ed)|attains?|obtains?|yields?|gets?|scores?)`;
const IS = String.raw`(?:is|are|was|were|stays?|remains?|lies?) ${ADVERBS}`;
/** A name after one of these is not what the verb is about. */
const SUBJECT = String.raw`(?<!\b(?:of|for|on|in|with|to|from|by|than|between|over|under|using|at|versus|vs\.?|or) (?:the )?|[\w>] (?:and|&) (?:the )?(?=<\d+> (?:are|have|reach|achieve)\b)|[-+/])`;
const OWNER = String.raw`(?:<y> (?:of|for) (?:the )?${NAME}|${SUBJECT}${NAME}(?:['’]s)?(?: <y>)?)`;
const NUMBER = String.raw`(?:about |around |roughly |approximately |only |just |[≈∼~] ?)?(-?\d+(?:,\d{3})*(?:\.\d+)?)(?![\d.,]*\d|[a-zA-Z×⁰-⁹²³^])(?! ?(?:%|percent)? ?(?:[-–×]|to\b|times|x\b|points?|pp\b|more|less|fewer|higher|lower|better|worse|faster|slower|of\b|over|above|below|improve|gain|reduc|increase|decrease|relative|thousand|million|billion|k\b))`;
const AT = String.raw`(?: ?%?(?: <y>)? (?:at|after|by|with) (?:<x> (?:= ?|of )?(\d+(?:\.\d+)?)\b|(\d+(?:\.\d+)?) <x>))?`;
const ENDS = String.raw`(?= ?(?:[.,;:]|$)| (?:and|while|whereas|but)\b)`;

const pattern = (source: string): RegExp => new RegExp(source, 'gi');
const COMPARISONS = [
  pattern(
    String.raw`${OWNER} ${IS}(?:(higher|lower|larger|smaller|greater|less) than|(above|below)) (?:that of )?(?:the )?${NAME}`,
  ),
  pattern(
    String.raw`${SUBJECT}${NAME}() ${HAS} (?:an? )?${ADVERBS}(higher|lower|larger|smaller|greater|less|more|better|worse)() <y> than (?:that of )?(?:the )?${NAME}`,
  ),
  pattern(
    String.raw`${SUBJECT}${NAME}() ${ADVERBS}(?:(outperforms?|outperformed|beats?|surpass(?:es)?|underperforms?)|(?:performs?|is|does) ${ADVERBS}(better|worse) than) (?:the )?${NAME}`,
  ),
];
const EXTREMES = [
  pattern(
    String.raw`${SUBJECT}${NAME} ${HAS} (?:by far )?the (highest|lowest|largest|smallest|greatest|best|worst) <y>`,
  ),
  pattern(String.raw`${SUBJECT}${NAME} (?:${IS}|performs? )(?:the )?(highest|lowest|best|worst)${ENDS}`),
  pattern(String.raw`<y> is (?=(?:highest|lowest) (?:for|with|in|on) (?:the )?<(\d+)>)(highest|lowest)`),
];
const TREND = pattern(
  String.raw`(?:${OWNER}|(?<=^|\b(?:the|that|and|,) |[:,] )<y>) ${ADVERBS}(increases?|rises?|grows?|climbs?|decreases?|falls?|drops?|declines?)(?: \w+ly)?(?: (?:with|over) (?:the |increasing |more )?<x>| as (?:the )?<x> (?:increases|grows)|(?= ?(?:\.|$)))`,
);
const PEAKS = [
  pattern(String.raw`(?:${OWNER}|(?<=^|\bthe )<y>) ${ADVERBS}(peaks?) at ${NUMBER}`),
  pattern(String.raw`(?:${OWNER}|(?<=^|\bthe )<y>) ${HAS} (?:a|its) (maximum|minimum|peak)(?: <y>)? of ${NUMBER}`),
];
const VALUES = [
  pattern(String.raw`${SUBJECT}${NAME}() ${HAS} (?:an? )?(?:final )?<y> of ${NUMBER}${AT}`),
  pattern(String.raw`${SUBJECT}${NAME}() ${HAS} ${NUMBER}(?= ?%? <y>| ?%?${ENDS}| ?%? (?:at|after) )${AT}`),
  pattern(
    String.raw`(?:<y> (?:of|for) (?:the )?${NAME}|${SUBJECT}${NAME}(?:['’]s)? <y>|(?<=^|\bthe )<y>) ${ADVERBS}(?:is|was|reach(?:es|ed)|(?:rises|falls|drops|climbs|grows|increases|decreases) to) ${NUMBER}${AT}`,
  ),
];

export function claimsIn(sentence: string, vocabulary: Vocabulary): Claim[] {
  if (HEDGED.test(sentence)) return [];
  const text = marked(sentence, vocabulary);
  const name = (...indices: (string | undefined)[]): string | null =>
    vocabulary.names[Number(indices.find(Boolean) ?? NaN)] ?? null;
  const matches = (patterns: RegExp[]): RegExpExecArray[] => patterns.flatMap((one) => [...text.matchAll(one)]);
  const claims: Claim[] = [];
  for (const [, owner, named, word, otherWord, otherIndex] of matches(COMPARISONS)) {
    const [subject, other, direction] = [
      name(owner, named),
      name(otherIndex),
      directionOf(word || otherWord, vocabulary.y),
    ];
    if (subject && other && direction) claims.push({ kind: 'comparison', subject, other, direction });
  }
  for (const [, named, word] of matches(EXTREMES)) {
    const [subject, direction] = [name(named), directionOf(word, vocabulary.y)];
    if (subject && direction) claims.push({ kind: 'extreme', subject, direction });
  }
  for (const [, owner, named, word] of matches([TREND])) {
    claims.push({ kind: 'trend', subject: name(owner, named), direction: IS_UP.test(word ?? '') ? 1 : -1 });
  }
  for (const [, owner, named, word, number = ''] of matches(PEAKS)) {
    claims.push({
      kind: 'value',
      subject: name(owner, named),
      number,
      extreme: IS_UP.test(word ?? '') ? 1 : -1,
      at: null,
    });
  }
  for (const [, owner, named, number = '', after, before] of matches(VALUES)) {
    const at = after ?? before;
    claims.push({ kind: 'value', subject: name(owner, named), number, extreme: null, at: at ? Number(at) : null });
  }
  return claims;
}

function directionOf(word = '', quantity: string): Direction | null {
  if (!/^(?:better|best|worse|worst|outperform|underperform|beat|surpass)/i.test(word))
    return IS_UP.test(word) ? 1 : -1;
  const [higher, lower] = [HIGHER_IS_BETTER.test(quantity), LOWER_IS_BETTER.test(quantity)];
  if (higher === lower) return null;
  return higher === !/^(?:wors|under)/i.test(word) ? 1 : -1;
}

function marked(sentence: string, { names, x, y }: Vocabulary): string {
  const marks = new Map<string, string>();
  for (const [mark, label] of Object.entries({ x, y })) {
    const quantity = label
      .replace(/\s*[([].*$/, '')
      .replace(/^(?:number|no\.|#) (?:of )?/i, '')
      .trim()
      .toLowerCase();
    // "Accuracy" stands for "Test accuracy".
    for (const form of [quantity, quantity.split(' ').at(-1) ?? '']) {
      if (form.length > 2) marks.set(form.replace(/s$/, ''), mark).set(form.replace(/s?$/, 's'), mark);
    }
  }
  names.forEach((name, index) => marks.set(name.toLowerCase(), String(index)));
  const forms = [...marks.keys()]
    .sort((a, b) => b.length - a.length)
    .map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  if (forms.length === 0) return '';
  return sentence
    .replace(/[<>]/g, ' ')
    .replace('−', '-')
    .replace(new RegExp(`(?<![\\p{L}\\d_-])(?:${forms.join('|')})(?![\\p{L}\\d_+-])`, 'giu'), (form) => {
      const mark = marks.get(form.toLowerCase());
      // The article is not the series A.
      const isArticle = form.length === 1 && !names.includes(form);
      return mark === undefined || isArticle ? form : `<${mark}>`;
    });
}
