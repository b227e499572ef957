import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import pinned from '../../../models/smolvlm-500m-instruct.json';
import { InputError } from '../../system/errors';
import { homePath } from '../../system/places';
import { replaceFile } from '../../system/replace-file';
import { readJsonFile } from '../json-file';
import { changeFolder, fileStamp, namesIn } from '../storage';
import type { PrepareOptions } from '../types';
import { bytesOnDisk, downloadFile, matchesHub, partialFile } from './file';
import { type HubFile, hubFileSchema, isHubName, listHubFiles } from './hub';

export const DEFAULT_CHECKPOINT = pinned.name;

const RECEIPT_FORMAT = 1;
const RECEIPT_NAME = 'cutline.receipt.json';
const PROGRESS_EVERY_MS = 200;

/** Written last. A stamp is the file's size and time when its checksum was found right. */
const receiptSchema = z.object({
  format: z.literal(RECEIPT_FORMAT),
  files: z.array(hubFileSchema.extend({ stamp: z.string().nullable() })).min(1),
});
type Receipt = z.infer<typeof receiptSchema>;

export function downloadFolder(name: string): string {
  return homePath('models', ...name.split('/'));
}

function readReceipt(name: string): Receipt | null {
  try {
    return readJsonFile(path.join(downloadFolder(name), RECEIPT_NAME), receiptSchema);
  } catch {
    return null;
  }
}

export function isInstalled(name: string): boolean {
  const checked = readReceipt(name)?.files ?? [];
  return !!knownFiles(name)?.every((file) => {
    const stamp = fileStamp(path.join(downloadFolder(name), file.name));
    return checked.some((one) => one.name === file.name && one.sha256 === file.sha256 && one.stamp === stamp);
  });
}

/** Hub names of the checkpoints that are on disk, whole or in part. */
export function downloadedNames(): string[] {
  const owners = namesIn(homePath('models'));
  const names = owners.flatMap((owner) => namesIn(homePath('models', owner)).map((model) => `${owner}/${model}`));
  return names.filter((name) => isHubName(name) && !name.endsWith('.lock'));
}

function knownFiles(name: string): readonly HubFile[] | undefined {
  return name === DEFAULT_CHECKPOINT ? pinned.files : readReceipt(name)?.files;
}

/** Asks the hub only about a model that is neither pinned nor on disk. */
export async function downloadSize(name: string, signal?: AbortSignal): Promise<number> {
  return totalSize(knownFiles(name) ?? (await listHubFiles(name, signal)));
}

function totalSize(files: readonly HubFile[]): number {
  return files.reduce((sum, file) => sum + file.size, 0);
}

/** Reads every file and names those that are missing or changed. Null if the model was never installed. */
export async function damagedFiles(name: string): Promise<string[] | null> {
  const files = readReceipt(name)?.files;
  return files ? (await filesToFetch(name, files)).map((file) => file.name) : null;
}

async function filesToFetch(name: string, files: readonly HubFile[], signal?: AbortSignal): Promise<HubFile[]> {
  const wanting: HubFile[] = [];
  for (const file of files) {
    if (!(await matchesHub(path.join(downloadFolder(name), file.name), file, signal))) wanting.push(file);
  }
  return wanting;
}

/** Fetches what is missing or damaged. Unless `recheck` is set, it trusts files that have not changed since their check. */
export async function installCheckpoint(
  name: string,
  options: PrepareOptions & { recheck?: boolean },
): Promise<string> {
  const folder = downloadFolder(name);
  const isDone = (): boolean => !options.recheck && isInstalled(name);
  const refusal = new InputError(
    `The model ${name} is not installed, or is damaged. Download it with "cutline models download ${name}".`,
  );
  if (isDone()) return folder;
  if (options.download === false && !readReceipt(name)) throw refusal;
  const files = knownFiles(name) ?? (await listHubFiles(name, options.signal));
  await changeFolder(folder, options, async () => {
    if (isDone()) return;
    const wanting = await filesToFetch(name, files, options.signal);
    if (wanting.length > 0 && options.download === false) throw refusal;
    await mkdir(folder, { recursive: true });
    await fetchFiles(name, wanting, options);
    const stamped = files.map((file) => ({ ...file, stamp: fileStamp(path.join(folder, file.name)) }));
    const receipt: Receipt = { format: RECEIPT_FORMAT, files: stamped };
    await replaceFile(path.join(folder, RECEIPT_NAME), JSON.stringify(receipt, null, 2));
  });
  return folder;
}

async function fetchFiles(
  name: string,
  files: readonly HubFile[],
  { signal, onProgress }: PrepareOptions,
): Promise<void> {
  const total = totalSize(files);
  let [finished, reportedAt] = [0, 0];
  const onBytes = (bytes: number): void => {
    if (Date.now() - reportedAt < PROGRESS_EVERY_MS && finished + bytes < total) return;
    reportedAt = Date.now();
    onProgress?.({ stage: 'download', done: finished + bytes, total });
  };
  for (const file of files) {
    const target = path.join(downloadFolder(name), file.name);
    await rm(target, { force: true });
    onBytes(bytesOnDisk(partialFile(target)));
    await downloadFile(name, file, target, { signal, onBytes });
    finished += file.size;
  }
}

export async function removeCheckpoint(name: string): Promise<void> {
  if (!downloadedNames().includes(name)) {
    throw new InputError(`${name} is not a downloaded model. "cutline models" lists those.`);
  }
  await changeFolder(downloadFolder(name), {}, () => rm(downloadFolder(name), { recursive: true, force: true }));
}
