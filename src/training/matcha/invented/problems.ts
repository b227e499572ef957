/** Stand-ins for the Mathematics Dataset and for DROP. */
import { minBy, sortBy, sum } from '../../../chart/lists';
import { exact } from '../../../chart/questions/arithmetic';
import type { Problem } from '../../charts/types';
import type { Dice } from './dice';
import { inventName } from './tables';

type Posed = readonly [text: string, answer: string | number];

function problemOf([text, answer]: Posed): Problem {
  return { text, answers: [typeof answer === 'number' ? String(exact(answer)) : answer] };
}

export function inventArithmetic(dice: Dice): Problem {
  const [most, unit] = [dice.pick([20, 100, 1000]), dice.pick([1, 1, 0.1])];
  const numbers = dice.some([...Array(2 * most).keys()], 4).map((whole) => exact((whole - most) * unit));
  const [a = 0, b = 0, c = 0] = numbers;
  const [factor, listed] = [dice.integer(2, 12), numbers.slice(0, 3)];
  const rising = sortBy(numbers, (value) => value);
  return problemOf(
    dice.pick<Posed>([
      [`What is ${a} + ${b}?`, a + b],
      [`Subtract ${b} from ${a}.`, a - b],
      [`Calculate ${a} - (${b} + ${c}).`, a - b - c],
      [`Multiply ${a} and ${factor}.`, a * factor],
      [`Divide ${exact(a * factor)} by ${factor}.`, a],
      [`Evaluate ${factor}*(${a} + ${b}).`, factor * (a + b)],
      [`Which is bigger: ${a} or ${b}?`, Math.max(a, b)],
      [`Is ${a} less than ${b}?`, a < b ? 'True' : 'False'],
      [`Sort ${numbers.join(', ')} in increasing order.`, rising.join(', ')],
      [`What is the second biggest value in ${numbers.join(', ')}?`, rising.at(-2) ?? 0],
      [`What is the closest to 0 in ${listed.join(', ')}?`, minBy(listed, Math.abs) ?? 0],
    ]),
  );
}

const REPORTS: readonly (readonly [things: string, deed: string, occasion: string])[] = [
  ['points', 'scored', 'season'],
  ['ships', 'built', 'war'],
  ['votes', 'won', 'election'],
  ['households', 'counted', 'census'],
  ['tonnes of grain', 'harvested', 'autumn'],
];

export function inventPassage(dice: Dice): Problem {
  const [things, deed, occasion] = dice.pick(REPORTS);
  const names = [...new Set(Array.from({ length: 12 }, () => inventName(dice)))].slice(0, dice.integer(3, 5));
  const counts = dice.some([...Array(dice.pick([40, 900])).keys()], names.length).map((count) => count + 2);
  const [start, years] = [dice.integer(1500, 1990), dice.integer(2, 30)];
  const passage = [
    `The ${occasion} of ${start} was the first to be recorded.`,
    ...names.map((name, at) =>
      dice.pick([`${name} ${deed} ${counts[at]} ${things}.`, `Some ${counts[at]} ${things} were ${deed} by ${name}.`]),
    ),
    `The records ended in ${start + years}.`,
  ].join(' ');
  const [first = 0, second = 1] = dice.some([...names.keys()], 2);
  const [more, fewer] = sortBy([first, second], (at) => -(counts[at] ?? 0)) as [number, number];
  const [high = 0, low = 0] = [counts[more], counts[fewer]];
  const [question, answer] = dice.pick<Posed>([
    [`How many more ${things} were ${deed} by ${names[more]} than by ${names[fewer]}?`, high - low],
    [`How many ${things} were ${deed} by ${names[first]} and ${names[second]} together?`, high + low],
    [`How many ${things} were ${deed} in all?`, sum(counts)],
    [`Who ${deed} fewer ${things}, ${names[first]} or ${names[second]}?`, names[fewer] ?? ''],
    [`Who ${deed} the most ${things}?`, names[counts.indexOf(Math.max(...counts))] ?? ''],
    [`How many ${deed} at least ${low} ${things}?`, counts.filter((count) => count >= low).length],
    ['How many years after the first record did the records end?', years],
  ]);
  return problemOf([`${passage}\n${question}`, answer]);
}
