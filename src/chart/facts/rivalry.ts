import { maxBy, pairs, share, sortBy, spread } from '../lists';
import { levelsAt, visibleStep, type Line, type Station } from './course';
import { atX, higherText, ranksText, ratioText, type Clause, type Quantity } from './wording';

/** Lines are compared with each other only up to this many, which keeps the cost linear. */
const MOST_COMPARED = 30;
/** To lead "throughout", a line is never behind, and clearly ahead at this share of the places. */
const CLEAR_LEAD = 0.7;
/** Lines are clearly apart beyond this many of the smallest visible steps. */
const CLEAR_STEPS = 3;

interface End extends Station {
  readonly name: string | null;
}

interface Meeting {
  readonly station: Station;
  /** How far the first line is above the second. */
  readonly lead: number;
}

/** What the lines of one plot show against each other, the main point first. Where `erratic` lines end says nothing. */
export function rivalryClauses(lines: readonly Line[], erratic: boolean, x: Quantity, y: Quantity): Clause[] {
  if (lines.length > MOST_COMPARED) return [];
  const ending = erratic ? [] : finish(lines, x, y);
  if (lines.some(({ partial }) => partial)) return ending;
  const [top, bottom] = [leader(lines, 1, y), leader(lines, -1, y)];
  const [a, b] = lines;
  const duel = a?.name && b?.name && lines.length === 2 ? duelClauses(a, b, x, y) : [];
  const crossing = duel.filter(({ kind }) => kind === 'crossing');
  const ranking = throughout(top, bottom, lines.length, y);
  return [...ranking, ...crossing, ...ending, ...duel.filter((clause) => !crossing.includes(clause))];
}

function meetings(a: Line, b: Line): Meeting[] {
  const stations = sortBy([...a.stations, ...b.stations], ({ along }) => along);
  const places = stations.map(({ along }) => along);
  const [ofA, ofB] = [levelsAt(a.stations, places), levelsAt(b.stations, places)];
  return stations.flatMap((station, index) => {
    const lead = (ofA[index] ?? NaN) - (ofB[index] ?? NaN);
    return Number.isNaN(lead) ? [] : { station, lead };
  });
}

function leader(lines: readonly Line[], sign: number, y: Quantity): string | undefined {
  const step = visibleStep(y.axis);
  const leads = (line: Line, rival: Line): boolean => {
    const met = meetings(line, rival);
    const covers =
      met.length >= 2 &&
      !levelsAt(
        line.stations,
        rival.stations.map(({ along }) => along),
      )
        .slice(1, -1)
        .includes(undefined);
    return (
      covers &&
      met.every(({ lead }) => sign * lead >= -step) &&
      share(met, ({ lead }) => sign * lead > CLEAR_STEPS * step) >= CLEAR_LEAD
    );
  };
  return lines.find((line) => lines.every((rival) => rival === line || leads(line, rival)))?.name ?? undefined;
}

function throughout(top: string | undefined, bottom: string | undefined, count: number, y: Quantity): Clause[] {
  if (!top && !bottom) return [];
  const ranking = top && bottom && count === 2 ? higherText(top, bottom, y) : ranksText(top, bottom, y);
  return [{ kind: 'ranking', text: `${ranking} throughout` }];
}

/** The highest and the lowest line at the right end, where all of them reach it. */
function finish(lines: readonly Line[], x: Quantity, y: Quantity): Clause[] {
  const ends = lines.flatMap(({ name, stations }) => stations.slice(-1).map((station): End => ({ name, ...station })));
  const start = lines[0]?.stations[0]?.along ?? 0;
  const last = maxBy(ends, ({ along }) => along);
  if (!last || spread(ends.map(({ along }) => along)) > (last.along - start) / 100) return [];
  const ranked = sortBy(ends, ({ level }) => -level);
  const [best, worst] = [ranked, ranked.toReversed()].map(([end, next]) =>
    end && next && standsOut(end, next, y) ? end : undefined,
  );
  const where = /^ at [\d.,-]+$|^$/.test(atX(last.point[0], x)) ? 'at the end' : atX(last.point[0], x).trim();
  const value = ({ point }: End): string => y.text(point[1]);
  const ranks = [
    best && `${best.name} is highest (${value(best)})`,
    worst && `${worst.name} is lowest (${value(worst)})`,
  ].filter(Boolean);
  if (!best || !worst) return ranks.map((rank) => ({ kind: 'ranking', text: `${where}, ${rank}` }));
  const ranking =
    lines.length === 2
      ? `${best.name} reaches ${value(best)}, against ${value(worst)} for ${worst.name}`
      : ranks.join(' and ');
  const clauses: Clause[] = [{ kind: 'ranking', text: `${where}, ${ranking}` }];
  const ratio = ratioText(best.point[1], worst.point[1], y);
  return ratio
    ? [...clauses, { kind: 'ratio', text: `${where}, ${best.name} is ${ratio} as high as ${worst.name}` }]
    : clauses;
}

function standsOut(end: End, next: End, y: Quantity): boolean {
  const apart = Math.abs(end.level - next.level) > CLEAR_STEPS * visibleStep(y.axis);
  return end.name !== null && apart && y.text(end.point[1]) !== y.text(next.point[1]);
}

function duelClauses(a: Line, b: Line, x: Quantity, y: Quantity): Clause[] {
  const met = meetings(a, b);
  const apart = met.filter(({ lead }) => Math.abs(lead) > CLEAR_STEPS * visibleStep(y.axis));
  const alongside = met.length > 0.9 * (a.stations.length + b.stations.length);
  if (apart.length === 0) return alongside ? [{ kind: 'gap', text: `${a.name} and ${b.name} nearly coincide` }] : [];
  const swaps = pairs(apart).filter(([before, after]) => before.lead * after.lead < 0);
  const clauses: Clause[] = [];
  const [swap] = swaps;
  if (swap && swaps.length === 1 && swap[0].station.point[0] !== '' && swap[1].station.point[0] !== '') {
    const [from, to] = swap.map(({ station }) => station.point[0]) as [number | string, number | string];
    const where =
      x.text(from) === x.text(to)
        ? `near ${x.place(to)}`
        : `between ${x.place(from).startsWith(x.text(from)) ? `${x.text(from)} and ${x.place(to)}` : `${x.place(from)} and ${x.text(to)}`}`;
    const [riser, faller] = swap[1].lead > 0 ? [a, b] : [b, a];
    clauses.push({ kind: 'crossing', text: `${riser.name} crosses above ${faller.name} ${where}` });
  }
  const widest = maxBy(apart, ({ lead }) => Math.abs(lead));
  if (widest && y.axis.scale === 'linear' && widest.station.point[0] !== '') {
    const text = `the gap between ${a.name} and ${b.name} is largest${atX(widest.station.point[0], x)} (${y.difference(Math.abs(widest.lead))})`;
    clauses.push({ kind: 'gap', text });
  }
  return clauses;
}
