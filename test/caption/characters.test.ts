import { expect, test } from 'vitest';
import { isTypeset, withCommands } from '../../src/caption/characters';
import { modelProposals } from '../../src/caption/proposals';
import { evidenceFor, figure } from './drafting';

test.each([
  ['Drag for Uτ and γ.', String.raw`Drag for U$\tau$ and $\gamma$.`],
  [String.raw`Density (\(ρ\)) and $τx≤y$.`, String.raw`Density (\(\rho\)) and $\tau x\leq y$.`],
  [String.raw`At \$5 for τ, or \$6.`, String.raw`At \$5 for $\tau$, or \$6.`],
  ['Flux in m⁻², after Müller.', 'Flux in m$^{-2}$, after Müller.'],
])('spells %s with commands', (written, spelled) => {
  expect(withCommands(written, '')).toBe(spelled);
});

test('keeps what the author types as it is', () => {
  expect(withCommands('τ and γ', 'A delay τ.')).toBe(String.raw`τ and $\gamma$`);
  expect(withCommands('Η ψύξη', 'Το τσάι')).toBe('Η ψύξη');
});

test('another script is set only by a paper that is written in one', () => {
  expect(['An English paper on $τ$', '茶的冷却'].map((typed) => isTypeset('温', typed))).toEqual([false, true]);
  expect(isTypeset('ő', '')).toBe(true);
});

test('a letter that the model copies from the picture reaches the draft as LaTeX', async () => {
  const { support } = await evidenceFor(figure('a'));
  const [proposal] = modelProposals([{ origin: 'greedy', text: 'Drag by τ.', finished: true, tokens: [] }], support);
  expect(proposal!.sentences).toEqual([String.raw`Drag by $\tau$.`]);
});
