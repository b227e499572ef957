import { readFile } from 'node:fs/promises';
import type { WrappedPdfiumModule } from '@embedpdf/pdfium';

/** Emscripten replaces these views whenever the heap grows, so they are looked up at each use. */
interface Heap {
  readonly HEAPU8: Uint8Array;
  readonly HEAPU32: Uint32Array;
  readonly HEAPF32: Float32Array;
  readonly HEAPF64: Float64Array;
}

const SCRATCH_BYTES = 1024;
/** The package wraps these in a slow call only to turn 0 and 1 into booleans, and they run for every point. */
const HOT_CALLS = /^FPDF(PathSegment|Path|PageObj)_Get/;

/** PDFium's C API, and the memory through which it takes and returns values. */
export class Pdfium {
  readonly api: WrappedPdfiumModule;
  /** The address to pass for results, which `float`, `double`, `integer` and `string` then read. */
  readonly out: number;
  readonly #heap: Heap;

  constructor(api: WrappedPdfiumModule) {
    this.api = api;
    this.#heap = api.pdfium as unknown as Heap;
    this.out = this.allocate(SCRATCH_BYTES);
  }

  get heapBytes(): number {
    return this.#heap.HEAPU8.length;
  }

  float(index: number): number {
    return this.#heap.HEAPF32[this.out / 4 + index] ?? 0;
  }

  double(index: number): number {
    return this.#heap.HEAPF64[this.out / 8 + index] ?? 0;
  }

  integer(index: number): number {
    return this.#heap.HEAPU32[this.out / 4 + index] ?? 0;
  }

  /** The result of a call that fills a buffer and returns the length, with its final zero. */
  string(fill: (buffer: number, capacity: number) => number): string {
    const length = fill(this.out, SCRATCH_BYTES);
    return length > 0 && length <= SCRATCH_BYTES ? Buffer.from(this.bytes(this.out, length - 1)).toString() : '';
  }

  /** The address of `values`, good until the next result. */
  floats(values: readonly number[]): number {
    this.#heap.HEAPF32.set(values, this.out / 4);
    return this.out;
  }

  /** A view of the heap, good until the next call. */
  bytes(address: number, length: number): Uint8Array {
    return this.#heap.HEAPU8.subarray(address, address + length);
  }

  allocate(length: number): number {
    const address = this.api.pdfium.wasmExports.malloc(length);
    if (!address) throw new Error('PDFium is out of memory.');
    return address;
  }

  free(address: number): void {
    this.api.pdfium.wasmExports.free(address);
  }
}

let loaded: Promise<Pdfium> | undefined;

export function loadPdfium(): Promise<Pdfium> {
  return (loaded ??= start());
}

/** The next file gets a new instance. */
export function discardPdfium(): void {
  loaded = undefined;
}

async function start(): Promise<Pdfium> {
  const { init } = await import('@embedpdf/pdfium');
  const api = await init({ wasmBinary: await readFile(require.resolve('@embedpdf/pdfium/pdfium.wasm')) });
  api.PDFiumExt_Init();
  Object.assign(
    api,
    Object.fromEntries(Object.entries(api.pdfium.wasmExports).filter(([name]) => HOT_CALLS.test(name))),
  );
  return new Pdfium(api);
}
