// Installs and builds where that is due. It runs before any package is there, so it needs Node alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.cutline-lock';

/** @param {string} command */
function run(command) {
  // Older npm ignores allowScripts, and onnxruntime-node would then download CUDA libraries.
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' };
  // Standard output is kept for results.
  const { status } = spawnSync(command, { shell: true, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

const lock = createHash('sha256').update(readFileSync('package-lock.json')).digest('hex');
if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== lock) {
  run('npm ci --include=dev --no-audit --no-fund');
  writeFileSync(STAMP, lock);
}
run('node esbuild.mjs');
