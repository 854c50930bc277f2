import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { findDecisions } from '../../../src/app/find-decisions';
import { citationReader } from '../../../src/app/find-decisions/citations';
import { decisionsForAgent, decisionsText } from '../../../src/render/decisions';
import { adr, changeOf, sampleFiles } from '../../support/changes';
import { folderWith } from '../../support/disk';
import { repository } from '../../support/git';
import { memoryFolder } from '../../support/memory-folder';

const SAMPLE = sampleFiles();
const labels = ({ decisions }) => decisions.map(({ label }) => label);
const UNCOMMITTED = { change: { kind: 'uncommitted' } } as const;

/** What bears on replacing some words of a file, in the sample with these files added. */
function afterEdit(path, from, to, extra = {}) {
  const files = { ...SAMPLE, ...extra };
  assert.ok(files[path].includes(from));
  const after = files[path].replace(from, to);
  return findDecisions(memoryFolder({ ...files, [path]: after }), { change: [changeOf(path, files[path], after)] });
}

describe('finding the decisions that bear on something', () => {
  it('answers a topic, marks a draft, and leaves it out if only binding records are wanted', async () => {
    const folder = memoryFolder(SAMPLE);
    assert.equal(labels(await findDecisions(folder, { topic: 'HMAC signatures' }))[0], 'ADR-3');
    assert.match(
      decisionsText(await findDecisions(folder, { topic: 'queue' })),
      /^1\. Choose a queue.* \((draft|proposed)\)/,
    );
    assert.deepEqual(labels(await findDecisions(folder, { topic: 'queue', only: 'binding' })), []);
    assert.deepEqual(labels(await findDecisions(folder, { topic: 'the colour of our logo' })), []);
  });

  it('reads a small edit by the code around it', async () => {
    assert.equal(labels(await afterEdit('src/webhook.js', "'sha256'", "'md5'"))[0], 'ADR-3');
    assert.ok(labels(await afterEdit('src/dispatcher.js', 'ATTEMPTS = 12', 'ATTEMPTS = 1')).includes('ADR-2'));
  });

  const CITING = {
    'src/a.js':
      "// We recieve webhooks here (ADR-3).\nconst scheme = 'https';\nlog('webhook recieved');\nif (tries>=3) stop();\n",
    'docs/adr/0005-node.md': adr('Stay on Fastify 5', 'We stay on Fastify 5. See package.json and README.md.'),
    'go.mod': 'go 1.21\nrequire (\n\tpostgres v1.2.3\n\thmac v0.1.0 // indirect\n)\n',
  };
  for (const [name, path, from, to] of [
    ['a typo in a comment', 'src/a.js', 'recieve ', 'receive '],
    ['a typo in a string', 'src/a.js', 'recieved', 'received'],
    ['spacing', 'src/a.js', 'scheme = ', 'scheme   =\n  '],
    ['the version of the package', 'package.json', '2.4.0', '2.5.0'],
    ['the version of a dependency', 'package.json', '^5.2.0', '^5.3.1'],
    ['versions in go.mod', 'go.mod', 'v1.2.3\n\thmac v0.1.0', 'v1.3.0\n\twebhook v0.2.0'],
    ['an idle line in the README', 'README.md', '\n', '\nThank you.\n'],
  ]) {
    it(`lists nothing for ${name}`, async () => assert.deepEqual(labels(await afterEdit(path, from, to, CITING)), []));
  }

  it('takes neither a letter that matters for a typo, nor a decided version for a mere bump', async () => {
    assert.equal(
      (await afterEdit('src/a.js', "'https'", "'http'", CITING)).decisions[0].reasons[0],
      'cited at src/a.js:1',
    );
    assert.equal(labels(await afterEdit('src/a.js', '>=3', '>=0', CITING))[0], 'ADR-3');
    const { decisions } = await afterEdit('package.json', '^5.2.0', '^6.0.0', CITING);
    assert.deepEqual(decisions[0].reasons, ['decides on fastify 5, which package.json leaves']);
  });

  it('gives a reason for a named path, a scope and evidence, also for a file that does not exist yet', async () => {
    const evidence = '<!-- deliberate-evidence v1\n{"path":"src/db.js","from":4,"to":4,"quote":"max: 20"}\n-->\n';
    const extra = {
      'docs/adr/0005-a.md': adr('Alpha', 'Only `lib/zed/one.js` may.'),
      'docs/adr/0006-b.md': `---\nscope: ["lib/**"]\n---\n${adr('Beta', 'So be it.')}`,
      'docs/adr/0007-c.md': `${adr('Gamma', 'So be it.')}\n${evidence}`,
    };
    const { decisions } = await findDecisions(memoryFolder({ ...SAMPLE, ...extra }), { files: ['./lib/zed/one.js'] });
    assert.deepEqual(
      decisions.map(({ reasons }) => reasons[0]),
      ['names lib/zed/one.js', 'its scope lib/** covers lib/zed/one.js'],
    );
    const edited = await afterEdit('src/db.js', 'max: 20', 'max: 5', extra);
    assert.equal(edited.decisions[0].reasons[0], 'rests on lines of src/db.js that change');
  });

  it('lists a record that the change adds, beside those that its code runs into', async () => {
    const [path, text] = ['docs/adr/0005-a.md', adr('Archive parcels in Glacier', 'Glacier holds archives forever.')];
    const code = changeOf(
      'src/webhook.js',
      SAMPLE['src/webhook.js'],
      SAMPLE['src/webhook.js'].replace('sha256', 'md5'),
    );
    const found = await findDecisions(memoryFolder({ ...SAMPLE, [path]: text }), {
      change: [changeOf(path, '', text), code],
    });
    assert.ok(labels(found).includes('ADR-3'));
    assert.deepEqual(found.decisions.find(({ label }) => label === 'ADR-5')?.reasons, ['is part of this change']);
  });

  it('leads from a superseded record to its successor', async () => {
    const folder = memoryFolder({
      'docs/adr/0001-a.md': adr('Use Redis', 'Redis.', 'Superseded by ADR-2'),
      'docs/adr/0002-b.md': adr('Use Valkey', 'Valkey.'),
      'a.js': '// ADR-1, ADR-9\n',
    });
    const { decisions } = await findDecisions(folder, { files: ['a.js'] });
    assert.deepEqual(
      decisions.map(({ label, reasons }) => [label, ...reasons]),
      [['ADR-2', 'replaces ADR-1 (cited at a.js:1)']],
    );
    const [old, missing] = (await citationReader(folder))('a.js', '// ADR-1, ADR-9');
    assert.deepEqual([old.records[0].successors[0].title, missing.records], ['Use Valkey', []]);
  });

  it('says which record replaces a part of one that still binds', async () => {
    const folder = memoryFolder({
      'docs/adr/0001-a.md': adr('Use Redis', 'Redis.', 'Accepted, partly superseded by ADR-2'),
      'docs/adr/0002-b.md': adr('Use Valkey', 'Valkey.'),
    });
    const { decisions } = await findDecisions(folder, { topic: 'redis', only: 'binding' });
    assert.deepEqual(decisions[0].reasons, ['mentions redis', 'superseded in part by ADR-2']);
  });

  it('sees a record that was edited, added or deleted since it was last asked', async () => {
    const folder = memoryFolder(SAMPLE);
    const ask = async () => labels(await findDecisions(folder, { topic: 'kafka' }));
    assert.deepEqual(await ask(), []);
    folder.files.set('docs/adr/0005-a.md', adr('Use Kafka', 'Yes.'));
    assert.deepEqual(await ask(), ['ADR-5']);
    folder.open.set('docs/adr/0005-a.md', adr('Use Pulsar', 'Yes.'));
    assert.deepEqual(await ask(), []);
  });

  it('reads a record again only once its stamp has changed', async () => {
    let stamp = 'first';
    const folder = Object.assign(memoryFolder({ 'docs/adr/0001-a.md': adr('Use Kafka', 'Yes.') }), {
      uri: 'memory:/stamped',
      stamp: () => stamp,
    });
    const ask = async () => labels(await findDecisions(folder, { topic: 'kafka' }));
    assert.deepEqual(await ask(), ['ADR-1']);
    folder.files.set('docs/adr/0001-a.md', adr('Use Pulsar', 'Yes.'));
    assert.deepEqual(await ask(), ['ADR-1']);
    stamp = 'second';
    assert.deepEqual(await ask(), []);
  });

  it('gives an agent no private record, no private name and no part of a secret', async () => {
    const secret = 'postgres://app:Zq8swordfish7Kx@db.internal/app';
    const folder = memoryFolder({
      '.deliberateignore': '*-merger.md\nplans/\n',
      'docs/adr/0001-merger.md': adr('Database merger', 'Merge the database.'),
      'docs/adr/0002-b.md': adr('One database', `It is at ${secret}.`),
    });
    const change = [changeOf('db.js', '', `const database = '${secret}';\n`), changeOf('plans/x.js', '', 'x();\n')];
    const answer = decisionsForAgent(await findDecisions(folder, { change, topic: 'database merger', outgoing: true }));
    assert.match(answer, /One database[^]*1 record matched but may not be shared/);
    assert.doesNotMatch(answer, /swordfish|merger|plans/i);
    assert.equal((await findDecisions(folder, { topic: 'database' })).decisions.length, 2);
  });

  it('refuses a file outside the folder', () =>
    assert.rejects(findDecisions(memoryFolder(SAMPLE), { files: ['../x.js'] }), /not a file of workspace/));
});

describe('reading a change from Git', () => {
  const write = (root, path, content) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  };
  const summary = async (root, scope) =>
    (await new DiskFolder(root).change(scope)).map(({ path, oldPath, status, problem, lines }) =>
      [
        oldPath,
        path,
        status,
        problem,
        ...lines.flatMap(({ sign, line, text }) => (sign === ' ' ? [] : `${sign}${line}${text}`)),
      ]
        .filter(Boolean)
        .join(' '),
    );

  it('tells uncommitted, staged and branch changes apart, with new, renamed, deleted and binary files', async () => {
    const repo = repository();
    const { root } = repo;
    repo.commit('First', {
      'sub/a é "b".txt': 'a\r\nb\r\n',
      'gone.txt': 'g',
      'old.txt': 'same\n',
      '.gitignore': 'out/\n',
    });
    repo.git('checkout', '-qb', 'work');
    repo.commit('Work', { 'gone.txt': null });
    repo.git('checkout', '-q', 'main');
    repo.commit('Later on main', { 'main.txt': 'm\n' });
    repo.git('checkout', '-q', 'work');
    renameSync(join(root, 'old.txt'), join(root, 'new name.txt'));
    write(root, 'logo.png', Buffer.from([0, 1, 2]));
    repo.git('add', '-A');
    write(root, 'sub/a é "b".txt', 'a\r\n-- c\r\n');
    write(root, 'sub/new.txt', 'diff --git a/x b/x\n');
    write(root, 'out/built.js', 'x');

    const staged = ['logo.png added binary', 'old.txt new name.txt modified'];
    const edits = ['a é "b".txt modified -2b +2-- c', 'new.txt added +1diff --git a/x b/x'];
    const uncommitted = [...staged, ...edits.map((edit) => `sub/${edit}`)];
    assert.deepEqual(await summary(root, { kind: 'staged' }), staged);
    assert.deepEqual(await summary(root, { kind: 'uncommitted' }), uncommitted);
    assert.deepEqual(await summary(root, { kind: 'branch', base: 'main' }), ['gone.txt deleted -1g', ...uncommitted]);
    assert.deepEqual(await summary(join(root, 'sub'), { kind: 'uncommitted' }), edits);
  });

  it("finds the repository's records from a subfolder, by paths that are written from its top", async () => {
    const repo = repository();
    repo.commit('First', {
      'docs/adr/0001-a.md': adr('Alpha', 'Only `api/lib/one.js` may.'),
      'docs/adr/0002-b.md': `---\nscope: ["api/lib/**"]\n---\n${adr('Beta', 'So be it.')}`,
      'docs/adr/0003-c.md': `---\nscope: ["lib/**"]\n---\n${adr('Gamma', 'So be it.')}`,
      'api/lib/one.js': '',
    });
    const { decisions } = await findDecisions(new DiskFolder(join(repo.root, 'api')), { files: ['lib/one.js'] });
    assert.deepEqual(decisions.map(({ path, reasons }) => `${path} ${reasons[0]}`).toSorted(), [
      '../docs/adr/0001-a.md names lib/one.js',
      '../docs/adr/0002-b.md its scope api/lib/** covers lib/one.js',
    ]);
  });

  it('reads text that .gitattributes calls binary', async () => {
    const repo = repository();
    repo.commit('First', { 'a.js': 'a\n', '.gitattributes': '*.js -diff\n' });
    write(repo.root, 'a.js', 'b\n');
    assert.deepEqual(await summary(repo.root, { kind: 'uncommitted' }), ['a.js modified -1a +1b']);
  });

  it('takes every file as new before the first commit', async () => {
    const repo = repository();
    const { root } = repo;
    write(root, 'a.txt', 'a\n');
    repo.git('add', '-A');
    write(root, 'b.txt', 'b\n');
    assert.deepEqual(await summary(root, { kind: 'uncommitted' }), ['a.txt added +1a', 'b.txt added +1b']);
    assert.deepEqual(await summary(root, { kind: 'staged' }), ['a.txt added +1a']);
  });

  it('names the cause when there is no repository, no such revision, or no merge base in a shallow clone', async () => {
    const repo = repository();
    const { root } = repo;
    repo.commit('First');
    repo.git('branch', 'other');
    repo.commit('Second');
    const shallow = join(folderWith(), 'clone');
    repo.git('clone', '-q', '--depth=1', '--no-single-branch', `file://${root}`, shallow);
    await assert.rejects(summary(folderWith(), { kind: 'staged' }), /not in a Git repository/);
    for (const base of ['nope', '--output=x']) {
      await assert.rejects(summary(root, { kind: 'branch', base }), /There is no branch or commit/);
    }
    await assert.rejects(summary(shallow, { kind: 'branch', base: 'origin/other' }), /shallow clone.*fetch-depth: 0/);
  });

  it('says that nothing changed, finds a record through an earlier commit, and lists what it did not read', async () => {
    const repo = repository();
    const { root } = repo;
    repo.commit('First', SAMPLE);
    const id = repo.commit('Carry out ADR-0001', { 'x.js': 'let a = 1;\n' });
    const folder = new DiskFolder(root);
    assert.equal(decisionsText(await findDecisions(folder, UNCOMMITTED)), 'Nothing has changed.');
    write(root, 'x.js', readFileSync(join(root, 'x.js'), 'utf8').replace('1', '2'));
    write(root, 'yarn.lock', 'postgres hmac webhook');
    write(root, 'big.js', 'x\n'.repeat(600_000));
    const text = decisionsText(await findDecisions(folder, UNCOMMITTED));
    assert.ok(text.includes(`cited by commit ${id.slice(0, 7)}, which changed x.js`));
    assert.match(text, /1 of 4 ADRs.*\nNot read \(too large\): big.js.\nNot read \(generated\): yarn.lock/);
  });
});
