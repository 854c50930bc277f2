// npm test [-- STEP...]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { ROOT } from './paths';
import { withoutModelVariables } from './processes';

const STEPS: Record<string, string> = {
  lint: 'npm run -s lint',
  types: 'npm run -s types',
  unit: 'mocha --reporter dot "test/unit/**/*.test.ts"',
  integration: 'mocha --reporter dot "test/integration/**/*.test.ts"',
  page: 'mocha "test/page/**/*.test.ts"',
  editor: 'npm run -s test:editor',
  e2e: 'mocha "test/e2e/**/*.test.ts"',
};

interface Outcome {
  readonly step: string;
  readonly passed: number;
  readonly failed: number;
  readonly seconds: number;
}

/** A step without tests counts as one. A step that fails counts as a failure, whatever it printed. */
async function run([step, command]: [string, string]): Promise<Outcome> {
  console.log(`\n== ${step}`);
  const began = performance.now();
  const env = withoutModelVariables();
  const child = spawn(command, { cwd: ROOT, env, shell: true, stdio: ['ignore', 'pipe', 'inherit'] });
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    output += text;
    process.stdout.write(text);
  });
  const [code] = await once(child, 'close');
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
  const steps = Object.entries(STEPS).filter(([step]) => named.length === 0 || named.includes(step));
  for (const step of steps) outcomes.push(await run(step));

  console.log();
  for (const { step, failed, seconds } of outcomes) {
    console.log(`${step.padEnd(12)} ${(failed > 0 ? 'FAILED' : 'ok').padEnd(6)} ${String(seconds).padStart(4)} s`);
  }
  const total = (kind: 'passed' | 'failed'): number => outcomes.reduce((sum, outcome) => sum + outcome[kind], 0);
  console.log(`${total('passed')} passed, ${total('failed')} failed`);
  return total('failed') > 0 ? 1 : 0;
}

void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
