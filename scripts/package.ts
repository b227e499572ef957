// npm run package [-- --target linux-x64 | linux-arm64 | darwin-arm64 | win32-x64 | all]
import { parseArgs } from 'node:util';
import { version } from '../package.json';
import { messageOf } from '../src/system/errors';
import { targetNamed, TARGETS } from './packaging/targets';
import { makeVsix } from './packaging/vsix';

async function main(): Promise<void> {
  const { target: name } = parseArgs({ options: { target: { type: 'string' } } }).values;
  for (const target of name === 'all' ? TARGETS : [targetNamed(name)]) {
    const vsix = `cutline-${version}-${target.name}.vsix`;
    const bytes = await makeVsix(target, vsix);
    console.log(`${vsix}: ${(bytes / 1e6).toFixed(1)} MB, contents checked`);
  }
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
