import { maxBy } from '../../chart/lists';
import { InputError } from '../../system/errors';

/** MatCha's pretraining, in per cent. The last three are what it was then tuned for, and plans. */
const PAPER = {
  maths: 20,
  drop: 20,
  code: 4,
  charts: 12,
  chartqa: 12,
  plotqa: 12,
  screenshots: 20,
  answers: 0,
  summaries: 0,
  plans: 0,
} as const;

export type Task = keyof typeof PAPER;
export type Mixture = Readonly<Record<Task, number>>;

const TASKS = Object.keys(PAPER) as Task[];

/** From a list such as `charts=3,maths=1`, where `paper` stands for all the paper's weights. */
export function parseMixture(text = 'paper'): Mixture {
  const weights = Object.fromEntries(TASKS.map((task) => [task, 0])) as Record<Task, number>;
  const parts = text.split(',').map((part) => part.trim());
  if (parts.includes('paper')) Object.assign(weights, PAPER);
  for (const part of parts.filter((one) => one !== 'paper')) {
    const [, name, weight] = /^(\w+)\s*=\s*(\d{1,6}(?:\.\d+)?)$/.exec(part) ?? [];
    const task = TASKS.find((one) => one === name);
    if (!task) {
      throw new InputError(`The mixture has "${part}". Give paper, or TASK=WEIGHT for any of ${TASKS.join(', ')}.`);
    }
    weights[task] = Number(weight);
  }
  if (TASKS.every((task) => weights[task] === 0)) throw new InputError('The mixture gives no task any weight.');
  return weights;
}

/** Each next task is the one furthest behind its share, so that even a short run has the mixture. */
export function taskOrder(mixture: Mixture, count: number): Task[] {
  const total = TASKS.reduce((sum, task) => sum + mixture[task], 0);
  const done = new Map<Task, number>();
  return Array.from({ length: count }, (_, index) => {
    const task = maxBy(TASKS, (one) => ((index + 1) * mixture[one]) / total - (done.get(one) ?? 0)) ?? 'charts';
    done.set(task, (done.get(task) ?? 0) + 1);
    return task;
  });
}
