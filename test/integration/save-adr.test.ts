import assert from 'node:assert/strict';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, it } from 'mocha';
import { ROOT } from '../../scripts/paths';
import { cliOnSample } from '../support/cli';
import { QUOTE } from '../unit/adr/settled';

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

describe('revisiting an ADR in the terminal', function () {
  this.timeout(120_000);
  const ADR = 'docs/adr/0005-jobs.md';
  const { standIn, workspace, cli } = cliOnSample();
  const revisit = (...flags: string[]) => cli(['run', '--revisit', ADR, '--quick', '--yes', '--json', ...flags]);
  const sent = () => JSON.stringify(standIn.requests);

  beforeEach(() => {
    cpSync(join(ROOT, 'test/fixtures/evidence-v1.md'), join(workspace, ADR));
    writeFileSync(join(workspace, QUOTE.path), 'export const claim = sqs.receive;');
  });

  it('sends the old quote and the new code, and can supersede the record', async () => {
    const { code, stderr } = await revisit(
      '--decide',
      'recommendation',
      '--save-adr',
      '--adr-status',
      'accepted',
      '--supersede',
      ADR,
    );
    assert.equal(code, 0, stderr);
    assert.match(sent(), /Keep jobs in Postgres\\" still hold, now that src\/jobs.js has changed/);
    assert.ok(sent().includes(QUOTE.text) && sent().includes('sqs.receive'));
    assert.match(readFileSync(join(workspace, ADR), 'utf8'), /superseded by .*0006/i);
  });

  it('holds back the old quote of an excluded file', async () => {
    assert.equal((await revisit('--exclude', QUOTE.path)).code, 0);
    assert.ok(!sent().includes(QUOTE.text) && !sent().includes('sqs.receive'));
  });

  it('refuses what is no ADR, an excluded one, and a draft beside it', async () => {
    for (const [cause, ...flags] of [
      ['is not an ADR', '--revisit', QUOTE.path],
      ['cannot be sent', '--exclude', 'docs'],
      ['not both', '--draft', ADR],
    ]) {
      const { code, stderr } = await revisit(...flags);
      assert.ok(code === 2 && stderr.includes(cause), stderr);
    }
    assert.deepEqual(standIn.requests, []);
  });
});
