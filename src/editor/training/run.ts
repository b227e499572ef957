import * as vscode from 'vscode';
import { describeSize } from '../../model/progress';
import { isServerUrl } from '../../model/server-address';
import { DEFAULT_MODEL, modelParts, modelStatus } from '../../model/source';
import { messageOf } from '../../system/errors';
import { CAPTION_RECIPE } from '../../training/dataset/format';
import { train, type Training } from '../../training/train';
import { confirmInstall, isCancellation, logFailure, withProgress } from '../command';
import type { Services } from '../services';
import type { Folders } from './folders';
import { TrainingPanel } from './panel';

const CANCELLED = 'Training was cancelled. Run it again with the same folders to resume from the last checkpoint.';

/** One run of training, with its page. */
export class TrainingRun implements vscode.Disposable {
  readonly #services: Services;
  readonly #panel = new TrainingPanel();
  readonly #disposed = new AbortController();
  #isGoing = true;

  constructor(services: Services) {
    this.#services = services;
  }

  get isGoing(): boolean {
    return this.#isGoing;
  }

  reveal(): void {
    this.#panel.reveal();
  }

  async start(folders: Folders): Promise<void> {
    this.reveal();
    try {
      const training = await this.#train(folders);
      this.#panel.update({ status: `The trained model is in ${training.model}.`, comparison: training.comparison });
      this.#offerSwitch(training).catch((error: unknown) => logFailure(this.#services.log, error));
    } catch (error) {
      this.#panel.update({ status: isCancellation(error) ? CANCELLED : messageOf(error) });
      throw error;
    } finally {
      this.#isGoing = false;
    }
  }

  dispose(): void {
    this.#disposed.abort();
    this.#panel.dispose();
  }

  /** The model in use, so that "before" is what the author has now. A server's weights, or another recipe's, cannot serve. */
  async #startingModel(): Promise<string> {
    const { models } = this.#services;
    const inUse = models.isOff || isServerUrl(models.name) ? DEFAULT_MODEL : models.name;
    const { recipe = CAPTION_RECIPE } = await modelParts(inUse);
    const name = recipe === CAPTION_RECIPE ? inUse : DEFAULT_MODEL;
    const { installed, downloadBytes } = await modelStatus(name, this.#disposed.signal);
    if (installed) return name;
    const size = downloadBytes === null ? '' : ` (${describeSize(downloadBytes)})`;
    if (!(await confirmInstall(`Training starts from a model that is not downloaded yet${size}.`))) {
      throw new DOMException(CANCELLED, 'AbortError');
    }
    await models.open(name);
    return name;
  }

  async #train(folders: Folders): Promise<Training> {
    const { log, models, reader } = this.#services;
    const panel = this.#panel;
    const from = await this.#startingModel();
    return withProgress('Training', (cancelled, report) =>
      train(
        { ...folders, from },
        { reader, openModel: (name = DEFAULT_MODEL) => models.open(name) },
        {
          signal: AbortSignal.any([cancelled, this.#disposed.signal]),
          confirm: confirmInstall,
          onLosses: (losses, steps) => panel.update({ losses, steps }),
          onProgress(status) {
            panel.update({ status });
            report(status, panel.state.losses.length / Math.max(1, panel.state.steps));
          },
          onNote(note) {
            log.info(note);
            panel.update({ notes: [...panel.state.notes, note] });
          },
        },
      ),
    );
  }

  async #offerSwitch({ model, comparison }: Training): Promise<void> {
    const message = comparison?.summary ?? 'The model is trained, but could not be compared with the one you have.';
    const keep = 'Keep my model';
    const choice = await (comparison?.outcome === 'worse'
      ? vscode.window.showWarningMessage(message, keep, 'Switch anyway')
      : vscode.window.showInformationMessage(message, 'Switch to it', keep));
    await this.#services.models.remember(model);
    if (choice && choice !== keep) await this.#services.models.choose(model);
  }
}
