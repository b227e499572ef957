import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { build } from 'esbuild';
import { targetNamed } from '../../../scripts/packaging/targets';
import { makeVsix } from '../../../scripts/packaging/vsix';
import { messageOf } from '../../../src/system/errors';
import { codeServerEditor } from './code-server';
import { desktopEditor } from './desktop';
import type { Editor, Profile } from './editor';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'telemetry.telemetryLevel': 'off',
  'security.workspace.trust.startupPrompt': 'never',
  // Drawing in software takes most of the suite's time.
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'editor.minimap.enabled': false,
  'editor.cursorBlinking': 'solid',
  'breadcrumbs.enabled': false,
  'git.enabled': false,
};

function freshProfile(folder: string): Profile {
  const [userData, extensions, workspace] = [
    path.join(folder, 'data'),
    path.join(folder, 'extensions'),
    path.join(folder, 'thèse 1'),
  ];
  for (const made of [path.join(userData, 'User'), extensions, workspace]) mkdirSync(made, { recursive: true });
  writeFileSync(path.join(userData, 'User', 'settings.json'), JSON.stringify(SETTINGS));
  const env = {
    CUTLINE_HOME: path.join(folder, 'home'),
    CUTLINE_DEVICE: 'cpu',
    NO_PROXY: '*',
    no_proxy: '*',
    CUTLINE_TEST_REPOSITORY: process.cwd(),
    CUTLINE_TEST_REPORT: path.join(folder, 'report.txt'),
  };
  writeFileSync(env.CUTLINE_TEST_REPORT, '');
  return { folder, userData, extensions, workspace, env };
}

async function findEditor(): Promise<Editor> {
  try {
    return await desktopEditor();
  } catch (error) {
    console.log(`Desktop VS Code cannot run here (${messageOf(error)}).`);
    return codeServerEditor();
  }
}

async function echoing(file: string, writing: Promise<void>): Promise<string> {
  let printed = '';
  const echo = (): void => {
    const text = readFileSync(file, 'utf8');
    process.stdout.write(text.slice(printed.length));
    printed = text;
  };
  const timer = setInterval(echo, 500);
  await writing.catch((error: unknown) => console.error(messageOf(error)));
  clearInterval(timer);
  echo();
  return printed;
}

/**
 * Installs the VSIX, made afresh unless one is given, and runs the script in its extension host. Prints its report as it
 * grows, and gives it. `afterwards` adds to the report from the same installation.
 */
export async function runInEditor(
  source: string,
  vsix?: string,
  afterwards?: (editor: Editor, profile: Profile) => Promise<string>,
): Promise<string> {
  const editor = await findEditor();
  const profile = freshProfile(realpathSync(mkdtempSync(path.join(tmpdir(), 'cutline-'))));
  try {
    const packaged = path.resolve(vsix ?? path.join(profile.folder, 'cutline.vsix'));
    if (!vsix) await makeVsix(targetNamed(), packaged);
    await editor.install(packaged, profile);
    const name = readdirSync(profile.extensions).find((entry) => entry.startsWith('cutline.'))!;
    const installed = path.join(profile.extensions, name);

    // Inside the extension's folder the script gets the extension's own `vscode` object, and so can watch it.
    const script = path.join(installed, 'suite.js');
    await build({ entryPoints: [source], outfile: script, bundle: true, platform: 'node', external: ['vscode'] });
    console.log(`Running in ${editor.name}, on the installed ${name}.`);
    const extensions = [installed, path.resolve('test/fixtures/editor/workshop-languages')];
    const attempt = (): Promise<string> =>
      echoing(profile.env.CUTLINE_TEST_REPORT!, editor.runSuite(profile, { extensions, script }));
    // On a busy machine VS Code can end before any test has run.
    const report = (await attempt()) || (await attempt());
    const more = (await afterwards?.(editor, profile)) ?? '';
    process.stdout.write(more);
    return report + more;
  } finally {
    rmSync(profile.folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
