import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { readChart, readChartByOcr } from '../../src/chart/read';
import { render } from '../../src/graphics/render';
import { encodePng } from '../../src/system/png';
import { fixture, hasGhostscript, useFolder } from '../graphics/figures';

const write = useFolder();

it('leaves OCR to pictures that need it', async () => {
  const bitmap = write('a.png', encodePng(await render({ path: fixture('signs.pdf') }, 300)));
  expect(await readChart({ path: bitmap })).toMatchObject({
    needsOcr: true,
    reading: { chart: { source: 'bitmap', panels: [] } },
  });
  expect(await readChart({ path: fixture('signs.pdf') })).toMatchObject({ needsOcr: false });
});

it.runIf(hasGhostscript)('reads outlined text with its signs and exponents, and keeps the exact marks', async () => {
  const path = write('outlined.pdf', '');
  execFileSync('gs', ['-q', '-dSAFER', '-dNoOutputFonts', '-sDEVICE=pdfwrite', '-o', path, fixture('signs.pdf')]);
  expect((await readChart({ path })).needsOcr).toBe(true);
  const { points } = (await readChartByOcr({ path })).chart.panels[0]!.series[0]!;
  expect(points.map(([x, y]) => [Math.round(Number(x)) + 0, Number(y.toPrecision(2))])).toEqual([
    [-40, 0.001],
    [-20, 0.01],
    [0, 0.5],
    [20, 10],
  ]);
});

it.each([90, -90, 180])('reads a chart that the paper turns by %d degrees', async (angle) => {
  const [upright, turned] = await Promise.all(
    [0, angle].map((each) => readChart({ path: fixture('signs.pdf'), angle: each })),
  );
  expect(upright!.reading.chart.panels).toHaveLength(1);
  expect(turned).toEqual(upright);
});
