import type { DraftOptions, DraftRequest, Drafts } from '../caption/types';
import type { FigureReader } from '../chart/types';
import type { LanguageModel } from '../model/types';
import type { Models } from './models';
import type { Papers } from './papers';
import { linkTo } from './target';

interface Job {
  readonly key: string;
  readonly drafts: Promise<Drafts>;
  readonly controller: AbortController;
  waiting: number;
  done: boolean;
}

/** Drafts captions. The light bulb, ghost text and the head start share the model's work on one figure. */
export class Drafting {
  readonly #papers: Papers;
  readonly #reader: FigureReader;
  readonly #models: Models;
  #job: Job | undefined;

  constructor(papers: Papers, reader: FigureReader, models: Models) {
    this.#papers = papers;
    this.#reader = reader;
    this.#models = models;
  }

  byRule(request: DraftRequest, options: DraftOptions): Promise<Drafts> {
    return this.#draft(request, null, options);
  }

  async byModel(request: DraftRequest, model: LanguageModel, signal: AbortSignal): Promise<Drafts> {
    signal.throwIfAborted();
    const version = this.#papers.versionOf(request.paper);
    const key = JSON.stringify([model.name, version, linkTo(request), request.begun ?? '']);
    if (this.#job?.key !== key || this.#job.controller.signal.aborted) this.#job = this.#start(key, request, model);
    const job = this.#job;
    const leave = (): void => {
      if (--job.waiting === 0 && !job.done) job.controller.abort();
    };
    job.waiting++;
    signal.addEventListener('abort', leave, { once: true });
    try {
      const drafts = await job.drafts;
      signal.throwIfAborted();
      return drafts;
    } finally {
      signal.removeEventListener('abort', leave);
    }
  }

  #start(key: string, request: DraftRequest, model: LanguageModel): Job {
    const controller = new AbortController();
    const drafts = this.#models.busyWith(this.#draft(request, model, { signal: controller.signal }));
    const job = { key, drafts, controller, waiting: 0, done: false };
    const finish = (worthKeeping: boolean): void => {
      job.done = true;
      if (!worthKeeping && this.#job === job) this.#job = undefined;
    };
    // A model that failed gets another try.
    drafts.then(
      (result) => finish(result.drafts.some((draft) => draft.source === 'model')),
      () => finish(false),
    );
    return job;
  }

  async #draft(request: DraftRequest, model: LanguageModel | null, options: DraftOptions): Promise<Drafts> {
    const { draftCaptions } = await import('../caption/draft');
    return draftCaptions(request, { reader: this.#reader, model }, options);
  }
}
