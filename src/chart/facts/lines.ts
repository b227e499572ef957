import { distinct, extent, median } from '../lists';
import { courseOf, runsForward, valuesOf, type Course, type Line } from './course';
import { rivalryClauses } from './rivalry';
import { atX, countText, rangeClause, withX, type Clause, type Quantity } from './wording';

const FEWEST_ERRATIC = 30;

export function lineClauses(lines: readonly Line[], x: Quantity, y: Quantity): Clause[] {
  const range = lines.some(({ partial }) => partial) ? [] : [rangeClause(valuesOf(lines), y)];
  // Several paths that turn back are likely contours, whose extent says nothing.
  if (!lines.every(({ stations }) => runsForward(stations))) return lines.length === 1 ? range : [];
  const courses = lines.map(({ stations }) => courseOf(stations, y.axis));
  const own = lines.flatMap((line, index) => {
    const course = courses[index];
    return course && (line.name !== null || lines.length === 1)
      ? courseClauses(line, course, lines.length === 1, x, y)
      : [];
  });
  if (lines.length === 1) return own;
  const [lead, ...rivalry] = rivalryClauses(
    lines,
    courses.every(({ shape }) => shape === 'varies') && lines.every(({ stations }) => stations.length > FEWEST_ERRATIC),
    x,
    y,
  );
  const shared = sharedCourse(courses, x, y);
  return [...(lead ? [lead] : []), ...shared, ...rivalry, ...own, ...range];
}

function courseClauses(line: Line, course: Course, alone: boolean, x: Quantity, y: Quantity): Clause[] {
  const byAxis = alone && (y.name !== null || line.name === null);
  const subject = byAxis ? y.subject : line.name;
  const does = (verb: string): string => (byAxis ? y.does(verb) : verb);
  const values = line.stations.map(({ point }) => point[1]);
  const [start = ['', 0], end = ['', 0]] = [line.stations[0]?.point, line.stations.at(-1)?.point];
  const [low, high] = extent(values).map((value) => y.text(value));
  const clause = (kind: Clause['kind'], text: string): Clause => ({ kind, text: `${subject} ${text}` });
  if (line.partial && course.shape !== 'rises' && course.shape !== 'falls') return [];
  switch (course.shape) {
    case 'flat':
      return [clause('plateau', `${does('stays')} near ${y.text(median(values))}`)];
    case 'varies':
      return [
        clause(
          'range',
          `${does('varies')} between ${low} and ${high}${course.summit ? `, and ${does('is')} highest${atX(course.summit.point[0], x)}` : ''}`,
        ),
      ];
    case 'peaks':
    case 'dips': {
      const [at, value] = course.turn.point;
      const turn = course.shape === 'peaks' ? `${does('peaks')} at` : `${does('falls')} to a minimum of`;
      return [
        clause(
          'peak',
          `${turn} ${y.text(value)}${atX(at, x).replace(/^ at/, Number.isNaN(Number(at)) ? ' for' : ' near')}`,
        ),
      ];
    }
    default: {
      const moves = does(course.shape);
      const span = clause(
        'trend',
        `${moves} from ${y.text(start[1])}${atX(start[0], x)} to ${y.text(end[1])}${atX(end[0], x)}`,
      );
      const seen = line.partial ? clause('trend', `${moves}${withX(x)}`) : span;
      if (course.plateau === undefined) return [seen];
      return [
        clause('plateau', `${moves}${withX(x)} and ${does('levels')} off near ${y.text(course.plateau)}`),
        ...(line.partial ? [] : [span]),
      ];
    }
  }
}

function sharedCourse(courses: readonly Course[], x: Quantity, y: Quantity): Clause[] {
  const [shape, ...others] = distinct(courses.map((course) => course.shape));
  if (others.length > 0 || (shape !== 'rises' && shape !== 'falls')) return [];
  const levels = courses.every((course) => 'plateau' in course && course.plateau !== undefined);
  const all = courses.length === 2 ? 'both' : `all ${countText(courses.length)}`;
  const text = `${y.subject} ${y.does(shape)}${withX(x)}${levels ? ` and ${y.does('levels')} off` : ''} for ${all} series`;
  return [{ kind: 'trend', text }];
}
