/** Keeps slow results in a file, so that features can be changed and fitted again without drafting again. */
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import type { Drafter } from '../../src/caption/types';
import type { FigureReader } from '../../src/chart/types';
import { fingerprint } from '../../src/training/chance';

export function remembering(file: string, { reader, model }: Drafter): Drafter {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [];
  const known = new Map(lines.map((line) => JSON.parse(line) as [string, unknown]));
  async function once<Value>(parts: readonly unknown[], make: () => Promise<Value>): Promise<Value> {
    const key = fingerprint(...parts);
    if (!known.has(key)) {
      known.set(key, await make());
      appendFileSync(file, `${JSON.stringify([key, known.get(key)])}\n`);
    }
    return known.get(key) as Value;
  }
  const read: FigureReader['read'] = (picture, options) =>
    once([picture, options?.ocr], () => reader.read(picture, options));
  return {
    reader: { read, sheet: reader.sheet.bind(reader), thumbnail: reader.thumbnail.bind(reader) },
    model: model && {
      name: model.name,
      device: model.device,
      promptVersion: model.promptVersion,
      generate: (prompt, tries) =>
        once([model.name, prompt.text, !!prompt.image, tries], () => model.generate(prompt, tries)),
    },
  };
}
