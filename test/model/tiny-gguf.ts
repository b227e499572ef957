/** Writes a one-layer Llama in GGUF whose weights make it answer any prompt with one fixed sentence. */
import { writeFileSync } from 'node:fs';

const WIDTH = 32;
const ALIGNMENT = 32;
const VALUE = { uint32: 4, int32: 5, float32: 6, string: 8, array: 9 };
const TOKEN = { normal: 1, unknown: 2, control: 3, byte: 6 };
const END = 2;

const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number): Buffer => Buffer.from(Float32Array.of(value).buffer);
const text = (value: string): Buffer => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const field = (key: string, type: number, ...value: Buffer[]): Buffer =>
  Buffer.concat([text(key), u32(type), ...value]);
const list = (key: string, type: number, items: Buffer[]): Buffer =>
  field(key, VALUE.array, u32(type), u64(items.length), ...items);

export function writeTinyGguf(file: string, sentence: string): void {
  const words = sentence.split(' ').map((word) => `▁${word}`);
  const bytes = Array.from({ length: 256 }, (_, byte) => `<0x${byte.toString(16).toUpperCase().padStart(2, '0')}>`);
  const tokens = ['<unk>', '<s>', '</s>', ...bytes, ...words];
  const types = [
    TOKEN.unknown,
    TOKEN.control,
    TOKEN.control,
    ...bytes.map(() => TOKEN.byte),
    ...words.map(() => TOKEN.normal),
  ];
  const firstWord = tokens.length - words.length;

  // The layer adds nothing, so the next token follows from the last alone: feature n means "n words said".
  const embedding = new Float32Array(tokens.length * WIDTH);
  tokens.forEach((_, id) => (embedding[id * WIDTH + Math.max(0, id - firstWord + 1)] = 1));
  const output = new Float32Array(tokens.length * WIDTH);
  for (let said = 0; said <= words.length; said++) {
    output[(said < words.length ? firstWord + said : END) * WIDTH + said] = 10;
  }
  const tensors = [
    { name: 'token_embd', shape: [WIDTH, tokens.length], values: embedding },
    { name: 'output', shape: [WIDTH, tokens.length], values: output },
    ...['output_norm', 'blk.0.attn_norm', 'blk.0.ffn_norm'].map((name) => ({
      name,
      shape: [WIDTH],
      values: new Float32Array(WIDTH).fill(1),
    })),
    ...['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'].map((name) => ({
      name: `blk.0.${name}`,
      shape: [WIDTH, WIDTH],
      values: new Float32Array(WIDTH * WIDTH),
    })),
  ];

  const sizes = {
    context_length: 4096,
    embedding_length: WIDTH,
    feed_forward_length: WIDTH,
    block_count: 1,
    'attention.head_count': 1,
  };
  const fields = [
    field('general.architecture', VALUE.string, text('llama')),
    ...Object.entries(sizes).map(([key, size]) => field(`llama.${key}`, VALUE.uint32, u32(size))),
    field('llama.attention.layer_norm_rms_epsilon', VALUE.float32, f32(1e-5)),
    field('tokenizer.ggml.model', VALUE.string, text('llama')),
    list('tokenizer.ggml.tokens', VALUE.string, tokens.map(text)),
    list('tokenizer.ggml.token_type', VALUE.int32, types.map(u32)),
  ];

  let offset = 0;
  const descriptions = tensors.flatMap(({ name, shape, values }) => {
    const description = [text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset)];
    offset += values.byteLength;
    return description;
  });
  const head = Buffer.concat([
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(fields.length),
    ...fields,
    ...descriptions,
  ]);
  const padding = Buffer.alloc((ALIGNMENT - (head.length % ALIGNMENT)) % ALIGNMENT);
  writeFileSync(file, Buffer.concat([head, padding, ...tensors.map(({ values }) => Buffer.from(values.buffer))]));
}
