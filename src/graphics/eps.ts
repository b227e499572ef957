import { execFile } from 'node:child_process';
import path from 'node:path';
import { codeOf, InputError } from '../system/errors';
import type { Access } from './access';
import { CacheEntry } from './disk-cache';

/** As Ghostscript's own installer, MiKTeX and TeX Live name it on Windows. */
const PROGRAMS = process.platform === 'win32' ? ['gswin64c', 'gswin32c', 'mgs', 'rungs'] : ['gs'];
const OPTIONS = [
  ...['-q', '-dSAFER', '-dBATCH', '-dNOPAUSE', '-dEPSCrop', '-dAutoRotatePages=/None'],
  ...['-sDEVICE=pdfwrite', '-sstdout=%stderr', '-sOutputFile=-'],
];
const TIME_LIMIT_MS = 15_000;
const MAX_OUTPUT_BYTES = 200e6;
/** A checkout writes both files at about the same time, in any order. */
const STALE_AFTER_MS = 60_000;

/** An EPS file as PDF: the one beside it, or else what the user's Ghostscript makes of it. */
export async function pdfOfEps(file: string, bytes: Buffer, access: Access): Promise<Buffer> {
  const stem = file.replace(/\.e?ps$/i, '');
  const sibling = [`${stem}.pdf`, `${stem}-eps-converted-to.pdf`].find((other) => access.modified(other) !== null);
  if (!sibling) return convert(file, bytes, access);
  const isStale = Number(access.modified(file)) - Number(access.modified(sibling)) > STALE_AFTER_MS;
  return isStale ? convert(file, bytes, access).catch(() => access.read(sibling)) : access.read(sibling);
}

async function convert(file: string, bytes: Buffer, access: Access): Promise<Buffer> {
  const needs = `${path.basename(file)} is an EPS file, which needs Ghostscript`;
  if (access.options.confinedTo)
    throw new InputError(`${needs}. Trust the workspace, or put a PDF of the same name beside it.`);
  const entry = new CacheEntry([OPTIONS.join(' '), bytes]);
  const cached = await entry.read();
  if (cached) return cached;
  for (const program of PROGRAMS) {
    const pdf = await runGhostscript(program, file, access);
    if (!pdf) continue;
    await entry.write(pdf);
    return pdf;
  }
  throw new InputError(`${needs}, and none was found. Install it, or put a PDF of the same name beside the file.`);
}

/** Null when the program is not installed. */
function runGhostscript(program: string, file: string, { options }: Access): Promise<Buffer | null> {
  return new Promise((resolve, reject) => {
    const ghostscript = execFile(
      program,
      [...OPTIONS, '-f', path.resolve(file)],
      {
        // Windows looks for programs in the current folder first, so that must not be the paper's.
        cwd: path.dirname(process.execPath),
        encoding: 'buffer',
        timeout: TIME_LIMIT_MS,
        killSignal: 'SIGKILL',
        maxBuffer: MAX_OUTPUT_BYTES,
        windowsHide: true,
      },
      (error, pdf, log) => {
        options.onProgram?.(null);
        if (!error || codeOf(error) === 'ENOENT') return resolve(error ? null : pdf);
        const fault = /Error: (.{1,80})/.exec(log.toString())?.[1] ?? 'it gave no reason';
        const cause = error.killed ? `it took over ${TIME_LIMIT_MS / 1000} s` : fault;
        reject(
          new InputError(`Ghostscript could not read ${path.basename(file)} (${cause}). Export the figure as PDF.`),
        );
      },
    );
    ghostscript.stdin?.end();
    options.onProgram?.(ghostscript.pid ?? null);
  });
}
