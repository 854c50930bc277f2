import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, it } from 'mocha';
import { ROOT, temporaryFolder } from '../../scripts/paths';
import { DiskFolder } from '../../src/adapters/disk/folder';
import { builtCli } from '../support/built-cli';
import { CODE, plan, QUOTE, settled } from '../unit/adr/settled';

const ADR = 'docs/adr/0001-jobs.md';

describe('ADRs on disk', function () {
  this.timeout(60_000);
  let workspace = '';
  const cli = (...args: string[]) =>
    spawnSync(process.execPath, [builtCli(), ...args], { cwd: workspace, env: {}, encoding: 'utf8' });

  beforeEach(() => {
    workspace = temporaryFolder();
    cpSync(join(ROOT, 'test/fixtures/evidence-v1.md'), join(workspace, ADR));
    mkdirSync(join(workspace, 'src'));
    writeFileSync(join(workspace, QUOTE.path), CODE);
  });

  it('are listed with the next name, and nothing is written', () => {
    assert.deepEqual(JSON.parse(cli('adrs', '--json', '--next', 'Use Redis').stdout), {
      records: [{ path: ADR, title: 'Keep jobs in Postgres', status: 'accepted', options: [] }],
      next: 'docs/adr/0002-use-redis.md',
    });
    assert.deepEqual(readdirSync(join(workspace, 'docs/adr')), ['0001-jobs.md']);
  });

  it('refuse a wrong call with its cause', () => {
    for (const [cause, ...args] of [
      ['2026-02-30', 'adrs', '--next', 'A', '--date', '2026-02-30'],
      ['is not a folder', 'check', '--workspace', 'nowhere'],
    ]) {
      const { status, stderr } = cli(...args);
      assert.ok(status === 2 && stderr.includes(cause), stderr);
    }
  });

  it('name a file in an error without giving a CI runner a command', () => {
    writeFileSync(join(workspace, 'docs/adr/0002-##[error].md'), '\0');
    assert.match(cli('adrs').stderr, /0002-## \[error\]\.md cannot be read/);
    assert.match(cli('accept', '##[error].md').stderr, /There is no file ## \[error\]\.md/);
  });

  it('pass the check until their evidence changes', () => {
    assert.equal(cli('check').status, 0);
    writeFileSync(join(workspace, QUOTE.path), CODE.replace('SKIP LOCKED', 'NOWAIT'));
    const { status, stdout } = cli('check', '--json');
    assert.equal(status, 1);
    assert.deepEqual(JSON.parse(stdout).changed, [{ adr: ADR, path: QUOTE.path, from: 2, to: 2, quote: QUOTE.text }]);
  });

  it('have their evidence renewed, with the line shown, and never by a guess', () => {
    writeFileSync(join(workspace, QUOTE.path), CODE.replace('50', '500'));
    const sure = cli('check', '--still-holds', join(workspace, ADR));
    assert.ok(sure.status === 0 && /Taking src\/jobs.js:2: .*LIMIT 500/.test(sure.stderr), sure.stderr);

    writeFileSync(join(workspace, QUOTE.path), 'export const claim = sqs.receive;');
    const unsure = cli('check', '--still-holds', ADR);
    assert.ok(unsure.status === 2 && unsure.stderr.includes('--answer src/jobs.js:2='), unsure.stderr);
    assert.match(cli('check', '--format', 'github').stdout, /^::error file=docs\/adr\/0001-jobs.md,line=1,/);
    assert.equal(cli('check', '--still-holds', ADR, '--answer', 'src/jobs.js:2=src/jobs.js:1').status, 0);

    writeFileSync(join(workspace, QUOTE.path), '');
    assert.equal(cli('check', '--solved', ADR).status, 0);
  });

  it('do not pass when their evidence cannot be read', () => {
    writeFileSync(join(workspace, ADR), '# A\n\nStatus: Accepted\n\n<!-- deliberate-evidence v3\n-->\n');
    const { status, stdout } = cli('check');
    assert.ok(status === 2 && stdout.includes('newer'), stdout);
  });

  it('are never written through a link that leads out of the folder', async () => {
    const outside = temporaryFolder();
    symlinkSync(outside, join(workspace, 'linked'), 'junction');
    const folder = new DiskFolder(workspace);
    await assert.rejects(plan(folder, settled(), { path: 'linked/new/a.md' }), /Give a path inside/);
    assert.deepEqual(readdirSync(outside), []);
  });
});
