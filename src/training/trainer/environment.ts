import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { describeSize } from '../../model/progress';
import { InputError } from '../../system/errors';
import { withLock } from '../../system/lock';
import { homePath, installPath } from '../../system/places';
import { fingerprint } from '../chance';
import { requireRoom, writingTo } from '../disk';
import type { ProgressOptions } from '../progress';
import { runProgram, type Ending } from './program';

export interface EnvironmentOptions extends ProgressOptions {
  /** Told where the environment will go and how large it is, before anything is fetched. False cancels. */
  readonly confirm?: (plan: string) => Promise<boolean>;
}

/** The pinned NumPy needs 3.11, and PyTorch's wheels trail new releases of Python. */
const PYTHON_MINORS = [13, 12, 11, 14];
const PYTHON_RANGE = '>=3.11,<3.15';
const CUDA_BYTES = 6e9;
const CPU_BYTES = 1.2e9;
const READY_MARK = 'ready';
const IMPORTS = 'import torch, transformers, peft, accelerate';
const FINDS_PACKAGES =
  'import importlib.util as u, sys; sys.exit(not all(map(u.find_spec, ("torch", "transformers", "peft", "accelerate"))))';

/** Makes an environment and installs into it. */
interface Installer {
  create(folder: string): readonly [string, ...string[]];
  install(python: string): readonly [string, ...string[]];
}

const UV: Installer = {
  create: (folder) => ['uv', 'venv', '--no-project', '--python', PYTHON_RANGE, folder],
  install: (python) => ['uv', 'pip', 'install', '--python', python],
};

async function runs(command: string, ...parameters: string[]): Promise<boolean> {
  // Never the user's folder: Windows looks there for programs, and Python for modules.
  return (await runProgram(command, parameters, { cwd: installPath() })).succeeded;
}

export async function hasNvidiaGpu(): Promise<boolean> {
  return runs('nvidia-smi', '-L');
}

async function findInstaller(): Promise<Installer> {
  if (await runs('uv', '--version')) return UV;
  const fits = `import sys, ensurepip; sys.exit(sys.version_info[1] not in ${JSON.stringify(PYTHON_MINORS)})`;
  for (const command of ['python3', 'python', 'py', ...PYTHON_MINORS.map((minor) => `python3.${minor}`)]) {
    if (!(await runs(command, '-c', fits))) continue;
    return {
      create: (folder) => [command, '-m', 'venv', folder],
      install: (python) => [python, '-m', 'pip', 'install', '--no-input', '--disable-pip-version-check'],
    };
  }
  throw new InputError(
    'Training needs uv, or Python 3.11 to 3.14 with its venv module, and neither was found. ' +
      'Install one and run this again. Drafting needs no Python.',
  );
}

interface Build {
  /** uv's name for another build of PyTorch, where the usual one is wrong for this machine. */
  readonly backend: string | null;
  readonly bytes: number;
}

/** PyPI's PyTorch holds CUDA on Linux and lacks it on Windows. */
async function buildsToTry(installer: Installer): Promise<Build[]> {
  const gpu = await hasNvidiaGpu();
  const pypi = { backend: null, bytes: process.platform === 'linux' ? CUDA_BYTES : CPU_BYTES };
  if (installer !== UV) return [pypi];
  if (process.platform === 'linux' && !gpu) return [{ backend: 'cpu', bytes: CPU_BYTES }, pypi];
  if (process.platform === 'win32' && gpu) return [{ backend: 'auto', bytes: CUDA_BYTES }, pypi];
  return [pypi];
}

function pythonIn(folder: string): string {
  return path.join(folder, ...(process.platform === 'win32' ? ['Scripts', 'python.exe'] : ['bin', 'python']));
}

async function setUp(folder: string, requirements: string, options: EnvironmentOptions): Promise<void> {
  const run = ([command, ...parameters]: readonly [string, ...string[]]): Promise<Ending> =>
    runProgram(command, parameters, {
      signal: options.signal,
      cwd: installPath(),
      onLine: (line) => options.onProgress?.(`Setting up Python: ${line.trim()}`),
    });
  const insist = async (command: readonly [string, ...string[]]): Promise<void> => {
    const { succeeded, output } = await run(command);
    if (succeeded) return;
    throw new InputError(
      `Python could not be set up for training. Check the connection and run this again.\n${output}`,
    );
  };
  const installer = await findInstaller();
  const python = pythonIn(folder);
  const torch = /^torch==\S+/m.exec(await readFile(requirements, 'utf8'))?.[0] ?? 'torch';
  for (const { backend, bytes } of await buildsToTry(installer)) {
    const plan = `Training needs PyTorch and its companions: about ${describeSize(bytes)}, installed once in ${folder}.`;
    options.onNote?.(plan);
    if ((await options.confirm?.(plan)) === false) throw new DOMException('Training was cancelled.', 'AbortError');
    await rm(folder, { recursive: true, force: true });
    await requireRoom(path.dirname(folder), bytes, 'Python for training');
    await insist(installer.create(folder));
    if (backend === null || (await run([...installer.install(python), '--torch-backend', backend, torch])).succeeded)
      break;
    options.onNote?.("PyTorch's own build for this machine could not be fetched, so it will come from PyPI.");
  }
  await insist([...installer.install(python), '-r', requirements]);
  await insist([python, '-c', IMPORTS]);
  await writeFile(path.join(folder, READY_MARK), '');
}

async function namedPython(name: string, requirements: string): Promise<string> {
  const python = path.basename(name) === name ? name : path.resolve(name);
  if (await runs(python, '-c', FINDS_PACKAGES)) return python;
  throw new InputError(
    `CUTLINE_PYTHON names ${name}, which is not a Python with the packages of ${requirements}. ` +
      'Install them there, or unset it and Cutline will set up its own.',
  );
}

/** Gives an interpreter that has the trainer's pinned packages, setting one up on first use. */
export async function trainingPython(options: EnvironmentOptions = {}): Promise<string> {
  const requirements = installPath('models', 'trainer', 'requirements.txt');
  if (process.env.CUTLINE_PYTHON) return namedPython(process.env.CUTLINE_PYTHON, requirements);
  const folder = homePath('python', fingerprint(await readFile(requirements, 'utf8')));
  // The interpreter is a link, which breaks when the Python that made it is removed.
  const isReady = (): boolean => existsSync(path.join(folder, READY_MARK)) && existsSync(pythonIn(folder));
  if (!isReady()) {
    const onWait = (): void => options.onProgress?.('Waiting for another Cutline that is setting up Python');
    await writingTo(folder, () =>
      withLock(folder, { signal: options.signal, onWait }, async () => {
        if (!isReady()) await setUp(folder, requirements, options);
      }),
    );
  }
  return pythonIn(folder);
}
