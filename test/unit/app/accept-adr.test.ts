import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { LANGUAGES } from '../../../src/adr/language/languages';
import { termFor, wordFor } from '../../../src/adr/language/vocabulary';
import { findRecords } from '../../../src/adr/reading/find';
import { acceptAdr } from '../../../src/app/adrs/accept';
import { EMPTY_STATE } from '../../../src/domain/journal/state';
import { isoDate } from '../../../src/util/text';
import { memoryFolder, type MemoryFolder } from '../../support/memory-folder';
import { FORMATS } from '../adr/formats';
import { plan, settled, writeAdr } from '../adr/settled';

const OLD = 'adr/0001-a.md';
const record = (title: string, status: string) => `# ${title}\n\n## Status\n\n${status}\n\n## Decision\n\nSo.\n`;
const accept = (folder: MemoryFolder, path: string, confirm = async (..._words: string[]) => true) =>
  acceptAdr(folder, path, confirm);

describe('accepting an ADR', () => {
  it('supersedes a record that it names only by number, unless two have that number', async () => {
    const files = { [OLD]: record('A', 'Accepted'), 'adr/0002-b.md': record('B', 'Proposed\n\nSupersedes ADR-1') };
    const folder = memoryFolder(files);
    assert.deepEqual((await accept(folder, 'adr/0002-b.md'))?.superseded, [OLD]);
    assert.equal(folder.files.get(OLD), record('A', 'Superseded by [B](0002-b.md)'));

    const twins = memoryFolder({ ...files, 'adr/0001-z.md': record('Z', 'Accepted') });
    assert.deepEqual((await accept(twins, 'adr/0002-b.md'))?.changed, ['adr/0002-b.md']);
  });

  it('asks about one that was rejected, and drops the old reason', async () => {
    const text = record('A', 'Rejected on 2024-05-01 because it costs\ntoo much.\n\nAsk Kim.\n\nAmends [B](0002-b.md)');
    const folder = memoryFolder({ [OLD]: text });
    let asked = '';
    assert.equal(await accept(folder, OLD, async (...words) => !(asked = words.join(' '))), undefined);
    assert.match(asked, /"A" was rejected\..*because it costs too much\..*Ask Kim\./);
    assert.equal(folder.files.get(OLD), text);

    await accept(folder, OLD);
    assert.equal(folder.files.get(OLD), record('A', `Accepted on ${isoDate(Date.now())}\n\nAmends [B](0002-b.md)`));
  });

  for (const [before, after] of [
    ['---\nstatus: "rejected: too slow"\n---\n# A\n', '---\nstatus: "accepted"\n---\n# A\n'],
    ['# A\n\n* Status: **Deprecated** (nobody uses it)\n', '# A\n\n* Status: **Accepted**\n'],
  ] as const) {
    it(`drops the reason in ${JSON.stringify(before)}`, async () => {
      const folder = memoryFolder({ [OLD]: before });
      await accept(folder, OLD);
      assert.equal(folder.files.get(OLD), after);
    });
  }

  for (const old of [
    record('A', 'Accepted'),
    record('A', 'Partially superseded by [Z](0009-z.md)'),
    record('A', 'Accepted, partly superseded by ADR 9'),
    '---\nstatus: superseded-in-part\n---\n# A\n',
    '# A\n\n- Status: accepted\n- Superseded by: N/A\n',
    '# A\n\n- Status: accepted\n',
  ]) {
    it(`links both of two proposals that supersede ${JSON.stringify(old)}`, async () => {
      const proposal = (title: string) => record(title, 'Proposed\n\nSupersedes [A](0001-a.md)');
      const successors = ['adr/0002-b.md', 'adr/0003-c.md'];
      const folder = memoryFolder({ [OLD]: old, [successors[0]!]: proposal('B'), [successors[1]!]: proposal('C') });
      for (const path of successors) assert.deepEqual((await accept(folder, path))?.superseded, [OLD]);
      const [{ status, links }] = (await findRecords(folder)) as [Awaited<ReturnType<typeof findRecords>>[number]];
      const linked = links.filter(({ kind, inPart }) => kind === 'supersededBy' && !inPart).map(({ path }) => path);
      assert.deepEqual([status, new Set(linked)], ['superseded', new Set(successors)], folder.files.get(OLD));
      assert.deepEqual((await accept(folder, successors[0]!))?.changed, []);
    });
  }

  it('changes the status in the index too', async () => {
    const folder = memoryFolder({
      [OLD]: record('A', 'Accepted'),
      'adr/0002-b.md': record('Accepted risks', 'Proposed\n\nSupersedes [A](0001-a.md)'),
      'adr/index.md':
        '| ADR | Status |\n|-|-|\n| [A](0001-a.md) | Accepted |\n| [Accepted risks](0002-b.md) | Proposed |\n',
    });
    await accept(folder, 'adr/0002-b.md');
    assert.match(
      folder.files.get('adr/index.md')!,
      /a\.md\) \| Superseded \|\n\| \[Accepted risks.* \| Accepted \|\n$/,
    );
  });

  it('changes a status that is kept in a YAML file there', async () => {
    const text = '# Lists\n\n## Motivation\n\nM.\n\n## Proposal\n\nP.\n';
    const folder = memoryFolder({
      'plans/12-a/README.md': text,
      'plans/12-a/plan.yaml': '---\nstatus: provisional # May\n',
    });
    await accept(folder, 'plans/12-a/README.md');
    assert.deepEqual([...folder.files.values()], [text, '---\nstatus: accepted # May\n']);
  });

  it('marks a superseded record in its YAML file, and links the successor in its text', async () => {
    const text = (lead: string) => `# Lists\n\n${lead}## Motivation\n\nM.\n\n## Proposal\n\nP.\n`;
    const folder = memoryFolder({
      'plans/12-a/README.md': text(''),
      'plans/12-a/plan.yaml': 'status: implemented\n',
      'plans/13-b/README.md': text('Supersedes [Lists](../12-a/README.md)\n\n'),
      'plans/13-b/plan.yaml': 'status: provisional\n',
    });
    await accept(folder, 'plans/13-b/README.md');
    assert.deepEqual(
      ['12-a/README.md', '12-a/plan.yaml', '13-b/plan.yaml'].map((path) => folder.files.get(`plans/${path}`)),
      [text('Superseded by [Lists](../13-b/README.md)\n\n'), 'status: superseded\n', 'status: accepted\n'],
    );
  });

  for (const language of LANGUAGES) {
    it(`reads back a proposal that supersedes, and its acceptance, in ${language.code} and every format`, async () => {
      for (const { extension, heading } of FORMATS) {
        const [label, word] = [termFor('status', language), wordFor('accepted', language)];
        for (const status of [`${heading(2, label)}\n\n${word}`, `* ${label}: ${word}`]) {
          const old = `adr/0001-a.${extension}`;
          const sections = (['context', 'decision', 'consequences'] as const).map(
            (topic) => `${heading(2, termFor(topic, language))}\n\nSo.`,
          );
          const folder = memoryFolder({ [old]: `${[heading(1, '1. Old'), status, ...sections].join('\n\n')}\n` });
          const planned = await plan(folder, settled({ ask: { ...EMPTY_STATE.ask, revisits: old } }), {
            supersedes: [old],
          });
          await writeAdr(folder, planned);
          const read = async () =>
            (await findRecords(folder)).map(({ status, links }) => `${status} ${links.map(({ kind }) => kind).join()}`);
          assert.deepEqual(await read(), ['accepted ', 'proposed supersedes'], planned.text);
          await accept(folder, planned.path);
          assert.deepEqual(
            await read(),
            ['superseded supersededBy', 'accepted supersedes'],
            [...folder.files.values()].join('\n'),
          );
        }
      }
    });
  }
});
