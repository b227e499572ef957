import * as vscode from 'vscode';
import type { LanguageModel } from '../model/types';
import { InputError, messageOf } from '../system/errors';
import { command, logFailure } from './command';
import { commandLink, markdown, plain } from './markdown';
import { choosePicture, pictureName, readable } from './pictures';
import { reveal } from './reveal';
import type { Services } from './services';
import type { TargetArgument } from './target';

export function registerAsk(services: Services): vscode.Disposable {
  const { papers, reader, models, cards, log } = services;

  async function openModel(signal: AbortSignal): Promise<LanguageModel> {
    const { model, note } = await models.openOrExplain(signal);
    if (!model) throw new InputError(note ?? 'This question needs a model. Run “Cutline: Choose Model”.');
    return model;
  }

  return command(services, 'cutline.askAboutChart', async (argument?: TargetArgument, index?: unknown) => {
    const chosen = await choosePicture(papers, argument, index);
    if (!chosen) return;
    const picture = readable(chosen.picture);
    const question = await vscode.window.showInputBox({
      title: `Ask about ${pictureName(chosen.picture)}`,
      placeHolder: 'Which series is highest at 30? What is the difference between A and B?',
    });
    if (!question?.trim()) return;

    const { editor, line } = await reveal(chosen.target, chosen.picture.span);
    const card = cards.open(editor.document.uri, line);
    const show = (heading: string, paragraphs: string[]): void => {
      const body = markdown([...paragraphs, commandLink('Dismiss (Esc)', 'cutline.dismiss')], ['cutline.dismiss']);
      card.show({ title: question, sections: [{ heading, body }] });
    };
    show('Reading the chart…', []);
    try {
      const { askChart } = await import('../chart/questions/ask');
      const { signal } = card;
      const chartModel = await (await import('./chart-model')).chosenChartModel(services, signal);
      const means = { reader, chartModel, openModel: models.isOff || chartModel ? null : () => openModel(signal) };
      const { answer, working, source } = await askChart(picture, question, means, { signal });
      const heading = source === 'model' ? 'Unverified: from a model' : 'Computed from the chart';
      const steps = working.split('\n').map(plain).join('  \n');
      if (answer === null) show('No answer', [steps]);
      else show(heading, [`**${plain(answer)}**`, steps]);
    } catch (error) {
      logFailure(log, error);
      show('No answer', [plain(messageOf(error))]);
    }
  });
}
