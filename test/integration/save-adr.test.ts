import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { cliOnSample } from '../support/cli';

const OLD = 'docs/adr/0001-keep-all-state-in-postgres.md';

// The tests are steps in one workspace, in order.
describe('saving and accepting ADRs in the terminal', function () {
  this.timeout(120_000);
  this.bail(true);
  const { standIn, workspace, cli } = cliOnSample({ shared: true });
  let saved: { id: string; adr: string }[] = [];

  const withModel = (...args: string[]) => cli([...args, '--yes', '--json']);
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
    for (const { stderr } of runs) assert.match(stderr, /^Wording the ADR: .*\$/m);
    assert.match(read(OLD), /^Accepted$/m);
  });

  it('accepts each, and links both in the record that they supersede', async () => {
    for (const { adr } of saved) {
      assert.deepEqual((await cli(['accept', adr, '--json'])).json.superseded, [OLD]);
      assert.ok(read(OLD).includes(`](${adr.slice(9)})`), read(OLD));
    }
  });
});
