import { describe, expect, it } from 'vitest';
import { rougeL } from '../../../src/caption/overlap';
import { sacreBleu } from '../../../src/training/eval/bleu';
import { rougeN } from '../../../src/training/eval/rouge';
import { judge, scoresOf } from '../../../src/training/eval/scores';
import { corpusBleu, pairs } from '../../fixtures/training/reference-scores.json';

describe('the metrics equal those of sacrebleu and rouge-score', () => {
  it.each(pairs)('on "$text"', ({ text, reference, ...expected }) => {
    expect(sacreBleu([text], [reference])).toBeCloseTo(expected.bleu, 9);
    expect(rougeN(text, reference, 1)).toBeCloseTo(expected.rouge1, 9);
    expect(rougeN(text, reference, 2)).toBeCloseTo(expected.rouge2, 9);
    expect(rougeL(text, reference)).toBeCloseTo(expected.rougeL, 9);
  });

  it('on a corpus', () => {
    const texts = pairs.map(({ text }) => text);
    const references = pairs.map(({ reference }) => reference);
    expect(sacreBleu(texts, references)).toBeCloseTo(corpusBleu, 9);
  });
});

describe('judging a draft', () => {
  const own = 'Temperature of the tea against time.';
  const other = 'Mass of the kettle against its price.';
  const alone = { own, otherHidden: [], remaining: [] };

  it('fits only when it is closer to its own caption than to every other hidden one', () => {
    const captions = { ...alone, otherHidden: [other] };
    expect(judge('Temperature of the tea.', captions).fits).toBe(true);
    expect(judge('Mass of the kettle.', captions).fits).toBe(false);
    expect(judge('', captions).fits).toBe(false);
    expect(judge(own, alone).fits).toBeNull();
  });

  it('finds a copy whatever its case and punctuation', () => {
    expect(judge('mass of the kettle, against its price', { ...alone, remaining: [other] })).toMatchObject({
      exactCopy: true,
      falseCopy: true,
    });
  });

  it('calls a near copy false only where the author wrote something else', () => {
    const long = 'Mass of the copper kettle against its price in the shops of the town.';
    const draft = long.replace('copper', 'steel');
    expect(judge(draft, { ...alone, remaining: [long] })).toMatchObject({ exactCopy: false, falseCopy: true });
    expect(judge(draft, { ...alone, own: draft, remaining: [long] }).falseCopy).toBe(false);
  });

  it('counts fit over the figures that have rivals, and the rest over all', () => {
    const clean = { text: own, reference: own, fits: null, exactCopy: false, falseCopy: false, unsupportedNumbers: [] };
    const scores = scoresOf([
      clean,
      { ...clean, fits: true, unsupportedNumbers: ['3', '4'] },
      { ...clean, fits: true, exactCopy: true },
      { ...clean, fits: false, text: '' },
    ]);
    expect(scores).toMatchObject({
      rougeL: 0.75,
      fit: 2 / 3,
      exactCopies: 0.25,
      unsupportedNumbers: 0.25,
      empty: 0.25,
    });
  });
});
