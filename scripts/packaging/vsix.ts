import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createVSIX, listFiles, PackageManager } from '@vscode/vsce';
import manifest from '../../package.json';
import { checkContents } from './contents';
import { librariesFor, type Library } from './libraries';
import { thirdPartyNotices } from './notices';
import { type PackageTarget, runtimeFolder } from './targets';

/** The libraries that esbuild.mjs leaves out of the bundles. */
const UNBUNDLED = ['onnxruntime-node', 'sharp', '@embedpdf/pdfium', 'tesseract.js', '@tesseract.js-data/eng'];

const NEVER_LOADED = [
  /\.(map|[cm]?ts|md)$/,
  /\/(docs|examples|tests?)\//,
  /tesseract\.js-core\/.*\.wasm\.js$/,
  /tesseract\.js\/dist\//,
  /tesseract\.js-data\/eng\/4\.0\.0\//,
];

/** Builds, packs and checks the target's VSIX. Gives its size in bytes. */
export async function makeVsix(target: PackageTarget, vsix: string): Promise<number> {
  execFileSync(process.execPath, ['esbuild.mjs'], { stdio: 'inherit' });
  const stage = mkdtempSync(path.join(tmpdir(), 'cutline-vsix-'));
  try {
    for (const file of [...(await listFiles({ packageManager: PackageManager.None })), '.vscodeignore']) {
      cpSync(file, path.join(stage, file));
    }
    for (const library of librariesFor([...UNBUNDLED, ...target.sharp])) copyLibrary(library, target, stage);
    const included = librariesFor([...Object.keys(manifest.dependencies), ...target.sharp]);
    writeFileSync(path.join(stage, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(included));
    await createVSIX({
      cwd: stage,
      packagePath: path.resolve(vsix),
      target: target.name,
      dependencies: false,
      allowMissingRepository: true,
      rewriteRelativeLinks: false,
    });
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
  return checkContents(vsix, target);
}

/** Under dist/, since vsce leaves out a top-level node_modules unless npm vouches for all of it. */
function copyLibrary({ folder, place }: Library, target: PackageTarget, stage: string): void {
  const runtime = runtimeFolder(target);
  cpSync(folder, path.join(stage, 'dist', place), {
    recursive: true,
    filter: (source) => {
      const inside = path.relative(folder, source).split(path.sep);
      const file = path.posix.join(place, ...inside);
      if (file.includes('onnxruntime-node/bin/')) return runtime.startsWith(`${file}/`) || file.startsWith(runtime);
      return inside[0] !== 'node_modules' && !NEVER_LOADED.some((pattern) => pattern.test(file));
    },
  });
}
