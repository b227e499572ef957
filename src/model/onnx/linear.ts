import { InputError } from '../../system/errors';
import type { Projection } from '../weights';
import type { Graph, Value } from './graph';
import type { DataType } from './protobuf';
import { quantizeRows, rotateRows, type Spread, zeroPoint } from './quantize';
import { evaluate, floatTensor, type Target } from './runtime';

/** The only block size that WebGPU's fast 8-bit kernels take. */
const BLOCK_SIZE = 32;
const ROWS_AT_A_TIME = 1024;

/** Applies a projection, with its adapter merged, to the rows that it was made for. */
export type Linear = (projection: Projection) => Value;

type Conversion = (graph: Graph, rows: Value) => [Value, DataType][];

/** Prepares rows of `size` entries once, for any number of projections. */
export function linearOver(graph: Graph, target: Target, rows: Value, size: number, spread: Spread = 'row'): Linear {
  const multiply = productFor(graph, target, rows, size, spread);
  return (projection) => {
    if (projection.inputSize !== size) {
      throw new InputError("The model's config.json does not fit its weights. Copy or download the model again.");
    }
    const product = multiply(projection);
    return projection.bias ? graph.node('Add', [product, graph.stored(projection.bias)]) : product;
  };
}

export function linear(graph: Graph, target: Target, rows: Value, projection: Projection, spread?: Spread): Value {
  return linearOver(graph, target, rows, projection.inputSize, spread)(projection);
}

function productFor(graph: Graph, target: Target, rows: Value, size: number, spread: Spread): Linear {
  if (target === 'cpu') return integerProduct(graph, rows, size, spread);
  return target === 'cpu-unrounded' ? floatProduct(graph, rows) : blockProduct(graph, rows, target);
}

function floatProduct(graph: Graph, rows: Value): Linear {
  return (projection) => {
    const { inputSize, outputSize } = projection;
    const weight = graph.weights([['float32', [outputSize, inputSize]]], () =>
      convertRows(projection, [0, outputSize], (_, merged) => [[merged, 'float32']]),
    );
    return graph.node('Gemm', [rows, ...weight], { transB: 1 });
  };
}

/** Without VNNI, a plain integer product is three times as fast as MatMulNBits. It has one scale a row, hence the rotation. */
function integerProduct(graph: Graph, rows: Value, size: number, spread: Spread): Linear {
  const input = quantizeRows(graph, rotateRows(graph, rows, size, spread), 'uint8');
  return (projection) => {
    const { outputSize } = projection;
    const [weight = '', scales = ''] = graph.weights(
      [
        ['int8', [size, outputSize]],
        ['float32', [outputSize]],
      ],
      () => rotatedColumns(projection, spread),
    );
    const inputs = [input.values, weight, input.scales, scales, zeroPoint(graph, 'uint8')];
    return graph.node('com.microsoft.MatMulIntegerToFloat', inputs);
  };
}

/** Only the products run in half precision: the residual stream of a small Llama comes close to its range. */
function blockProduct(graph: Graph, rows: Value, target: Target): Linear {
  const narrow = (value: Value): Value => (target.endsWith('fp16') ? graph.cast(value, 'float16') : value);
  const input = narrow(rows);
  return (projection) => {
    const { inputSize: K, outputSize: N } = projection;
    const blocks = Math.ceil(K / BLOCK_SIZE);
    const [weight = '', scales = ''] = graph.weights(
      [
        ['uint8', [N, blocks, BLOCK_SIZE]],
        ['float32', [N, blocks]],
      ],
      () => blockRows(projection, blocks),
    );
    const attributes = { K, N, bits: 8, block_size: BLOCK_SIZE };
    return graph.cast(graph.node('com.microsoft.MatMulNBits', [input, weight, narrow(scales)], attributes), 'float32');
  };
}

async function rotatedColumns(projection: Projection, spread: Spread): Promise<ArrayBufferView[]> {
  const { inputSize, outputSize } = projection;
  const [columns, allScales] = [new Int8Array(inputSize * outputSize), new Float32Array(outputSize)];
  const slices = convertSlices(projection, (graph, rows) => {
    const { values, scales } = quantizeRows(graph, rotateRows(graph, rows, inputSize, spread), 'int8');
    return [
      [graph.transpose(values, [1, 0]), 'int8'],
      [scales, 'float32'],
    ];
  });
  for await (const { first, values, scales } of slices) {
    for (let row = 0; row < inputSize; row++) {
      columns.set(values.subarray(row * scales.length, (row + 1) * scales.length), row * outputSize + first);
    }
    allScales.set(scales, first);
  }
  return [columns, allScales];
}

async function blockRows(projection: Projection, blocks: number): Promise<ArrayBufferView[]> {
  const { inputSize, outputSize } = projection;
  const [allValues, allScales] = [
    new Uint8Array(outputSize * blocks * BLOCK_SIZE),
    new Float32Array(outputSize * blocks),
  ];
  const slices = convertSlices(projection, (graph, rows) => {
    const padded = graph.node('Pad', [rows, graph.integers([0, 0, 0, blocks * BLOCK_SIZE - inputSize])]);
    const { values, scales } = quantizeRows(graph, graph.reshape(padded, [-1, BLOCK_SIZE]), 'uint8');
    return [
      [values, 'uint8'],
      [scales, 'float32'],
    ];
  });
  for await (const { first, values, scales } of slices) {
    allValues.set(values, first * blocks * BLOCK_SIZE);
    allScales.set(scales, first * blocks);
  }
  return [allValues, allScales];
}

/** Merges the adapter into some rows of a weight, and has the runtime convert them. */
function convertRows(
  { inputSize, weight, update }: Projection,
  [first, end]: readonly [number, number],
  convert: Conversion,
): Promise<ArrayBufferView[]> {
  const rows = floatTensor(weight.read(first, end), [end - first, inputSize]);
  if (!update) return evaluate({ rows }, (graph) => convert(graph, 'rows'));
  const up = floatTensor(update.up.read(first, end), [end - first, ...update.up.shape.slice(1)]);
  const down = floatTensor(update.down.read(), update.down.shape);
  return evaluate({ rows, up, down }, (graph) =>
    convert(graph, graph.node('Gemm', ['up', 'down', 'rows'], { alpha: { float: update.scale } })),
  );
}

/** Gives a weight's values and scales some rows at a time, to keep memory low. */
async function* convertSlices(
  projection: Projection,
  convert: Conversion,
): AsyncGenerator<{ first: number; values: Int8Array | Uint8Array; scales: Float32Array }> {
  for (let first = 0; first < projection.outputSize; first += ROWS_AT_A_TIME) {
    const end = Math.min(first + ROWS_AT_A_TIME, projection.outputSize);
    const [values, scales] = await convertRows(projection, [first, end], convert);
    yield { first, values: values as Int8Array | Uint8Array, scales: scales as Float32Array };
  }
}
