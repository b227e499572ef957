import path from 'node:path';
import { Worker as Thread } from 'node:worker_threads';
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js';
import type { Crop } from './crop';

export interface Reading {
  readonly text: string;
  /** From 0 to 100. */
  readonly confidence: number;
}

let started: Promise<Worker> | undefined;
let running = 0;

/** Reads one line. With an `alphabet`, only those characters can be read. */
export async function recognize(crop: Crop, alphabet = ''): Promise<Reading> {
  running++;
  const worker = await (started ??= start());
  threadOf(worker)?.ref();
  try {
    const image = Buffer.concat([Buffer.from(`P5\n${crop.width} ${crop.height}\n255\n`), crop.grey]);
    // Any option makes tesseract.js save and restore all of its parameters.
    const options: object = alphabet ? { tessedit_char_whitelist: alphabet } : {};
    const { data } = await worker.recognize(image, options);
    return { text: data.text.trim(), confidence: data.confidence };
  } finally {
    // An idle worker must not keep the process alive.
    if (--running === 0) threadOf(worker)?.unref();
  }
}

async function start(): Promise<Worker> {
  const data = path.dirname(require.resolve('@tesseract.js-data/eng'));
  const worker = await createWorker('eng', OEM.LSTM_ONLY, {
    // Without these two, tesseract.js downloads its data and keeps a copy in the current folder.
    langPath: path.join(data, '4.0.0_best_int'),
    cacheMethod: 'none',
    // Without a handler, a failed job is thrown outside its promise as well.
    errorHandler: () => undefined,
  });
  await worker.setParameters({ tessedit_pageseg_mode: PSM.RAW_LINE, tessedit_do_invert: '0', user_defined_dpi: '300' });
  return worker;
}

function threadOf(worker: Worker): Thread | undefined {
  return 'worker' in worker && worker.worker instanceof Thread ? worker.worker : undefined;
}
