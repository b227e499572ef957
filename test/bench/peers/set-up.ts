import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { extract } from 'tar';
import type { ModelSource } from '../../../src/model/source';
import { homePath } from '../../../src/system/places';

const LLAMA_CPP_PYTHON = '0.3.38';
const PACKAGES = ['torch==2.16.0', 'transformers==5.27.1', 'peft==0.22.0', 'pillow', 'sentencepiece', 'diskcache'];

const peersFolder = homePath('bench');
export const python = path.join(peersFolder, 'python', 'bin', 'python');
export const peerScript = path.join(__dirname, 'peer.py');
const source = path.join(peersFolder, `llama_cpp_python-${LLAMA_CPP_PYTHON}`);
const llamaSource = path.join(source, 'vendor', 'llama.cpp');
const build = path.join(peersFolder, 'llama-build');

/** Lets Python find the bindings and the libraries that were compiled here. */
export const peerEnvironment = {
  ...process.env,
  PYTHONPATH: source,
  LLAMA_CPP_LIB_PATH: path.join(build, 'bin'),
  MTMD_CPP_LIB: path.join(build, 'bin'),
};

function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: ['ignore', process.stderr, process.stderr], env: peerEnvironment });
}

/** Does a step unless an earlier run has finished it. */
function once(name: string, step: () => void): void {
  const marker = path.join(peersFolder, `${name}.done`);
  if (existsSync(marker)) return;
  console.error(`Setting up: ${name}`);
  step();
  writeFileSync(marker, '');
}

/** Installs PyTorch, and compiles llama.cpp for this processor. Needs Python 3, CMake and a C++ compiler. */
function installPeers(): void {
  mkdirSync(peersFolder, { recursive: true });
  once('python', () => {
    run('python3', '-m', 'venv', path.join(peersFolder, 'python'));
    run(python, '-m', 'pip', 'install', '--quiet', 'uv');
    run(python, '-m', 'uv', 'pip', 'install', '--quiet', ...PACKAGES);
  });
  once('llama.cpp', () => {
    const sourceOnly = ['--no-deps', '--no-binary', 'llama-cpp-python', `llama-cpp-python==${LLAMA_CPP_PYTHON}`];
    run(python, '-m', 'pip', 'download', '--quiet', '--dest', peersFolder, ...sourceOnly);
    extract({ file: `${source}.tar.gz`, cwd: peersFolder, sync: true });
    const options = ['-DCMAKE_BUILD_TYPE=Release', '-DGGML_NATIVE=ON', '-DBUILD_SHARED_LIBS=ON', '-DLLAMA_OPENSSL=OFF'];
    const leftOut = ['TESTS', 'EXAMPLES', 'SERVER', 'APP'].map((part) => `-DLLAMA_BUILD_${part}=OFF`);
    run(
      'cmake',
      '-S',
      llamaSource,
      '-B',
      build,
      '-DLLAMA_BUILD_TOOLS=ON',
      '-DLLAMA_BUILD_COMMON=ON',
      ...options,
      ...leftOut,
    );
    run('cmake', '--build', build, '--target', 'llama', 'mtmd');
  });
}

/** Gives a folder with the model's merged weights for PyTorch, and in Q8_0 for llama.cpp. */
export function setUpPeers({ checkpoint, adapter }: ModelSource): string {
  installPeers();
  const digest = createHash('sha256').update(`${checkpoint.version} ${adapter?.version}`).digest('hex');
  const folder = path.join(peersFolder, `weights-${digest.slice(0, 12)}`);
  once(path.basename(folder), () => {
    run(python, peerScript, 'merge', checkpoint.folder, adapter?.folder ?? '-', folder);
    const convert = [path.join(llamaSource, 'convert_hf_to_gguf.py'), folder, '--outtype', 'q8_0', '--outfile'];
    run(python, ...convert, path.join(folder, 'text.gguf'));
    run(python, ...convert, path.join(folder, 'vision.gguf'), '--mmproj');
  });
  return folder;
}
