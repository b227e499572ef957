// npx tsx test/bench/editor.ts [VSIX]: activation, light bulb and hover, timed in a real VS Code.
import { runInEditor } from '../editor/launch/in-editor';

void runInEditor('test/editor/suite/timings.ts', process.argv[2]);
