// A three-option court of one round that investigates at length, through the command line: its calls in sequence, and
// its cost beside the same court on the last release without an investigation.
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT, temporaryFolder } from '../../scripts/paths';
import { scrubbedEnvironment, withoutModelVariables } from '../../scripts/processes';
import { estimateTokens } from '../../src/util/tokens';
import { bill } from '../stand-in/bill';
import { startStandIn, ToolCall, type Recorded, type Script } from '../stand-in/server';
import { builtCli } from '../support/built-cli';
import { count, grouped, sum, type Row } from './measure';
import { fullWorkspace, OPTIONS, QUESTION } from './workspaces';

const EARLIER_RELEASE = '9486d48';
const INVESTIGATION_TURNS = [7, 7, 6];
/** Ranking alone takes little from generated code. These bring the context to the 20,000 tokens of a real repository. */
const NAMED_FILES = Array.from({ length: 5 }, (_, number) => ['--file', `src/queue/webhook-${number}.js`]).flat();
const MOST_IN_SEQUENCE = 13;

/** Each lookup reads a file of its own, for as much as one result holds. */
const fileNumber = (number: number): string => `src/queue/webhook-${39 - number}.js`;

const isRebuttal = ({ tool, prompt }: Recorded): boolean => tool === 'submit_argument' && !prompt.includes('last word');

/** Twenty lookups in the investigation, whose central passages fill their limit, and one in each opening and rebuttal. */
function researching(): Script {
  let reads = 0;
  const read = (): ToolCall => new ToolCall('read_file', { path: fileNumber(reads++) });
  return (request, reply) => {
    const turn = (request.body.messages.length - 1) / 2;
    if (request.tool === 'submit_framing' && request.researchTools.length > 0) {
      const [first, ...alongside] = Array.from({ length: INVESTIGATION_TURNS[turn] ?? 0 }, read);
      if (first) return new ToolCall(first.name, first.input, alongside);
      reply.central = Array.from({ length: 8 }, (_, number) => ({ path: fileNumber(number), from: 1, to: 150 }));
    }
    return turn === 0 && (request.tool === 'submit_report' || isRebuttal(request)) ? read() : undefined;
  };
}

async function courtOn(cli: string, workspace: string): Promise<Recorded[]> {
  // The pause lets the first call of a phase write the cache before the others arrive, as with the real service.
  const standIn = await startStandIn({ research: false, firstTokenMs: 50 });
  standIn.script(researching());
  const options = OPTIONS.slice(0, 3).flatMap((option) => ['--option', option]);
  const places = [...NAMED_FILES, '--workspace', workspace, '--history', temporaryFolder(), '--base-url', standIn.url];
  try {
    await promisify(execFile)(process.execPath, [cli, 'run', QUESTION, ...options, ...places, '--yes', '--json'], {
      env: scrubbedEnvironment({ ANTHROPIC_API_KEY: 'stand-in' }),
    });
    return standIn.requests;
  } finally {
    await standIn.close();
  }
}

/** BENCH_EARLIER_CLI names a `cli.js` of that release, to save building one from Git. */
function earlierCli(): string {
  if (process.env.BENCH_EARLIER_CLI) return process.env.BENCH_EARLIER_CLI;
  const cwd = temporaryFolder();
  execFileSync('git', ['clone', '--quiet', '--no-checkout', ROOT, cwd]);
  execFileSync('git', ['checkout', '--quiet', EARLIER_RELEASE], { cwd });
  execFileSync('npm', ['run', '--silent', 'build'], { cwd, env: withoutModelVariables(), stdio: ['ignore', 2, 2] });
  return join(cwd, 'dist', 'cli.js');
}

/** The steps of a phase run side by side, so a phase counts as many calls as its longest step has. */
function callsInSequence(requests: readonly Recorded[]): number {
  const phases = grouped(requests, (request) => `${request.tool} ${isRebuttal(request)}`);
  assert.equal(phases.length, 8, 'The court left out a phase.');
  return sum(phases.map((phase) => Math.max(...grouped(phase, ({ prompt }) => prompt).map(({ length }) => length))));
}

export async function court(): Promise<Row[]> {
  const workspace = fullWorkspace();
  const now = await courtOn(builtCli(), workspace);
  const before = await courtOn(earlierCli(), workspace);
  const looked = now.findLast(({ tool }) => tool === 'submit_framing')?.results ?? [];
  assert.equal(looked.filter((result) => result.includes('export function')).length, sum(INVESTIGATION_TURNS));

  const sequence = callsInSequence(now);
  const tokens = (requests: Recorded[]): string =>
    count(estimateTokens(requests.find(({ tool }) => tool === 'submit_framing')!.system));
  return [
    {
      measure: 'Calls in sequence, court with 3 options and 20 lookups in its investigation',
      target: `at most ${MOST_IN_SEQUENCE}`,
      figure: `${sequence} (of ${now.length})`,
      holds: sequence <= MOST_IN_SEQUENCE,
    },
    {
      measure: 'Cost of that court',
      target: `at most $${bill(before).toFixed(2)}, as on ${EARLIER_RELEASE} (${tokens(before)} tokens of context)`,
      figure: `$${bill(now).toFixed(2)} (${tokens(now)} tokens of context)`,
      holds: bill(now) <= bill(before),
    },
  ];
}
