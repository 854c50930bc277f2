import assert from 'node:assert/strict';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { DiskFolder } from '../../../src/adapters/disk/folder';
import { findAdrs } from '../../../src/adr/reading/find';
import { followingChanges } from '../../../src/adr/writing/life-cycle';
import { nextPath, seriesFor } from '../../../src/adr/writing/naming';
import { Gate } from '../../../src/privacy/gate';
import { folderWith } from '../../support/disk';
import { plan, settled } from '../adr/settled';

const adr = (title: string) => `# ${title}\n\n## Status\n\nAccepted\n\n## Context\n\nWhy.\n\n## Decision\n\nThis.\n`;

function opened(subfolder: string, files: Record<string, string>) {
  const top = folderWith({ '.git/HEAD': '', [`${subfolder}/main.js`]: 'start()', ...files });
  return { top, folder: new DiskFolder(join(top, subfolder)) };
}

async function next(folder: DiskFolder) {
  const collection = await findAdrs(folder);
  return nextPath(collection, seriesFor(collection), { title: 'Next', date: '2026-01-01' });
}

describe('a workspace that is a subfolder of its repository', () => {
  it('is held to every .deliberateignore up to the top', async () => {
    const { folder } = opened('services/api', {
      '.deliberateignore': 'customers/\n/services/api/plan.md\n/main.js\n*.sql\ndocs/adr/0002*',
      'services/.deliberateignore': 'api/notes.md',
      'services/api/.deliberateignore': '!schema.sql',
      'docs/adr/0001-a.md': adr('A'),
      'docs/adr/0002-b.md': adr('B'),
    });
    const gate = new Gate(folder);
    for (const path of ['customers/list.csv', 'plan.md', 'notes.md', 'dump.sql', '../../docs/adr/0002-b.md']) {
      assert.equal(await gate.denial(path), 'listed in .deliberateignore', path);
    }
    for (const path of ['main.js', 'schema.sql', '../../docs/adr/0001-a.md']) {
      assert.ok(!(await gate.denial(path)), path);
    }
  });

  it('sends nothing if the folder itself is listed, or the rules above cannot be read', async () => {
    for (const rules of ['api/', 'a\0b']) {
      assert.ok('refused' in (await new Gate(opened('api', { '.deliberateignore': rules }).folder).read('main.js')));
    }
  });

  it("finds and continues the repository's ADRs", async () => {
    const { top, folder } = opened('api', { 'docs/adr/0001-a.md': adr('A'), 'web/docs/adr/0007-b.md': adr('B') });
    assert.deepEqual(await folder.list(), ['main.js', '../docs/adr/0001-a.md']);
    assert.equal(await next(folder), '../docs/adr/0002-next.md');
    assert.ok(await folder.create(await next(folder), adr('Next')));
    assert.ok(await folder.replace('../docs/adr/0001-a.md', adr('A'), adr('Again')));
    assert.ok(existsSync(join(top, 'docs/adr/0002-next.md')));
    assert.equal((await folder.scan(await folder.list(), /again/gi)).files[0]?.path, '../docs/adr/0001-a.md');
  });

  it('leaves out the ADRs above it that Git ignores', async () => {
    const { folder } = opened('api', {
      '.gitignore': '*.draft.md',
      'docs/.gitignore': '0003*',
      'docs/adr/0001-a.md': adr('A'),
      'docs/adr/0002-b.draft.md': adr('B'),
      'docs/adr/0003-c.md': adr('C'),
    });
    assert.deepEqual(await folder.list(), ['main.js', '../docs/adr/0001-a.md']);
  });

  it('follows a settings file at the top, and prefers a series of its own', async () => {
    assert.equal(await next(opened('api', { '.adr-dir': 'meta/log' }).folder), '../meta/log/0001-next.md');
    const both = { 'docs/adr/0001-a.md': adr('A'), 'api/docs/adr/0004-b.md': adr('B') };
    assert.equal(await next(opened('api', both).folder), 'docs/adr/0005-next.md');
  });

  it('links a record above it to one of its own that supersedes it', async () => {
    const own = {
      path: 'docs/adr/0001-b.md',
      text: adr('B').replace('Accepted', 'Accepted\n\nSupersedes [A](../../../docs/adr/0001-a.md)'),
    };
    const { folder } = opened('api', { 'docs/adr/0001-a.md': adr('A'), [`api/${own.path}`]: own.text });
    const { edits } = await followingChanges(folder, await findAdrs(folder), own, { date: '2026-01-01' });
    const { path, before, after } = edits[0]!;
    assert.ok(after.includes('(../../api/docs/adr/0001-b.md)'), after);
    await folder.replace(path, before, after);
    assert.equal((await findAdrs(folder)).records.find((record) => record.path === path)?.links[0]?.path, own.path);
  });

  it('links a new record above it to its own, and supersedes them', async () => {
    const { folder } = opened('api', { 'docs/adr/0001-a.md': adr('A'), 'api/docs/adr/0007-b.md': adr('B') });
    const state = settled({}, { summary: 'As ADR-7 says.' });
    const path = '../docs/adr/0002-c.md';
    assert.match(
      (await plan(folder, state, { path })).text,
      /Related: \[B\]\(\.\.\/\.\.\/api\/docs\/adr\/0007-b\.md\)/,
    );

    const { text, alsoEdits } = await plan(folder, state, {
      path,
      status: 'accepted',
      supersedes: ['docs/adr/0007-b.md'],
    });
    assert.ok(text.includes('Supersedes [B](../../api/docs/adr/0007-b.md)'), text);
    assert.deepEqual(
      alsoEdits.map((edit) => edit.path),
      ['docs/adr/0007-b.md'],
    );
    assert.ok(alsoEdits[0]!.after.includes('(../../../docs/adr/0002-c.md)'));
  });

  it('reaches nothing else above it', async () => {
    const { top, folder } = opened('api', {
      'docs/adr/0001-a.md': adr('A'),
      'docs/design/0001-b.md': adr('B'),
      'docs/design/salaries.md': 'x',
      'docs/plan.md': 'x',
      'web/main.js': 'x',
    });
    symlinkSync('../plan.md', join(top, 'docs/adr/0002-link.md'));
    const paths = [
      'docs/plan.md',
      'docs/design/salaries.md',
      'web/main.js',
      'docs/adr/0002-link.md',
      '.git/HEAD',
      '../x',
    ];
    for (const path of paths) assert.deepEqual(await folder.read(`../${path}`), { problem: 'outside' }, path);
    await assert.rejects(folder.create('../docs/new.md', 'x'), /not among the files/);
  });
});
