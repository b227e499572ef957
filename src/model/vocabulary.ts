import path from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { z } from 'zod';
import { InputError, messageOf } from '../system/errors';
import { readJsonFile } from './json-file';

const tokenizerSchema = z.looseObject({
  added_tokens: z.array(z.looseObject({ id: z.number(), content: z.string(), special: z.boolean() })),
  decoder: z.looseObject({ type: z.string() }).nullish(),
});

/** T5's decoder drops the space that begins any stretch of tokens, and leaves a byte spelled as `<0x0A>`. */
const SENTENCE_PIECE_DECODER = {
  type: 'Sequence',
  decoders: [{ type: 'Replace', pattern: { String: '▁' }, content: ' ' }, { type: 'ByteFallback' }, { type: 'Fuse' }],
};

/** A checkpoint's tokenizer. Text never yields a special token, however it is spelled. */
export class Vocabulary {
  readonly specialTokens: ReadonlyMap<string, number>;
  readonly #file: string;
  readonly #tokenizer: Tokenizer;
  readonly #specialIds: ReadonlySet<number>;

  constructor(checkpoint: string, fileName = 'tokenizer.json') {
    this.#file = path.join(checkpoint, fileName);
    const json = readJsonFile(this.#file, tokenizerSchema);
    const special = json.added_tokens.filter((token) => token.special);
    this.specialTokens = new Map(special.map((token) => [token.content, token.id]));
    this.#specialIds = new Set(this.specialTokens.values());
    const ordinary = json.added_tokens.filter((token) => !token.special);
    const decoder = json.decoder?.type === 'Metaspace' ? SENTENCE_PIECE_DECODER : json.decoder;
    try {
      this.#tokenizer = new Tokenizer(
        { ...json, added_tokens: ordinary, decoder },
        { clean_up_tokenization_spaces: false },
      );
    } catch (error) {
      throw new InputError(`Cutline cannot use ${this.#file} (${messageOf(error)}). Use the model's own tokenizer.`);
    }
  }

  special(name: string): number {
    const id = this.specialTokens.get(name);
    if (id === undefined) throw new InputError(`${this.#file} lacks the token ${name}. Use the model's own tokenizer.`);
    return id;
  }

  isText(token: number): boolean {
    return !this.#specialIds.has(token) && this.#tokenizer.id_to_token(token) !== undefined;
  }

  encode(text: string): number[] {
    // The library gives no id for the few control characters that a vocabulary lacks; Python drops them.
    return this.#tokenizer.encode(text, { add_special_tokens: false }).ids.filter(Number.isInteger);
  }

  decode(tokens: readonly number[]): string {
    return tokens.length === 0 ? '' : this.#tokenizer.decode([...tokens]);
  }

  /** Whether the text of `token` begins with that of `stem`. */
  extends(token: number, stem: number): boolean {
    const spelling = this.#tokenizer.id_to_token(token);
    return !!spelling?.startsWith(this.#tokenizer.id_to_token(stem) ?? '') && this.isText(token);
  }
}
