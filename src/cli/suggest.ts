import { type Command, Option } from 'commander';
import { brokenOff } from '../caption/begun';
import { draftCaptions } from '../caption/draft';
import { captionEdits } from '../caption/edit/caption-edit';
import { writeEdits } from '../caption/edit/write';
import type { Drafter, Drafts } from '../caption/types';
import { unrepeated } from '../caption/unrepeated';
import { GraphicsEngine } from '../engine/graphics-client';
import { ModelEngine } from '../engine/model-client';
import { isServerUrl } from '../model/server-address';
import type { LanguageModel } from '../model/types';
import type { Figure, Paper } from '../paper/types';
import { InputError, messageOf } from '../system/errors';
import { shownPath } from '../system/places';
import { openNamedModel } from './open-model';
import { type JsonOption, printNote, printProgress, printResult } from './output';
import { openPaper } from './paper';

interface SuggestOptions extends JsonOption {
  readonly figure?: string;
  readonly missing?: boolean;
  readonly model?: string;
  readonly write?: boolean;
}

interface Drafted extends Drafts {
  readonly figure: Figure;
}

function lacksCaption({ caption }: Figure): boolean {
  return !caption?.latex.trim();
}

function placeOf({ label, span }: Figure): string {
  return `${label?.name ?? 'figure'} (${shownPath(span.file)}:${span.line})`;
}

function wantedFigures({ figures, root }: Paper, { figure: label, missing }: SuggestOptions): readonly Figure[] {
  if (label === undefined) return missing ? figures.filter(lacksCaption) : figures;
  const found = figures.filter((figure) => figure.label?.name === label);
  if (found.length === 1) return found;
  const labels = figures.flatMap((figure) => figure.label?.name ?? []).join(', ') || 'none';
  throw new InputError(
    found.length === 0
      ? `${shownPath(root)} has no figure labelled ${label}. Its figures' labels: ${labels}.`
      : `${label} labels several figures: ${found.map(placeOf).join(', ')}. Give each its own label.`,
  );
}

/** Rules stand in for the default model and for a server. Any other model that was asked for must run. */
async function openModel(engine: ModelEngine, name: string | undefined): Promise<LanguageModel | null> {
  if (name === 'none') return null;
  try {
    return await openNamedModel(engine, name);
  } catch (error) {
    if (name !== undefined && !isServerUrl(name)) throw error;
    printNote(`${messageOf(error)}\nThese drafts are made by rule, without a model.`);
    return null;
  }
}

async function draftEach(paper: Paper, figures: readonly Figure[], drafter: Drafter): Promise<Drafted[]> {
  const drafted: Drafted[] = [];
  for (const figure of figures) {
    printProgress(`Drafting ${drafted.length + 1} of ${figures.length}: ${placeOf(figure)}`);
    const { drafts, notes } = await draftCaptions({ paper, figure, begun: brokenOff(figure) }, drafter);
    for (const note of notes) printNote(`${placeOf(figure)}: ${note}`);
    const taken = drafted.flatMap((earlier) => earlier.drafts.slice(0, 1));
    drafted.push({ figure, drafts: unrepeated(drafts, taken), notes });
  }
  return drafted;
}

/** A caption that the author wrote is replaced only when its figure was named. */
async function writeBest(paper: Paper, drafted: readonly Drafted[], options: SuggestOptions): Promise<Set<Figure>> {
  const written = new Set<Figure>();
  const edits = drafted.flatMap(({ figure, drafts: [best] }) => {
    if (!best) return [];
    try {
      if (options.figure === undefined && !lacksCaption(figure)) {
        throw new InputError('Its caption was kept. Name it with --figure to replace it.');
      }
      const own = captionEdits(paper, figure, best.latex);
      written.add(figure);
      return own;
    } catch (error) {
      if (!(error instanceof InputError) || options.figure !== undefined) throw error;
      printNote(`${placeOf(figure)}: ${error.message}`);
      return [];
    }
  });
  await writeEdits(paper, edits);
  printNote(`Wrote ${written.size} ${written.size === 1 ? 'caption' : 'captions'}.`);
  return written;
}

function asText(drafted: readonly Drafted[]): string {
  const blocks = drafted.map(({ figure, drafts }) =>
    [placeOf(figure), ...drafts.map(({ latex, source }, index) => `  ${index + 1}. [${source}] ${latex}`)].join('\n'),
  );
  return blocks.join('\n\n') || 'No figure needs a draft.';
}

async function suggest(file: string, options: SuggestOptions): Promise<void> {
  const paper = openPaper(file);
  const figures = wantedFigures(paper, options);
  const [reader, engine] = [new GraphicsEngine(), new ModelEngine()];
  try {
    const model = figures.length > 0 ? await openModel(engine, options.model) : null;
    const drafted = await draftEach(paper, figures, { reader, model });
    const written = options.write ? await writeBest(paper, drafted, options) : new Set();
    const result = {
      model: model?.name ?? null,
      device: model?.device ?? null,
      figures: drafted.map(({ figure, drafts, notes }) => ({
        label: figure.label?.name ?? null,
        file: shownPath(figure.span.file),
        line: figure.span.line,
        drafts: drafts.map(({ latex, text, source }) => ({ latex, text, source })),
        notes,
        written: written.has(figure),
      })),
    };
    printResult(options, result, () => asText(drafted));
  } finally {
    reader.dispose();
    engine.dispose();
  }
}

export function addSuggestCommand(program: Command): void {
  program
    .command('suggest')
    .description("draft captions for a paper's figures")
    .argument('<file>', 'any .tex file of the paper')
    .addOption(new Option('--figure <label>', 'only the figure with this label').conflicts('missing'))
    .option('--missing', 'only figures with no caption or an empty one')
    .option('--model <name>', "none, a hub name, a folder or a server's URL")
    .option('--write', 'put the best draft into the source; a written caption is replaced only with --figure')
    .action(suggest);
}
