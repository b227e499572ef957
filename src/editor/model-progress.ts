import { describeProgress } from '../model/progress';
import type { LanguageModel, ModelProgress } from '../model/types';
import { withProgress } from './command';

/** Shows a notification only once there is progress to tell: a model that is ready just loads. */
export function noticingProgress(
  open: (signal: AbortSignal, onProgress: (progress: ModelProgress) => void) => Promise<LanguageModel>,
): Promise<LanguageModel> {
  const controller = new AbortController();
  let report: ((message: string, done: number) => void) | undefined;
  let stage: ModelProgress['stage'] | undefined;
  let endNotice = (): void => undefined;
  const opened = open(controller.signal, (progress) => {
    // A notification's bar cannot go back, so each stage gets its own.
    if (progress.stage !== stage) {
      stage = progress.stage;
      endNotice();
      void withProgress('Cutline', (signal, reportStage) => {
        signal.addEventListener('abort', () => controller.abort());
        report = reportStage;
        return new Promise<void>((resolve) => (endNotice = resolve));
      });
    }
    report?.(describeProgress(progress), progress.total > 0 ? progress.done / progress.total : 0);
  });
  return opened.finally(() => endNotice());
}
