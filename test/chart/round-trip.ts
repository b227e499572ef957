import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import type { Chart } from '../../src/chart/types';

interface Row {
  readonly panel: string;
  readonly series: string;
  readonly x: string;
  readonly y: string;
}

const TOLERANCE = 0.01;

/** The rows of a `panel,series,x,y` table that a chart lacks, and the points that it has besides. */
export function differences(chart: Chart, tableFile: string): { missed: string[]; extra: string[] } {
  const rows = parse<Row>(readFileSync(tableFile), { columns: true });
  const read = chart.panels.flatMap(({ title, series, x, y }) =>
    series.flatMap(({ name, points }) =>
      points.map((point) => ({ title: title ?? '', name: name ?? '', point, x, y })),
    ),
  );
  const near = (found: number | string, wanted: string, slack: number): boolean =>
    typeof found === 'string' ? found === wanted : Math.abs(found - Number(wanted)) <= slack;
  const missed = rows.filter((row) => {
    const index = read.findIndex(({ title, name, point, x, y }) => {
      const xSlack = x.scale === 'log' ? TOLERANCE * Number(row.x) : 2 * (x.resolution ?? 0);
      const ySlack = Math.max(TOLERANCE * Math.abs(Number(row.y)), y.scale === 'log' ? 0 : (y.resolution ?? 0));
      return (
        title === row.panel && name === row.series && near(point[0], row.x, xSlack) && near(point[1], row.y, ySlack)
      );
    });
    if (index >= 0) read.splice(index, 1);
    return index < 0;
  });
  return {
    missed: missed.map((row) => Object.values(row).join()),
    extra: read.map(({ title, name, point }) => [title, name, ...point].join()),
  };
}
