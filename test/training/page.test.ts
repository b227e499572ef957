import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { trainingPage } from '../../src/editor/training/page';
import { scoresOf } from '../../src/training/eval/scores';
import { lossCurve, LossLog } from '../../src/training/losses';
import { folderWith } from './projects';

describe('the loss curve', () => {
  it('outlives a run, and replaces the steps that are done again', () => {
    const file = path.join(folderWith(), 'losses.txt');
    const first = new LossLog(file);
    [3, 2, 9, 9].forEach((loss, index) => first.add(index + 1, loss));
    new LossLog(file).add(3, 1.5);
    expect(new LossLog(file).losses).toEqual([3, 2, 1.5]);
  });

  it('averages neighbouring steps', () => {
    expect(lossCurve([4, 2, 3, 1, 0, 1], 3)).toEqual([3, 2, 0.5]);
    expect(lossCurve([4, 2], 3)).toEqual([4, 2]);
  });
});

describe('the training page', () => {
  const text = '<img src=x> & "quotes"';
  const scores = scoresOf([]);
  const captions = [{ paper: text, label: text, author: text, before: text, after: text }];
  const comparison = { figures: 1, before: scores, after: scores, outcome: 'worse', summary: text, captions } as const;
  const page = trainingPage({ status: text, losses: [3, 1], steps: 4, notes: [text], comparison });

  it("shows the papers' text as text, and allows no script", () => {
    expect(page).not.toContain('<img');
    expect(page.split('&#60;img src=x&#62; &#38; &#34;quotes&#34;')).toHaveLength(9);
    expect(page).toMatch(/content="default-src 'none'; style-src 'nonce-[\w-]+'"/);
  });

  it('draws the curve as far as the run has come', () => {
    expect(page).toContain('points="190.0,20.0 190.0,20.0 340.0,180.0"');
  });
});
