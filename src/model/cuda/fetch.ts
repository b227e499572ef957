/** Fetches ONNX Runtime's CUDA provider from the NuGet package that onnxruntime-node's own installer names. */
import { mkdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { z } from 'zod';
import { InputError } from '../../system/errors';
import { installPath } from '../../system/places';
import { replaceFile } from '../../system/replace-file';
import { networkCause } from '../download/hub';
import { changeFolder } from '../storage';
import { cudaFolder, platformFault, PROVIDER_LIBRARIES, RUNTIME_LIBRARY, RUNTIME_VERSION } from './folder';

const PACKAGE = 'microsoft.ml.onnxruntime.gpu.linux';
const FOLDER_IN_PACKAGE = 'runtimes/linux-x64/native/';

const installerSchema = z.object({ feeds: z.object({ nuget: z.object({ index: z.string() }) }) });
const indexSchema = z.object({ resources: z.array(z.object({ '@id': z.string(), '@type': z.unknown() })) });

export async function fetchCudaProvider(onBytes: (bytes: number) => void): Promise<void> {
  const fault = platformFault();
  if (fault) throw new InputError(`CUDA is not available: ${fault}.`);
  const load = createRequire(installPath('package.json'));
  const installer = load.resolve('onnxruntime-node/script/install-metadata.js');
  const feed = process.env.CUTLINE_NUGET_FEED || installerSchema.parse(load(installer)).feeds.nuget.index;
  const libraries = await providerFrom(feed, onBytes).catch((error: unknown) => {
    throw new InputError(
      `The NuGet feed did not give the CUDA provider (${networkCause(error)}). Check the connection, HTTPS_PROXY and CUTLINE_NUGET_FEED.`,
    );
  });
  libraries.set(RUNTIME_LIBRARY, await readFile(path.join(installer, '../../bin/napi-v6/linux/x64', RUNTIME_LIBRARY)));
  const folder = cudaFolder();
  await changeFolder(folder, {}, async () => {
    await mkdir(folder, { recursive: true });
    for (const [name, bytes] of libraries) await replaceFile(path.join(folder, name), bytes);
  });
}

async function providerFrom(feed: string, onBytes: (bytes: number) => void): Promise<Map<string, Buffer>> {
  const index = indexSchema.safeParse(JSON.parse((await download(feed)).toString())).data;
  const base = index?.resources.find((resource) => resource['@type'] === 'PackageBaseAddress/3.0.0')?.['@id'];
  if (!base) throw new Error('its index names no packages');
  const url = `${base.replace(/\/$/, '')}/${PACKAGE}/${RUNTIME_VERSION}/${PACKAGE}.${RUNTIME_VERSION}.nupkg`;
  const wanted = PROVIDER_LIBRARIES.map((name) => FOLDER_IN_PACKAGE + name);
  const files = unzipSync(await download(url, onBytes), { filter: ({ name }) => wanted.includes(name) });
  return new Map(
    wanted.map((name) => {
      const bytes = files[name];
      if (!bytes) throw new Error(`its package lacks ${name}`);
      return [path.basename(name), Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)];
    }),
  );
}

async function download(url: string, onBytes?: (bytes: number) => void): Promise<Buffer> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent();
  try {
    const response = await fetch(url, { dispatcher });
    if (!response.ok) throw new Error(`it answered ${response.status} for ${path.basename(url)}`);
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body ?? []) {
      chunks.push(chunk);
      bytes += chunk.length;
      onBytes?.(bytes);
    }
    return Buffer.concat(chunks);
  } finally {
    await dispatcher.destroy();
  }
}
