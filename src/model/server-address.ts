import { InputError } from '../system/errors';

export interface ServerAddress {
  /** What `/models` and `/chat/completions` are added to. */
  readonly api: string;
  readonly origin: string;
  readonly model: string | null;
}

export function isServerUrl(name: string): boolean {
  return /^https?:\/\//i.test(name);
}

/** True when the URL can only reach this machine. Any other server needs the author's consent. */
export function isLoopback(url: string): boolean {
  // The parser has put every spelling of an IP address into its usual form.
  return URL.canParse(url) && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname);
}

/** Reads `http://host:port[/path][#model]`. */
export function serverAddress(url: string): ServerAddress {
  if (!isServerUrl(url) || !URL.canParse(url)) {
    throw new InputError(`${url} is not a server's address. Write it like http://localhost:11434#llava.`);
  }
  const { origin, pathname, username, password } = new URL(url);
  if (username || password) {
    throw new InputError(`The address of ${origin} holds a password. Take it out, and give it as the server's key.`);
  }
  const api = origin + (pathname.replace(/(\/chat\/completions|\/models)?\/*$/, '') || '/v1');
  // Taken as typed: the parser would escape the spaces in a model's name.
  const model = /#(.+)$/.exec(url.trim())?.[1] ?? null;
  return { api, origin, model };
}
