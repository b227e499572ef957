import { SI_PREFIXES, SI_UNITS } from './symbols';

/** The arguments of each siunitx command: `n` a number or a list of them, `u` a unit. */
export const QUANTITY_FORMS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    num: 'n',
    numprint: 'n',
    numlist: 'n',
    ang: 'n',
    si: 'u',
    unit: 'u',
    SI: 'nu',
    qty: 'nu',
    SIlist: 'nu',
    qtylist: 'nu',
    numrange: 'nn',
    SIrange: 'nnu',
    qtyrange: 'nnu',
  }),
);

/** A siunitx command as simpler LaTeX. */
export function spellQuantity(name: string, values: readonly string[]): string {
  const form = QUANTITY_FORMS.get(name) ?? '';
  const numbers = values
    .filter((_, index) => form[index] === 'n')
    .map(spellNumber)
    .join(' to ');
  const unit = name === 'ang' ? '°' : form.endsWith('u') ? spellUnit(values.at(-1) ?? '') : '';
  return numbers === '' || /^(?:°|\\%|)$/.test(unit) ? numbers + unit : `${numbers} ${unit}`;
}

function spellNumber(number: string): string {
  return number.replace(/\+-/g, '±').replace(/;/g, ', ');
}

function spellUnit(unit: string): string {
  return unit
    .replace(/\\m?kern *-?[\d.]+ *[a-z]{2} ?/g, '')
    .replace(
      /\\(square|cubic)\s*((?:\\[a-z]+\s*){1,2}?)(?<=met(?:re|er)\s*|second\s*)/g,
      (_, power: string, base: string) => base + (power === 'square' ? '²' : '³'),
    )
    .replace(/\\([a-zA-Z]+)[\s\0]*/g, (command, name: string) => {
      const known = SI_PREFIXES.get(name) ?? SI_UNITS.get(name)?.replace('%', '\\%').concat(' ');
      // siunitx's abbreviations, such as \kHz, are named as they are printed.
      return known ?? (/^(?:mu|pi|Omega|circ|cdot|ensuremath|text\w+|math\w+)$/.test(name) ? command : `${name} `);
    })
    .replace(/ ?\/ ?/g, '/')
    .replace(/ (?=[²³^])/g, '')
    .trim();
}
