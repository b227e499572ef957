import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Library } from './libraries';

const RULE = '='.repeat(80);

export function thirdPartyNotices(libraries: readonly Library[]): string {
  const notices = libraries.map(({ name, version, license, folder }) => {
    // sharp's builds list libvips and its parts, with their licences, in their README.
    const pattern = name.startsWith('@img/sharp-') ? /^(licen[cs]e|readme)/i : /^(licen[cs]e|notice|copying)/i;
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && pattern.test(entry.name))
      .map((entry) => readFileSync(path.join(folder, entry.name), 'utf8').trim());
    const heading = `${RULE}\n${name} ${version} (${license})\n${RULE}`;
    return [heading, ...texts].join('\n\n');
  });
  return `${['Cutline includes the following software, each under its own licence.', ...notices].join('\n\n')}\n`;
}
