/**
 * What each kind of evidence is worth to the model: the change in its loss on the authors' captions, blind.
 * Usage: npx tsx test/bench/ablation.ts FOLDER SPLIT [FIGURES]
 */
import { clipped } from '../../src/caption/atoms';
import { gatherEvidence } from '../../src/caption/evidence';
import { withoutAsides } from '../../src/caption/passages';
import { captionPrompt, SHEET_EDGE } from '../../src/caption/prompt';
import { supportOf } from '../../src/caption/support';
import { mean } from '../../src/chart/lists';
import { GraphicsEngine } from '../../src/engine/graphics-client';
import { ModelEngine } from '../../src/engine/model-client';
import type { Prompt } from '../../src/model/types';
import { readPaper } from '../../src/paper/read';
import { stableChance } from '../../src/training/chance';
import { blindPasses } from '../../src/training/eval/blind';
import { findPapers } from '../../src/training/papers/find';
import { standardError } from './quantiles';

const CAPTION_CHARACTERS = 200;
// From the end of the prompt to its start, so that each reuses the most of the last.
const LINES = {
  names: /^Name: .*\n/m,
  'chart facts': /^Chart: .*\n/m,
  words: /^(Words|New here): .*\n/gm,
  text: /^Text: .*\n/m,
  section: /^Section: .*\n/m,
  neighbours: /^(Other caption|Like figure|Its caption|New here): .*\n/gm,
};

async function main([folder, split, count = '30']: string[]) {
  const [reader, engine] = [new GraphicsEngine(), new ModelEngine()];
  const model = await engine.open(undefined);
  const figures = (await findPapers(folder!, { split }))
    .flatMap(({ name, root }) =>
      [...blindPasses(readPaper(root))].flatMap(({ paper, hidden }) =>
        hidden.map((one) => ({ paper, ...one, chance: stableChance(name, one.index) })),
      ),
    )
    .filter(({ figure }) => figure.graphics.some(({ file }) => file))
    .sort((a, b) => a.chance - b.chance)
    .slice(0, Number(count));

  const changes = new Map<string, number[]>();
  for (const { paper, figure, caption } of figures) {
    const evidence = await gatherEvidence({ paper, figure }, reader);
    const { text, graphics } = captionPrompt(evidence, supportOf(evidence, paper));
    const start = clipped(withoutAsides(caption.latex), CAPTION_CHARACTERS);
    const loss = async (prompt: Prompt) => {
      const tokens = (await model.generate(prompt, [{ start, maxTokens: 0 }]))[0]!.tokens.slice(0, -1);
      return -tokens.reduce((sum, { logProbability }) => sum + logProbability, 0) / tokens.length;
    };
    const whole = await loss({ text });
    const compare = async (name: string, prompt: Prompt) => {
      if (prompt.text !== text || prompt.image)
        changes.set(name, [...(changes.get(name) ?? []), (await loss(prompt)) - whole]);
    };
    for (const [name, lines] of Object.entries(LINES))
      await compare(`without ${name}`, { text: text.replace(lines, '') });
    if (evidence.abstract && !text.includes('\nAbstract: ')) {
      await compare('with the abstract', {
        text: text.replace('\n', () => `\nAbstract: ${clipped(evidence.abstract, 200)}\n`),
      });
    }
    const image = await reader.sheet(evidence.files, SHEET_EDGE).catch(() => undefined);
    await compare(`with the image, ${graphics.length > 0 ? 'few' : 'many'} words`, { text, image });
  }
  reader.dispose();
  engine.dispose();
  for (const [name, values] of changes) {
    const [change, error] = [mean(values), standardError(values)];
    console.log(`${name}: ${change.toFixed(3)} ± ${error.toFixed(3)} nats a token, on ${values.length} figures`);
  }
}

void main(process.argv.slice(2));
