import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { requireRoom, writingTo } from '../../../src/training/disk';
import { trainingPython } from '../../../src/training/trainer/environment';
import { folderWith } from '../projects';

/** Stands in for uv and for Python: it logs its call, and as `venv` copies itself into the new environment. */
const INSTALLER = `#!/bin/sh
echo "\${0##*/} $*" >> "$CALLS"
for last; do :; done
case "$*" in
  venv*|"-m venv"*) /bin/mkdir -p "$last/bin" && /bin/cp "$0" "$last/bin/python" ;;
  *"$REFUSED"*) echo "$REFUSAL" >&2; exit 1 ;;
esac
`;

function machineWith(programs: readonly string[], refused = 'nothing at all', refusal = 'no route'): () => string {
  const folder = folderWith(Object.fromEntries(programs.map((name) => [name, INSTALLER])));
  for (const name of programs) chmodSync(path.join(folder, name), 0o755);
  const calls = path.join(folder, 'calls');
  const variables = { PATH: folder, CUTLINE_HOME: folder, CUTLINE_PYTHON: '', CALLS: calls };
  for (const [name, value] of Object.entries({ ...variables, REFUSED: refused, REFUSAL: refusal })) {
    vi.stubEnv(name, value);
  }
  return () => (existsSync(calls) ? readFileSync(calls, 'utf8') : '');
}

afterEach(() => vi.unstubAllEnvs());

describe.runIf(process.platform === 'linux')('setting up Python', () => {
  it('says its size first, installs CPU wheels with uv, and does so once', async () => {
    const calls = machineWith(['uv', 'python3']);
    const confirm = vi.fn(async () => !calls().includes('install'));
    const python = await trainingPython({ confirm });
    expect(confirm.mock.calls).toEqual([[expect.stringContaining('about 1.2 GB')]]);
    expect(calls()).toMatch(
      /uv venv .*\nuv pip install .*--torch-backend cpu torch==.*\nuv pip install .*-r .*requirements.txt/,
    );
    const before = calls();
    expect(await trainingPython()).toBe(python);
    expect(calls()).toBe(before);
  });

  it('uses venv and pip without uv', async () => {
    const calls = machineWith(['python3']);
    await trainingPython();
    expect(calls()).toMatch(/python3 -m venv .*python -m pip install .*-r /s);
  });

  it('says the larger size before it falls back to PyPI, and takes no for an answer', async () => {
    const calls = machineWith(['uv'], '--torch-backend');
    const confirm = async (plan: string): Promise<boolean> => !plan.includes('6.0 GB');
    await expect(trainingPython({ confirm })).rejects.toMatchObject({ name: 'AbortError' });
    expect(calls()).not.toContain('requirements.txt');
  });

  it('begins again after a failure, which it explains', async () => {
    machineWith(['uv'], 'requirements.txt');
    await expect(trainingPython()).rejects.toThrow(/could not be set up.*no route/s);
    vi.stubEnv('REFUSAL', 'No space left on device');
    await expect(trainingPython()).rejects.toThrow('The disk filled up');
    vi.stubEnv('REFUSED', 'nothing at all');
    expect(existsSync(await trainingPython())).toBe(true);
  });

  it('says what to install where there is no Python', async () => {
    machineWith([]);
    await expect(trainingPython()).rejects.toThrow('Training needs uv, or Python 3.11 to 3.14');
    vi.stubEnv('CUTLINE_PYTHON', 'python9');
    await expect(trainingPython()).rejects.toThrow('CUTLINE_PYTHON names python9');
  });
});

describe('a full disk', () => {
  it('is refused before the work', async () => {
    await expect(requireRoom(folderWith(), 1e18, 'Training')).rejects.toThrow(/Training needs .* free\. Free some/);
  });

  it('is named when it fills during the work', async () => {
    const full = Object.assign(new Error('write failed'), { code: 'ENOSPC' });
    await expect(writingTo('model', () => Promise.reject(full))).rejects.toThrow('disk filled up while writing model');
  });
});
