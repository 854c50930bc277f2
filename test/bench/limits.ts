import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { SAMPLE, temporaryFolder } from '../../scripts/paths';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { checkAsk } from '../../src/app/deliberate/check-input';
import type { Ask } from '../../src/domain/deliberation/brief';
import { InputError } from '../../src/domain/fault';
import { DEFAULT_SETTINGS, FILE_BYTES, QUESTION_CHARACTERS, SELECTION_BYTES } from '../../src/domain/settings';
import { gatherChosen, type ContextRequest } from '../../src/evidence/gather';
import { time, under, type Row } from './measure';
import { prepare } from './runs';
import { QUESTION, sourceFile, writeInto } from './workspaces';

const { maxOptions, contextTokens } = DEFAULT_SETTINGS;

function codeOf(bytes: number): string {
  return Array.from({ length: bytes / 1000 }, (_, seed) => sourceFile(seed))
    .join('')
    .slice(0, bytes);
}

function asking(change: Partial<Ask>): () => void {
  const ask = { question: QUESTION, options: [], protocol: 'court', setup: {}, ...change };
  return () => assert.throws(() => checkAsk(ask, DEFAULT_SETTINGS), InputError);
}

function choosing(
  files: Record<string, string>,
  wanted: Partial<ContextRequest>,
): () => ReturnType<typeof gatherChosen> {
  const root = temporaryFolder();
  for (const [path, text] of Object.entries(files)) writeInto(root, path, text);
  const chosen = { question: QUESTION, tokens: contextTokens, ...wanted };
  return () => gatherChosen(new DiskFolder(root), chosen);
}

/** Each sets up its input, and gives the work to time, which fails unless the input is turned away. */
const CASES: Record<string, () => (() => unknown) | Promise<() => unknown>> = {
  'a question of 200,000 characters': () => asking({ question: codeOf(10 * QUESTION_CHARACTERS) }),
  '120 options': () => asking({ options: Array.from({ length: 10 * maxOptions }, (_, n) => `Option ${n}`) }),
  'a selection of 2 MB': () => {
    const text = codeOf(10 * SELECTION_BYTES);
    const selection = { path: 'big.js', from: 1, to: text.split('\n').length };
    const choose = choosing({ 'big.js': text }, { selection });
    return () => assert.rejects(choose, InputError);
  },
  'a file of 10 MB': () => {
    const choose = choosing({ 'big.js': codeOf(10 * FILE_BYTES) }, { files: [{ path: 'big.js' }] });
    return async () => assert.equal((await choose()).leftOut[0].path, 'big.js');
  },
  'added files of 600,000 tokens': () => {
    const paths = Array.from({ length: 10 }, (_, n) => `part-${n}.js`);
    const files = Object.fromEntries(paths.map((path) => [path, codeOf(4 * contextTokens)]));
    const choose = choosing(files, { files: paths.map((path) => ({ path })) });
    return async () => assert.ok((await choose()).cut);
  },
  'a call at over ten times the spending cap': async () => {
    const settings = { spendCap: 0.001 };
    const { deliberation, standIn } = await prepare({ root: SAMPLE, protocol: 'court', options: 3, settings });
    return async () => {
      await deliberation.resume();
      assert.deepEqual([deliberation.state.pause?.cause, standIn.requests], ['cap', []]);
    };
  },
};

/** Each case has a new process, so nothing is warm, and one that overruns its 256 MB heap fails. Node's start is not timed. */
export async function limits(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of Object.keys(CASES)) {
    const args = ['--max-old-space-size=256', '--require', require.resolve('tsx/cjs'), __filename, name];
    const { stdout } = await promisify(execFile)(process.execPath, args);
    rows.push(under(`Refusing ${name}`, 200, Number(stdout)));
  }
  return rows;
}

async function timeCase(name: string): Promise<void> {
  process.stdout.write(String(await time(await CASES[name]())), () => process.exit());
}

if (require.main === module) void timeCase(process.argv[2]);
