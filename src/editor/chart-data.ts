import * as vscode from 'vscode';
import type { ChartReading } from '../chart/types';
import { command, inform, withProgress } from './command';
import { choosePicture, hasValues, type Picture, pictureName, readable } from './pictures';
import type { Services } from './services';
import type { TargetArgument } from './target';

/** The notice is a chart model's summary. One that writes no tables leaves the data to Cutline. */
async function read(
  services: Services,
  picture: Picture,
  signal: AbortSignal,
): Promise<ChartReading & { notice?: string }> {
  const source = readable(picture);
  const model = 'path' in source && (await (await import('./chart-model')).chosenChartModel(services, signal));
  if (!model || !(model.can('table') || model.can('summary'))) return services.reader.read(source, { signal });
  const byModel = await model.read(source, signal);
  const reading = model.can('table') ? byModel : await services.reader.read(source, { signal });
  return { ...reading, notice: model.marked(byModel.summary) };
}

export function registerChartData(services: Services): vscode.Disposable {
  return command(services, 'cutline.openChartData', async (argument?: TargetArgument, index?: unknown) => {
    const chosen = await choosePicture(services.papers, argument, index);
    if (!chosen) return;
    const name = pictureName(chosen.picture);
    const { chart, summary, notice } = await withProgress(`Reading ${name}`, (signal) =>
      read(services, chosen.picture, signal),
    );
    if (!hasValues(chart)) return inform(`${name} gives no data. ${notice ?? summary}`);

    const { chartCsv } = await import('../chart/csv');
    const language = (await vscode.languages.getLanguages()).includes('csv') ? 'csv' : 'plaintext';
    const document = await vscode.workspace.openTextDocument({ language, content: chartCsv(chart) });
    await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
    if (notice) inform(notice);
    else if (chart.source === 'bitmap') inform(`${name} is a bitmap, so these values are approximate.`);
  });
}
