import { extent } from '../../chart/lists';
import type { ChartPanel, DataPoint } from '../../chart/types';
import { plainText } from '../../paper/plain-text';
import { splitSentences } from '../../paper/sentences';
import type { Figure, Paper, Span } from '../../paper/types';
import { type Claim, claimsIn, type Direction, type Vocabulary } from './claims';
import type { ChartRule } from './types';

/** A difference under this share of the plotted range settles nothing. */
const MARGIN = 0.02;
/** A stated number may be off by this share of itself, besides its rounding. */
const NUMBER_TOLERANCE = 0.05;
const MAX_NAMES = 60;
const MAX_COMPARED = 200;

/** The values of each series by x, or of each category by series. */
type Subjects = ReadonlyMap<string, readonly DataPoint[]>;

interface Plot {
  readonly panel: ChartPanel;
  readonly series: Subjects;
  readonly categories: Subjects;
  readonly margin: number;
}

/** Reports a claim only when every panel that it can be about contradicts it, and only on charts that are read exactly. */
export const chartContradiction: ChartRule = (paper, figure, { readings, complete }) => {
  const panels = readings.flatMap(({ chart }) => chart.panels);
  const isExact = readings.every(({ chart }) => chart.source !== 'bitmap' && chart.panels.length > 0);
  if (!complete || !isExact || !panels.every(isJudgeable)) return [];
  const plots = panels.map(plotOf);
  return sentencesAbout(paper, figure).flatMap(({ text, span }) => {
    const verdicts = plots
      .map((plot) => claimsIn(text, vocabularyOf(plot)).map((claim) => objection(claim, plot)))
      .filter((found) => found.length > 0);
    const reason = verdicts.every((found) => found.some(Boolean)) ? verdicts[0]?.find(Boolean) : undefined;
    return reason ? [{ span, message: `The chart contradicts “${text}” In it, ${reason}.` }] : [];
  });
};

function sentencesAbout(paper: Paper, { caption, mentions }: Figure): { text: string; span: Span }[] {
  const isAboutOne = ({ span }: { span: Span }, labels: readonly string[]): boolean =>
    paper.references.every(
      (reference) =>
        reference.span.file !== span.file ||
        reference.span.start < span.start ||
        reference.span.end > span.end ||
        labels.includes(reference.label),
    );
  return [
    ...(caption
      ? splitSentences(caption.latex)
          .filter((latex) => !/\\\w*(?:ref|cite)/.test(latex))
          .map((latex) => ({ text: plainText(latex, paper.macros), span: caption.span }))
      : []),
    ...mentions.filter((mention) => !mention.inCaption && isAboutOne(mention, mention.labels)),
  ];
}

function isJudgeable({ kind, series, stacked, secondY, y }: ChartPanel): boolean {
  return (
    /^(?:line|bar|scatter)$/.test(kind) &&
    !stacked &&
    !secondY &&
    y.scale !== null &&
    series.some(({ points }) => points.length > 0)
  );
}

function plotOf(panel: ChartPanel): Plot {
  const isName = (name: unknown): name is string => typeof name === 'string' && /\p{L}/u.test(name);
  const named = panel.series.filter(
    ({ name, points }) =>
      points.length > 0 && isName(name) && panel.series.filter((other) => other.name === name).length === 1,
  );
  const categories = new Map<string, DataPoint[]>();
  panel.series.forEach(({ points }, index) => {
    for (const [x, y] of points) if (isName(x)) categories.set(x, [...(categories.get(x) ?? []), [`${index}`, y]]);
  });
  const [low, high] = extent(panel.series.flatMap(({ points }) => points.map(([, y]) => y)));
  const margin = panel.y.scale === 'log' ? 0 : MARGIN * (high - low);
  return { panel, series: new Map(named.map(({ name, points }) => [name ?? '', points])), categories, margin };
}

function vocabularyOf({ panel, series, categories }: Plot): Vocabulary {
  return {
    names: [...series.keys(), ...categories.keys()].slice(0, MAX_NAMES),
    x: panel.x.label ?? '',
    y: panel.y.label ?? '',
  };
}

/** What the chart shows instead, or null when it does not clearly contradict the claim. */
function objection(claim: Claim, plot: Plot): string | null {
  const { subject } = claim;
  const peers = subject !== null && plot.categories.has(subject) ? plot.categories : plot.series;
  const courses = subject === null ? plot.panel.series.map(({ points }) => points) : [peers.get(subject) ?? []];
  const name = subject ?? plot.panel.y.label ?? 'the value';
  const [points = []] = courses;
  switch (claim.kind) {
    case 'comparison':
    case 'extreme': {
      const rivals = claim.kind === 'comparison' ? [claim.other] : [...peers.keys()];
      const winner = rivals.find((rival) => liesBeyond(peers.get(rival) ?? [], points, claim.direction, plot.margin));
      return winner === undefined ? null : `${name} is ${claim.direction > 0 ? 'below' : 'above'} ${winner}`;
    }
    case 'trend':
      return courses.every((course) => runsAgainst(course, claim.direction, plot.margin))
        ? `${name} ${claim.direction > 0 ? 'falls' : 'rises'}`
        : null;
    case 'value':
      return wrongValue(claim, courses, name, plot);
  }
}

function valueAt(points: readonly DataPoint[], x: DataPoint[0]): number | undefined {
  const exact = points.find(([at]) => at === x || at === String(x));
  if (exact || typeof x !== 'number') return exact?.[1];
  const next = points.findIndex(([at]) => typeof at === 'number' && at > x);
  const [before, after] = [points[next - 1], points[next]];
  if (!before || !after) return undefined;
  return before[1] + ((after[1] - before[1]) * (x - Number(before[0]))) / (Number(after[0]) - Number(before[0]));
}

/** Whether a rival is nowhere on the near side of the subject, and mostly well on the far side. */
function liesBeyond(
  rival: readonly DataPoint[],
  subject: readonly DataPoint[],
  direction: Direction,
  margin: number,
): boolean {
  const step = Math.ceil(subject.length / MAX_COMPARED);
  const leads = subject.flatMap(([x, y], index) => {
    const other = index % step === 0 ? valueAt(rival, x) : undefined;
    return other === undefined ? [] : [(other - y) * direction];
  });
  return leads.every((lead) => lead > -margin / 10) && leads.filter((lead) => lead > margin).length * 2 > leads.length;
}

function runsAgainst(points: readonly DataPoint[], direction: Direction, margin: number): boolean {
  const ordered = points.every(([x], index) => Number(x) > Number(points[index - 1]?.[0] ?? -Infinity));
  const levels = points.map(([, y]) => y * direction);
  let lowest = Infinity;
  const neverRecovers = levels.every((level) => level - (lowest = Math.min(lowest, level)) <= margin);
  return ordered && points.length > 2 && neverRecovers && (levels[0] ?? 0) - (levels.at(-1) ?? 0) > 5 * margin;
}

function wrongValue(
  claim: Claim & { kind: 'value' },
  courses: readonly (readonly DataPoint[])[],
  name: string,
  { margin }: Plot,
): string | null {
  const stated = Number(claim.number.replaceAll(',', ''));
  const rounding = 0.5 * 10 ** -(claim.number.split('.')[1]?.length ?? 0);
  // A share may be plotted as a fraction and stated in per cent, or the other way round.
  const fits = ([low, high]: readonly [number, number], slack: number): boolean =>
    [1, 100, 0.01].some((scale) => {
      const tolerance = (rounding + NUMBER_TOLERANCE * Math.abs(stated)) * scale + slack;
      return stated * scale >= low - tolerance && stated * scale <= high + tolerance;
    });
  const ranges = courses.flatMap((points) => shownValues(claim, points));
  const places = claim.extreme === null ? [] : courses.flatMap((points) => placeOfExtreme(points, claim.extreme ?? 1));
  if (
    ranges.length < courses.length ||
    ranges.length === 0 ||
    ranges.some((range) => fits(range, margin / 2)) ||
    places.some((x) => fits([x, x], 0))
  )
    return null;
  const [low, high] = extent(ranges.flat()).map((value) => Number(value.toPrecision(3)));
  const values = low === high ? `${low}` : `between ${low} and ${high}`;
  if (claim.extreme !== null) return `the ${claim.extreme > 0 ? 'highest' : 'lowest'} value of ${name} is ${values}`;
  return `${name} is ${values}${claim.at === null ? '' : ` at ${claim.at}`}`;
}

/** The ranges in which the stated number would be true. */
function shownValues({ at, extreme }: Claim & { kind: 'value' }, points: readonly DataPoint[]): [number, number][] {
  const values = points.map(([, y]) => y);
  if (values.length === 0) return [];
  const [low, high] = extent(values);
  const exact = at !== null ? valueAt(points, at) : extreme === null ? null : extreme > 0 ? high : low;
  if (exact === undefined) return [];
  if (exact !== null) return [[exact, exact]];
  return [[low, high]];
}

/** "Peaks at 20" may say where, and not how high. */
function placeOfExtreme(points: readonly DataPoint[], direction: Direction): number[] {
  const [low, high] = extent(points.map(([, y]) => y));
  const near = (y: number): boolean => Math.abs(y - (direction > 0 ? high : low)) <= NUMBER_TOLERANCE * (high - low);
  return points.filter(([x, y]) => near(y) && Number.isFinite(Number(x))).map(([x]) => Number(x));
}
