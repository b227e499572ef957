import { isUnconverted, resolveCheckpoint } from '../../model/checkpoint';
import type { Convert } from '../../model/pickles';
import { isServerUrl } from '../../model/server-address';
import { modelParts } from '../../model/source';
import { InputError } from '../../system/errors';
import { installPath } from '../../system/places';
import { type EnvironmentOptions, trainingPython } from './environment';
import { runProgram } from './program';

/** Runs one of the trainer's modules to its end. `failure` begins the message if it fails. */
export async function runTool(
  module: string,
  parameters: readonly string[],
  failure: string,
  options: EnvironmentOptions & { readonly onLine?: (line: string) => void },
): Promise<void> {
  const { succeeded, output } = await runProgram(
    await trainingPython(options),
    ['-m', `cutline_trainer.${module}`, ...parameters],
    {
      signal: options.signal,
      onLine: options.onLine,
      // Python imports from its current folder first, which must not be the user's.
      cwd: installPath('models', 'trainer'),
      env: { PYTHONUTF8: '1' },
    },
  );
  if (!succeeded) throw new InputError(`${failure}: ${output.split('\n').at(-1)}`);
}

export function converter(options: EnvironmentOptions): Convert {
  return (pickles, out) => {
    options.onNote?.('The checkpoint has no safetensors, so its weights are converted, once.');
    return runTool('convert', [out, ...pickles], 'The checkpoint was not converted', options);
  };
}

/** Opens a model. Where that fails for want of safetensors, it converts the checkpoint and tries again. */
export async function convertingIfNeeded<Opened>(
  name: string | undefined,
  open: () => Promise<Opened>,
  options: EnvironmentOptions,
): Promise<Opened> {
  try {
    return await open();
  } catch (error) {
    if (!(error instanceof InputError) || name === undefined || isServerUrl(name)) throw error;
    const { base } = await modelParts(name);
    if (!isUnconverted(base)) throw error;
    await resolveCheckpoint(base, { signal: options.signal, convert: converter(options) });
    return open();
  }
}
