// Builds Cutline when npm has cloned it, or has installed a checkout's packages.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import path from 'node:path';

const { env } = process;
const here = realpathSync('.');
const isGlobal = env.npm_config_global === 'true' || env.npm_config_location === 'global';
const isNpmsClone = path.basename(here).startsWith('git-clone') && here.split(path.sep).includes('_cacache');

/**
 * To build a git URL, npm runs a second npm in its clone. That one inherits `--global`, so it installs no packages
 * there, and puts a link to the clone where the first is about to unpack Cutline. `bundleDependencies` in package.json
 * makes the first npm unpack nothing else until this has run.
 */
function undoGlobalLink() {
  const place = path.join(execSync('npm root --global', { encoding: 'utf8' }).trim(), 'cutline');
  if (!existsSync(place) || realpathSync(place) !== here) return;
  unlinkSync(place);
  mkdirSync(place);
}

if (!isGlobal || !isNpmsClone) await import('../esbuild.mjs');
// Only the second npm sets this.
else if (!env._PACOTE_NO_PREPARE_) {
  undoGlobalLink();
  Object.assign(env, { npm_config_global: 'false', npm_config_location: 'user' });
  await import('./setup.mjs');
}
