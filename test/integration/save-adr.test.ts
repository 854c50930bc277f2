import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'mocha';
import { ROOT, SAMPLE, temporaryFolder } from '../../scripts/paths';
import { startStandIn } from '../stand-in/server';

const OLD = 'docs/adr/0001-keep-all-state-in-postgres.md';

// The tests are steps in one workspace, in order.
describe('saving and accepting ADRs in the terminal', function () {
  this.timeout(120_000);
  this.bail(true);
  let standIn, dist, history, workspace;
  let saved: { id: string; adr: string }[] = [];

  before(async () => {
    standIn = await startStandIn();
    [dist, history, workspace] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
    execFileSync(process.execPath, [join(ROOT, 'esbuild.mjs'), 'cli', '--out', dist]);
    cpSync(SAMPLE, workspace, { recursive: true });
  });
  after(() => standIn.close());

  const cli = (...args: string[]) =>
    new Promise<{ code; stdout: string; stderr: string }>((resolve) => {
      const options = { cwd: workspace, env: { ANTHROPIC_API_KEY: 'dummy' } };
      execFile(process.execPath, [join(dist, 'cli.js'), ...args], options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      ).stdin!.end();
    });
  const withModel = (...args: string[]) =>
    cli(...args, '--history', history, '--base-url', standIn.url, '--yes', '--json');
  const read = (path: string) => readFileSync(join(workspace, path), 'utf8');
  const ask = [
    'run',
    'Which queue?',
    '--option',
    'Keep Postgres',
    '--option',
    'Move to SQS',
    '--protocol',
    'advocates',
  ];

  it('refuses a wrong flag before anything is sent', async () => {
    const { code, stderr } = await withModel(...ask, '--save-adr', '--adr-status', 'done');
    assert.deepEqual([code, standIn.requests.length], [2, 0], stderr);
  });

  it('gives two saves at once a number each, and words both', async () => {
    const runs = await Promise.all([1, 2].map(() => withModel(...ask, '--save-adr', '--supersede', OLD)));
    saved = runs.map(({ stdout }) => JSON.parse(stdout));
    assert.deepEqual(new Set(saved.map(({ adr }) => adr.slice(9, 13))), new Set(['0005', '0006']));
    for (const { stderr } of runs) assert.doesNotMatch(stderr, /own words|Left out \d+ passage/);
    assert.match(read(OLD), /^Accepted$/m);
  });

  it('accepts each, and links both in the record that they supersede', async () => {
    for (const { adr } of saved) {
      assert.deepEqual(JSON.parse((await cli('accept', adr, '--json')).stdout).superseded, [OLD]);
      assert.ok(read(OLD).includes(`](${adr.slice(9)})`), read(OLD));
    }
  });
});
