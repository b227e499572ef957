import { maxBy, minBy, pairs, share, sortBy } from '../lists';
import { levelsAt, visibleStep, type Line, type Station } from './course';
import { atX, higherText, ranksText, ratioText, type Clause, type Quantity } from './wording';

/** Lines are compared with each other only up to this many, which keeps the cost linear. */
const MOST_COMPARED = 30;
/** To lead "throughout", a line is never behind, and clearly ahead at this share of the places. */
const CLEAR_LEAD = 0.7;

interface Meeting {
  readonly station: Station;
  /** How far the first line is above the second. */
  readonly lead: number;
}

/** What the lines of one plot show against each other, the main point first. */
export function rivalryClauses(lines: readonly Line[], x: Quantity, y: Quantity): Clause[] {
  if (lines.length > MOST_COMPARED) return [];
  if (lines.some(({ partial }) => partial)) return finish(lines, x, y);
  const [top, bottom] = [leader(lines, 1, y), leader(lines, -1, y)];
  const [a, b] = lines;
  const duel = a?.name && b?.name && lines.length === 2 ? duelClauses(a, b, x, y) : [];
  const crossing = duel.filter(({ kind }) => kind === 'crossing');
  const ranking = throughout(top, bottom, lines.length, y);
  return [...ranking, ...crossing, ...finish(lines, x, y), ...duel.filter((clause) => !crossing.includes(clause))];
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
      share(met, ({ lead }) => sign * lead > step) >= CLEAR_LEAD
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
  const ends = lines.flatMap(({ name, stations }) => stations.slice(-1).map((station) => ({ name, ...station })));
  const [first, last] = [minBy(ends, ({ along }) => along), maxBy(ends, ({ along }) => along)];
  const start = lines[0]?.stations[0];
  if (!first || !last || !start || last.along - first.along > (last.along - start.along) / 100) return [];
  const ranked = sortBy(ends, ({ level }) => -level).map(({ name, point, level }) => ({
    name,
    level,
    value: point[1],
    text: y.text(point[1]),
  }));
  const stands = (one?: (typeof ranked)[number], next?: (typeof ranked)[number]): typeof one =>
    one?.name && next && one.text !== next.text && Math.abs(one.level - next.level) > visibleStep(y.axis)
      ? one
      : undefined;
  const [best, worst] = [stands(ranked[0], ranked[1]), stands(ranked.at(-1), ranked.at(-2))];
  const where = atX(last.point[0], x).trim() || 'at the end';
  const [more, less] = lines.length === 2 ? ['', ''] : ['is highest', 'is lowest'];
  const parts = [
    best && `${best.name} ${more ? `${more} (${best.text})` : `reaches ${best.text}`}`,
    worst && `${worst.name} ${less ? `${less} (${worst.text})` : `${best ? '' : 'reaches '}${worst.text}`}`,
  ];
  if (!best && !worst) return [];
  const ranking: Clause = { kind: 'ranking', text: `${where}, ${parts.filter(Boolean).join(' and ')}` };
  const ratio = best && worst && ratioText(best.value, worst.value, y);
  return ratio
    ? [ranking, { kind: 'ratio', text: `${where}, ${best.name} is ${ratio} as high as ${worst.name}` }]
    : [ranking];
}

function duelClauses(a: Line, b: Line, x: Quantity, y: Quantity): Clause[] {
  const met = meetings(a, b);
  const apart = met.filter(({ lead }) => Math.abs(lead) > 2 * visibleStep(y.axis));
  const swaps = pairs(apart).filter(([before, after]) => before.lead * after.lead < 0);
  const clauses: Clause[] = [];
  const [swap] = swaps;
  if (swap && swaps.length === 1 && swap[0].station.point[0] !== '' && swap[1].station.point[0] !== '') {
    const [from, to] = swap.map(({ station }) => station.point[0]) as [number | string, number | string];
    const where = x.text(from) === x.text(to) ? `near ${x.place(to)}` : `between ${x.place(from)} and ${x.place(to)}`;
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
