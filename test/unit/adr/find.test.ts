import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { findAdrs, findRecords } from '../../../src/adr/reading/find';
import { nextPath, seriesFor } from '../../../src/adr/writing/naming';
import { memoryFolder } from '../../support/memory-folder';

const RECORD = '# Queue work\n\n## Status\n\nAccepted\n\n## Context\n\nSlow.\n\n## Decision\n\nQueue it.\n';

const records = (...paths: string[]) => Object.fromEntries(paths.map((path) => [path, RECORD]));
const found = async (files: Record<string, string>) => (await findRecords(memoryFolder(files))).map(({ path }) => path);

async function next(files: Record<string, string>, title = 'Use Redis', near?: string) {
  const collection = await findAdrs(memoryFolder(files));
  return nextPath(collection, seriesFor(collection, near), { title, date: '2026-03-09' });
}

describe('finding records', () => {
  for (const path of [
    'doc/adr/0001-a.md',
    'docs/architecture/0001-a.md',
    'docs/architecture/queues.md',
    'site/content/en/Decisions/a.MD',
    'packages/web/docs/adrs/billing/0001-a.rst',
    '_adr/7/index.adoc',
    'docs/decision-records/2024-01-02_a/README.md',
    'docs/adr/queues/README.md',
    'docs/adr/0000-use-markdown.md',
    'docs/adr/0007-use-a-jinja-template.md',
    'adr-001-a.md',
    'notes/001-a.md',
  ]) {
    it(`finds ${path}`, async () => assert.deepEqual(await found(records(path)), [path]));
  }

  it('leaves out templates, indexes, guides, examples and test data', async () => {
    const others = {
      ...records('adr/0000-template.md', 'adr/adr-short-template.md', 'adr/templates/short.md', 'adr/NNNN-title.md'),
      ...records('adr/README.md', 'empty-adr.md', 'adr/examples/0001-a.md', 'test/fixtures/adr/0001-a.md'),
      'adr/0/index.md': RECORD.replace('Queue work', 'ADR template'),
      'adr/000-index.md': '# Index\n',
      'adr/how-to-write.md': RECORD.replace('Accepted', 'Proposed, accepted, rejected or superseded'),
      'adr/diagram.md': '# Diagram\n',
      'docs/architecture/tutorial.md': `# Tutorial\n\n\`\`\`md\n${RECORD}\`\`\`\n`,
      'blog/2024-01-02-release.md': '# Release\n\n## Background\n',
      'rfcs/0001-a.md': '# A\n\nStatus: Accepted\n\n## Motivation\n\n## Proposal\n\n## Alternatives\n\n- B\n',
    };
    assert.deepEqual(await found({ ...others, ...records('adr/0001-a.md') }), ['adr/0001-a.md']);
  });

  it("takes a tool's configuration at its word", async () => {
    const files = {
      '.adr-dir': 'notes/why\r\n',
      '.log4brains.yml': 'project:\n  packages:\n    - adrFolder: "./web/choices"\n    - adrFolder: ../outside\n',
      'notes/why/1-a.md': 'Just prose.',
      'web/choices/20240102-b.md': 'Just prose.',
    };
    assert.deepEqual(await found(files), ['notes/why/1-a.md', 'web/choices/20240102-b.md']);
  });

  it('lists them oldest first: by number, not as text, and both of two with one number', async () => {
    const paths = ['adr/2-a.md', 'adr/6-b.md', 'adr/6-c.md', 'adr/10-d.md'];
    assert.deepEqual(await found(records(...paths.toReversed())), paths);
  });

  it('merges packages by date', async () => {
    const paths = ['b/adr/20230105-a.md', 'a/adr/20230212-b.md', 'b/adr/20230301-c.md'];
    assert.deepEqual(await found(records(...paths)), paths);
  });

  it('lists a record that cannot be read as unknown, and goes on', async () => {
    const collection = await findAdrs(memoryFolder({ 'adr/0001-old-scan.md': '\0', 'adr/0002-b.md': RECORD }));
    assert.deepEqual(
      collection.records.map(({ title, status }) => [title, status]),
      [
        ['old scan', 'unknown'],
        ['Queue work', 'accepted'],
      ],
    );
    assert.deepEqual(collection.unreadable, [{ path: 'adr/0001-old-scan.md', problem: 'binary' }]);
  });

  it('takes any heading that names the decision as a sign of a record', async () => {
    const text = RECORD.replace('## Decision', '## Resultado de la decisión');
    assert.deepEqual(await found({ 'notes/001-a.md': text }), ['notes/001-a.md']);
  });

  it('finds records that have neither a number nor a telling folder', async () => {
    const paths = ['site/pages/caching.md', 'site/pages/logging.md', 'site/pages/queues.md'];
    const files = { ...records(...paths), 'site/pages/team.md': '# Team\n' };
    assert.deepEqual(await found(files), paths);
    const withoutStatus = '# Queue work\n\n## Context\n\n## Decision\n\n## Consequences\n';
    assert.deepEqual(await found({ ...files, 'site/pages/queues.md': withoutStatus }), paths);
  });

  it('looks for those in only a few folders of a large manual', async () => {
    const pages = Array.from({ length: 50 }, (_, n) => ['a', 'b', 'c'].map((page) => `manual/part${n}/${page}.md`));
    const folder = memoryFolder(Object.fromEntries(pages.flat().map((path) => [path, '# Page'])));
    let reads = 0;
    await findRecords({ ...folder, read: (path) => (reads++, folder.read(path)) });
    assert.equal(reads, 12);
  });

  it('reads only a sample of a long blog', async () => {
    const folder = memoryFolder(
      Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`blog/${n}-post.md`, '# Post'])),
    );
    let reads = 0;
    await findRecords({ ...folder, read: (path) => (reads++, folder.read(path)) });
    assert.equal(reads, 3);
  });
});

describe('the next name', () => {
  const cases: [string[], string][] = [
    [[], 'docs/adr/0001-use-redis.md'],
    [['doc/adr/0001-a.md', 'doc/adr/0008-x.md'], 'doc/adr/0009-use-redis.md'],
    [['adr/0006-a.md', 'adr/0006-b.md'], 'adr/0007-use-redis.md'],
    [['adr/9-a.md', 'adr/10-b.md'], 'adr/11-use-redis.md'],
    [['adr/0000-a.md', 'adr/9999-template.md'], 'adr/0001-use-redis.md'],

    [['docs/decisions/000-template.md'], 'docs/decisions/001-use-redis.md'],
    [['adr/adr001-a.md'], 'adr/adr002-use-redis.md'],
    [['adr/PAY-ADR-009_a_b.adoc'], 'adr/PAY-ADR-010_use_redis.adoc'],
    [['adr/0003 Queue work.md'], 'adr/0004 Use Redis.md'],
    [['adr/0003QueueWork.md'], 'adr/0004UseRedis.md'],
    [['adr/0041.md'], 'adr/0042.md'],
    [['_adr/9/index.adoc'], '_adr/10/index.adoc'],
    [['adr/0003-a/0003-a.md'], 'adr/0004-use-redis/0004-use-redis.md'],
    [['adr/20230105-a.md', 'adr/20230212-b.md'], 'adr/20260309-use-redis.md'],
    [['adr/2023-01-05.a.md'], 'adr/2026-03-09.use-redis.md'],
    [['adr/2023_01_05_a.md'], 'adr/2026_03_09_use_redis.md'],
    [['adr/25-01-2023-a.md'], 'adr/09-03-2026-use-redis.md'],
    [['adr/20260308-04-a.md', 'adr/20260309-01-b.md'], 'adr/20260309-02-use-redis.md'],
    [['adr/2023-01-05-a/README.md'], 'adr/2026-03-09-use-redis/README.md'],
    [['adr/use-java-17.md', 'adr/use-redis.md'], 'adr/use-redis-2.md'],
    [['adr/0002-a.md', 'adr/archive/0003-b.md', 'adr/drafts/later.md'], 'adr/0004-use-redis.md'],
    [['adr/0001-a.md', 'adr/web/0001-b.md', 'adr/web/WEB-0009-c.md'], 'adr/0002-use-redis.md'],
    [['billing/012-a.md', 'search/003-b.md'], 'search/013-use-redis.md'],
    [
      ['billing/001-a.md', 'billing/002-b.md', 'search/001-c.md', 'search/002-d.md', 'search/003-e.md'],
      'search/004-use-redis.md',
    ],
    [['adr/accepted/0002-a.md', 'adr/proposed/0001-b.md'], 'adr/proposed/0003-use-redis.md'],
  ];
  for (const [paths, expected] of cases) {
    it(`after ${paths.join(', ') || 'nothing'} is ${expected}`, async () =>
      assert.equal(await next(records(...paths)), expected));
  }

  it('is in the package that the deliberation was about', async () => {
    const files = records('docs/adr/0001-a.md', 'apps/web/docs/adr/0004-a.md', 'apps/web/docs/adr/0005-b.md');
    assert.equal(await next(files, 'Use Redis', 'apps/web/src/cache.ts'), 'apps/web/docs/adr/0006-use-redis.md');
    assert.equal(await next(files, 'Use Redis', 'apps/api/src/cache.ts'), 'docs/adr/0002-use-redis.md');
  });

  it('has a slug for any title', async () => {
    assert.equal(await next({}, 'Café déjà vu'), 'docs/adr/0001-cafe-deja-vu.md');
    assert.equal(await next({}, '魚'), 'docs/adr/0001-魚.md');
    assert.equal(await next({}, '../A | B & C: why #2?'), 'docs/adr/0001-a-b-c-why-2.md');
  });
});

describe('where records are kept', () => {
  for (const [file, settings] of [
    ['.adr-dir', '\uFEFFwiki/why\r\n'],
    ['adrs.toml', 'adr_dir = "wiki/why"\n[templates]\npath = "t/full.md"\n'],
    ['.radrrc.json', '{"adr_dir":"wiki/why","index_name":"index.md"}'],
    ['adr.config.json', '{ "path": "./wiki/why" }'],
    ['adrgen.config.yml', 'directory: wiki/why # ours\ntemplate_file: a.md\n'],
    ['.adr/config.yaml', 'adrPath: wiki/why\n'],
    ['.log4brains.yml', 'project:\n  adrFolder: ./wiki/why\n  packages:\n    - path: ./web\n'],
  ] as const) {
    it(`is the empty folder that ${file} names`, async () => {
      assert.equal(await next({ [file]: settings }), 'wiki/why/0001-use-redis.md');
    });
  }

  it('is never a submodule', async () => {
    const files = {
      '.gitmodules': '[submodule "kit"]\n\tpath = libs/kit\n\turl = ../kit.git\n',
      'libs/kit/.adr-dir': 'doc/adr',
      ...records('libs/kit/doc/adr/0007-a.md'),
    };
    assert.deepEqual([await found(files), await next(files)], [[], 'docs/adr/0001-use-redis.md']);
  });

  it('may be a folder for each proposal, with its status in a YAML file', async () => {
    const proposal = '# Faster lists\n\n## Summary\n\nS.\n\n## Motivation\n\nM.\n\n## Proposal\n\nP.\n';
    const files = {
      'plans/cli/12-lists/README.md': proposal,
      'plans/cli/12-lists/a.yaml': 'kind: Pod\nstatus:\n  phase: Pending\n',
      'plans/cli/12-lists/plan.yaml': '---\ntitle: Lists\nstatus: implementable # since May\n',
      'plans/cli/30-trees/README.md': proposal,
      'plans/cli/30-trees/plan.yaml': 'status: withdrawn\n',
      'guides/01-start/README.md': proposal,
    };
    assert.deepEqual(
      (await findRecords(memoryFolder(files))).map(({ path, status, binds }) => [path, status, binds]),
      [
        ['plans/cli/12-lists/README.md', 'accepted', true],
        ['plans/cli/30-trees/README.md', 'rejected', false],
      ],
    );
  });

  for (const [title, name] of [
    ['Größe der Warteschlange', 'groesse-der-warteschlange'],
    ['Gro\u0308ße', 'groesse'],
    ['C++ or C#', 'cpp-or-csharp'],
    ['Move to .NET, not ASP.NET #2', 'move-to-dotnet-not-asp-net-2'],
  ]) {
    it(`keeps the meaning of "${title}" in its name`, async () => {
      assert.equal(await next({}, title), `docs/adr/0001-${name}.md`);
    });
  }
});
