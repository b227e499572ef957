import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Template } from '@huggingface/jinja';
import { z } from 'zod';
import { readJsonFile } from '../json-file';
import type { Vocabulary } from '../vocabulary';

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

/** Gives a function that wraps a user's turn in the checkpoint's chat template, with one tile for the image. */
export function chatEncoder(
  checkpoint: string,
  vocabulary: Vocabulary,
  imageTokens: number,
): (text: string, hasImage: boolean) => number[] {
  const template = new Template(readTemplate(checkpoint));
  const tile = AROUND_IMAGE + WHOLE_IMAGE + IMAGE_TOKEN.repeat(imageTokens) + AROUND_IMAGE;
  const names = [...vocabulary.specialTokens.keys()].map((name) => name.replace(/\W/g, '\\$&'));
  const anySpecial = new RegExp(`(${names.join('|')})`);
  return (text, hasImage) => {
    const content = [...(hasImage ? [{ type: 'image' }] : []), { type: 'text', text: TEXT_PLACE }];
    const turn = template.render({ messages: [{ role: 'user', content }], add_generation_prompt: true });
    return turn
      .replace(IMAGE_TOKEN, tile)
      .split(anySpecial)
      .flatMap((part) => vocabulary.specialTokens.get(part) ?? vocabulary.encode(part.replace(TEXT_PLACE, () => text)));
  };
}
