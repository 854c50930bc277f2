import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { outlineOf } from '../../../src/adr/document/outline';
import { isDraft, readDraft, withoutDecision } from '../../../src/adr/reading/draft';
import { readRecord } from '../../../src/adr/reading/record';
import { withoutEarlierText } from '../../../src/adr/writing/earlier-text';
import type { AdrChoices } from '../../../src/adr/writing/plan';
import { EMPTY_STATE } from '../../../src/domain/journal/state';
import { memoryFolder } from '../../support/memory-folder';
import { plan, settled, writeAdr } from './settled';

const PATH = 'docs/decisions/0002-jobs.md';

const MADR = `---
# Ask before changing this.
status: draft
date: {YYYY-MM-DD}
deciders: {who decides}
tags: [jobs, data stores]
---

# Queue for jobs

## Context and Problem Statement

Jobs are late.   Where should they wait?

## Considered Options

* Keep jobs in Postgres
* {title of option 2}

## Decision Outcome

Chosen option: "{title of option 1}", because {justification}.

### Consequences

* Good, because {positive consequence}
* …

## Budget

\`\`\`
{none}
\`\`\`

## Pros and Cons of the Options

### {title of option 1}

* Good, because {argument a}

## Links

* {link}
`;

const LEANING =
  '# 2. Jobs\n\n## Context\n\nLate.\n\n## Decision\n\nProbably SQS.\n\n### Plan\n\nIn May.\n\n## Consequences\n\nTBD\n';

const state = settled({ ask: { ...EMPTY_STATE.ask, draft: { path: PATH, decision: '' } } });
const completed = (text: string, choices?: Partial<AdrChoices>) => plan(memoryFolder({ [PATH]: text }), state, choices);

describe('reading a draft', () => {
  it('gives its question and options, and no decision while there is only a prompt', () => {
    assert.deepEqual(readDraft(PATH, MADR), {
      question: 'Queue for jobs: Where should they wait?',
      options: ['Keep jobs in Postgres'],
      decision: '',
    });
  });

  it("sets its author's decision apart, and hides it without moving a line", () => {
    assert.equal(readDraft(PATH, LEANING).decision, 'Probably SQS.\nIn May.');
    assert.equal(withoutDecision(PATH, LEANING), LEANING.replace(/Probably SQS\.|### Plan|In May\./g, ''));
    for (const heading of ['## Decision:', '**Decision:**']) {
      const text = `# T\n\n${heading} SQS\n`;
      assert.equal(readDraft(PATH, text).decision, 'SQS');
      assert.doesNotMatch(withoutDecision(PATH, text), /SQS/);
    }
    assert.equal(withoutDecision(PATH, '# T\r\n## Decision: SQS\r\nSurely.\r\n'), '# T\r\n## Decision\r\n\r\n');
  });

  it('takes a record for a draft by its status, or with none by its lack of a decision', () => {
    const texts = [
      MADR,
      MADR.replace('draft', 'proposed'),
      MADR.replace('status: draft\n', ''),
      MADR.replace('draft', 'accepted'),
      LEANING,
    ];
    assert.deepEqual(
      texts.map((text) => isDraft(readRecord(PATH, text), outlineOf(PATH, text))),
      [true, true, true, false, false],
    );
  });
});

describe('completing a draft', () => {
  it("fills its gaps, clears its prompts and keeps its author's words", async () => {
    const { path, text, draft, sections } = await completed(MADR);
    assert.deepEqual([path, draft?.text], [PATH, MADR]);
    assert.equal(
      text,
      `---
# Ask before changing this.
status: proposed
date: 2026-03-09
deciders: {who decides}
tags: [jobs, data stores]
---

# Queue for jobs

## Context and Problem Statement

Jobs are late.   Where should they wait?

* Who runs it? Two developers.

## Considered Options

* Keep jobs in Postgres
* SQS

## Decision Outcome

Chosen option: "Keep jobs in Postgres", because the table already handles ten times the load.

* A job and its order commit together.

### Consequences

* Given up: Scaling the queue apart from the database.
* Risk: Table bloat.

Not tested yet:

* Polling stays cheap. Load the table with a million rows.

Strongest dissent: One slow query stalls every job.

When to revisit:

* More than 500 jobs a second.

## Budget

\`\`\`
{none}
\`\`\`

## Pros and Cons of the Options

### Keep jobs in Postgres

Workers poll a table.

* Good, because it needs no new service.
* Bad, because it adds load to the main database.

### SQS

A managed queue holds the jobs.

* Good, because it scales apart from the database.
* Bad, because it needs an outbox.
`,
    );
    assert.deepEqual(
      sections?.filter(({ taken }) => !taken),
      [{ id: 'title', heading: 'Title', before: '# Queue for jobs', after: '# Keep jobs in Postgres', taken: false }],
    );
  });

  it('changes only the status when the user takes no section', async () => {
    const crlf = `\uFEFF${MADR.replaceAll('\n', '\r\n')}`;
    assert.equal((await completed(crlf, { sections: [], status: 'accepted' })).text, crlf.replace('draft', 'accepted'));
  });

  it("removes the author's own decision only when they accept that", async () => {
    const agreeing = LEANING.replace('SQS', 'the table');
    const { text, sections } = await completed(agreeing);
    assert.match(text, /## Decision\n\nProbably the table\.\n\nKeep jobs in Postgres\./);
    const all = await completed(agreeing, { sections: sections?.map(({ id }) => id) });
    assert.match(all.text, /^# 2\. Keep jobs in Postgres\n[^]*## Decision\n\nKeep jobs in Postgres\./);
  });

  it('moves a choice of theirs that lost under the options', async () => {
    const { text } = await completed(LEANING);
    const moved =
      'an outbox.\n\nThe draft first proposed:\n\nProbably SQS.\n\n### Plan\n\nIn May.\n\n## Decision\n\nKeep jobs in';
    assert.ok(text.includes(moved), text);
    assert.match(text, /Two developers\.\n\n## Considered options\n\n- \*\*Keep/);
  });

  it('keeps the lead to their lost choice when our earlier text is taken out for a second save', async () => {
    const { text, added } = await completed(LEANING);
    const bare = withoutEarlierText(PATH, text, new Set(added));
    assert.match(bare, /The draft first proposed:\n\nProbably SQS\./);
    assert.doesNotMatch(bare, /## Decision\n\nKeep jobs in/);
  });

  it('offers, unticked, to remove what only looks like a placeholder', async () => {
    const lines = ['[measured 4,200 rows/s; ask ops first]', '{"shop": 17}', '* {Must render without a build}'];
    const draft = `# Jobs\n\n## Context\n\n${lines[0]}\n\n## Decision\n\n${lines[1]}\n\n## Consequences\n\n${lines[2]}\n`;
    const { text, sections = [] } = await completed(draft);
    assert.deepEqual(
      lines.filter((line) => text.includes(`\n${line}\n`)),
      lines,
    );
    const cleared = await completed(draft, { sections: sections.map(({ id }) => id) });
    assert.deepEqual(
      lines.filter((line) => cleared.text.includes(line)),
      [],
    );
  });

  it("knows the folder's template from its author's prose", async () => {
    const draft = '# Jobs\n\n## Context\n\nLate.\n\n## Decision\n\nSay what we will do.\n';
    const template = draft.replace('Late.', 'Say why.');
    const { text } = await plan(memoryFolder({ [PATH]: draft, 'docs/decisions/template.md': template }), state);
    assert.doesNotMatch(text, /Say what/);
  });

  it('takes nothing for a prompt that its author meant', async () => {
    const meant = ['deciders: { Platform team }', '## Risks\n\nNone', '> [!NOTE]', '## Rollout\n\nTBD'];
    const { text } = await completed(`---\n${meant[0]}\n---\n# Jobs\n\n${meant.slice(1).join('\n\n')}\n`);
    for (const words of meant) assert.ok(text.includes(words), words);
  });

  for (const meant of [
    '- ![The flow](flow.png)',
    '<QueueDiagram steps={3} />',
    '{% include flow.html %}',
    '{{< figure src="flow.png" >}}',
    '    { "retries": 3 }',
    '<kim@example.com>',
    '[RFC 9110]',
  ]) {
    it(`keeps the line "${meant}"`, async () => {
      const { text } = await completed(
        `# Jobs\n\n## Context\n\nLate.\n\n${meant}\n\n[rfc 9110]: https://example.com\n`,
      );
      assert.ok(text.includes(`\n${meant}\n`), text);
    });
  }

  it("keeps an AsciiDoc block's attributes", async () => {
    const path = 'adr/0002-jobs.adoc';
    const context = 'Late.\n\n[#flow]\n[plantuml, flow, svg]\n----\nA -> B\n----\n\n[quote]\nSoon.\n';
    const ask = { ...state.ask, draft: { path, decision: '' } };
    const { text } = await plan(memoryFolder({ [path]: `= Jobs\n\n== Context\n\n${context}` }), { ...state, ask });
    assert.ok(text.includes(context), text);
  });

  it('keeps what shares a line with a prompt', async () => {
    const { text } = await completed(
      '# Jobs\n\n**Ticket:** OPS-7 | **Deciders:** {who decides}\n\n## Context\n\nLate.\n',
    );
    assert.match(text, /OPS-7/);
  });

  it('keeps what follows an evidence comment that has lost its end', async () => {
    const { text } = await completed(
      `${LEANING}\n<!-- deliberate-evidence v1\n{"path":"a"} -->\n\n## Notes\n\nMine.\n`,
    );
    assert.match(text, /## Notes\n\nMine\./);
  });

  it("goes on with the numbers of its author's list", async () => {
    const { text } = await completed('# Jobs\n\n## Options\n\n1. Cron\n2. Kafka\n\n## Decision\n');
    assert.match(text, /^2\. Kafka\n3\. Keep jobs in Postgres\n4\. SQS$/m);
  });

  it('copes with more lines than a call takes arguments', async () => {
    const { text } = await completed(`# Jobs\n\n## Decision\n\nCron?${'\n'.repeat(200_000)}Or not.\n`);
    assert.match(text, /Or not\.\n\nKeep jobs in Postgres\./);
  });

  it('gives any document a status and a decision', async () => {
    const { text } = await completed('# Jobs\n\nSome notes.');
    assert.match(text, /^# Jobs\n\nSome notes\.\n[^]*## Decision\n\nKeep jobs in Postgres\./);
    assert.equal(readRecord(PATH, text).status, 'proposed');
  });

  it('builds on unsaved edits, and loses none made after the preview', async () => {
    const folder = memoryFolder({ [PATH]: MADR });
    folder.open.set(PATH, MADR.replace('late', 'very late'));
    const planned = await plan(folder, state);
    assert.match(planned.text, /very late/);
    folder.open.set(PATH, MADR.replace('late', 'lost'));
    await assert.rejects(writeAdr(folder, planned), /has changed/);
  });
});
