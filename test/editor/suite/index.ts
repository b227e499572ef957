import { createRequire } from 'node:module';
import path from 'node:path';
import type * as MochaModule from 'mocha';
import { report } from './report';
import { watchScreen } from './screen';

const TEST_LIMIT_MS = 600_000;

export async function run(): Promise<void> {
  watchScreen();
  const load = createRequire(path.join(process.env.CUTLINE_TEST_REPOSITORY!, 'package.json'));
  const { Mocha } = load('mocha') as { Mocha: typeof MochaModule.default };
  const mocha = new Mocha({ timeout: TEST_LIMIT_MS, grep: process.env.CUTLINE_TEST_GREP });
  mocha.suite.emit('pre-require', globalThis, '', mocha);
  await import('./features');

  await new Promise((resolve) =>
    mocha
      .run(resolve)
      .on('pass', (test) => report(`ok ${test.fullTitle()}`))
      .on('fail', (test, error: Error) => report(`FAILED ${test.fullTitle()}\n${error.stack?.replace(/^/gm, '    ')}`)),
  );
  report('The suite has ended.');
}
