// npm test [-- STEP...]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import pLimit from 'p-limit';
import { ROOT } from './paths';
import { withoutModelVariables } from './processes';

const STEPS = {
  lint: 'npm run -s lint',
  types: 'npm run -s types',
  page: 'mocha "test/page/**/*.test.ts"',
  integration: 'mocha --reporter dot "test/integration/**/*.test.ts"',
  unit: 'mocha --reporter dot "test/unit/**/*.test.ts"',
  editor: 'npm run -s test:editor',
  e2e: 'mocha "test/e2e/**/*.test.ts"',
};

type Step = keyof typeof STEPS;

/** The steps of a group run two at a time, as each keeps about one core busy. Driving an editor takes the whole machine. */
const GROUPS: readonly (readonly Step[])[] = [
  ['lint'],
  ['types'],
  ['page', 'integration', 'unit'],
  ['editor'],
  ['e2e'],
];

interface Outcome {
  readonly step: string;
  readonly passed: number;
  readonly failed: number;
  readonly seconds: number;
}

/**
 * A step without tests counts as one. A step that fails counts as a failure, whatever it printed.
 * @param isAlone Its output is shown as it comes. Otherwise that waits for its end, so that two steps' are not mixed.
 */
async function run(step: Step, isAlone: boolean): Promise<Outcome> {
  let output = '';
  const print = (text: string): void => {
    output += text;
    if (isAlone) process.stdout.write(text);
  };
  print(`\n== ${step}\n`);
  const began = performance.now();
  const env = withoutModelVariables();
  const child = spawn(STEPS[step], { cwd: ROOT, env, shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', print);
  const [code] = await once(child, 'close');
  if (!isAlone) process.stdout.write(output);
  const count = (word: string): number =>
    Number(new RegExp(`^ +(\\d+) ${word}`, 'm').exec(stripVTControlCharacters(output))?.[1] ?? 0);
  return {
    step,
    passed: Math.max(count('passing'), code === 0 ? 1 : 0),
    failed: Math.max(count('failing'), code === 0 ? 0 : 1),
    seconds: Math.round((performance.now() - began) / 1000),
  };
}

async function main(named: string[]): Promise<number> {
  const unknown = named.find((step) => !Object.hasOwn(STEPS, step));
  if (unknown !== undefined) {
    console.error(`There is no step "${unknown}". Choose from: ${Object.keys(STEPS).join(', ')}.`);
    return 2;
  }
  const outcomes: Outcome[] = [];
  for (const group of GROUPS) {
    const steps = group.filter((step) => named.length === 0 || named.includes(step));
    if (steps.length > 1) console.log(`\nRunning ${steps.join(', ')} side by side. Each is printed when it ends.`);
    outcomes.push(...(await pLimit(2).map(steps, (step) => run(step, steps.length === 1))));
  }

  console.log();
  for (const { step, failed, seconds } of outcomes) {
    console.log(`${step.padEnd(12)} ${(failed > 0 ? 'FAILED' : 'ok').padEnd(6)} ${String(seconds).padStart(4)} s`);
  }
  const total = (kind: 'passed' | 'failed'): number => outcomes.reduce((sum, outcome) => sum + outcome[kind], 0);
  console.log(`${total('passed')} passed, ${total('failed')} failed`);
  return total('failed') > 0 ? 1 : 0;
}

void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
