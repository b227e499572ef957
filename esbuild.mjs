import { existsSync } from 'node:fs';
import { build } from 'esbuild';

const entryPoints = Object.entries({
  extension: 'src/extension.ts',
  cli: 'src/cli/main.ts',
  'graphics-child': 'src/engine/graphics-child.ts',
  'model-child': 'src/engine/model-child.ts',
})
  .map(([out, source]) => ({ out, in: source }))
  .filter((entry) => existsSync(entry.in) && (process.argv.length < 3 || process.argv.includes(entry.out)));

await build({
  entryPoints,
  outdir: 'dist',
  bundle: true,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  sourcemap: true,
  logLevel: 'warning',
  // These find native code, WASM or workers beside their own files.
  external: ['vscode', 'onnxruntime-node', 'sharp', '@embedpdf/pdfium', 'tesseract.js', '@tesseract.js-data/eng'],
});
