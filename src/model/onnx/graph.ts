import { open, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { elementCount, type StoredTensor } from '../safetensors';
import type { PrepareOptions } from '../types';
import {
  type Attribute,
  type DataType,
  dataTypeCode,
  encodeModel,
  type Initializer,
  type Node,
  type Port,
  type Shape,
} from './protobuf';

export const GRAPH_FILE = 'graph.onnx';
const WEIGHTS_FILE = 'weights.bin';

/** ONNX Runtime maps aligned weights into memory instead of copying them. */
const ALIGNMENT = 4096;
const BYTES: Record<DataType, number> = { float32: 4, uint8: 1, int8: 1, int32: 4, int64: 8, float16: 2 };

/** The name of a tensor in a graph. */
export type Value = string;

type Attributes = Readonly<Record<string, Attribute>>;
type Layout = readonly [DataType, readonly number[]];

interface PendingWeights {
  readonly offsets: readonly number[];
  readonly compute: () => Promise<readonly ArrayBufferView[]>;
}

function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** An ONNX graph being written. Weights are computed only as they are saved, one at a time, to keep memory low. */
export class Graph {
  readonly #nodes: Node[] = [];
  readonly #initializers: Initializer[] = [];
  readonly #inputs: Port[] = [];
  readonly #outputs: Port[] = [];
  readonly #declared: Port[] = [];
  readonly #constants = new Map<string, Value>();
  readonly #pending: PendingWeights[] = [];
  #weightBytes = 0;
  #values = 0;

  input(name: string, type: DataType = 'float32', shape?: Shape): Value {
    this.#inputs.push({ name, type, shape });
    return name;
  }

  output(name: string, value: Value, type: DataType = 'float32'): void {
    this.#nodes.push({ operator: 'Identity', inputs: [value], outputs: [name], attributes: {} });
    this.#outputs.push({ name, type });
  }

  node(operator: string, inputs: readonly Value[], attributes: Attributes = {}): Value {
    const output = this.#name();
    this.#nodes.push({ operator, inputs, outputs: [output], attributes });
    return output;
  }

  /** Cuts along the last axis. `sizes` may be a value of the graph with two entries. */
  split(value: Value, sizes: Value | readonly [number, number]): [Value, Value] {
    const outputs: [Value, Value] = [this.#name(), this.#name()];
    const inputs = [value, typeof sizes === 'string' ? sizes : this.integers(sizes)];
    this.#nodes.push({ operator: 'Split', inputs, outputs, attributes: { axis: -1 } });
    return outputs;
  }

  /**
   * A 0 keeps the input's size, and a name takes what is left. Prefer both to -1: the runtime shares buffers between
   * values of known shape, and its search for one takes seconds in a graph full of unknown shapes.
   */
  reshape(value: Value, shape: Shape): Value {
    const sizes = shape.map((size) => (typeof size === 'string' ? -1 : size));
    const name = this.node('Reshape', [value, this.integers(sizes)]);
    if (shape.some((size) => typeof size === 'string')) this.#declared.push({ name, type: 'float32', shape });
    return name;
  }

  transpose(value: Value, perm: readonly number[]): Value {
    return this.node('Transpose', [value], { perm });
  }

  cast(value: Value, type: DataType): Value {
    return this.node('Cast', [value], { to: dataTypeCode(type) });
  }

  /** A small tensor kept in the graph file. Equal keys share one. */
  constant(key: string, [type, shape]: Layout, compute: () => ArrayBufferView): Value {
    const known = this.#constants.get(key);
    if (known !== undefined) return known;
    const name = this.#name();
    this.#constants.set(key, name);
    this.#initializers.push({ name, type, shape, data: bytesOf(compute()) });
    return name;
  }

  integers(values: readonly number[]): Value {
    return this.constant(`[${values.join()}]`, ['int64', [values.length]], () => BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): Value {
    return this.constant(String(value), ['float32', []], () => Float32Array.of(value));
  }

  /** Tensors kept in the weights file, which `compute` gives together. */
  weights(layouts: readonly Layout[], compute: PendingWeights['compute']): Value[] {
    const offsets: number[] = [];
    this.#pending.push({ offsets, compute });
    return layouts.map(([type, shape]) => {
      const [name, offset, length] = [this.#name(), this.#weightBytes, elementCount(shape) * BYTES[type]];
      this.#initializers.push({ name, type, shape, data: { location: WEIGHTS_FILE, offset, length } });
      this.#weightBytes += Math.ceil(length / ALIGNMENT) * ALIGNMENT;
      offsets.push(offset);
      return name;
    });
  }

  /** A checkpoint's tensor, unquantized. */
  stored(tensor: StoredTensor, shape: readonly number[] = tensor.shape): Value {
    return this.weights([['float32', shape]], async () => [tensor.read()]).join();
  }

  encode(): Uint8Array {
    const [nodes, initializers, inputs, outputs] = [this.#nodes, this.#initializers, this.#inputs, this.#outputs];
    return encodeModel({ nodes, initializers, inputs, outputs, declared: this.#declared });
  }

  async save(folder: string, { signal, onProgress }: PrepareOptions): Promise<void> {
    const file = await open(path.join(folder, WEIGHTS_FILE), 'w');
    try {
      let done = 0;
      for (const { offsets, compute } of this.#pending) {
        signal?.throwIfAborted();
        for (const [index, data] of (await compute()).entries()) {
          const padding = new Uint8Array((offsets[index] ?? done) - done);
          await file.appendFile(padding);
          await file.appendFile(bytesOf(data));
          done += padding.length + data.byteLength;
        }
        onProgress?.({ stage: 'build', done, total: this.#weightBytes });
      }
      await file.sync();
    } finally {
      await file.close();
    }
    await writeFile(path.join(folder, GRAPH_FILE), this.encode(), { flush: true });
  }

  #name(): Value {
    return `v${this.#values++}`;
  }
}
