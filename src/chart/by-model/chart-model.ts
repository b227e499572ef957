import { type ChartTraits, chartTraits, type Skill } from '../../model/chart-traits';
import type { Completion, LanguageModel } from '../../model/types';
import type { GraphicFile } from '../../paper/types';
import { InputError } from '../../system/errors';
import { describeChart } from '../describe';
import type { Chart, ChartPanel, ChartReading, FigureReader } from '../types';
import { chartPrompt, type Request, SUMMARY_REQUEST, TABLE_REQUEST } from './prompts';
import { parseTable } from './table-text';

const MOST_TOKENS = { table: 512, summary: 256, plan: 128, answer: 24 };
const FACTS_A_SUMMARY = 2;

/** A model that was not made for charts needs to be told what form to give. */
const GENERAL: ChartTraits = { style: 'general', skills: ['table'] };
const TABLE_ADVICE = 'Write a Markdown table with a row for each category and a column for each series.';
const ANSWER_ADVICE = 'Give a very brief answer.';

const NO_TABLE = 'It wrote no table of numbers.';
export const CUT_SHORT = 'The table was cut short, so rows may be missing.';

interface ModelTable {
  readonly chart: Chart;
  /** True when the model ran into its limit, so that rows may be missing. */
  readonly isCut: boolean;
}

function chartOf(panel: ChartPanel | null): Chart {
  return { source: 'model', panels: panel ? [panel] : [], words: [] };
}

/** What a language model makes of charts. Nothing that it says has been checked against the picture. */
export class ChartModel {
  readonly #model: LanguageModel;
  readonly #reader: FigureReader;
  readonly #traits: ChartTraits;
  /** Several questions about one chart share its table. */
  #last: { readonly file: string; readonly table: ModelTable } | undefined;

  constructor(model: LanguageModel, reader: FigureReader, traits: ChartTraits = GENERAL) {
    this.#model = model;
    this.#reader = reader;
    this.#traits = traits;
  }

  static async of(model: LanguageModel, reader: FigureReader): Promise<ChartModel> {
    return new ChartModel(model, reader, await chartTraits(model.name));
  }

  get name(): string {
    return this.#model.name;
  }

  can(skill: Skill): boolean {
    return this.#traits.skills.includes(skill);
  }

  /** Without panels where the model wrote no table. */
  async table(file: GraphicFile, signal?: AbortSignal): Promise<ModelTable> {
    const key = JSON.stringify(file);
    if (this.#last?.file === key) return this.#last.table;
    const request = { text: this.#advised(TABLE_REQUEST, TABLE_ADVICE), file };
    const { text, finished } = await this.#complete(request, MOST_TOKENS.table, signal);
    // A cut may fall inside a number.
    const panel = parseTable(finished ? text : text.slice(0, text.lastIndexOf('\n') + 1));
    const table = { chart: chartOf(panel), isCut: panel !== null && !finished };
    this.#last = { file: key, table };
    return table;
  }

  /** The model's table, if it writes tables, and its own summary or else one computed from that table. */
  async read(file: GraphicFile, signal?: AbortSignal): Promise<ChartReading> {
    if (!this.can('table') && !this.can('summary')) {
      throw new InputError(
        `${this.name} writes neither tables nor summaries. Ask it a question, or choose another model.`,
      );
    }
    const { chart, isCut } = this.can('table')
      ? await this.table(file, signal)
      : { chart: chartOf(null), isCut: false };
    // A table does not say how it was drawn. What is said of bars holds for any, but not for a part of one.
    const bars = isCut ? [] : chart.panels.map((panel) => ({ ...panel, kind: 'bar' as const }));
    const { facts } = describeChart({ ...chart, panels: bars });
    const said = this.can('summary')
      ? [(await this.#complete({ text: SUMMARY_REQUEST, file }, MOST_TOKENS.summary, signal)).text]
      : facts.slice(0, FACTS_A_SUMMARY).map(({ text }) => text);
    const faults = !this.can('table') ? [] : chart.panels.length === 0 ? [NO_TABLE] : isCut ? [CUT_SHORT] : [];
    const summary = [...said, ...faults].join(' ').replace(/\s+/g, ' ').trim();
    return { chart, facts, summary };
  }

  /** A summary as it is shown to a person. */
  marked(summary: string): string {
    return `Unverified, as read by ${this.name}. ${summary}`.trim();
  }

  /** Empty where it gives none. */
  async answer(request: Request, signal?: AbortSignal): Promise<string> {
    const advised = { ...request, text: this.#advised(request.text, ANSWER_ADVICE) };
    const { text } = await this.#complete(advised, MOST_TOKENS.answer, signal);
    return text.trim().replace(/^answer:\s*|\.$/gi, '');
  }

  async plan(request: string, signal?: AbortSignal): Promise<string> {
    return (await this.#complete({ text: request, drawn: false }, MOST_TOKENS.plan, signal)).text;
  }

  #advised(text: string, advice: string): string {
    return this.#traits.style === 'general' ? `${text}\n${advice}` : text;
  }

  async #complete(request: Request, maxTokens: number, signal: AbortSignal | undefined): Promise<Completion> {
    const prompt = await chartPrompt(request, this.#traits.style, this.#reader, signal);
    const [completion] = await this.#model.generate(prompt, [{ maxTokens }], { signal });
    return completion ?? { text: '', finished: true, tokens: [] };
  }
}
