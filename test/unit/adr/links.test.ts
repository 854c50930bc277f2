import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { findRecords } from '../../../src/adr/reading/find';
import { readRecord } from '../../../src/adr/reading/record';
import { memoryFolder } from '../../support/memory-folder';

const PATH = 'adr/0005-e.md';
const withStatus = (status: string) => readRecord(PATH, `# E\n\n## Status\n\n${status}\n\n## Decision\n\nDo it.\n`);
const links = (text: string, path = PATH) =>
  readRecord(path, text).links.map(
    ({ kind, path, number, inPart }) => `${kind} ${path ?? number}${inPart ? ' in part' : ''}`,
  );

describe('a record', () => {
  it('has its decision as plain text', () => {
    const text =
      '# E\n\n## Decision\n\nUse **one** [queue](q.md).\n\n### Details\n\nOf `jobs`.\n\n## Consequences\n\nFew.\n';
    assert.equal(readRecord(PATH, text).decision, 'Use one queue.\nOf jobs.');
  });

  it('has its links, of which only metadata and labelled lines supersede', () => {
    const text = `---
supersedes:
- 0001
- 0002-b.md
---
# ADR-5: E

Status: accepted, partly superseded by [ADR-9](0009-i.md)

## Context

It replaces [cron](0003-c.md), as ADR 4 and [the site](https://example.com/a.md) say.
`;
    assert.deepEqual(links(text), [
      'supersedes 1',
      'supersedes adr/0002-b.md',
      'supersededBy adr/0009-i.md in part',
      'related adr/0003-c.md',
      'related 4',
    ]);
    assert.deepEqual(links('= E\n\n== Status\n\nSuperseded by xref:0006-f.adoc[F]\n', 'adr/0005-e.adoc'), [
      'supersededBy adr/0006-f.adoc',
    ]);
    assert.deepEqual(links('---\nstatus: superseded by ADR-0007\n---\n# E\n'), ['supersededBy 7']);
  });

  it('has the scopes of its front matter', () => {
    const scopes = (yaml: string) => readRecord(PATH, `---\n${yaml}\ntags: [a]\n---\n# E\n`).scopes;
    assert.deepEqual(scopes('scope: ["src/**/*.{ts,js}", db/]'), ['src/**/*.{ts,js}', 'db/']);
    assert.deepEqual(scopes('applies_to:\n  - src/a # why\n  - "b/**"'), ['src/a', 'b/**']);
    assert.deepEqual(scopes('affects:\n  - type: path\n    pattern: "api/**"'), ['api/**']);
  });

  for (const status of [
    'Accepted (the retry rule is superseded by ADR 2)',
    'Partially superseded by [ADR 2](0002-b.md)',
    'superseded-in-part',
    'Superseded by ADR 2 (in part)',
    'Accepted\n\nSuperseded in part by [ADR 2](0002-b.md)',
    'Accepted\n\nSection 3 is superseded by [ADR 2](0002-b.md)',
    'Teilweise ersetzt durch ADR 2',
    'Remplacé en partie par ADR 2',
    '一部置き換え済み',
  ]) {
    it(`still binds with the status ${JSON.stringify(status)}`, () => {
      const { status: read, binds } = withStatus(status);
      assert.deepEqual([read, binds], ['accepted', true]);
    });
  }

  for (const status of [
    'Accepted, later superseded by ADR 2',
    'Accepted (this decision was superseded by ADR 2)',
    'Superseded by [Drop a part of the API](0002-b.md)',
    'Remplacé par ADR 2',
  ]) {
    it(`no longer binds with the status "${status}"`, () => assert.equal(withStatus(status).status, 'superseded'));
  }
});

describe('the records of a folder', () => {
  const decided = (head = '') => `# T\n\n${head}\n\n## Decision\n\nDo it.\n`;
  const binding = async (texts: string[]) => {
    const files = Object.fromEntries(texts.map((text, at) => [`adr/000${at + 1}-a.md`, text]));
    return (await findRecords(memoryFolder(files))).map(({ binds }) => binds);
  };

  it('bind without a status if the team writes none, once they have a decision', async () => {
    const texts = [decided('Status: superseded by ADR-2'), decided(), '# T\n\n## Decision\n\nTBD\n'];
    assert.deepEqual(await binding(texts), [false, true, false]);
    assert.deepEqual(await binding([decided('Status: accepted'), decided()]), [true, false]);
  });

  it('find each other by number, and are related only to records', async () => {
    const files = {
      'adr/0001-a.md': decided('Status: superseded by ADR-2'),
      'adr/0002-b.md': decided('Supersedes: ADR-1, ADR-8\n\nSee [the guide](../guide.md) and [A](0001-a.md).'),
    };
    const found = (await findRecords(memoryFolder(files))).map(({ links }) =>
      links.map(({ kind, path }) => [kind, path]),
    );
    assert.deepEqual(found, [
      [['supersededBy', 'adr/0002-b.md']],
      [
        ['supersedes', 'adr/0001-a.md'],
        ['supersedes', undefined],
      ],
    ]);
  });
});
