import { unbraced } from '../../graphics/tex/source';
import { listItems, tidy } from '../../paper/cursor';

const MAX_STYLE_DEPTH = 8;
const MAX_STYLE_USES = 200;

/** The keys in force at some place in a picture. A later setting of a key wins. */
export class Options {
  readonly #values: Map<string, string>;
  readonly #styles: Map<string, string>;
  #stylesUsed = 0;

  constructor(outer?: Options) {
    this.#values = new Map(outer ? outer.#values : []);
    this.#styles = new Map(outer ? outer.#styles : []);
  }

  /** These options followed by `key=value` lists, in which styles are defined and used. */
  with(...lists: readonly string[]): Options {
    const options = new Options(this);
    for (const list of lists) options.#set(list, 0);
    return options;
  }

  /** Empty for a key that stands alone. */
  get(key: string): string | undefined {
    return this.#values.get(key);
  }

  has(key: string): boolean {
    return this.#values.has(key) && this.get(key) !== 'false';
  }

  /** The items of a value that is a list. */
  list(key: string): string[] | undefined {
    const value = this.get(key);
    return value === undefined ? undefined : entriesOf(value);
  }

  /** Of the keys that match, the one that was set last. */
  last(pattern: RegExp): string | undefined {
    return [...this.#values.keys()].findLast((key) => pattern.test(key) && this.has(key));
  }

  #set(list: string, depth: number): void {
    for (const item of listItems(list)) {
      const [name = '', ...rest] = item.split('=');
      const key = tidy(name).replace(/^\/(?:pgfplots|tikz)\/(?:table\/)?|^table\//, '');
      const value = unbraced(rest.join('='));
      const [, styleName, append] = /^(.*?) ?\/\.(append )?style$/.exec(key) ?? [];
      const style = this.#styles.get(key);
      if (styleName !== undefined) {
        this.#styles.set(styleName, append ? `${this.#styles.get(styleName) ?? ''},${value}` : value);
      } else if (style !== undefined && depth < MAX_STYLE_DEPTH && this.#stylesUsed++ < MAX_STYLE_USES) {
        this.#set(
          style.replaceAll('#1', () => value),
          depth + 1,
        );
      } else {
        this.#values.delete(key);
        this.#values.set(key, value);
      }
    }
  }
}

/** The entries of a legend or of tick labels, where an empty one keeps its place. They may end in `\\` instead. */
export function entriesOf(list: string): string[] {
  if (/\\\\\s*$/.test(list)) return list.split('\\\\').slice(0, -1).map(unbraced);
  return listItems(list.replace(/(?<=^|,)(?=\s*,)/g, '{}')).map(unbraced);
}
