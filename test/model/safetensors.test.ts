import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { elementCount, openSafetensors } from '../../src/model/safetensors';
import { InputError } from '../../src/system/errors';
import { TINY_TRAINED, useEmptyHome } from './fixtures';

const file = path.join(useEmptyHome(), 'test.safetensors');

function packed(header: unknown, data: ArrayBufferLike): Buffer {
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, Buffer.from(data)]);
}

function open(bytes: Uint8Array | string): ReturnType<typeof openSafetensors> {
  writeFileSync(file, bytes);
  return openSafetensors(file);
}

it.each([
  ['F32', Float32Array.of(1, -2.5, 2 ** -24, Infinity)],
  ['F16', Uint16Array.of(0x3c00, 0xc100, 0x0001, 0x7c00)],
  ['BF16', Uint16Array.of(0x3f80, 0xc020, 0x3380, 0x7f80)],
])('reads %s, whole and by rows', (dtype, data) => {
  const tensor = open(packed({ a: { dtype, shape: [2, 2], data_offsets: [0, data.byteLength] } }, data.buffer)).get(
    'a',
  )!;
  expect([...tensor.read()]).toEqual([1, -2.5, 2 ** -24, Infinity]);
  expect([...tensor.read(1, 2)]).toEqual([2 ** -24, Infinity]);
});

const SOUND = readFileSync(path.join(TINY_TRAINED, 'adapter_model.safetensors'));

it.each([
  ['', /cut short/],
  [SOUND.subarray(0, -1), /cut short/],
  ['version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n', /Git LFS pointer/],
  ['<!DOCTYPE html><html></html>', /header is too long/],
])('names the cause of bad file %#', (bytes, cause) => {
  expect(() => open(bytes)).toThrow(cause);
});

function expectReadOrRefused(bytes: Uint8Array): void {
  let tensors;
  try {
    tensors = open(bytes);
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return;
  }
  for (const tensor of tensors.values()) expect(tensor.read()).toHaveLength(elementCount(tensor.shape));
}

it('reads or refuses a file with any bytes changed', () => {
  const change = fc.tuple(fc.nat(2200), fc.oneof(fc.nat(255), fc.integer({ min: 0x30, max: 0x39 })));
  fc.assert(
    fc.property(fc.array(change, { maxLength: 3 }), (changes) => {
      const bytes = Buffer.from(SOUND);
      for (const [index, value] of changes) bytes[index] = value;
      expectReadOrRefused(bytes);
    }),
    { seed: 1, numRuns: 400 },
  );
});

it('reads or refuses any header', () => {
  const number = fc.oneof(fc.nat(4), fc.constantFrom(8, 16, -1, 0.5, 2 ** 31, 2 ** 53 - 1, 1e300));
  const entry = fc.record({
    dtype: fc.constantFrom('F32', 'F16', 'BF16', 'I64', 'constructor'),
    shape: fc.array(number, { maxLength: 3 }),
    data_offsets: fc.tuple(number, number),
  });
  const header = fc.oneof(fc.jsonValue(), fc.dictionary(fc.string(), entry, { maxKeys: 1 }));
  fc.assert(
    fc.property(header, (json) => expectReadOrRefused(packed(json, new ArrayBuffer(16)))),
    { seed: 1, numRuns: 600 },
  );
});
