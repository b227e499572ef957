/** `npm start` drafts the example paper's missing captions; `npm start -- ARGUMENTS` runs any command. */
import { spawnSync } from 'node:child_process';
import { installPath } from '../src/system/places';

const given = process.argv.slice(2);
const example = ['suggest', installPath('media', 'example', 'main.tex'), '--missing'];
const isCommand = given[0] !== undefined && !given[0].startsWith('-');
const { status } = spawnSync(
  process.execPath,
  [installPath('dist', 'cli.js'), ...(isCommand ? [] : example), ...given],
  {
    cwd: process.env.INIT_CWD,
    stdio: 'inherit',
  },
);
process.exitCode = status ?? 1;
