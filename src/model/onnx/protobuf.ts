import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

/** The few messages of onnx.proto that a graph needs. Field numbers are those of the standard. */
const IR_VERSION = 9;
const OPSETS = { '': 17, 'com.microsoft': 1 };
const DATA_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7, float16: 10 };
const ATTRIBUTE_TYPES = { float: 1, int: 2, ints: 7 };
const EXTERNAL = 1;

export type DataType = keyof typeof DATA_TYPES;
export type Attribute = number | readonly number[] | { readonly float: number };

/** A name stands for a size that is known only at run time. */
export type Shape = readonly (number | string)[];

export interface Node {
  /** With its domain, if it has one: `com.microsoft.FastGelu`. */
  readonly operator: string;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly attributes: Readonly<Record<string, Attribute>>;
}

export interface Port {
  readonly name: string;
  readonly type: DataType;
  readonly shape?: Shape;
}

export interface Initializer {
  readonly name: string;
  readonly type: DataType;
  readonly shape: readonly number[];
  readonly data: Uint8Array | { readonly location: string; readonly offset: number; readonly length: number };
}

export interface GraphParts {
  readonly nodes: readonly Node[];
  readonly initializers: readonly Initializer[];
  readonly inputs: readonly Port[];
  readonly outputs: readonly Port[];
  /** Inner values whose shapes cannot be inferred. */
  readonly declared: readonly Port[];
}

/** A field number with a whole number, a fraction, a string, or bytes such as another message. */
type Field = readonly [number, number | { readonly float: number } | string | Uint8Array];

function message(...fields: Field[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.tag(number, WireType.Varint).int64(value);
    else if (typeof value === 'string') writer.tag(number, WireType.LengthDelimited).string(value);
    else if (value instanceof Uint8Array) writer.tag(number, WireType.LengthDelimited).bytes(value);
    else writer.tag(number, WireType.Bit32).float(value.float);
  }
  return writer.finish();
}

function repeated(number: number, values: readonly Field[1][]): Field[] {
  return values.map((value) => [number, value]);
}

function encodeAttribute([name, value]: [string, Attribute]): Uint8Array {
  if (typeof value === 'number') return message([1, name], [3, value], [20, ATTRIBUTE_TYPES.int]);
  if ('float' in value) return message([1, name], [2, value], [20, ATTRIBUTE_TYPES.float]);
  return message([1, name], ...repeated(8, value), [20, ATTRIBUTE_TYPES.ints]);
}

function encodeNode({ operator, inputs, outputs, attributes }: Node): Uint8Array {
  const dot = operator.lastIndexOf('.');
  return message(
    ...repeated(1, inputs),
    ...repeated(2, outputs),
    [4, operator.slice(dot + 1)],
    ...repeated(5, Object.entries(attributes).map(encodeAttribute)),
    [7, operator.slice(0, Math.max(dot, 0))],
  );
}

function encodeInitializer({ name, type, shape, data }: Initializer): Uint8Array {
  const head: Field[] = [...repeated(1, shape), [2, DATA_TYPES[type]], [8, name]];
  if (data instanceof Uint8Array) return message(...head, [9, data]);
  const place = Object.entries(data).map(([key, value]) => message([1, key], [2, String(value)]));
  return message(...head, ...repeated(13, place), [14, EXTERNAL]);
}

function encodePort({ name, type, shape }: Port): Uint8Array {
  const sizes = shape?.map((size) => message([typeof size === 'number' ? 1 : 2, size]));
  const tensor = message([1, DATA_TYPES[type]], ...repeated(2, sizes ? [message(...repeated(1, sizes))] : []));
  return message([1, name], [2, message([1, tensor])]);
}

export function encodeModel({ nodes, initializers, inputs, outputs, declared }: GraphParts): Uint8Array {
  const graph = message(
    ...repeated(1, nodes.map(encodeNode)),
    [2, 'cutline'],
    ...repeated(5, initializers.map(encodeInitializer)),
    ...repeated(11, inputs.map(encodePort)),
    ...repeated(12, outputs.map(encodePort)),
    ...repeated(13, declared.map(encodePort)),
  );
  const opsets = Object.entries(OPSETS).map(([domain, version]) => message([1, domain], [2, version]));
  return message([1, IR_VERSION], [7, graph], ...repeated(8, opsets));
}

/** The `to` attribute of a Cast. */
export function dataTypeCode(type: DataType): number {
  return DATA_TYPES[type];
}
