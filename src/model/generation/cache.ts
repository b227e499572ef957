import { type InferenceSession, Tensor } from 'onnxruntime-node';
import type { AttentionShape } from '../onnx/layers';
import { floatTensor, outputOf } from '../onnx/runtime';

/** Slots past the length are masked but still multiplied, so the cache widens in small steps. */
const WIDTH_STEP = 32;
const RESERVED_SLOTS = 1024;

type Outputs = InferenceSession.ReturnType;

/** The keys and values of the tokens that later steps may look at. A token's slot is its place in the order kept. */
export interface KeyValueCache {
  readonly length: number;
  /** The slots that the graph sees: at least one, and at least `length`. */
  readonly width: number;
  feeds(): Record<string, Tensor>;
  /** Appends these rows of the step that gave `outputs`. Every step must be followed by this call. */
  keep(outputs: Outputs, rows: readonly number[]): void;
  truncate(length: number): void;
}

export function cacheOutputs(layers: number): string[] {
  return Array.from({ length: layers }, (_, layer) => [`keys.${layer}`, `values.${layer}`]).flat();
}

/** A tensor of the cache seen as [lanes, slots, entries]. */
interface Sheet {
  readonly name: string;
  readonly lanes: number;
  readonly entries: number;
  readonly shape: (slots: number) => number[];
}

function sheetsOf({ layers, keyValueHeads: heads, headSize }: AttentionShape): Sheet[] {
  return cacheOutputs(layers).map((name) =>
    name.startsWith('keys')
      ? { name, lanes: heads * headSize, entries: 1, shape: (slots) => [heads, headSize, slots] }
      : { name, lanes: heads, entries: headSize, shape: (slots) => [heads, slots, headSize] },
  );
}

/** Lives in typed arrays that the runtime reads in place. */
export class MemoryCache implements KeyValueCache {
  length = 0;
  width = WIDTH_STEP;
  readonly #sheets: (Sheet & { data: Float32Array })[];

  constructor(shape: AttentionShape) {
    this.#sheets = sheetsOf(shape).map((sheet) => ({
      ...sheet,
      data: new Float32Array(sheet.lanes * sheet.entries * RESERVED_SLOTS),
    }));
  }

  feeds(): Record<string, Tensor> {
    return Object.fromEntries(
      this.#sheets.map(({ name, lanes, entries, shape, data }) => [
        `past.${name}`,
        floatTensor(data.subarray(0, lanes * this.width * entries), shape(this.width)),
      ]),
    );
  }

  keep(outputs: Outputs, rows: readonly number[]): void {
    this.#fit(this.length + rows.length);
    for (const { name, lanes, entries, data } of this.#sheets) {
      const fresh = outputOf(outputs, name).data as Float32Array;
      const laneLength = fresh.length / lanes;
      for (let lane = 0; lane < lanes; lane++) {
        let target = (lane * this.width + this.length) * entries;
        for (const row of rows) {
          const source = lane * laneLength + row * entries;
          for (let entry = 0; entry < entries; entry++) data[target++] = fresh[source + entry] ?? 0;
        }
      }
    }
    this.length += rows.length;
  }

  truncate(length: number): void {
    this.length = length;
    this.#fit(length);
  }

  /** Moves the lanes apart or together. What they leave behind is finite and masked, so it need not be cleared. */
  #fit(length: number): void {
    const [before, after] = [this.width, Math.max(Math.ceil(length / WIDTH_STEP), 1) * WIDTH_STEP];
    if (after === before) return;
    for (const sheet of this.#sheets) {
      const { lanes, entries } = sheet;
      if (sheet.data.length < lanes * after * entries) {
        const larger = new Float32Array(lanes * (after + RESERVED_SLOTS) * entries);
        larger.set(sheet.data);
        sheet.data = larger;
      }
      for (let step = 0; step < lanes; step++) {
        const lane = after > before ? lanes - 1 - step : step;
        sheet.data.copyWithin(lane * after * entries, lane * before * entries, (lane * before + this.length) * entries);
      }
    }
    this.width = after;
  }
}

/** Stays on the GPU: each step gives the cache back with its own tokens, and the next gathers the ones kept. */
export class DeviceCache implements KeyValueCache {
  readonly #tensors: Map<string, Tensor>;
  #kept: number[] = [];

  constructor(shape: AttentionShape) {
    this.#tensors = new Map(
      sheetsOf(shape).map(({ name, lanes, entries, shape }) => [
        name,
        floatTensor(new Float32Array(lanes * entries), shape(1)),
      ]),
    );
  }

  get length(): number {
    return this.#kept.length;
  }

  get width(): number {
    return Math.max(this.length, 1);
  }

  feeds(): Record<string, Tensor> {
    const kept = new Tensor('int32', this.length === 0 ? [0] : this.#kept, [this.width]);
    return { kept, ...Object.fromEntries([...this.#tensors].map(([name, tensor]) => [`past.${name}`, tensor])) };
  }

  keep(outputs: Outputs, rows: readonly number[]): void {
    this.#kept = [...this.#kept.keys(), ...rows.map((row) => this.width + row)];
    for (const [name, tensor] of this.#tensors) {
      tensor.dispose();
      this.#tensors.set(name, outputOf(outputs, name));
    }
  }

  truncate(length: number): void {
    this.#kept.length = length;
  }
}
