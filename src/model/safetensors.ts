import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { z } from 'zod';
import { InputError, messageOf } from '../system/errors';

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 20_000_000;
const FLOAT_BYTES: ReadonlyMap<string, number> = new Map([
  ['F32', 4],
  ['F16', 2],
  ['BF16', 2],
]);

const count = z.number().int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) });

/** A tensor that stays on disk until it is read. */
export interface StoredTensor {
  readonly shape: readonly number[];
  /** The rows from `first` up to `end`, or all of them, widened to 32 bits. */
  read(first?: number, end?: number): Float32Array;
}

/** The floating-point tensors of a file, by name. Only the header is read. */
export function openSafetensors(file: string): Map<string, StoredTensor> {
  try {
    return readHeader(file);
  } catch (error) {
    const cause = error instanceof z.ZodError ? 'its header is malformed' : messageOf(error);
    throw new InputError(`${file} is not a sound safetensors file: ${cause}. Copy or download it again.`);
  }
}

function readHeader(file: string): Map<string, StoredTensor> {
  const fileBytes = statSync(file).size;
  const lead = readBytes(file, 0, LENGTH_BYTES);
  if (lead.toString() === 'version ') throw new Error('it is a Git LFS pointer, so run "git lfs pull"');
  const headerBytes = Number(lead.readBigUInt64LE());
  if (headerBytes > MAX_HEADER_BYTES) throw new Error('its header is too long');
  const json: unknown = JSON.parse(readBytes(file, LENGTH_BYTES, headerBytes).toString());
  const dataStart = LENGTH_BYTES + headerBytes;
  const tensors = new Map<string, StoredTensor>();
  for (const [name, value] of Object.entries(z.record(z.string(), z.unknown()).parse(json))) {
    if (name === '__metadata__') continue;
    const {
      dtype,
      shape,
      data_offsets: [start, end],
    } = entrySchema.parse(value);
    const width = FLOAT_BYTES.get(dtype);
    if (width === undefined) continue;
    if (dataStart + end > fileBytes) throw new Error('it is cut short');
    if (end - start !== elementCount(shape) * width) throw new Error(`the size of ${name} does not fit its shape`);
    const rowBytes = elementCount(shape.slice(1)) * width;
    const read: StoredTensor['read'] = (first = 0, last) => {
      const length = last === undefined ? end - start - first * rowBytes : (last - first) * rowBytes;
      return widen(readBytes(file, dataStart + start + first * rowBytes, length).buffer, dtype);
    };
    tensors.set(name, { shape, read });
  }
  return tensors;
}

export function elementCount(shape: readonly number[]): number {
  return shape.includes(0) ? 0 : shape.reduce((product, size) => product * size, 1);
}

function readBytes(file: string, position: number, length: number): Buffer<ArrayBuffer> {
  const bytes = Buffer.allocUnsafeSlow(length);
  const descriptor = openSync(file, 'r');
  try {
    for (let done = 0; done < length;) {
      const read = readSync(descriptor, bytes, done, length - done, position + done);
      if (read === 0) throw new Error('it is cut short');
      done += read;
    }
  } finally {
    closeSync(descriptor);
  }
  return bytes;
}

function widen(buffer: ArrayBuffer, dtype: string): Float32Array {
  if (dtype === 'F32') return new Float32Array(buffer);
  const halves = new Uint16Array(buffer);
  const values = new Float32Array(halves.length);
  if (dtype === 'F16') {
    for (let index = 0; index < halves.length; index++) values[index] = halfValue(halves[index] ?? 0);
  } else {
    // A bfloat16 is the upper half of a float32.
    const bits = new Uint32Array(values.buffer);
    for (let index = 0; index < halves.length; index++) bits[index] = (halves[index] ?? 0) << 16;
  }
  return values;
}

function halfValue(bits: number): number {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (0x400 + fraction) * (1 << (exponent - 1)) : fraction)) / 0x1000000;
}
