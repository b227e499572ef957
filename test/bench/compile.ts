/**
 * Shows that papers still compile after every kind of edit. Needs pdflatex and a built `dist`.
 *
 *     npx tsx test/bench/compile.ts media/example/main.tex CORPUS/papers/NAME/main.tex ...
 *
 * Each paper is copied; each kind of edit is made to all its figures in turn, and the copy is compiled after each.
 */
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { draftCaptions } from '../../src/caption/draft';
import { captionEdits } from '../../src/caption/edit/caption-edit';
import { writeEdits } from '../../src/caption/edit/write';
import { reviewPaper } from '../../src/caption/review/review';
import { addAltText } from '../../src/caption/rework/alt-text';
import { addShortCaption } from '../../src/caption/rework/short-caption';
import { shortenCaption } from '../../src/caption/rework/shorten';
import { addTakeaway } from '../../src/caption/rework/takeaway';
import type { TextEdit } from '../../src/caption/types';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { readPaper } from '../../src/paper/read';
import type { Figure, Panel, Paper } from '../../src/paper/types';
import { InputError } from '../../src/system/errors';

type Editing = (paper: Paper) => Promise<readonly TextEdit[]>;

const reader = new GraphicsEngine();
const drafter = { reader, model: null };

/** An edit that Cutline refuses, with its reason, is not a fault. */
function eachFigure(edit: (paper: Paper, figure: Figure) => Promise<readonly TextEdit[]>): Editing {
  return async (paper) => {
    const edits = [];
    for (const figure of paper.figures) {
      edits.push(
        ...(await edit(paper, figure).catch((error: unknown) =>
          error instanceof InputError ? [] : Promise.reject(error),
        )),
      );
    }
    return edits;
  };
}

async function draft(paper: Paper, figure: Figure, panel?: Panel): Promise<TextEdit[]> {
  const [best] = (await draftCaptions({ paper, figure, panel }, drafter)).drafts;
  return best ? captionEdits(paper, figure, best.latex, panel) : [];
}

/** Finished papers give the quick fixes little to do, so each figure's label is first put before its caption. */
const misplaceLabels = eachFigure(async (paper, { label, caption }) => {
  if (!label || !caption?.body || label.span.file !== caption.span.file || label.span.start < caption.span.end)
    return [];
  const { file, start, end } = label.span;
  const text = paper.sources.get(file)!.slice(start, end);
  return [
    { file, start: caption.span.start, end: caption.span.start, text },
    { file, start, end, text: '' },
  ];
});

const altText = eachFigure(async (paper, figure) => (await addAltText(paper, figure, drafter)).edits);

const EDITINGS: Readonly<Record<string, Editing>> = {
  'short caption': eachFigure(async (paper, figure) => addShortCaption(paper, figure).edits),
  shorten: eachFigure(async (paper, figure) => shortenCaption(paper, figure).edits),
  drafts: eachFigure(draft),
  'panel captions': eachFigure(async (paper, figure) =>
    (await Promise.all(figure.panels.map((panel) => draft(paper, figure, panel)))).flat(),
  ),
  takeaway: eachFigure(async (paper, figure) => (await addTakeaway(paper, figure, reader)).edits),
  'alt text': altText,
  'alt text again': altText,
  'quick fixes': async ({ root }) => {
    const before = readPaper(root);
    await writeEdits(before, await misplaceLabels(before));
    return (await reviewPaper(readPaper(root), reader)).flatMap(({ fixes }) => fixes[0]?.edits ?? []);
  },
};

/** TeX's first error, or null. */
function compileError(root: string): string | null {
  const flags = ['-interaction=nonstopmode', '-halt-on-error', '-no-shell-escape', '-draftmode', path.basename(root)];
  const { status, stdout, error } = spawnSync('pdflatex', flags, {
    cwd: path.dirname(root),
    encoding: 'latin1',
    timeout: 300_000,
  });
  if (error) throw error;
  return status === 0 ? null : (/^!.*(\n.*){0,3}/m.exec(stdout)?.[0] ?? 'pdflatex failed');
}

async function check(original: string): Promise<boolean> {
  const folder = mkdtempSync(path.join(tmpdir(), 'cutline-compile-'));
  try {
    cpSync(path.dirname(original), folder, { recursive: true });
    for (const name of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })])
      chmodSync(path.join(folder, name), 0o755);
    const root = path.join(folder, path.basename(original));
    const untouched: Editing = async () => [];
    console.log(original);
    for (const [name, editing] of Object.entries({ untouched, ...EDITINGS })) {
      const edits = await editing(readPaper(root));
      await writeEdits(readPaper(root), edits);
      const error = editing === untouched || edits.length > 0 ? compileError(root) : null;
      console.log(`  ${name}: ${edits.length} edits, ${error ?? 'compiles'}`);
      if (error) return false;
    }
    return true;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  for (const root of process.argv.slice(2)) if (!(await check(root))) process.exitCode = 1;
}

void main().finally(() => reader.dispose());
