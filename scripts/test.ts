/** `npm test`: every check and every test, with one count at the end. A check counts as one test. */
import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { trainingPython } from '../src/training/trainer/environment';

const TOOLS = path.resolve('.cache', 'python-tools');
const TOOL_PINS = ['ruff==0.17.8', 'mypy==2.5.0'];

interface Count {
  readonly passed: number;
  readonly failed: number;
}

interface Step {
  readonly name: string;
  readonly command: readonly [string, ...string[]];
  /** Finds the number of tests that passed in the output. */
  readonly passed?: RegExp;
  readonly failed?: RegExp;
}

function output([program, ...args]: Step['command']): Promise<{ text: string; succeeded: boolean }> {
  return new Promise((resolve) => {
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'pipe'] });
    let text = '';
    const pass = (chunk: Buffer | string): void => {
      text += chunk.toString();
      process.stdout.write(chunk);
    };
    child.stdout.on('data', pass);
    child.stderr.on('data', pass);
    child.on('error', (error) => pass(`${error.message}\n`));
    child.on('close', (status) => resolve({ text: stripVTControlCharacters(text), succeeded: status === 0 }));
  });
}

async function run(step: Step): Promise<Count> {
  console.log(`\n== ${step.name}`);
  const { text, succeeded } = await output(step.command);
  const found = (pattern?: RegExp): number => Number(pattern?.exec(text)?.[1] ?? 0);
  const passed = step.passed ? found(step.passed) : Number(succeeded);
  // A runner that ran nothing has failed.
  return { passed, failed: succeeded && passed > 0 ? 0 : Math.max(1, found(step.failed)) };
}

/** Ruff and mypy stay out of the environment that users train in. */
async function toolsPython(python: string): Promise<string> {
  const tools = path.join(TOOLS, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  const stamp = path.join(TOOLS, 'pins');
  if (existsSync(tools) && existsSync(stamp) && readFileSync(stamp, 'utf8') === TOOL_PINS.join()) return tools;
  await output([python, '-m', 'venv', '--clear', TOOLS]);
  if ((await output([tools, '-m', 'pip', 'install', '-q', ...TOOL_PINS])).succeeded)
    writeFileSync(stamp, TOOL_PINS.join());
  return tools;
}

function node(script: string, ...args: string[]): Step['command'] {
  return [process.execPath, path.join('node_modules', script), ...args];
}

async function main(): Promise<void> {
  const python = await trainingPython({ onNote: console.log });
  const tools = await toolsPython(python);
  Object.assign(process.env, { CUTLINE_PYTHON: python, PYTHONPATH: path.resolve('models', 'trainer') });
  const steps: Step[] = [
    { name: 'ESLint', command: node('eslint/bin/eslint.js', '.') },
    { name: 'tsc', command: node('typescript/bin/tsc') },
    { name: 'Ruff', command: [tools, '-m', 'ruff', 'check', '.'] },
    { name: 'mypy', command: [tools, '-m', 'mypy', '--python-executable', python] },
    {
      name: 'Unit tests',
      command: node('vitest/vitest.mjs', 'run'),
      passed: /^ +Tests .*?(\d+) passed/m,
      failed: /^ +Tests +(\d+) failed/m,
    },
    {
      name: 'Trainer tests',
      command: [python, '-m', 'unittest', 'discover', 'test/trainer'],
      passed: /^Ran (\d+) tests.*\s+OK/m,
    },
    {
      name: 'Editor tests',
      command: node('tsx/dist/cli.mjs', 'test/editor/run.ts'),
      passed: /^(\d+) passed, /m,
      failed: /^\d+ passed, (\d+) failed/m,
    },
  ];
  const total = { passed: 0, failed: 0 };
  for (const step of steps) {
    const { passed, failed } = await run(step);
    total.passed += passed;
    total.failed += failed;
  }
  console.log(`\n${total.passed} passed, ${total.failed} failed`);
  process.exitCode = total.failed > 0 ? 1 : 0;
}

void main();
