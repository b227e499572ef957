import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { extract } from 'tar';
import lock from '../../package-lock.json';

interface Locked {
  readonly version?: string;
  readonly integrity?: string;
  readonly license?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

export interface Library {
  readonly name: string;
  readonly version: string;
  readonly license: string;
  /** Its key in package-lock.json, such as `node_modules/sharp`. */
  readonly place: string;
  /** Where its files lie. */
  readonly folder: string;
}

const LOCKED: Readonly<Record<string, Locked>> = lock.packages;
const DOWNLOADS = '.cache/libraries';

/** These only serve install scripts, which a VSIX never runs. */
const INSTALL_ONLY = new Set(['adm-zip', 'global-agent', 'opencollective-postinstall']);

/** The named libraries and all that they need, at their locked versions. */
export function librariesFor(names: readonly string[]): Library[] {
  const places = new Set(names.map((name) => placeOf(name, '')));
  for (const place of places) {
    for (const name of Object.keys(LOCKED[place]?.dependencies ?? {})) {
      if (!INSTALL_ONLY.has(name)) places.add(placeOf(name, place));
    }
  }
  return [...places].sort().map(libraryAt);
}

function placeOf(name: string, user: string): string {
  const place = path.posix.join(user, 'node_modules', name);
  if (place in LOCKED) return place;
  if (user === '') throw new Error(`${name} is not in package-lock.json.`);
  return placeOf(name, user.slice(0, Math.max(0, user.lastIndexOf('/node_modules/'))));
}

function libraryAt(place: string): Library {
  const { version = '', license = 'see its text', integrity } = LOCKED[place] ?? {};
  const name = place.replace(/^.*node_modules\//, '');
  const folder = existsSync(path.join(place, 'package.json')) ? place : download(`${name}@${version}`, integrity);
  return { name, version, license, place, folder };
}

/** npm installs only this machine's native packages. */
function download(release: string, integrity: string | undefined): string {
  const folder = path.join(DOWNLOADS, release.replace('/', '-'));
  if (existsSync(folder)) return folder;
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  const options = { cwd: partial, encoding: 'utf8', shell: process.platform === 'win32' } as const;
  const archive = path.join(partial, execFileSync('npm', ['pack', '--silent', release], options).trim());
  if (`sha512-${createHash('sha512').update(readFileSync(archive)).digest('base64')}` !== integrity) {
    throw new Error(`${release} does not match its checksum in package-lock.json.`);
  }
  extract({ file: archive, cwd: partial, strip: 1, sync: true });
  rmSync(archive);
  renameSync(partial, folder);
  return folder;
}
