import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { installPath } from '../../src/system/places';

const home = mkdtempSync(path.join(tmpdir(), 'cutline-ask-'));
afterAll(() => rmSync(home, { recursive: true }));

const LIDS = installPath('media', 'example', 'figures', 'lids.pdf');

function ask(file: string, question: string) {
  const args = [installPath('dist', 'cli.js'), 'ask', file, question, '--model', 'none', '--json'];
  return spawnSync(process.execPath, args, { encoding: 'utf8', env: { ...process.env, CUTLINE_HOME: home } });
}

test('answers from a real chart, with the working', () => {
  expect(
    JSON.parse(ask(LIDS, 'What is the ratio of the steel tumbler to the paper cup with a lid?').stdout),
  ).toMatchObject({
    answer: '6',
    working: expect.stringContaining('102 ÷ 17 = 6'),
  });
});

test('a question that it cannot answer is not a failure', () => {
  const { status, stdout } = ask(LIDS, 'Why?');
  expect([status, JSON.parse(stdout).answer]).toEqual([0, null]);
});

test.each([
  ['lost.pdf', 'Which is highest?', /lost\.pdf does not exist/],
  [LIDS, ' ', /question is empty/],
])('refuses %s with "%s"', (file, question, message) => {
  expect(ask(file, question)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
