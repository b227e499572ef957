/** The sets that MatCha learnt arithmetic from, in their published layouts. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { namesIn } from '../../model/storage';
import { readFirstLines, readJson } from './tables';
import type { Problem, Split } from './types';

type Loader = (benchmarks: string, split: Split) => Problem[];

/** The archive's own folder may have been kept or dropped. */
function placeOf(benchmarks: string, set: string, archive: string, name: string): string {
  const inner = path.join(benchmarks, set, archive, name);
  return existsSync(inner) ? inner : path.join(benchmarks, set, name);
}

const MATHS_FOLDERS = { train: ['train-easy', 'train-medium', 'train-hard'], val: [], test: ['interpolate'] };
const MATHS_MODULES = /^(arithmetic|comparison)__.*\.txt$/;
/** Some ten thousand problems, of a module's 667,000. */
const BYTES_A_MODULE = 500_000;

const mathematics: Loader = (benchmarks, split) =>
  MATHS_FOLDERS[split].flatMap((level) => {
    const folder = placeOf(benchmarks, 'mathematics', 'mathematics_dataset-v1.0', level);
    const modules = namesIn(folder).filter((name) => MATHS_MODULES.test(name));
    return modules.sort().flatMap((name) => {
      const lines = readFirstLines(path.join(folder, name), BYTES_A_MODULE);
      return lines.flatMap((answer, at) =>
        at % 2 === 1 && answer ? [{ text: lines[at - 1] ?? '', answers: [answer] }] : [],
      );
    });
  });

const dropAnswer = z
  .object({
    number: z.string().default(''),
    date: z.object({ day: z.string(), month: z.string(), year: z.string() }).partial().default({}),
    spans: z.array(z.string()).default([]),
  })
  .transform(
    ({ number, spans, date }) =>
      number || spans.join(', ') || [date.day, date.month, date.year].filter(Boolean).join(' '),
  );

const dropPassages = z.record(
  z.string(),
  z.object({
    passage: z.string(),
    qa_pairs: z.array(
      z.object({ question: z.string(), answer: dropAnswer, validated_answers: z.array(dropAnswer).default([]) }),
    ),
  }),
);

/** DROP's test answers are not published, so its dev file serves. Of a lone drop.json, every third passage does. */
const drop: Loader = (benchmarks, split) => {
  const own = placeOf(benchmarks, 'drop', 'drop_dataset', `drop_dataset_${split === 'train' ? 'train' : 'dev'}.json`);
  const file = existsSync(own) ? own : path.join(benchmarks, 'drop', 'drop.json');
  return (existsSync(file) ? Object.values(readJson(file, dropPassages)) : [])
    .filter((_, index) => file === own || (index % 3 === 2) !== (split === 'train'))
    .flatMap(({ passage, qa_pairs }) =>
      qa_pairs.map(({ question, answer, validated_answers }) => ({
        text: `${passage}\n${question}`,
        answers: [answer, ...validated_answers].filter(Boolean),
      })),
    )
    .filter(({ answers }) => answers.length > 0);
};

export const PROBLEM_SETS = { mathematics, drop } as const;

export type ProblemSet = keyof typeof PROBLEM_SETS;
