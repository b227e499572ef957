import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Template } from '@huggingface/jinja';
import { z } from 'zod';
import { readJsonFile } from '../json-file';
import type { Vocabulary } from '../vocabulary';
import type { Grid } from './tiles';

export const IMAGE_TOKEN = '<image>';
export const END_TOKEN = '<end_of_utterance>';
const AROUND_IMAGE = '<fake_token_around_image>';
const WHOLE_IMAGE = '<global-img>';

/** Stands for the user's text until the template's own special tokens have been found. */
const TEXT_PLACE = '\uE000';

function readTemplate(checkpoint: string): string {
  const jinja = path.join(checkpoint, 'chat_template.jinja');
  if (existsSync(jinja)) return readFileSync(jinja, 'utf8');
  const json = path.join(checkpoint, 'chat_template.json');
  const file = existsSync(json) ? json : path.join(checkpoint, 'tokenizer_config.json');
  return readJsonFile(file, z.object({ chat_template: z.string() })).chat_template;
}

function imageText({ rows, columns }: Grid, imageTokens: number): string {
  const tile = (name: string): string => AROUND_IMAGE + name + IMAGE_TOKEN.repeat(imageTokens);
  const lines = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => tile(`<row_${row + 1}_col_${column + 1}>`)).join(''),
  );
  return (rows > 0 ? `${lines.join('\n')}\n\n` : '') + tile(WHOLE_IMAGE) + AROUND_IMAGE;
}

/** Gives a function that wraps a user's turn in the checkpoint's chat template. A turn without an image has no grid. */
export function chatEncoder(
  checkpoint: string,
  vocabulary: Vocabulary,
  imageTokens: number,
): (text: string, grid?: Grid) => number[] {
  const template = new Template(readTemplate(checkpoint));
  const names = [...vocabulary.specialTokens.keys()].map((name) => name.replace(/\W/g, '\\$&'));
  const anySpecial = new RegExp(`(${names.join('|')})`);
  return (text, grid) => {
    const content = [...(grid ? [{ type: 'image' }] : []), { type: 'text', text: TEXT_PLACE }];
    const turn = template.render({ messages: [{ role: 'user', content }], add_generation_prompt: true });
    return turn
      .replace(IMAGE_TOKEN, grid ? imageText(grid, imageTokens) : '')
      .split(anySpecial)
      .flatMap((part) => vocabulary.specialTokens.get(part) ?? vocabulary.encode(part.replace(TEXT_PLACE, () => text)));
  };
}
