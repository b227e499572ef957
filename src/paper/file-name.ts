import path from 'node:path';
import { tidy } from './cursor';

/** A file's name as TeX takes it, from an argument whose macros are expanded. */
export function fileName(argument: string, root: string, current = root): string {
  return tidy(argument)
    .replace(/\\jobname\b ?/g, () => path.parse(root).name)
    .replace(/\\currfiledir\b ?/g, () => `${path.dirname(current)}/`)
    .replace(/\\(?:string|detokenize|subfix|relax|protect)\b ?|[{}"]/g, '')
    .replace(/\\space\b ?|\\ /g, ' ')
    .replace(/\\(?=[_&#%])/g, '')
    .trim();
}
