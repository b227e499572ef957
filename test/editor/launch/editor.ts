import type { Page } from 'playwright-core';

/** A real VS Code that can install a VSIX and run a suite inside its extension host. */
export interface Editor {
  readonly name: string;
  install(vsix: string, profile: Profile): Promise<void>;
  /** Ends when the suite has. */
  runSuite(profile: Profile, suite: Suite): Promise<void>;
  /** Opens a file at `LINE:COLUMN` in Restricted Mode, with its folder as the workspace. Only where there is a page to drive. */
  openUntrusted?(profile: Profile, file: string, place: string, use: (page: Page) => Promise<void>): Promise<void>;
}

/** Fresh folders, so that nothing of the developer's own VS Code or Cutline is touched. */
export interface Profile {
  readonly folder: string;
  readonly userData: string;
  readonly extensions: string;
  readonly workspace: string;
  readonly env: Readonly<Record<string, string>>;
}

export interface Suite {
  readonly extensions: readonly string[];
  readonly script: string;
}

export function profileArguments({ userData, extensions }: Profile): string[] {
  return ['--user-data-dir', userData, '--extensions-dir', extensions];
}
