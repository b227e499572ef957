/** VS Code trusts every workspace in which it runs a suite, so the real Restricted Mode is tried from the keyboard. */
import assert from 'node:assert/strict';
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { messageOf } from '../../../src/system/errors';
import type { Editor, Profile } from './editor';

export const RESTRICTED_MODE = "VS Code's own Restricted Mode withholds what lies outside until the folder is trusted";

const PATIENCE_MS = 180_000;
const SOURCE = String.raw`\documentclass{article}
\input{../private/macros}
\begin{document}
\begin{figure}
\includegraphics{linked/lids}
\caption{\secret{} tea.}
\end{figure}
\end{document}
`;
const ON_GRAPHIC = '5:20';

function writePaper(top: string): string {
  const [paper, outside] = [path.join(top, 'stranger'), path.join(top, 'private')];
  for (const folder of [paper, outside]) mkdirSync(folder);
  copyFileSync(path.resolve('media', 'example', 'figures', 'lids.pdf'), path.join(outside, 'lids.pdf'));
  writeFileSync(path.join(outside, 'macros.tex'), String.raw`\newcommand{\secret}{Unpublished}`);
  symlinkSync(outside, path.join(paper, 'linked'));
  writeFileSync(path.join(paper, 'main.tex'), SOURCE);
  return path.join(paper, 'main.tex');
}

/** Asks for the hover until it holds all that is wanted, and gives its text. */
async function hoverWith(page: Page, ...wanted: RegExp[]): Promise<string> {
  const hover = wanted.reduce(
    (found, hasText) => found.filter({ hasText }),
    page.locator('.monaco-editor .monaco-hover'),
  );
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline;) {
    for (const key of ['Escape', 'Control+K', 'Control+I']) await page.keyboard.press(key);
    const text = await hover.innerText({ timeout: 5000 }).catch(() => null);
    if (text !== null) return text;
  }
  throw new Error(`No hover says ${wanted.join(' and ')}. The window shows: ${await page.innerText('body')}`);
}

async function trustFolder(page: Page): Promise<void> {
  await page.locator('.statusbar').getByText('Restricted Mode').click();
  await page
    .locator('.workspace-trust-editor .monaco-button', { hasText: /^Trust/ })
    .first()
    .click();
  await page.getByText('You trust this folder').waitFor();
  // The page on trust is a modal one, which a click beside it closes.
  await page.mouse.click(2, 300);
  await page.locator('.tab', { hasText: 'main.tex' }).click();
}

/** Gives a line of the report, or none where the editor has no page to drive. */
export async function tryRestrictedMode(editor: Editor, profile: Profile): Promise<string> {
  if (!editor.openUntrusted) return '';
  try {
    await editor.openUntrusted(profile, writePaper(profile.folder), ON_GRAPHIC, async (page) => {
      page.setDefaultTimeout(PATIENCE_MS);
      await page.locator('.view-line', { hasText: 'linked/lids' }).waitFor();
      assert.doesNotMatch(
        await hoverWith(page, /outside the workspace/, /Suggest caption/),
        /Steel tumbler|Unpublished/,
      );
      await trustFolder(page);
      await hoverWith(page, /Steel tumbler/, /Unpublished tea/);
    });
    return `ok ${RESTRICTED_MODE}\n`;
  } catch (error) {
    return `FAILED ${RESTRICTED_MODE}\n${messageOf(error).replace(/^/gm, '    ')}\n`;
  }
}
