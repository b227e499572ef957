import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { build, transform } from 'esbuild';

/** @satisfies {import('esbuild').BuildOptions} */
const options = {
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  logLevel: 'warning',
  // These find native code, WASM or workers beside their own files.
  external: ['vscode', 'onnxruntime-node', 'sharp', '@embedpdf/pdfium', 'tesseract.js', '@tesseract.js-data/eng'],
};

/** @param {string} name */
function isWanted(name) {
  return process.argv.length < 3 || process.argv.includes(name);
}

async function buildPrograms() {
  const entryPoints = [
    { out: 'cli', in: 'src/cli/main.ts' },
    { out: 'graphics-child', in: 'src/engine/graphics-child.ts' },
    { out: 'model-child', in: 'src/engine/model-child.ts' },
  ].filter(({ out }) => isWanted(out));
  await build({ ...options, entryPoints, format: 'cjs', sourcemap: true });
}

/**
 * Each file's `import * as vscode` would ask VS Code for its API anew, and copy its hundreds of members.
 * @param {string} code
 */
function sharingEditorApi(code) {
  let first = '';
  return code.replace(/^import \* as (\w+) from "vscode";$/gm, (_, /** @type {string} */ name) => {
    const api = first || 'require("vscode")';
    first ||= name;
    return `var ${name} = ${api};`;
  });
}

/** In parts, so that activation parses only what it needs. esbuild splits only ES modules; VS Code loads CommonJS. */
async function buildExtension() {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: ['src/extension.ts'],
    format: 'esm',
    splitting: true,
    chunkNames: 'editor/[name]-[hash]',
    metafile: true,
    write: false,
  });
  await rm('dist/editor', { recursive: true, force: true });
  await mkdir('dist/editor', { recursive: true });
  for (const { path: file, text } of outputFiles) {
    const { code } = await transform(sharingEditorApi(text), {
      format: 'cjs',
      platform: 'node',
      supported: { 'dynamic-import': false },
    });
    // A CommonJS library that is imported lazily becomes a part with only a default export.
    const { exports } = metafile.outputs[`dist/editor/${path.basename(file)}`] ?? {};
    await writeFile(file, exports?.join() === 'default' ? `${code}module.exports = module.exports.default;\n` : code);
  }
}

await buildPrograms();
if (isWanted('extension')) await buildExtension();
