// npm run test:editor [-- --vsix FILE] [--grep PATTERN]
import { parseArgs } from 'node:util';
import { messageOf } from '../../src/system/errors';
import { trainingPython } from '../../src/training/trainer/environment';
import { runInEditor } from './launch/in-editor';
import { RESTRICTED_MODE, tryRestrictedMode } from './launch/restricted-mode';

async function main(): Promise<void> {
  const { vsix, grep } = parseArgs({ options: { vsix: { type: 'string' }, grep: { type: 'string' } } }).values;
  if (grep) process.env.CUTLINE_TEST_GREP = grep;
  process.env.CUTLINE_PYTHON ||= await trainingPython({ onNote: console.log }).catch(() => '');
  const afterwards = new RegExp(grep ?? '').test(RESTRICTED_MODE) ? tryRestrictedMode : undefined;
  const report = await runInEditor('test/editor/suite/index.ts', vsix, afterwards).catch((error: unknown) => {
    console.error(messageOf(error));
    return '';
  });
  const finished = /^The suite has ended\.$/m.test(report);
  if (!finished) console.log('FAILED the suite did not reach its end');
  const passed = report.match(/^ok /gm)?.length ?? 0;
  const failed = (report.match(/^FAILED /gm)?.length ?? 0) + (finished ? 0 : 1);
  console.log(`${passed} passed, ${failed} failed`);
  process.exitCode = failed > 0 || passed === 0 ? 1 : 0;
}

void main();
