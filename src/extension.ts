import * as vscode from 'vscode';
import { registerAsk } from './editor/ask';
import { Cards } from './editor/card';
import { registerChartData } from './editor/chart-data';
import { command } from './editor/command';
import { registerDiagnostics } from './editor/diagnostics';
import { registerDraftMissing } from './editor/draft-missing';
import { Drafting } from './editor/drafting';
import { registerExample } from './editor/example';
import { registerFiguresView } from './editor/figures-view';
import { registerGhostText } from './editor/ghost-text';
import { registerHeadStart } from './editor/head-start';
import { registerHover } from './editor/hover';
import { LazyReader } from './editor/lazy-reader';
import { registerLightBulb } from './editor/light-bulb';
import { registerModelPicker } from './editor/model-picker';
import { Models } from './editor/models';
import { Papers } from './editor/papers';
import { Reviews } from './editor/reviews';
import { registerRework } from './editor/rework';
import type { Services } from './editor/services';
import { registerStatus } from './editor/status';
import { registerSuggest } from './editor/suggest';
import { registerTraining } from './editor/training/register';

const FEATURES = [
  registerSuggest,
  registerLightBulb,
  registerHeadStart,
  registerGhostText,
  registerDraftMissing,
  registerRework,
  registerHover,
  registerChartData,
  registerAsk,
  registerModelPicker,
  registerStatus,
  registerExample,
  registerTraining,
];

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('Cutline', { log: true });
  const papers = new Papers(log);
  const reader = new LazyReader();
  const models = new Models(context, log);
  const cards = new Cards();
  const services: Services = { log, papers, reader, models, cards, drafting: new Drafting(papers, reader, models) };
  const reviews = new Reviews(services);

  context.subscriptions.push(
    ...FEATURES.map((register) => register(services)),
    registerDiagnostics(services, reviews),
    registerFiguresView(reviews),
    command(services, 'cutline.showLog', () => log.show()),
    reviews,
    cards,
    models,
    reader,
    papers,
    log,
  );
}
