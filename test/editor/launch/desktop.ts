import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import { type Editor, profileArguments } from './editor';

/** Rejects where there is no display, or no VS Code can be downloaded. */
export async function desktopEditor(): Promise<Editor> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('there is no display');
  }
  const vscodeExecutablePath = await downloadAndUnzipVSCode({ cachePath: path.resolve('.cache', 'vscode') });
  return {
    name: 'desktop VS Code',
    async install(vsix, profile) {
      const cli = resolveCliPathFromVSCodeExecutablePath(vscodeExecutablePath);
      const args = [...profileArguments(profile), '--install-extension', vsix];
      // On Windows it is a batch file, which only a shell can run.
      if (process.platform !== 'win32') execFileSync(cli, args);
      else
        execFileSync(
          `"${cli}"`,
          args.map((argument) => `"${argument}"`),
          { shell: true },
        );
    },
    async runSuite(profile, { extensions, script }) {
      await runTests({
        vscodeExecutablePath,
        extensionDevelopmentPath: [...extensions],
        extensionTestsPath: script,
        extensionTestsEnv: profile.env,
        launchArgs: [profile.workspace, ...profileArguments(profile), '--password-store=basic'],
      });
    },
  };
}
