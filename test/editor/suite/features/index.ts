import assert from 'node:assert/strict';
import { startAfresh } from '../author';
import { server } from '../mock-server';
import { screen } from '../screen';
import './restricted-mode';
import './models';
import './training';
import './hover';
import './whole-paper';
import './checks';
import './rework';
import './suggest';
import './first-run';

before(async () => {
  await server.start();
  // No test may reach a real hub.
  process.env.HF_ENDPOINT = server.url;
});
after(() => server.stop());

beforeEach(async () => {
  await startAfresh();
  server.reset();
});

const errors: string[] = [];
afterEach(() => void errors.push(...screen.log.filter((line) => line.startsWith('error'))));
after('no error was logged', () => assert.deepEqual(errors, []));
