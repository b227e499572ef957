import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, vi } from 'vitest';
import { readScene } from '../../src/graphics/scene';
import type { Box, Pixels } from '../../src/graphics/types';
import type { GraphicFile } from '../../src/paper/types';

export const hasGhostscript = spawnSync('gs', ['--version']).status === 0;

export function fixture(name: string): string {
  return path.join(__dirname, '../fixtures/graphics', name);
}

/** Gives each test an empty folder and an empty home. The result writes a file there and returns its path. */
export function useFolder(): (name: string, content: string | Uint8Array) => string {
  let folder = '';
  beforeEach(() => {
    folder = mkdtempSync(path.join(tmpdir(), 'cutline figurés '));
    vi.stubEnv('CUTLINE_HOME', path.join(folder, 'home'));
  });
  afterEach(() => {
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });
  return (name, content) => {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  };
}

interface PdfParts {
  readonly page?: string;
  readonly resources?: string;
  /** Numbered from 3. */
  readonly objects?: readonly string[];
  readonly trailer?: string;
}

export function stream(content: string, dictionary = ''): string {
  return `<<${dictionary}/Length ${content.length}>>stream\n${content}\nendstream`;
}

/** Pages of 200 by 100 points, with Helvetica as /F and ZapfDingbats as /Z. */
export function pdf(
  contents: string | readonly string[],
  { page = '', resources = '', objects = [], trailer = '' }: PdfParts = {},
): string {
  const pages = [contents].flat();
  const first = 3 + objects.length;
  const fonts =
    '/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Z<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>>>';
  const all = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${first + 2 * index} 0 R`).join(' ')}]>>`,
    ...objects,
    ...pages.flatMap((content, index) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 200 100]${page}/Resources<<${fonts}${resources}>>/Contents ${first + 2 * index + 1} 0 R>>`,
      stream(content),
    ]),
  ];
  return `%PDF-1.4\n${all.map((body, index) => `${index + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer<</Root 1 0 R${trailer}>>\n%%EOF\n`;
}

export function text(words: string, x: number, y: number, size = 10): string {
  return `BT /F ${size} Tf ${x} ${y} Td (${words}) Tj ET `;
}

/** 200 by 100 points, one unit to the point. */
export function svg(content: string): string {
  const namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"';
  return `<svg ${namespaces} width="200pt" height="100pt" viewBox="0 0 200 100">${content}</svg>`;
}

export async function textsOf(file: string | GraphicFile): Promise<string[]> {
  return (await readScene(typeof file === 'string' ? { path: file } : file)).texts.map((label) => label.text);
}

/** Left, top, right and bottom, to a tenth of a point. */
export function sides(box: Box | null | undefined): number[] {
  return box ? [box.left, box.top, box.right, box.bottom].map((side) => Math.round(side * 10) / 10 + 0) : [];
}

/** The colour at shares of the width and the height. */
export function colourAt({ width, height, rgb }: Pixels, x: number, y: number): string {
  const at = 3 * (Math.floor(y * height) * width + Math.floor(x * width));
  return `#${Buffer.from(rgb.subarray(at, at + 3)).toString('hex')}`;
}
