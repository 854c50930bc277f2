import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import type { AdrFile } from '../../../src/adr/document/file';
import { findAdrs } from '../../../src/adr/reading/find';
import { readRecord } from '../../../src/adr/reading/record';
import { acceptance as changesToAccept } from '../../../src/adr/writing/life-cycle';
import { withStatus } from '../../../src/adr/writing/status-edits';
import { EMPTY_STATE } from '../../../src/domain/journal/state';
import type { Folder } from '../../../src/engine/ports/folder';
import { memoryFolder } from '../../support/memory-folder';
import { plan, settled, writeAdr } from './settled';

const OLD = 'adr/0001-use-cron.md';
const CRON = '# 1. Use cron\n\n## Status\n\nAccepted\n\n## Context\n\n## Decision\n';
const revisiting = (path: string) => settled({ ask: { ...EMPTY_STATE.ask, revisits: path } });

const acceptance = async (folder: Folder, file: AdrFile) =>
  (await changesToAccept(folder, await findAdrs(folder), file, '2026-03-09')).edits;

describe('superseding', () => {
  it('is offered for an accepted record that the chosen option contradicts, and never assumed', async () => {
    const { brief } = settled();
    const options = brief!.options.map((option) =>
      option.id === 'B' ? { ...option, contradicts: { path: OLD, why: 'No services.' } } : option,
    );
    const offers = async (text: string, option: string) => {
      const state = settled({ brief: { ...brief!, options }, decision: { kind: 'option', option, reason: '' } });
      return (await plan(memoryFolder({ [OLD]: text }), state)).supersedes;
    };
    assert.deepEqual(await offers(CRON, 'B'), [{ path: OLD, title: 'Use cron', why: 'No services.', taken: false }]);
    assert.deepEqual(await offers(CRON, 'A'), []);
    assert.deepEqual(await offers(CRON.replace('Accepted', 'Deprecated'), 'B'), []);
  });

  it('changes the old record only once the new one is accepted, and links both ways', async () => {
    const folder = memoryFolder({ [OLD]: CRON });
    const planned = await plan(folder, revisiting(OLD), { supersedes: [OLD], path: 'adr/new/0002-jobs (2).md' });
    await writeAdr(folder, planned);
    assert.match(
      planned.text,
      /## Status\n\nProposed\n\nSupersedes \[1\. Use cron\]\(\.\.\/0001-use-cron\.md\)\n\n## Context/,
    );
    assert.equal(folder.files.get(OLD), CRON);

    assert.deepEqual(
      (await acceptance(folder, planned)).map(({ after }) => after),
      [
        planned.text.replace('Proposed', 'Accepted'),
        CRON.replace('Accepted', 'Superseded by [2. Keep jobs in Postgres](new/0002-jobs%20%282%29.md)'),
      ],
    );
  });

  for (const [path, text, link] of [
    [OLD, CRON, '](0002-keep-jobs-in-postgres.md)'],
    [
      'adr/0001-a.adoc',
      '= A\n:status: accepted\n\n* Status: {status}\n\n== Decision\n',
      'xref:0002-keep-jobs-in-postgres.adoc[Keep',
    ],
    [
      'adr/0001-a.rst',
      'A\n###\n\nStatus\n******\n\n**Accepted**\n\nDecision\n********\n',
      '**Superseded by** :doc:`Keep jobs in Postgres <0002-',
    ],
    ['adr/0001-a.md', '# A\n\n## Statut\n\nAccepté\n\n## Décision\n', 'Remplacé par [Keep'],
  ] as const) {
    it(`is completed at once by saving as accepted, in ${path}: ${link}`, async () => {
      const { alsoEdits } = await plan(memoryFolder({ [path]: text }), revisiting(path), {
        supersedes: [path],
        status: 'accepted',
      });
      assert.ok(alsoEdits[0]?.after.includes(link), alsoEdits[0]?.after);
      assert.equal(readRecord(path, alsoEdits[0]!.after).status, 'superseded');
    });
  }

  const NEW = { path: 'adr/0002-b.md', text: '# B\n\n- Status: accepted\n- Supersedes: [A](0001-use-cron.md)\n' };
  const cases: [string, string, string][] = [
    [
      'a bullet',
      '# A\n\n* Status: accepted <!-- keep -->\n',
      '# A\n\n* Status: superseded by [B](0002-b.md) <!-- keep -->\n',
    ],
    [
      'front matter with comments, a BOM and mixed line ends',
      '\uFEFF---\r\n# Mine\r\nstatus: "accepted" # since May\r\n---\r\n# A\r\n\r\n## Ours  \n\ttext',
      '\uFEFF---\r\n# Mine\r\nstatus: "superseded" # since May\r\n---\r\n# A\r\n\r\nSuperseded by [B](0002-b.md)\r\n\r\n## Ours  \n\ttext',
    ],
    [
      'a table with a row for it',
      '# A\n\n| | |\n|-|-|\n| Status | Approved |\n| Superseded by | N/A |\n',
      '# A\n\n| | |\n|-|-|\n| Status | Superseded |\n| Superseded by | [B](0002-b.md) |\n',
    ],
    [
      'a component',
      '# A\n\n## Status\n\n<Status is="accepted" />\n\n## Context\n',
      '# A\n\n## Status\n\n<Status is="superseded" />\n\nSuperseded by [B](0002-b.md)\n\n## Context\n',
    ],
    ['no place at all', '# A\n\n## Context\n', '# A\n\n## Status\n\nSuperseded by [B](0002-b.md)\n\n## Context\n'],
    [
      'no bullet among others',
      '# A\n\n- **Date:** 2024-01-02\n',
      '# A\n\n- **Status:** Superseded by [B](0002-b.md)\n- **Date:** 2024-01-02\n',
    ],
  ];
  for (const [place, before, after] of cases) {
    it(`changes a status in ${place}, and no other byte`, async () => {
      assert.deepEqual(await acceptance(memoryFolder({ [OLD]: before }), NEW), [{ path: OLD, before, after }]);
      assert.deepEqual(await acceptance(memoryFolder({ [OLD]: after }), NEW), []);
    });
  }

  it('leaves a record that is superseded only in part', async () => {
    const text = NEW.text.replace('cron.md)', 'cron.md), in part');
    assert.deepEqual(await acceptance(memoryFolder({ [OLD]: CRON }), { ...NEW, text }), []);
  });

  it('follows a link that has a tooltip', async () => {
    const text = NEW.text.replace('cron.md)', 'cron.md "The old way")');
    const [edit] = await acceptance(memoryFolder({ [OLD]: CRON }), { ...NEW, text });
    assert.equal(edit?.path, OLD);
  });

  it('leaves a linked document that is no record', async () => {
    const text = NEW.text.replace('cron.md)', 'cron.md), as [the guide](../setup.md) and [the log](README.md) say');
    const folder = memoryFolder({ [OLD]: CRON, 'setup.md': '# Setup\n\nRun it.\n', 'adr/README.md': '# Log\n' });
    assert.deepEqual(
      (await acceptance(folder, { ...NEW, text })).map(({ path }) => path),
      [OLD],
    );
  });

  for (const [path, text, summary] of [
    [OLD, CRON, 'Replaces [cron](0001-use-cron.md)'],
    [OLD, CRON, 'Replaces `[cron](0001-use-cron.md)`'],
    ['adr/0001-a.rst', 'A\n###\n\n:Status: Accepted\n\nDecision\n********\n', 'Replaces `A <0001-a.rst>`'],
  ] as const) {
    it(`is not brought about by a model that writes: ${summary}`, async () => {
      const planned = await plan(memoryFolder({ [path]: text }), settled({}, { summary }), { status: 'accepted' });
      assert.deepEqual(planned.alsoEdits, []);
    });
  }

  it('follows the text as the user left it in the preview', async () => {
    const folder = memoryFolder({ [OLD]: CRON });
    const edited = async (status: 'proposed' | 'accepted', old: string | RegExp, words: string) => {
      const choices = { supersedes: [OLD], status };
      const text = (await plan(folder, revisiting(OLD), choices)).text.replace(old, words);
      const planned = await plan(folder, revisiting(OLD), { ...choices, text });
      assert.equal(planned.text, text);
      return planned.alsoEdits.map(({ path }) => path);
    };
    assert.deepEqual(await edited('proposed', 'Proposed', 'Accepted'), [OLD]);
    assert.deepEqual(await edited('accepted', 'Accepted', 'Proposed'), []);
    assert.deepEqual(await edited('accepted', /^Supersedes.*/m, ''), []);
  });

  it('says so when the old record is gone', () =>
    assert.rejects(acceptance(memoryFolder(), NEW), /0001-use-cron\.md, which cannot be read/));
});

describe('accepting', () => {
  const cases: [string, string][] = [
    ['# A\n\n**Status**: 🟡 PROPOSED (2024-01-02)\n', '# A\n\n**Status**: ACCEPTED (2024-01-02)\n'],
    ['---\nstatus: draft\n---\n# A\n\n- 状態: 提案中\n', '---\nstatus: accepted\n---\n# A\n\n- 状態: 承認済み\n'],
    ['# A\n\nStatus: Draft <!-- ask Kim --> (May)\n', '# A\n\nStatus: Accepted <!-- ask Kim --> (May)\n'],
    [
      '---\nstatus: draft\n---\n# A\n\n## Context\n\n- State: open sockets\n',
      '---\nstatus: accepted\n---\n# A\n\n## Context\n\n- State: open sockets\n',
    ],
    ['---\nstatus:\n---\n# A\n', '---\nstatus: accepted\n---\n# A\n'],
    ["+++\nstatus = ''\n+++\n# A\n", '+++\nstatus = "accepted"\n+++\n# A\n'],
    ['---\nweight: 1\n---\n# A\n', '---\nstatus: accepted\nweight: 1\n---\n# A\n'],
    ['# A\n\n## Status\n\n{proposed | accepted}\n', '# A\n\n## Status\n\naccepted\n'],
    ['# A\n\n## Status\n\nIn review\n', '# A\n\n## Status\n\nAccepted\n'],
    ['# A\n\n## Status\n## Context\n', '# A\n\n## Status\n\nAccepted\n\n## Context\n'],
    ['# A\n\n## Status\n\n- [x] Proposed\n- [ ] Rejected\n', '# A\n\n## Status\n\n- [x] Accepted\n- [ ] Rejected\n'],
  ];
  for (const [before, after] of cases) {
    it(`sets the status in ${JSON.stringify(before)}`, () => assert.equal(withStatus(OLD, before, 'accepted'), after));
  }

  for (const line of ['Supersedes ADR-1', 'Supersedes 0001-use-cron.md']) {
    it(`drops the reason for a rejection, but keeps "${line}"`, async () => {
      const text = CRON.replace('Accepted', `Rejected\n\nToo costly.\n\n${line}`);
      const [own] = await acceptance(memoryFolder({ [OLD]: CRON }), { path: 'adr/0002-b.md', text });
      assert.equal(own?.after, CRON.replace('Accepted', `Accepted\n\n${line}`));
    });
  }

  it('refuses a superseded record', () =>
    assert.rejects(
      acceptance(memoryFolder(), { path: OLD, text: CRON.replace('Accepted', 'Superseded') }),
      /is superseded/,
    ));
});
