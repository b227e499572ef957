import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { type PackageTarget, runtimeFolder } from './targets';

const MOST_BYTES = 100e6;
const NATIVE = /\.(node|dll|dylib|so(\.\d+)*)$/;

const REQUIRED = [
  'LICENSE.txt',
  'THIRD-PARTY-NOTICES.txt',
  'dist/extension.js',
  'dist/graphics-child.js',
  'dist/model-child.js',
  'dist/node_modules/@embedpdf/pdfium/dist/pdfium.wasm',
  'media/example/main.tex',
];

/** Throws unless the VSIX is whole, small enough, and holds only its own native files. Gives its size in bytes. */
export function checkContents(vsix: string, target: PackageTarget): number {
  const archive = readFileSync(vsix);
  const files: string[] = [];
  unzipSync(archive, {
    filter: ({ name }) => {
      files.push(name.replace(/^extension\//, ''));
      return false;
    },
  });

  const nativeFolders = [`dist/${runtimeFolder(target)}`, ...target.sharp.map((name) => `dist/node_modules/${name}/`)];
  const faults = [
    ...[...REQUIRED, ...nativeFolders]
      .filter((required) => !files.some((file) => file.startsWith(required)))
      .map((required) => `${required} is missing`),
    ...files
      .filter((file) => NATIVE.test(file) && !nativeFolders.some((folder) => file.startsWith(folder)))
      .map((file) => `${file} is not for this target`),
    ...(archive.length > MOST_BYTES ? [`it is larger than ${MOST_BYTES / 1e6} MB`] : []),
  ];
  if (faults.length > 0) throw new Error(`${vsix} is faulty: ${faults.join('; ')}.`);
  return archive.length;
}
