import * as vscode from 'vscode';
import { command, inform, withProgress } from './command';
import { choosePicture, hasValues, pictureName, readable } from './pictures';
import type { Services } from './services';
import type { TargetArgument } from './target';

export function registerChartData(services: Services): vscode.Disposable {
  return command(services, 'cutline.openChartData', async (argument?: TargetArgument, index?: unknown) => {
    const chosen = await choosePicture(services.papers, argument, index);
    if (!chosen) return;
    const name = pictureName(chosen.picture);
    const { chart, summary } = await withProgress(`Reading ${name}`, (signal) =>
      services.reader.read(readable(chosen.picture), { signal }),
    );
    if (!hasValues(chart)) return inform(`${name} gives no data. ${summary}`);

    const { chartCsv } = await import('../chart/csv');
    const language = (await vscode.languages.getLanguages()).includes('csv') ? 'csv' : 'plaintext';
    const document = await vscode.workspace.openTextDocument({ language, content: chartCsv(chart) });
    await vscode.window.showTextDocument(document, vscode.ViewColumn.Beside);
    if (chart.source === 'bitmap') inform(`${name} is a bitmap, so these values are approximate.`);
  });
}
