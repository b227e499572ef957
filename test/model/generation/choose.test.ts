import { expect, it } from 'vitest';
import { chooserFor } from '../../../src/model/generation/choose';

const SCORES = Float32Array.from([0.05, 0.6, 0.05, 0.3], Math.log);

function shares(temperature: number, topP: number): number[] {
  const choose = chooserFor({ temperature, topP, seed: 7 });
  const drawn = Array.from({ length: 5000 }, () => choose(SCORES));
  return [...SCORES.keys()].map((token) => drawn.filter((one) => one === token).length / drawn.length);
}

it('takes the likeliest token that is allowed', () => {
  expect(chooserFor(undefined)(SCORES)).toBe(1);
  expect(chooserFor(undefined)(SCORES, (token) => token !== 1)).toBe(3);
});

it('samples within the nucleus, in proportion', () => {
  expect(shares(1, 0.8)).toEqual([0, expect.closeTo(2 / 3, 1), 0, expect.closeTo(1 / 3, 1)]);
});

it('sharpens with a low temperature', () => {
  expect(shares(0.5, 1)[1]).toBeCloseTo(0.36 / 0.455, 1);
  expect(shares(0, 1)[1]).toBe(1);
});
