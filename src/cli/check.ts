import { type Command, InvalidArgumentError } from 'commander';
import { reviewPaper } from '../caption/review/review';
import { RULE_IDS } from '../caption/review/rules';
import { GraphicsEngine } from '../engine/graphics-client';
import { shownPath } from '../system/places';
import { type JsonOption, printResult } from './output';
import { openPaper } from './paper';

const HAS_WARNINGS = 1;

interface CheckOptions extends JsonOption {
  readonly off?: readonly string[];
}

interface Reported {
  readonly rule: string;
  readonly severity: 'warning' | 'hint';
  readonly label: string | null;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export function addCheckCommand(program: Command): void {
  program
    .command('check')
    .description("find faults in a paper's figures and captions; exits with 1 when there are warnings")
    .argument('<file>', 'any .tex file of the paper')
    .option('--off <rule>', `leave a rule out; repeat it or use commas (${RULE_IDS.join(', ')})`, addRules)
    .action(check);
}

function addRules(list: string, earlier: readonly string[] = []): string[] {
  const rules = list.split(',').map((rule) => rule.trim());
  const unknown = rules.find((rule) => !RULE_IDS.some((id) => id === rule));
  if (unknown !== undefined) throw new InvalidArgumentError(`The rules are ${RULE_IDS.join(', ')}.`);
  return [...earlier, ...rules];
}

async function check(file: string, options: CheckOptions): Promise<void> {
  const paper = openPaper(file);
  const reader = new GraphicsEngine();
  const found = await reviewPaper(paper, reader, { off: options.off }).finally(() => reader.dispose());
  const findings = found.map(({ rule, severity, figure, span, message }): Reported => {
    return { rule, severity, label: figure.label?.name ?? null, file: shownPath(span.file), line: span.line, message };
  });
  printResult(options, { findings }, () => asText(findings));
  if (findings.some(({ severity }) => severity === 'warning')) process.exitCode = HAS_WARNINGS;
}

function asText(findings: readonly Reported[]): string {
  const counts = ['warning', 'hint'].map((kind) => {
    const count = findings.filter(({ severity }) => severity === kind).length;
    return `${count} ${kind}${count === 1 ? '' : 's'}`;
  });
  const lines = findings.map(
    ({ file, line, severity, message, rule }) => `${file}:${line}: ${severity}: ${message} [${rule}]`,
  );
  return [...lines, counts.join(', ')].join('\n');
}
