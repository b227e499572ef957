import { readFileSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { PROMPT_VERSION } from '../../../src/caption/prompt';
import type { LanguageModel } from '../../../src/model/types';
import { readPaper } from '../../../src/paper/read';
import { compareResults } from '../../../src/training/compare';
import { blindPasses } from '../../../src/training/eval/blind';
import { readResults } from '../../../src/training/eval/drafts-file';
import { evaluateCaptions, scoreResults } from '../../../src/training/eval/evaluate';
import { findPapers } from '../../../src/training/papers/find';
import { captionOf } from '../paper-source';
import { blankReader, folderWith, projects } from '../projects';

function listeningModel(prompts: string[]): LanguageModel {
  return {
    name: 'listener',
    device: 'cpu',
    promptVersion: PROMPT_VERSION,
    async generate({ text }, tries) {
      prompts.push(text);
      return tries.map(() => ({ text: 'Daily changes.', finished: true, tokens: [] }));
    },
  };
}

describe('the blind passes', () => {
  it('hide every third caption, and each once', () => {
    const paper = readPaper(path.join(folderWith(projects({ tea: 7 })), 'tea/main.tex'));
    const passes = [...blindPasses(paper)];
    expect(passes.map(({ hidden }) => hidden.map(({ index }) => index))).toEqual([
      [0, 3, 6],
      [1, 4],
      [2, 5],
    ]);
    expect(passes[1]!.paper.figures.map(({ caption }) => caption?.text)).toEqual(
      [0, 1, 2, 3, 4, 5, 6].map((index) => (index % 3 === 1 ? '' : captionOf('tea', index))),
    );
  });

  it('leave nothing of a hidden caption but its label', () => {
    const source = String.raw`\documentclass{article}\begin{document}
      \begin{figure}\caption[Secret short]{Secret \secretmacro, as in Figure~\ref{b} \cite{secret}.\label{a}}\end{figure}
      \begin{figure}\caption{Open.}\label{b}\end{figure}
      See Figure~\ref{a}.\end{document}`;
    const [pass] = blindPasses(readPaper(path.join(folderWith({ 'main.tex': source }), 'main.tex')));
    const whole = JSON.stringify(pass!.paper, (_key, value) =>
      value instanceof Set || value instanceof Map ? [...value] : value,
    );
    expect(whole).not.toMatch(/secret/i);
    expect(pass!.hidden[0]!.figure).toMatchObject({ label: { name: 'a' }, mentions: [{ labels: ['a'] }] });
  });

  it('hide a caption that a macro makes', () => {
    const source = String.raw`\documentclass{article}
      \newcommand{\plot}[1]{\begin{figure}\includegraphics{#1}\caption{Secret of #1.}\end{figure}}
      \begin{document}\plot{tea}\end{document}`;
    const [pass] = blindPasses(readPaper(path.join(folderWith({ 'main.tex': source }), 'main.tex')));
    expect(pass!.hidden[0]).toMatchObject({ caption: { text: 'Secret of tea.' }, figure: { caption: { latex: '' } } });
  });
});

describe('evaluating captions', () => {
  it("never shows the model a figure's own caption", async () => {
    const prompts: string[] = [];
    const papers = await findPapers(folderWith(projects({ tea: 3 })));
    for (const limit of [1, 3]) {
      prompts.length = 0;
      const results = await evaluateCaptions(
        papers,
        { reader: blankReader, model: listeningModel(prompts) },
        { limit },
      );
      expect(results).toHaveLength(limit);
      for (const { reference, label } of results) {
        const own = prompts.filter((prompt) => prompt.includes(`how ${label!.slice('fig:'.length)} changed`));
        expect(own).not.toEqual([]);
        expect(own.join()).not.toContain(reference);
      }
    }
  });

  it('scores both baselines', async () => {
    const papers = await findPapers(folderWith(projects({ tea: 6 })));
    const results = await evaluateCaptions(papers, { reader: blankReader, model: null });
    expect(results[0]!.firstMention.text).toMatch(/shows how mass changed in our tea\.$/);
    expect(results[0]!.likestCaption.text).toBe(captionOf('tea', 1));
    expect(scoreResults(results, 'likestCaption')).toMatchObject({ rougeL: 7 / 8, fit: 0, exactCopies: 1 });
    expect(scoreResults(results, 'firstMention')).toMatchObject({ fit: 1, exactCopies: 0 });
  });

  it('resumes from its saved drafts, though the last was cut short', async () => {
    const folder = folderWith(projects({ tea: 3 }));
    const [papers, drafts] = [await findPapers(folder), path.join(folder, 'drafts.jsonl')];
    const run = (prompts: string[]): Promise<unknown> =>
      evaluateCaptions(papers, { reader: blankReader, model: listeningModel(prompts) }, { drafts });
    const first = await run([]);
    const whole = readFileSync(drafts);
    truncateSync(drafts, whole.length - 30);
    const prompts: string[] = [];
    expect(await run(prompts)).toMatchObject(first as object);
    expect(prompts.join()).toContain('how price changed');
    expect(prompts.join()).not.toContain('how mass changed');
    expect(readFileSync(drafts)).toEqual(whole);
    await expect(readResults(drafts, 'other')).rejects.toThrow('holds the drafts of listener, not other');
  });
});

describe('before and after', async () => {
  const saved = await readResults(path.join(__dirname, '../../fixtures/training/drafts-format-1.jsonl'), 'none');
  const perfect = saved.map((result) => ({
    ...result,
    source: 'model' as const,
    draft: { ...result.draft, text: result.reference },
  }));

  it('says plainly which way it went', () => {
    expect(compareResults(perfect, saved).summary).toBe(
      'The model got worse: ROUGE-L went from 1.000 to 0.500 on 1 held-out figure. None of its drafts came first: rules made them.',
    );
    expect(compareResults(saved, perfect).summary).toMatch(/^The model got better: .* figure\.$/);
    expect(compareResults(saved, saved).outcome).toBe('same');
  });

  it('sets the captions side by side', () => {
    expect(compareResults(saved, perfect).captions).toEqual([
      {
        paper: 'tea',
        label: 'fig:mass',
        author: 'Mass of the tea.',
        before: 'Mass in our tea.',
        after: 'Mass of the tea.',
      },
    ]);
  });
});
