import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Page } from 'playwright-core';
import { type Editor, type Profile, profileArguments } from './editor';

const PREFIX = path.resolve('.cache', 'code-server');
const NODE = path.join(PREFIX, 'bin', 'node');
const ENTRY = path.join(PREFIX, 'share', 'code-server', 'out', 'node', 'entry.js');
const SERVE = path.join(__dirname, 'serve.mjs');
const BROWSERS = ['/usr/bin/chromium', '/usr/bin/chromium-browser', '/usr/bin/google-chrome'];
const SUITE_LIMIT_MS = 60 * 60_000;

function installCodeServer(): void {
  if (existsSync(ENTRY)) return;
  const installer = ['micromamba', 'mamba', 'conda'].find((name) => spawnSync(name, ['--version']).status === 0);
  if (!installer) throw new Error('code-server comes from conda-forge. Install micromamba, or give VS Code a display.');
  execFileSync(installer, ['create', '-y', '-q', '-p', PREFIX, '-c', 'conda-forge', 'code-server'], {
    stdio: 'inherit',
  });
}

function installedBrowser(): string {
  const find = (): string | undefined => BROWSERS.find((browser) => existsSync(browser));
  if (!find() && process.getuid?.() === 0) {
    const packages = ['chromium', 'fonts-dejavu-core'];
    spawnSync('apt-get', ['update', '-qq'], { stdio: 'inherit' });
    spawnSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], { stdio: 'inherit' });
  }
  const browser = find();
  if (!browser) throw new Error('code-server needs a browser. Install Chromium: sudo apt-get install chromium');
  return browser;
}

function launchOf(profile: Profile): { args: string[]; env: NodeJS.ProcessEnv } {
  return {
    args: [ENTRY, '--config', path.join(profile.folder, 'config.yaml'), ...profileArguments(profile)],
    env: { ...process.env, ...profile.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: profile.folder },
  };
}

/** Starts code-server on loopback and a browser for it, and ends both when `use` has. */
async function withWorkbench<Result>(
  profile: Profile,
  disabled: readonly string[],
  use: (page: Page, address: string) => Promise<Result>,
): Promise<Result> {
  const { args, env } = launchOf(profile);
  const off = ['telemetry', 'update-check', 'getting-started-override', 'proxy', ...disabled];
  const flags = ['--bind-addr', '127.0.0.1:0', '--auth', 'none', ...off.map((name) => `--disable-${name}`)];
  const server = spawn(NODE, [SERVE, ...args, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let complaints = '';
  server.stderr.on('data', (text: Buffer) => (complaints += text.toString()));
  const stop = (): void => void (server.pid && server.exitCode === null && process.kill(-server.pid, 'SIGKILL'));
  // Being detached, it would outlive a Ctrl+C.
  process.once('exit', stop);
  try {
    const address = await new Promise<string>((resolve, reject) => {
      server.once('exit', () => reject(new Error(`code-server ended before it listened. ${complaints}`)));
      createInterface(server.stdout).on('line', (line) => {
        const found = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1];
        if (found) resolve(found);
      });
    });
    const browser = await chromium.launch({
      executablePath: installedBrowser(),
      timeout: SUITE_LIMIT_MS,
      args: [
        '--disable-gpu',
        '--disable-background-networking',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
    });
    try {
      return await use(await browser.newPage({ viewport: { width: 900, height: 600 } }), address);
    } finally {
      await browser.close();
    }
  } finally {
    process.off('exit', stop);
    stop();
  }
}

async function visit(page: Page, address: string, folder: string, payload: readonly string[][]): Promise<void> {
  const query = `folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
  await page.goto(`http://${address}/?${query}`, { waitUntil: 'commit', timeout: SUITE_LIMIT_MS });
}

/** VS Code with a Node extension host, driven through a headless browser. */
export function codeServerEditor(): Editor {
  installCodeServer();
  installedBrowser();
  return {
    name: 'code-server',
    async install(vsix, profile) {
      const { args, env } = launchOf(profile);
      execFileSync(NODE, [...args, '--install-extension', vsix], { env });
    },
    runSuite: (profile, { extensions, script }) =>
      withWorkbench(profile, ['workspace-trust'], async (page, address) => {
        const remote = (file: string): string => `vscode-remote://${address}${file}`;
        const payload = [
          ...extensions.map((folder) => ['extensionDevelopmentPath', remote(folder)]),
          ['extensionTestsPath', remote(script)],
          ['skipWelcome', 'true'],
        ];
        await page.exposeFunction('codeAutomationLog', (level: string, parts: unknown[]) => {
          if (level === 'error') console.error('VS Code:', ...parts);
        });
        await page.addInitScript('globalThis.codeAutomationExit = () => { globalThis.suiteEnded = true; };');
        await visit(page, address, profile.workspace, payload);
        await page.waitForFunction('globalThis.suiteEnded', undefined, { timeout: SUITE_LIMIT_MS, polling: 500 });
      }),
    openUntrusted: (profile, file, place, use) =>
      withWorkbench(profile, [], async (page, address) => {
        await visit(page, address, path.dirname(file), [
          ['openFile', `vscode-remote://${address}${file}:${place}`],
          ['gotoLineMode', 'true'],
        ]);
        await use(page);
      }),
  };
}
