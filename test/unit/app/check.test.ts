import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, it } from 'mocha';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { evidenceFrom, withEvidence } from '../../../src/adr/drift/quotes';
import { check, checkForAgent } from '../../../src/app/check';
import { checkOutcome, reportOf } from '../../../src/app/check/report';
import { revisit } from '../../../src/app/check/start-revisit';
import { EvidenceReview, type PremiseAnswer } from '../../../src/app/check/still-holds';
import { PremiseWatcher } from '../../../src/app/check/watcher';
import type { Folder } from '../../../src/engine/ports/folder';
import { Gate } from '../../../src/privacy/gate';
import { renderReport } from '../../../src/render/findings';
import { folderWith } from '../../support/disk';
import { repository } from '../../support/git';
import { memoryFolder } from '../../support/memory-folder';
import { validSarifRun } from '../../support/sarif';

const ADR = 'docs/adr/0001-pool.md';
const PROD = 'config/prod.yml';
const LIMIT = 'max_connections: 100';

const record = (status = 'Accepted') =>
  `# Pool\n\n## Status\n\n${status}\n\n## Context\n\nWhy.\n\n## Decision\n\nSo.\n`;
const citing = (path: string, quote: string, line = 1) =>
  `${record()}\n<!-- deliberate-evidence v1\n${JSON.stringify({ path, from: line, to: line, quote })}\n-->\n`;
const FILES = { [ADR]: citing(PROD, LIMIT), [PROD]: `${LIMIT}\n` };

const on = (folder: Folder | string) => (typeof folder === 'string' ? new DiskFolder(folder) : folder);
const outcome = async (folder: Folder | string) => checkOutcome(await check(on(folder)));
const printed = async (folder: Folder | string) => renderReport(reportOf(await check(on(folder))), 'text');

function committed(files: Record<string, string> = {}) {
  const repo = repository();
  repo.commit('Decide', { ...FILES, ...files });
  return repo;
}

describe('checking premises', () => {
  it('passes reformatted code without a search', async () => {
    const folder = memoryFolder({ ...FILES, [PROD]: '\r\n\r\n  max_connections:   100\r\n' });
    const { checked } = await check(folder);
    assert.deepEqual(
      checked[0]?.premises.map((premise) => premise.state === 'holds' && premise.now.from),
      [3],
    );
  });

  for (const now of [`${LIMIT}0`, `# ${LIMIT}\nmax_connections: 20`, `max_connections: 20\nstaging:\n  ${LIMIT}`]) {
    it(`fails on ${JSON.stringify(now)}, and says what the line now reads`, async () => {
      const folder = memoryFolder({ ...FILES, [PROD]: now });
      assert.equal(await outcome(folder), 'failed');
      assert.match(
        await printed(folder),
        /prod\.yml:1 has changed.*\n {2}config\/prod\.yml:\d: It now reads "max_connections: (1000|20)"/,
      );
    });
  }

  it('fails when one of two copies in a file changes, wherever the lines have gone', async () => {
    const folder = memoryFolder({ [PROD]: `prod:\n  ${LIMIT}\nstaging:\n  ${LIMIT}\n` });
    const quotes = await evidenceFrom(folder, [{ path: PROD, from: 2, to: 2, text: LIMIT }], new Set());
    folder.files.set(ADR, withEvidence(ADR, record(), quotes));
    folder.files.set(PROD, `\n\n\n${folder.files.get(PROD)}`);
    assert.equal(await outcome(folder), 'passed');
    folder.files.set(PROD, folder.files.get(PROD)!.replace('100', '20'));
    assert.equal(await outcome(folder), 'failed');
  });

  it('keeps watching a quote that was a comment all along', async () => {
    for (const quote of ['# one per worker', 'the pool has 20 connections']) {
      const folder = memoryFolder({
        [ADR]: citing(PROD, quote),
        [PROD]: '# one per worker, so the pool has 20 connections',
      });
      assert.equal(await outcome(folder), 'passed', quote);
    }
  });

  it('does not watch a problem, and counts the records that have no premise', async () => {
    const folder = memoryFolder({
      [PROD]: LIMIT,
      'docs/adr/0002-b.md': record(),
      'docs/adr/0003-c.md': record('Proposed'),
    });
    const quotes = await evidenceFrom(
      folder,
      [{ path: PROD, from: 1, to: 1, text: LIMIT, role: 'problem' }],
      new Set(),
    );
    folder.files.set(ADR, withEvidence(ADR, record(), quotes)).delete(PROD);
    assert.equal(await outcome(folder), 'passed');
    assert.match(await printed(folder), /Not watched, as there is no evidence to check: 2 binding ADRs/);
    assert.match(await printed(memoryFolder()), /No binding ADR was found/);
  });

  it('watches a record that is superseded in part, or whose team writes no status', async () => {
    for (const status of ['## Status\n\nAccepted (the retry rule is superseded by ADR 2)', '']) {
      assert.equal(
        await outcome(memoryFolder({ [ADR]: FILES[ADR].replace('## Status\n\nAccepted', status) })),
        'failed',
      );
    }
  });

  it('takes no document, test or debate record for the place that code moved to', async () => {
    const copies = { 'README.md': LIMIT, 'test/pool.yml': LIMIT, '.meta/debates/debate-pool.md': LIMIT };
    assert.equal(await outcome(memoryFolder({ ...FILES, ...copies, [PROD]: '' })), 'failed');
  });

  it('prints no secret that has taken the place of a quote', async () => {
    const folder = memoryFolder({ [ADR]: citing(PROD, 'password: ${FROM_VAULT}'), [PROD]: 'password: hunter2' });
    assert.doesNotMatch(await printed(folder), /hunter2|now reads/);
  });
});

describe('a copy in another file', function () {
  this.timeout(60_000);

  it('is no move if it was there before, committed or not, and under whatever name', async () => {
    const repo = committed({ 'config/staging.yml': `${LIMIT}\n` });
    writeFileSync(join(repo.root, PROD), 'max_connections: 20\n');
    assert.match(await printed(repo.root), /has changed[^]*staging\.yml:1: This copy was there before/);
    repo.commit('Lower it');
    for (const value of [21, 22, 23]) repo.commit('Tune it', { [PROD]: `max_connections: ${value}\n` });
    assert.equal(await outcome(repo.root), 'failed');
    repo.git('mv', 'config/staging.yml', 'config/stage.yml');
    assert.equal(await outcome(repo.root), 'failed');
    repo.commit('Rename');
    assert.equal(await outcome(repo.root), 'failed');
  });

  it('is no move, however new, if the cited line is still there with another value', async () => {
    const repo = committed();
    repo.commit('Split', { [PROD]: 'max_connections: 20\n', 'config/staging.yml': `${LIMIT}\n` });
    assert.equal(await outcome(repo.root), 'failed');
  });

  it('is a move if it came as the quote left, and is unchecked in a clone too shallow to tell', async () => {
    const repo = committed({ 'config/staging.yml': `${LIMIT}\n` });
    repo.git('mv', PROD, 'config/größe.yml');
    assert.equal(await outcome(repo.root), 'passed');
    repo.commit('Move');
    repo.commit('Move again', { 'config/größe.yml': null, 'pool.yml': `pool:\n  ${LIMIT}\n` });
    assert.equal(await outcome(repo.root), 'passed');

    const clone = folderWith();
    repo.git('clone', '-q', '--depth=1', pathToFileURL(repo.root).href, clone);
    assert.equal(await outcome(clone), 'incomplete');
    assert.match(await printed(clone), /too shallow/);
  });

  it('is unchecked without Git, and so is a file outside a sparse checkout', async () => {
    assert.match(
      await printed(memoryFolder({ [ADR]: FILES[ADR], 'pool.yml': LIMIT })),
      /not be checked.*no Git history/,
    );
    const repo = committed();
    repo.git('sparse-checkout', 'set', 'docs');
    assert.equal(await outcome(repo.root), 'incomplete');
    assert.match(await printed(repo.root), /outside this sparse checkout/);
    const unfetched = { [ADR]: FILES[ADR], '.gitmodules': '[submodule "c"]\n\tpath = config\n' };
    assert.match(await printed(memoryFolder(unfetched)), /submodule is not checked out/);
  });

  it('is unchecked in a submodule whose path is in quotes', async () => {
    const unfetched = { [ADR]: FILES[ADR], '.gitmodules': '[submodule "c"]\n\tpath = "config"\n' };
    assert.match(await printed(memoryFolder(unfetched)), /submodule is not checked out/);
  });

  it('is judged alike from the top of the repository and from a subfolder', async () => {
    const repo = committed({
      'api/pool.js': 'const SIZE = 12;',
      'api/docs/adr/0001-a.md': citing('pool.js', 'const SIZE = 12;'),
    });
    const api = new DiskFolder(join(repo.root, 'api'));
    const quotes = await evidenceFrom(api, [{ path: 'pool.js', from: 1, to: 1, text: 'const SIZE = 12' }], new Set());
    repo.commit('Decide below', { 'docs/adr/0002-b.md': withEvidence(ADR, record(), quotes) });
    assert.deepEqual([await outcome(repo.root), await outcome(api)], ['passed', 'passed']);
    repo.commit('Change', { 'api/pool.js': 'const SIZE = 1;', [PROD]: '' });
    assert.match(await printed(repo.root), /3 changed/);
    const { results } = validSarifRun(renderReport(reportOf(await check(api)), 'sarif'));
    const uris = results.map(
      (result: { relatedLocations: { physicalLocation: { artifactLocation: { uri: string } } }[] }) =>
        result.relatedLocations[0]?.physicalLocation.artifactLocation.uri,
    );
    assert.deepEqual(uris.sort(), ['api/pool.js', 'api/pool.js', PROD]);
    assert.doesNotMatch(await checkForAgent(api), /max_connections|prod\.yml/);
  });

  it('is followed by the watcher as files change', async () => {
    const repo = committed();
    const watcher = new PremiseWatcher(new DiskFolder(repo.root));
    const after = async (path: string, text: string, reported = path) => {
      writeFileSync(join(repo.root, path), text);
      await watcher.update([reported]);
      return watcher.checked.flatMap(({ premises }) => premises.map(({ state }) => state));
    };
    await watcher.ready;
    assert.deepEqual(await after('other.js', ''), ['holds']);
    assert.deepEqual(await after(PROD, ''), ['changed']);
    assert.deepEqual(await after('other.js', 'More.'), ['changed']);
    mkdirSync(join(repo.root, 'deploy'));
    assert.deepEqual(await after('deploy/pool.yml', LIMIT, 'deploy'), ['holds']);
    assert.equal(watcher.restingOn('deploy/pool.yml', 2, () => `\n${LIMIT}`)[0]?.path, ADR);
    assert.deepEqual(await after('deploy/pool.yml', ''), ['changed']);
    assert.deepEqual(await after(ADR, FILES[ADR].replace('Accepted', 'Deprecated')), []);
    assert.deepEqual(await after(ADR, readFileSync(join(repo.root, ADR), 'utf8').replace('Deprecated', 'Accepted')), [
      'changed',
    ]);
  });
});

describe('the notes of a check', () => {
  const notesOf = async (files: Record<string, string>) =>
    (await check(memoryFolder(files))).notes.map(({ kind, path, line }) => `${kind} ${path}:${line}`);
  const PAIR = {
    'adr/0001-a.md': record('Superseded by [2](0002-b.md)'),
    'adr/0002-b.md': record('Accepted\n\nSupersedes [1](0001-a.md)'),
  };

  it('find two records with one number, and fail only a strict check', async () => {
    const files = {
      ...PAIR,
      'adr/002-c.md': record(),
      'adr/0002-b.de.md': record(),
      'adr/0002-b-annex1.md': record(),
      'web/adr/0001-d.md': record(),
    };
    assert.deepEqual(await notesOf(files), ['duplicate-number adr/002-c.md:1']);
    const result = await check(memoryFolder(files));
    assert.deepEqual([checkOutcome(result), checkOutcome(result, { strict: true })], ['passed', 'failed']);
  });

  it('find a supersede link that is one-sided or leads nowhere, but not that of a proposal', async () => {
    assert.deepEqual(await notesOf({ ...PAIR, 'adr/0001-a.md': record() }), ['one-sided-link adr/0002-b.md:7']);
    assert.deepEqual(await notesOf({ ...PAIR, 'adr/0002-b.md': record() }), ['one-sided-link adr/0001-a.md:5']);
    assert.deepEqual(await notesOf({ 'adr/0001-a.md': PAIR['adr/0001-a.md'] }), ['broken-link adr/0001-a.md:5']);
    assert.deepEqual(await notesOf({ 'adr/0001-a.md': record('Superseded by ADR 9') }), [
      'broken-link adr/0001-a.md:5',
    ]);
    const proposal = PAIR['adr/0002-b.md'].replace('Accepted', 'Proposed');
    assert.deepEqual(await notesOf({ 'adr/0001-a.md': record(), 'adr/0002-b.md': proposal }), []);
  });

  it('find code that cites a missing or superseded record', async () => {
    const code = '// ADR-2\n// see adr/0001-a.md\n// ADR-0007\n// ADR-1, replaced by ADR-2';
    assert.deepEqual(
      await notesOf({
        ...PAIR,
        'a.js': code,
        'CHANGELOG.md': code,
        'a.test.js': 'ADR-8',
        'b.js': 'ADR 64',
        'plans/0064-b.md': '',
      }),
      ['superseded-record a.js:2', 'missing-record a.js:3'],
    );
  });

  for (const name of ['0001-a.markdown', '0001-a.asciidoc']) {
    it(`find code that cites ${name} by its name alone`, async () => {
      const files = { [`decisions/${name}`]: record('Superseded'), 'a.js': `// See ${name}` };
      assert.deepEqual(await notesOf(files), ['superseded-record a.js:1']);
    });
  }
});

describe('Still holds', () => {
  async function reviewed(quote: string, files: Record<string, string>) {
    const folder = memoryFolder({ [ADR]: citing('a.js', quote), ...files });
    const review = await EvidenceReview.open(folder, ADR);
    const premise = review.adr.premises[0]!;
    const candidates = (await review.candidatesFor(premise)).map((each) => `${each.path} ${each.quote}`);
    const answer = async (given: PremiseAnswer) => {
      await review.renew(new Map([[premise, given]]));
      return folder.files.get(ADR)!;
    };
    return { folder, review, became: premise.became, candidates, answer };
  }

  it('is sure only of the same statement in the same file', async () => {
    const { folder, became, answer } = await reviewed('const BATCH_SIZE = 50', {
      'a.js': 'const POOL = 50\nconst BATCH_SIZE = 80;',
    });
    assert.match(
      await answer(became!),
      /v2\n\{"path":"a.js","from":2,"to":2,"quote":"const BATCH_SIZE = 80;","role":"premise"\}/,
    );
    assert.equal(await outcome(folder), 'passed');
  });

  it('asks about a line that moved and changed, and offers its definition, not its use', async () => {
    const files = { 'a.js': 'query(sql,\n  [BATCH_SIZE],\n)', 'b.js': 'export const BATCH_SIZE = 80;' };
    const { became, candidates } = await reviewed('const BATCH_SIZE = 50', files);
    assert.deepEqual([became, candidates], [undefined, ['b.js export const BATCH_SIZE = 80;']]);
  });

  it('does not take another constant with the same value', async () => {
    assert.equal((await reviewed('const MAX_ATTEMPTS = 12', { 'a.js': 'const POOL_SIZE = 12' })).became, undefined);
  });

  it('asks before it takes the same key from another section, and is sure of a number within a string', async () => {
    const moved = await reviewed('timeout: 30', { 'a.js': 'staging: {\n  timeout: 60,\n}' });
    assert.deepEqual([moved.became, moved.candidates], [undefined, ['a.js timeout: 60,']]);
    assert.ok((await reviewed('FROM jobs LIMIT 50', { 'a.js': "query('SELECT * FROM jobs LIMIT 500')" })).became);
  });

  it('lets the user confirm a move that there is no history for', async () => {
    assert.deepEqual((await reviewed('const SIZE = 12', { 'b.js': 'const SIZE = 12' })).candidates, [
      'b.js const SIZE = 12',
    ]);
  });

  it('marks a problem as solved, or removes the quote', async () => {
    const { folder, answer } = await reviewed('sleep(1000)', {});
    assert.match(await answer('solved'), /"quote":"sleep\(1000\)","role":"problem"/);
    assert.equal(await outcome(folder), 'passed');
    assert.equal(await (await reviewed('sleep(1000)', {})).answer('drop'), record());
    await assert.rejects(answer('drop'), /has changed in the meantime/);
  });

  it('takes nothing from a private file', async () => {
    const files = { 'a.js': 'const SIZE = 13', 'b.js': 'const SIZE = 12', '.deliberateignore': '*.js' };
    const { folder, review, became, candidates } = await reviewed('const SIZE = 12', files);
    assert.deepEqual([became, candidates], [undefined, []]);
    await assert.rejects(review.linesAt('a.js', 1), /cannot be evidence/);
    assert.doesNotMatch(await checkForAgent(folder), /SIZE|\.js/);
  });
});

describe('revisiting a record', () => {
  it('pastes the old quote so that unticking its file holds it back', async () => {
    const folder = memoryFolder({ ...FILES, [PROD]: 'max_connections: 20' });
    const pasted = (await revisit(folder, ADR)).wanted!.pasted!;
    assert.match(pasted[0]!, /max_connections: 100/);
    const gate = new Gate(folder, { items: [{ path: PROD, included: false }] });
    assert.doesNotMatch(await gate.withoutCitations(pasted[0]!), /max_connections|prod/);
  });
});

describe('a quote of a deleted file', () => {
  const sent = async (ignored: string) => {
    const folder = new DiskFolder(folderWith({ [ADR]: FILES[ADR], '.gitignore': ignored }));
    const pasted = (await revisit(folder, ADR)).wanted!.pasted!;
    return [pasted.join(), await checkForAgent(folder)];
  };

  it('goes to a deliberation and to an agent', async () => {
    for (const text of await sent('')) assert.match(text, /max_connections/);
  });

  it('goes to neither if Git ignores its path', async () => {
    for (const text of await sent('config/')) assert.doesNotMatch(text, /max_connections|prod/);
  });
});
