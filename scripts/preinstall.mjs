// Runs when npm has unpacked Cutline and its dependencies, before any of their install scripts.
import { existsSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

/** Its install script downloads CUDA libraries unless files of their names exist, and fails the install if it cannot. */
function spareCudaDownload() {
  const require = createRequire(import.meta.url);
  const script = require.resolve('onnxruntime-node/script/install-metadata.js');
  /** @type {{ manifests: Record<string, object | undefined> }} */
  const { manifests } = require(script);
  const platform = `${process.platform}/${process.arch}`;
  for (const name of Object.keys(manifests[`${platform}:cuda12`] ?? {})) {
    writeFileSync(path.join(script, '../../bin/napi-v6', platform, name), '', { flag: 'a' });
  }
}

const isCheckout = existsSync('package-lock.json');
if (!isCheckout) spareCudaDownload();
