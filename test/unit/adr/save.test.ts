import assert from 'node:assert/strict';
import { lexer, walkTokens } from 'marked';
import { describe, it } from 'mocha';
import { parse } from 'yaml';
import { outlineOf } from '../../../src/adr/document/outline';
import { readRecord } from '../../../src/adr/reading/record';
import type { Decision } from '../../../src/domain/decisions/decision';
import { InputError } from '../../../src/domain/fault';
import { memoryFolder } from '../../support/memory-folder';
import { plan, settled, VERDICT, writeAdr } from './settled';

const textIn = async (files: Record<string, string>, state = settled()) =>
  (await plan(memoryFolder(files), state)).text;
const headings = (path: string, text: string) => outlineOf(path, text).sections.map(({ heading }) => heading);
const named = (name: string) => settled({}, { recommendation: { name } });

describe('the first ADR of a folder', () => {
  it('is in the Nygard style', async () => {
    assert.equal(
      await textIn({}),
      `# 1. Keep jobs in Postgres

Date: 2026-03-09

## Status

Proposed

## Context

Jobs are lost when a worker restarts.

A lost job is a lost order.

- Who runs it? Two developers.

Considered options:

- **Keep jobs in Postgres**: Workers poll a table.
  - Pro: It needs no new service.
  - Con: It adds load to the main database.
- **SQS**: A managed queue holds the jobs.
  - Pro: It scales apart from the database.
  - Con: It needs an outbox.

## Decision

Keep jobs in Postgres.

The table already handles ten times the load.

- A job and its order commit together.

## Consequences

- Given up: Scaling the queue apart from the database.
- Risk: Table bloat.

Not tested yet:

- Polling stays cheap. Load the table with a million rows.

Strongest dissent: One slow query stalls every job.

When to revisit:

- More than 500 jobs a second.
`,
    );
  });

  it('is MADR on request', async () => {
    const { path, text } = await plan(memoryFolder(), settled(), { style: 'madr', status: 'accepted' });
    assert.ok(
      text.startsWith('---\nstatus: accepted\ndate: 2026-03-09\n---\n\n# Keep jobs in Postgres\n\n## Context and'),
    );
    assert.match(text, /^Chosen option: "Keep jobs in Postgres", because the table already/m);
    assert.deepEqual(readRecord(path, text).options, ['Keep jobs in Postgres', 'SQS']);
  });
});

describe("an ADR records the user's choice", () => {
  const deciding = (decision: Decision) => textIn({}, settled({ decision }));

  it('against the recommendation, with their reason and the costs of their option', async () => {
    const text = await deciding({ kind: 'option', option: 'B', reason: 'Operations asked for it' });
    assert.match(text, /^# 1\. Use SQS$/m);
    assert.match(text, /## Decision\n\nUse SQS\.\n\nOperations asked for it\.\n\n## Cons/);
    assert.match(text, /- Con: It needs an outbox\.[^]*- Risk: Duplicate jobs\./);
    assert.match(text, /Recommended in the deliberation: Keep jobs in Postgres\./);
    assert.doesNotMatch(text, /commit together|Scaling the queue|Table bloat|500 jobs|Polling stays|slow query/);
  });

  it('with no reason when they gave none', async () => {
    const text = await deciding({ kind: 'direction', text: 'Run jobs inline. Queue nothing.', reason: ' ' });
    assert.match(text, /^# 1\. Run jobs inline$/m);
    assert.match(text, /## Decision\n\nRun jobs inline\. Queue nothing\.\n\n## Cons/);
  });

  it('in their own sentences and lists', async () => {
    const text = await deciding({
      kind: 'direction',
      text: 'Do both:\r\n- Poll\r\n- Then SQS',
      reason: 'Kim said "not yet."',
    });
    assert.match(text, /^# 1\. Do both$/m);
    assert.match(text, /## Decision\n\nDo both:\n\n- Poll\.\n- Then SQS\.\n\nKim said "not yet\."\n/);
    assert.match(await textIn({}, named('キューを使う')), /^キューを使う。$/m);
  });

  it('under a title that adds a verb only to a name', async () => {
    assert.match(await textIn({}, named('Amazon SQS')), /^# 1\. Use Amazon SQS$/m);
    assert.match(await textIn({}, named('Retry forever')), /^# 1\. Retry forever$/m);
  });

  it('to leave it open, and lists the options when there is no judgment', async () => {
    const noJudgment = await textIn({}, settled({}, { recommendation: null, summary: 'It turns on the load.' }));
    assert.match(noJudgment, /Not decided yet\.\n\nIt turns on the load\./);
    for (const text of [noJudgment, await deciding({ kind: 'open' })]) {
      assert.match(text, /^# 1\. Where should background jobs wait\?$/m);
      assert.match(text, /Not decided yet\./);
      assert.doesNotMatch(text, /named none/);
      assert.match(text, /Keep jobs in Postgres\*\*: Workers poll[^]*SQS\*\*: A managed/);
    }
  });

  it('with what stands against an answer that had no rival, and says so if nothing does', async () => {
    const answer = {
      recommendation: { name: 'Retry for a day' },
      options: [],
      givenUp: '',
      verify: [],
      dissent: null,
      revisit: [],
    };
    const limits = {
      kind: 'list',
      title: 'Open items',
      tone: 'warning',
      role: 'unresolved',
      items: [{ text: 'Shops may be down longer' }],
    } as const;
    const blocks = [{ ...limits, items: [...limits.items] }];
    assert.match(
      await textIn({}, settled({}, { ...answer, blocks })),
      /## Consequences\n\nOpen items:\n\n- Shops may be down longer\.\n$/,
    );
    assert.match(await textIn({}, settled({}, answer)), /## Consequences\n\nThe deliberation named none\.\n$/);
  });

  it("under the verdict's caveats", async () => {
    const text = await textIn({}, settled({}, { caveats: ['Isolation was simulated.'] }));
    assert.match(text, /## Decision\n\n\*\*Caveat\*\*: Isolation was simulated\./);
  });
});

describe("an ADR in the team's style", () => {
  it('follows the template, and leaves none of its prompts', async () => {
    const template = `---
# Remove what you do not need.
status: "{proposed | accepted}"
date: {DD.MM.YYYY}
deciders: {names}
---
# ADR-{NUMBER}: {title}

<!-- Delete this line. -->
Ticket: [link]

## Background
{Why now?}
## Budget
{How much?}
## Options
* {option 1}
### {option 1}
## Decision Outcome <!-- required -->
Chosen option: "{option}", because {reason}.
### Negative Consequences [optional]
* …
`;
    const { path, text } = await plan(memoryFolder({ 'docs/decisions/adr-template.md': template }));
    assert.equal(path, 'docs/decisions/0001-keep-jobs-in-postgres.md');
    assert.ok(
      text.startsWith('---\nstatus: "proposed"\ndate: 09.03.2026\n---\n# ADR-0001: Keep jobs in Postgres\n\n## Back'),
      text,
    );
    assert.deepEqual(headings(path, text).slice(1), [
      'Background',
      'Options',
      'Keep jobs in Postgres',
      'SQS',
      'Decision Outcome',
      'Negative Consequences',
    ]);
    assert.doesNotMatch(text, /[{}…]|<!--|Ticket/);
  });

  it("follows the latest records' metadata, language, dates and line ends, and takes nothing of theirs", async () => {
    const record = (n: number) =>
      `# ADR 00${n} – Thema ${n}\n\n* **Status:** ✅ Angenommen (von Team ${n})\n* **Datum:** 1${n}. Mai 2024\n* **Autor:** Team Nord\n* **Ticket:** T-${n}\n\n## Kontext\n\nAlt.\n\n## Entscheidung\n\nAlt.\n\n## Zeitplan ${n}\n\n## Konsequenzen\n`.replaceAll(
        '\n',
        '\r\n',
      );
    const { path, text } = await plan(memoryFolder({ 'adr/001-a.md': record(1), 'adr/002-b.md': record(2) }));
    const head =
      '# ADR 003 – Keep jobs in Postgres\n\n* **Status:** Vorgeschlagen\n* **Datum:** 9. März 2026\n\n## Kontext\n';
    assert.ok(text.startsWith(head.replaceAll('\n', '\r\n')), text);
    assert.deepEqual(headings(path, text).slice(1), ['Kontext', 'Entscheidung', 'Konsequenzen']);
    assert.match(text, /^\* Risiko: Table bloat/m);
    assert.match(text, /^Betrachtete Optionen:/m);
    assert.doesNotMatch(text, /Alt\.|Team|[^\r]\n/);
  });

  for (const [old, fresh] of [
    ['2024年1月2日', '2026年3月9日'],
    ['2024/01/12', '2026/03/09'],
    ['Sept 3, 2024', 'Mar 9, 2026'],
  ]) {
    it(`spells the date as in ${old}`, async () => {
      const text = await textIn({ 'adr/0001-a.md': `# A\n\nDate: ${old}\n\n## Decision\n` });
      assert.equal(/^Date: (.*)/m.exec(text)?.[1], fresh);
    });
  }

  it('is AsciiDoc among AsciiDoc', async () => {
    const old =
      '= ADR004: Old\nA. Writer <a@example.com>\n:status: accepted\n\n* Status: {status}\n\n== Context\n\n== Decision\n';
    const text = await textIn({ 'adr/ADR004-old.adoc': old });
    assert.ok(
      text.startsWith('= ADR005: Keep jobs in Postgres\n:status: proposed\n\n* Status: {status}\n\n== Context\n'),
      text,
    );
    assert.match(text, /^\* \*SQS\*: A managed/m);
  });

  it('is reStructuredText among reStructuredText, and joins the toctree', async () => {
    const old =
      '.. _ADR-4:\n\n######\n4. Old\n######\n\nStatus\n******\n\n**Accepted** 2024-01-02\n\nDecision\n********\n';
    const index = 'ADRs\n####\n\n.. toctree::\n   :maxdepth: 1\n\n   0004-old\n';
    const { text, alsoEdits } = await plan(memoryFolder({ 'adr/0004-old.rst': old, 'adr/index.rst': index }));
    const rule = '#'.repeat(24);
    assert.ok(
      text.startsWith(
        `.. _ADR-5:\n\n${rule}\n5. Keep jobs in Postgres\n${rule}\n\nStatus\n******\n\n**Proposed** 2026-03-09\n\nContext\n*******\n`,
      ),
      text,
    );
    assert.equal(alsoEdits[0]?.after, `${index}   0005-keep-jobs-in-postgres\n`);
  });

  it('keeps the box that holds the status', async () => {
    const old = 'Old\n###\n\n.. topic:: Status\n\n   Rejected\n\nDecision\n********\n';
    assert.match(await textIn({ 'adr/0004-old.rst': old }), /^#+\n\n\.\. topic:: Status\n\n {3}Proposed\n\nContext$/m);
  });

  it('keeps an awkward title whole in YAML and in a table', async () => {
    const title = 'A | B & C: why #2?';
    const { path, text, alsoEdits } = await plan(
      memoryFolder({
        'adr/0001-old.md': '---\ntitle: Old\nstatus: accepted\n---\n## Context\n## Decision\n',
        'adr/README.md': '| ADR | Title |\n|-|-|\n| [1](0001-old.md) | Old |\n',
      }),
      named(title),
    );
    assert.equal(path, 'adr/0002-a-b-c-why-2.md');
    assert.deepEqual(parse(text.split('---')[1]!), { title, status: 'proposed' });
    const [table] = lexer(alsoEdits[0]!.after);
    assert.deepEqual(table?.type === 'table' && table.rows[1].map((cell: { text: string }) => cell.text), [
      '[2](0002-a-b-c-why-2.md)',
      title,
    ]);
  });
});

describe('a hand-kept index', () => {
  const records = {
    'adr/0001-a.md': '# 1. Alpha\n\nStatus: Accepted\n',
    'adr/0002-b.md': '# 2. Beta\n\nStatus: Accepted\n',
  };
  const NEW = '0003-keep-jobs-in-postgres.md';
  const indexed = async (index: string) =>
    (await plan(memoryFolder({ ...records, 'adr/README.md': index }))).alsoEdits[0]?.after;

  const cases: [string, string, string, string][] = [
    [
      'a list',
      '* [1. Alpha](0001-a.md)\n* [2. Beta](0002-b.md)\n',
      `* [3. Keep jobs in Postgres](${NEW})\n`,
      '\nMore.\n',
    ],
    [
      'a marked block',
      '<!-- log -->\n- [ADR-0001](./0001-a.md) - Alpha\n- [ADR-0002](./0002-b.md) - Beta\n',
      `- [ADR-0003](./${NEW}) - Keep jobs in Postgres\n`,
      '<!-- end -->',
    ],
    [
      'a table',
      '| No | Title | Status | Date | By |\n|-|-|-|-|-|\n| 1 | [Alpha](0001-a.md) | Accepted | 2024-01-02 | QA |\n| 2 | [Beta](0002-b.md) | Accepted | 2024-01-03 | QA |\n',
      `| 3 | [Keep jobs in Postgres](${NEW}) | Proposed | 2026-03-09 |    |\n`,
      '',
    ],
    [
      'a list whose links have tooltips',
      '- [Alpha](0001-a.md "First")\n- [Beta](0002-b.md "Second")\n',
      `- [Keep jobs in Postgres](${NEW})\n`,
      '',
    ],
    [
      'a list whose labels have brackets',
      '- [[ADR-1] Alpha](0001-a.md)\n- [[ADR-2] Beta](0002-b.md)\n',
      `- [[ADR-3] Keep jobs in Postgres](${NEW})\n`,
      '',
    ],
    [
      'a list with the newest first',
      '# Log\n\n',
      `- [Keep jobs in Postgres](${NEW}) (proposed)\n`,
      '- [Beta](0002-b.md) (accepted)\n- [Alpha](0001-a.md) (accepted)\n',
    ],
    [
      'a list grouped by status',
      '## Proposed\n\n- [Alpha](0001-a.md)\n',
      `- [Keep jobs in Postgres](${NEW})\n`,
      '\n## Accepted\n\n- [Beta](0002-b.md)\n',
    ],
  ];
  for (const [name, above, added, below] of cases) {
    it(`gains a line in ${name}`, async () => assert.equal(await indexed(above + below), above + added + below));
  }

  for (const [path, target] of [
    ['adr/0003-a (b.md', '0003-a%20%28b.md'],
    ['adr/0003-a.adoc', '0003-a.adoc'],
    ['0003-a.md', '../0003-a.md'],
    ['adr/0003-a/README.md', '0003-a/README.md'],
  ]) {
    it(`links to the user's own path ${path}`, async () => {
      const folder = memoryFolder({ ...records, 'adr/README.md': '- [Alpha](0001-a.md)\n- [Beta](0002-b.md)\n' });
      const { alsoEdits } = await plan(folder, settled(), { path });
      assert.equal(alsoEdits[0]?.after.split('\n')[2], `- [Keep jobs in Postgres](${target})`);
    });
  }

  it('is known by links that spell a space as %20', async () => {
    const folder = memoryFolder({
      'adr/0001 Use cron.md': '# Use cron\n',
      'adr/index.md': '- [Use cron](0001%20Use%20cron.md)\n',
    });
    assert.match((await plan(folder)).alsoEdits[0]?.after ?? '', /\(0002%20Keep%20jobs%20in%20Postgres\.md\)\n$/);
  });

  it('takes the title and status that the user typed into the text', async () => {
    const folder = memoryFolder({
      ...records,
      'adr/README.md': '- [Alpha](0001-a.md) (accepted)\n- [Beta](0002-b.md) (accepted)\n',
    });
    const { alsoEdits } = await plan(folder, settled(), { text: '# 3. Poll a table\n\nStatus: Rejected\n' });
    assert.equal(alsoEdits[0]?.after.split('\n')[2], `- [Poll a table](${NEW}) (rejected)`);
  });

  it('is not a page that mentions one record, nor one that a tool makes', async () => {
    assert.equal(await indexed('- Start with [Alpha](0001-a.md)\n'), undefined);
    assert.equal(await indexed('<!-- Do not edit. -->\n- [Alpha](0001-a.md)\n- [Beta](0002-b.md)\n'), undefined);
  });
});

describe("a model's text", () => {
  const HOSTILE =
    '# Own <img src=x> ![a](https://example.com/a) [b](command:c) {% include d %} `{{ e }}` -->\n\n== Two\n\ninclude::f[] image:g[] +++<b>+++ {h}\n\n.. include:: i\n\n`j <k>`_ |l| javascript:m::';
  const state = settled(
    {},
    { recommendation: { name: HOSTILE }, summary: HOSTILE, revisit: [HOSTILE], caveats: [HOSTILE] },
  );
  const written = async (path: string) => {
    const { text } = await plan(memoryFolder(), state, { path });
    assert.deepEqual(headings(path, text).slice(1), ['Status', 'Context', 'Decision', 'Consequences']);
    return text;
  };

  it('stays text in Markdown', async () => {
    const text = await written('a.md');
    void walkTokens(lexer(text), (token) => {
      assert.ok(token.type !== 'html' && token.type !== 'image', token.raw);
      if (token.type === 'link') assert.equal(token.raw, token.href);
    });
    // A site generator reads the file before Markdown does, and knows no backslash.
    assert.doesNotMatch(text, /(?<!\\)\{|\{[{%]/);
  });

  it('is not taken for metadata', async () => {
    const brief = { ...state.brief!, stakes: 'Replaced by: 2 workers' };
    const { path, text } = await plan(memoryFolder(), settled({ brief }, { problem: 'State: open sockets or none?' }), {
      style: 'madr',
    });
    assert.match(text, /^State: open sockets or none\?$/m);
    assert.equal(readRecord(path, text).status, 'proposed');
  });

  it('stays text in AsciiDoc', async () => assert.doesNotMatch(await written('a.adoc'), /[[{+]|::/));

  it('stays text in reStructuredText', async () => {
    assert.doesNotMatch(await written('a.rst'), /^\.\. |(?<!\\)(?:[<|]|`_|::|:m)/m);
  });
});

describe('writing', () => {
  it('takes the number that the user chose into the title', async () => {
    const { text } = await plan(memoryFolder(), settled(), { path: '.\\docs\\adr\\0012-jobs.md' });
    assert.match(text, /^# 12\. Keep jobs/);
  });

  for (const path of [
    '../a.md',
    'docs/../../a.md',
    '/etc/a.md',
    'C:\\a.md',
    '.git/a.md',
    'a.sh',
    'a?.md',
    'adr/NUL.md',
    'adr./a.md',
    ' ',
  ]) {
    it(`refuses the path "${path}"`, () => assert.rejects(plan(memoryFolder(), settled(), { path }), InputError));
  }

  it("gives a text that the user edited the folder's line ends again", async () => {
    const folder = memoryFolder({ 'adr/0001-a.md': '# A\r\n\r\n## Decision\r\n' });
    assert.equal((await plan(folder, settled(), { text: '# Mine\n\nSo.\n' })).text, '# Mine\r\n\r\nSo.\r\n');
  });

  it('writes the record and its index together, or neither', async () => {
    const files = { 'adr/0001-a.md': '# 1. A\n', 'adr/index.md': '- [A](0001-a.md)\n' };
    const folder = memoryFolder(files);
    const planned = await plan(folder);

    folder.files.set(planned.path, 'Mine');
    await assert.rejects(writeAdr(folder, planned), /already exists/);
    assert.deepEqual(Object.fromEntries(folder.files), { ...files, [planned.path]: 'Mine' });

    folder.files.delete(planned.path);
    folder.files.set('adr/index.md', 'Edited');
    await assert.rejects(writeAdr(folder, planned), /index\.md has changed/);
    assert.ok(!folder.files.has(planned.path));

    folder.files.set('adr/index.md', files['adr/index.md']);
    await writeAdr(folder, planned);
    assert.equal(folder.files.get(planned.path), planned.text);
    assert.match(folder.files.get('adr/index.md')!, /0002-keep-jobs/);
  });
});

describe('an ADR that follows a loosely written record', () => {
  const following = async (head: string) => {
    const files = { 'adr/0001-a.md': `# A\n\n${head}\n\n## Context\n\nSlow.\n\n## Decision\n\nCache it.\n` };
    return (await plan(memoryFolder(files), settled(), { status: 'accepted' })).text;
  };

  it('does not take over its way of putting the status', async () => {
    assert.match(await following('Status: Acepted'), /^Status: Accepted$/m);
    assert.match(await following('Status: Partially implemented'), /^Status: Accepted$/m);
  });

  it('keeps the admonition around its fields', async () => {
    assert.match(await following('!!! note\n\n    **Status**: Draft'), /^!!! note\n\n {4}\*\*Status\*\*: Accepted$/m);
  });
});

describe('what a result adds to an ADR', () => {
  const measurements = [{ id: 'E1', question: 'How fast?', command: 'node bench.js\n```', figures: '4200 rows/s' }];

  it("is an experiment's command and figures, in blocks that they cannot close", async () => {
    const blocks = lexer(await textIn({}, settled({}, { measurements }))).filter(({ type }) => type === 'code');
    assert.deepEqual(
      blocks.map(({ text }) => text),
      ['node bench.js\n```', '4200 rows/s'],
    );
  });

  it('is a link to each record that it names', async () => {
    const text = await textIn(
      { 'adr/0001-a.md': '# 1. Use cron\n\nStatus: Accepted\n' },
      settled({}, { summary: 'ADR-1 still holds.' }),
    );
    assert.match(text, /^Related: \[1\. Use cron\]\(0001-a\.md\)$/m);
  });

  it("is wrapped as the team's records are, and no line starts a list by chance", async () => {
    const line = 'These words fill a line of nearly seventy characters, and go on\n';
    const summary = `${'It holds - 1. as # ever, '.repeat(12)}and that is all.`;
    const text = await textIn(
      { 'adr/0001-a.md': `# A\n\n## Context\n\n${line.repeat(8)}\n## Decision\n` },
      settled({}, { summary }),
    );
    assert.deepEqual(
      text.split('\n').filter(({ length }) => length > 72),
      [],
    );
    assert.ok(
      lexer(text).some(({ raw }) => raw.trim().replaceAll('\n', ' ') === summary),
      text,
    );
  });

  it('is sound in AsciiDoc when an option has half of a comment', async () => {
    const options = VERDICT.options.map((option) => ({ ...option, name: `${option.name} <!-- x` }));
    const { path, text } = await plan(memoryFolder(), settled({}, { options }), { path: 'adr/0001-a.adoc' });
    assert.deepEqual(headings(path, text).slice(1), ['Status', 'Context', 'Decision', 'Consequences']);
    assert.equal(readRecord(path, text).options.length, 2);
  });
});
