/**
 * Scores the question planner alone, on ChartQA's human training questions with their gold tables.
 *
 *     npx tsx test/bench/questions.ts BENCHMARKS
 *
 * Every fifth chart is held out: the rules were tuned on the others.
 */
import path from 'node:path';
import { parseCell } from '../../src/chart/by-model/table-text';
import { answerFromChart } from '../../src/chart/questions/answer';
import { timeOf } from '../../src/chart/questions/words';
import type { Chart } from '../../src/chart/types';
import { isRelaxedMatch } from '../../src/training/charts/metrics';
import { readRows } from '../../src/training/charts/tables';

/** The tables hold no colours, but Statista gives its series these, in order. */
const STATISTA_COLOURS = ['#2876dd', '#0f283e', '#bababa', '#a60b0b', '#87bc24', '#ebb523', '#5d2b76', '#c271da'];

/** Reads `Year: 2005 | 2007 & Favorable: 50 | 49`, laid out as such charts are drawn. */
function chartOf(flat: string, isStatista: boolean): Chart {
  const [head, ...columns] = flat.split(/ & (?=[^|]*: )/).map((column) => {
    const colon = column.lastIndexOf(': ', column.includes(' | ') ? column.indexOf(' | ') : undefined);
    return { name: column.slice(0, colon), cells: column.slice(colon + 2).split(' | ') };
  });
  let categories = head?.cells ?? [];
  if (!isStatista && columns.length > 2 && columns.every(({ name }) => timeOf(name) !== null)) {
    // Our World in Data and the OECD give a line to each row.
    const lines = categories.map((name, row) => ({ name, cells: columns.map(({ cells }) => cells[row] ?? '') }));
    categories = columns.splice(0, Infinity, ...lines).map(({ name }) => name);
  }
  const [first, last] = [timeOf(categories[0] ?? ''), timeOf(categories.at(-1) ?? '')];
  const isTime = first !== null && last !== null;
  const series = columns.map(({ name, cells }, index) => {
    const points = cells.flatMap((cell, row) => {
      const y = parseCell(cell);
      return y === null ? [] : [[categories[row] ?? '', y] as const];
    });
    return {
      name: columns.length > 1 ? name : null,
      points: isTime && first > last ? points.toReversed() : points,
      colour: isStatista ? STATISTA_COLOURS[index] : undefined,
    };
  });
  const x = { label: null, scale: 'category' } as const;
  const y = {
    label: columns.length === 1 ? columns[0]!.name : null,
    scale: 'linear',
    unit: flat.includes('% |') ? '%' : undefined,
  } as const;
  return { source: 'vector', words: [], panels: [{ title: null, kind: 'bar', horizontal: !isTime, x, y, series }] };
}

export function trainingQuestions(benchmarks: string) {
  const rows = readRows(path.join(benchmarks, 'chartqa', 'train', 'train_human_with_tables.csv')).slice(1);
  const images = [...new Set(rows.map((row) => row[2]))];
  const heldOut = new Set(images.filter((_, index) => index % 5 === 0));
  return rows.map(([input = '', gold = '', image = '']) => {
    const [question = '', flat = ''] = input.replace('Question: ', '').split(' Table: ');
    const isStatista = /^(two|multi)_col/.test(image);
    return { question, gold, flat, image, isStatista, isHeldOut: heldOut.has(image), chart: chartOf(flat, isStatista) };
  });
}

if (require.main === module) {
  const results = trainingQuestions(process.argv[2] ?? '.').map((item) => {
    const { answer } = answerFromChart(item.chart, item.question);
    return { ...item, isAnswered: answer !== null, isRight: isRelaxedMatch(answer ?? '', item.gold) };
  });
  const parts = {
    'tuned on': results.filter(({ isHeldOut }) => !isHeldOut),
    'held out': results.filter(({ isHeldOut }) => isHeldOut),
    'held out, Statista': results.filter(({ isHeldOut, isStatista }) => isHeldOut && isStatista),
  };
  for (const [name, part] of Object.entries(parts)) {
    const [answered, right] = [part.filter(({ isAnswered }) => isAnswered), part.filter(({ isRight }) => isRight)];
    const share = (some: unknown[], all: unknown[]): string => `${((100 * some.length) / all.length).toFixed(1)}%`;
    console.log(
      `${name}: ${part.length} questions, ${share(answered, part)} answered, ${share(right, part)} right (${share(right, answered)} of those answered)`,
    );
  }
}
