import { SaxesParser } from 'saxes';
import { InputError, messageOf } from '../../system/errors';

const MAX_DEPTH = 1000;

export interface Element {
  /** Without the `svg:` prefix. Comments are elements named `#comment`. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly parent: Element | null;
  readonly children: (Element | string)[];
}

export interface SvgDocument {
  readonly root: Element;
  readonly byId: ReadonlyMap<string, Element>;
  readonly styleSheet: string;
}

export function parseSvg(name: string, source: string): SvgDocument {
  const top: Element = { name: '#document', attributes: {}, parent: null, children: [] };
  const byId = new Map<string, Element>();
  const styles: Element[] = [];
  let [open, depth] = [top, 0];
  const parser = new SaxesParser();
  // Illustrator declares its namespaces as entities. They are not expanded in turn, and external ones are never read.
  parser.on('doctype', (doctype) => {
    for (const [, entity = '', value = ''] of doctype.matchAll(/<!ENTITY\s+([\w.-]+)\s+"([^"]{0,1000})"/g)) {
      parser.ENTITIES[entity] = value;
    }
  });
  parser.on('opentag', (tag) => {
    if (++depth > MAX_DEPTH) throw new Error(`its groups nest more than ${MAX_DEPTH} deep`);
    const element: Element = {
      name: tag.name.replace(/^svg:/, ''),
      attributes: tag.attributes,
      parent: open,
      children: [],
    };
    open.children.push(element);
    open = element;
    if (element.attributes.id && !byId.has(element.attributes.id)) byId.set(element.attributes.id, element);
    if (element.name === 'style') styles.push(element);
  });
  parser.on('closetag', () => {
    depth--;
    open = open.parent ?? top;
  });
  parser.on('text', (text) => open.children.push(text));
  parser.on('cdata', (text) => open.children.push(text));
  parser.on('comment', (text) =>
    open.children.push({ name: '#comment', attributes: {}, parent: open, children: [text] }),
  );
  try {
    parser.write(source.trimStart()).close();
    const root = childrenOf(top).find((element) => element.name === 'svg');
    if (!root) throw new Error('it has no svg element');
    return { root, byId, styleSheet: styles.map(textIn).join('\n') };
  } catch (error) {
    throw new InputError(
      `${name} is a damaged SVG file (${messageOf(error).replace(/\.$/, '')}). Export the figure again.`,
    );
  }
}

/**
 * The source as it is given to sharp, which knows an SVG file only by a root element near its start.
 * Links to other files are emptied: the renderer of sharp's WebAssembly build is not relied on to ignore them.
 */
export function selfContained(source: string): string {
  return source
    .replace(/^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^]*?-->\s*)*/, '')
    .replace(/\bhref\s*=\s*(["'])(?!#|data:)[^]*?\1/g, 'href=""');
}

export function childrenOf(element: Element): Element[] {
  return element.children.filter((child) => typeof child !== 'string');
}

export function textIn(element: Element): string {
  return element.children.map((child) => (typeof child === 'string' ? child : textIn(child))).join('');
}

/** The element that `#id` or `url(#id)` names. A reference to another file names none. */
export function referredTo(document: SvgDocument, reference: string | undefined): Element | undefined {
  const id = /^\s*(?:url\(\s*['"]?)?#([^'")]+)/.exec(reference ?? '')?.[1];
  return id === undefined ? undefined : document.byId.get(id);
}

export function linkedFrom(document: SvgDocument, { attributes }: Element): Element | undefined {
  return referredTo(document, attributes.href ?? attributes['xlink:href']);
}
