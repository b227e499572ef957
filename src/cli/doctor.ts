import { mkdir, mkdtemp, rm, statfs } from 'node:fs/promises';
import path from 'node:path';
import type { Command } from 'commander';
import { version } from '../../package.json';
import { GraphicsEngine } from '../engine/graphics-client';
import { ModelEngine } from '../engine/model-client';
import { pix2StructTraits } from '../model/chart-traits';
import { isOnHub } from '../model/checkpoint';
import { damagedFiles } from '../model/download/store';
import { describeProgress, describeSize } from '../model/progress';
import { isServerUrl } from '../model/server-address';
import { DEFAULT_MODEL, modelParts, modelStatus } from '../model/source';
import { messageOf } from '../system/errors';
import { homePath, installPath } from '../system/places';
import { type JsonOption, printProgress, printResult } from './output';

interface DoctorOptions extends JsonOption {
  readonly model: string;
}

interface Check {
  readonly name: string;
  readonly ok: boolean;
  readonly detail: string;
}

const SAMPLE_EDGE = 64;

async function checked(name: string, probe: () => Promise<string>): Promise<Check> {
  printProgress(`Checking the ${name}`);
  try {
    return { name, ok: true, detail: await probe() };
  } catch (error) {
    return { name, ok: false, detail: messageOf(error) };
  }
}

async function checkHome(): Promise<string> {
  const home = homePath();
  try {
    await mkdir(home, { recursive: true });
    await rm(await mkdtemp(path.join(home, 'doctor-')), { recursive: true });
  } catch (error) {
    throw new Error(`${home} cannot be written (${messageOf(error)}). Set CUTLINE_HOME to another folder.`, {
      cause: error,
    });
  }
  const { bavail, bsize } = await statfs(home);
  return `${home}, ${describeSize(bavail * bsize)} free`;
}

async function checkGraphics(reader: GraphicsEngine): Promise<string> {
  const sample = installPath('media', 'example', 'figures', 'cooling.pdf');
  await reader.sheet([{ path: sample }], SAMPLE_EDGE);
  return 'a PDF figure renders';
}

async function checkDevice(engine: ModelEngine): Promise<string> {
  const { device, reason, refused, threads } = await engine.hardware();
  if (refused) throw new Error(`${reason}. Meanwhile the model runs on the processor.`);
  return `${device}${device === 'cpu' ? `, ${threads} ${threads === 1 ? 'thread' : 'threads'}` : ''} (${reason})`;
}

async function checkModel(engine: ModelEngine, name: string): Promise<string> {
  const { base, adapter } = await modelParts(name);
  const mend = `Run "cutline models download${name === DEFAULT_MODEL ? '' : ` ${name}`}".`;
  if (isOnHub(base)) {
    const damaged = await damagedFiles(base);
    if (damaged === null) {
      const { downloadBytes } = await modelStatus(name);
      const size = downloadBytes ? ` (${describeSize(downloadBytes)})` : '';
      throw new Error(`${base}${size} is not downloaded, so drafts are made by rule. ${mend}`);
    }
    if (damaged.length > 0) throw new Error(`${base} is damaged: ${damaged.join(', ')}. ${mend}`);
  }
  const model = await engine.open(name, {
    download: false,
    apiKey: process.env.CUTLINE_API_KEY,
    onProgress: (progress) => printProgress(describeProgress(progress)),
  });
  const blank = { text: '', image: { width: 1, height: 1, rgb: new Uint8Array(3) } };
  await model.generate(pix2StructTraits(base) ? blank : { text: 'Say hello.' }, [{ maxTokens: 1 }]);
  const adapted = adapter === null ? '' : ` with its ${model.recipe} adapter`;
  return isServerUrl(name) ? `${name} answers` : `${base}${adapted} answers, on ${model.device}`;
}

async function doctor(options: DoctorOptions): Promise<void> {
  const [reader, engine] = [new GraphicsEngine(), new ModelEngine()];
  try {
    const checks = [
      await checked('home folder', checkHome),
      await checked('graphics', () => checkGraphics(reader)),
      await checked('device', () => checkDevice(engine)),
      await checked('model', () => checkModel(engine, options.model)),
    ];
    const platform = `${process.platform}-${process.arch}`;
    const result = { version, node: process.versions.node, platform, ok: checks.every(({ ok }) => ok), checks };
    const lines = checks.map(({ name, ok, detail }) => `${ok ? 'ok     ' : 'PROBLEM'} ${name}: ${detail}`);
    printResult(options, result, () => [`Cutline ${version}, Node ${result.node}, ${platform}`, ...lines].join('\n'));
  } finally {
    reader.dispose();
    engine.dispose();
  }
}

export function addDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('check the installation, and say which device runs the model')
    .option('--model <name>', "a hub name, a folder or a server's URL", DEFAULT_MODEL)
    .action(doctor);
}
