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
  result?: Drafts;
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

  /** The drafts that the model has made already, in a head start or for ghost text. */
  finished(request: DraftRequest): Drafts | undefined {
    const { model } = this.#models;
    return model && this.#job?.key === this.#keyOf(request, model) ? this.#job.result : undefined;
  }

  async byModel(request: DraftRequest, model: LanguageModel, signal: AbortSignal): Promise<Drafts> {
    signal.throwIfAborted();
    const key = this.#keyOf(request, model);
    if (this.#job?.key !== key || this.#job.controller.signal.aborted) this.#job = this.#start(key, request, model);
    const job = this.#job;
    const leave = (): void => {
      if (--job.waiting === 0 && !job.result) job.controller.abort();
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

  #keyOf(request: DraftRequest, model: LanguageModel): string {
    return JSON.stringify([model.name, this.#papers.versionOf(request.paper), linkTo(request), request.begun ?? '']);
  }

  #start(key: string, request: DraftRequest, model: LanguageModel): Job {
    const controller = new AbortController();
    const drafts = this.#models.busyWith(this.#draft(request, model, { signal: controller.signal }));
    const job: Job = { key, drafts, controller, waiting: 0 };
    const finish = (result?: Drafts): void => {
      job.result = result;
      // A model that failed gets another try.
      if (this.#job === job && !result?.drafts.some((draft) => draft.source === 'model')) this.#job = undefined;
    };
    drafts.then(finish, () => finish());
    return job;
  }

  async #draft(request: DraftRequest, model: LanguageModel | null, options: DraftOptions): Promise<Drafts> {
    const { draftCaptions } = await import('../caption/draft');
    return draftCaptions(request, { reader: this.#reader, model }, options);
  }
}
