/** Finds the numbers that a text states, spelled in one way so that they can be compared. */

// "One" and "two" mostly serve as pronouns and in "the two", so they are left alone.
const NUMBER_WORDS = new Map<string, string>([
  ...'three four five six seven eight nine ten eleven twelve'.split(' ').map((word, index) => [word, `${index + 3}`]),
  ...'twenty thirty forty fifty'.split(' ').map((word, index) => [word, `${(index + 2) * 10}`]),
] as [string, string][]);

export const NUMBER = new RegExp(
  String.raw`\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?|(?<![\w.])\.\d+|\b(?:${[...NUMBER_WORDS.keys()].join('|')})\b`,
  'gi',
);

export function numbersIn(text: string): string[] {
  // NFKC turns raised and lowered digits into plain ones; the space keeps 10² from reading as 102.
  const flat = text.replace(/[²³¹⁰⁴-⁹₀-₉]+/g, (digits) => ` ${digits.normalize('NFKC')} `);
  return (flat.match(NUMBER) ?? []).map(
    (number) => NUMBER_WORDS.get(number.toLowerCase()) ?? String(Number(number.replaceAll(',', ''))),
  );
}
