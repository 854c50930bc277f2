import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { correctDecision, listDecisions } from '../../../src/app/decide/log';
import { escalationStart } from '../../../src/app/document/deliberate-item';
import { apply, choose, comment, takeBack } from '../../../src/app/document/settle-items';
import { outcomeJson } from '../../../src/cli/session/outcome';
import { latestEntries } from '../../../src/domain/decisions/decision';
import { itemStates } from '../../../src/domain/jobs/agenda-items';
import { agendaOf } from '../../../src/domain/journal/state';
import { agendaMarkdown } from '../../../src/render/deliberation';
import { historyOf, ran } from '../../support/rig';
import { on, plainest } from '../../support/scripted';

const PASSAGE = 'How long do we keep events?\nTo be decided.';
const SPEC = `# Replay\n\n${PASSAGE}\n\nThe end.\n`;
const quote = { path: 'spec.md', line: 3, text: 'How long do we keep events? To be decided.' };
const options = [
  { name: 'A week', summary: '', rewrite: 'We keep events\nfor a week.' },
  { name: 'A month', summary: '', rewrite: 'A month. ![x](https://example.com/x)' },
];
const signal = { yes: true, why: '' };
const weighty = {
  cascading: signal,
  hardToReverse: signal,
  uncertain: { ...signal, yes: false },
  central: { ...signal, yes: false },
};

function read(protocol, items, spec = SPEC) {
  const script = on(protocol.replace('-', '_'), (reply, request) => {
    reply.items = items.map((item) => ({
      ...plainest(request.reply.schema.properties.items.items, 'item'),
      quote,
      options,
      ...item,
    }));
  });
  return ran({
    files: { 'spec.md': spec },
    ask: { job: protocol === 'review' ? 'review-document' : protocol, document: 'spec.md' },
    script,
  });
}

describe('working through a document', () => {
  it('is complete in JSON output, though it has no verdict', async () => {
    assert.equal(outcomeJson((await read('review', [])).state).status, 'complete');
  });

  it('says when there is nothing to report, in one call', async () => {
    const run = await read('review', []);
    assert.deepEqual([agendaOf(run.state).headline, run.heard.length], ['Nothing to report', 1]);
    assert.match(agendaMarkdown(run.state), /Nothing to report/);
  });

  it('offers to deliberate on an open question with two signals and no obvious winner', async () => {
    const { state } = await read('open-questions', [
      { signals: weighty },
      { signals: weighty, obviousWinner: true },
      { signals: { ...weighty, cascading: weighty.central } },
    ]);
    const [first, ...rest] = agendaOf(state).items.map(({ escalation }) => escalation);
    assert.match(agendaOf(state).summary, /^Deliberating on 1 weighty item would take .*\$/);
    assert.match(first.why, /cascading and hard to reverse/);
    assert.deepEqual([first.automatic, rest], [false, [undefined, undefined]]);
  });

  it('sends only a confirmed P0 or P1 design finding to the advocates, with its fix options', async () => {
    const grave = { signals: weighty, design: true, priority: 'P1' };
    const { state, folder } = await read('review', [
      grave,
      { ...grave, priority: 'P2' },
      { ...grave, verdict: 'needs clarification' },
      { ...grave, design: false },
      { ...grave, obviousWinner: true },
    ]);
    assert.deepEqual(
      agendaOf(state).items.map(({ escalation }) => escalation?.automatic),
      [true, undefined, undefined, undefined, undefined],
    );
    const { protocol, options: names, parent } = (await escalationStart(folder, state, '1')).ask;
    assert.deepEqual([protocol, names, parent], ['advocates', ['A week', 'A month'], { id: 'test-run', item: '1' }]);
  });
});

/** An item with its document, driven as the panel does it. */
async function item(spec = SPEC, line = 3) {
  const run = await read('open-questions', [{ quote: { ...quote, line } }], spec);
  const { folder } = run;
  return Object.assign(run, {
    choose: (option?: number) => choose(run.deliberation, '1', option),
    apply: () => apply(run.deliberation, '1'),
    shown: () => itemStates(run.state)[0],
    text: () => folder.files.get('spec.md')!,
    edit: async (text: string) => {
      folder.files.set('spec.md', text);
      await run.deliberation.refresh();
    },
    /** The item's status, and the log's choice with the file that it says records it. */
    async story() {
      const [entry] = await listDecisions(historyOf(run), () => folder, [folder.uri]);
      return [itemStates(run.state)[0].status, entry.choice, entry.path];
    },
  });
}

describe("an item's choice", () => {
  const WEEK = '# Replay\n\nWe keep events\nfor a week.\n\nThe end.\n';

  it('edits only its passage, with the line ends of the file, and only when applied', async () => {
    const crlf = SPEC.replaceAll('\n', '\r\n');
    const run = await item(crlf);
    await run.choose();
    assert.deepEqual([run.text(), run.log[0].deliberated], [crlf, false]);
    await run.edit(`Moved.\r\n${crlf}`);
    await run.apply();
    await run.apply();
    assert.equal(run.text(), `Moved.\n${WEEK}`.replaceAll('\n', '\r\n'));
  });

  it('is recorded in the document only while its edit is there', async () => {
    const run = await item();
    await run.choose();
    assert.deepEqual(await run.story(), ['chosen', 'A week', undefined]);
    await run.apply();
    assert.deepEqual(await run.story(), ['applied', 'A week', 'spec.md']);
    await run.edit(SPEC);
    assert.deepEqual(await run.story(), ['chosen', 'A week', undefined]);
    await run.edit(WEEK);
    assert.deepEqual(await run.story(), ['applied', 'A week', 'spec.md']);
    await run.edit(WEEK.replace('keep', 'hold'));
    assert.deepEqual(await run.story(), ['applied', 'A week', 'spec.md']);
  });

  it('agrees with the document through Reopen, another choice, and undoing both', async () => {
    const run = await item();
    await run.choose();
    await run.apply();
    await takeBack(run.deliberation, '1', 'open');
    assert.deepEqual([run.text(), await run.story()], [SPEC, ['open', 'Left open', undefined]]);
    await run.choose(1);
    await run.apply();
    assert.deepEqual(await run.story(), ['applied', 'A month', 'spec.md']);
    assert.doesNotMatch(run.text(), /week|\]\(/);
    await run.edit(SPEC);
    await run.edit(WEEK);
    assert.deepEqual(await run.story(), ['applied', 'A week', 'spec.md']);
  });

  it('follows a correction in the log, and then replaces its earlier edit', async () => {
    const run = await item();
    await run.choose();
    await run.apply();
    const typed = { choice: 'Ten days', reason: 'The contract.' };
    await correctDecision(historyOf(run), () => run.folder, { id: 'test-run/1', folderUri: run.folder.uri }, typed);
    await run.deliberation.refresh();
    const { status, stale, reason } = run.shown();
    assert.deepEqual([status, stale, reason], ['chosen', 'A week', 'The contract.']);
    await run.apply();
    await run.apply();
    assert.equal(run.text(), SPEC.replace('decided.', 'decided. **Decided:** Ten days'));
  });

  it('takes a later comment as its reason', async () => {
    const run = await item();
    await run.choose();
    await comment(run.deliberation, '1', 'Legal agrees.');
    assert.equal(run.log.at(-1)!.reason, 'Legal agrees.');
  });

  it('is not applied where its place has changed or become ambiguous', async () => {
    const run = await item();
    await run.choose();
    const twice = `# Replay\n\nA\n${PASSAGE}\nB\n${PASSAGE}\nC\n`;
    for (const [text, problem] of [
      [SPEC.replace('To be decided', 'Ask legal'), /has changed/],
      [twice, /several places/],
    ] as const) {
      await run.edit(text);
      await run.apply();
      assert.match(run.shown().problem!, problem);
      assert.equal(run.text(), text);
    }
  });

  it('lands on its own copy of a repeated sentence after the text moves, or on none', async () => {
    const [logs, events] = [`## Logs\n\n${PASSAGE}\n\n`, `## Events\n\n${PASSAGE}\n\n`];
    for (const moved of [`1\n2\n3\n4\n5\n${logs}${events}`, events + logs, logs]) {
      const run = await item(logs + events, 8);
      await run.choose();
      await run.edit(moved);
      await run.apply();
      assert.equal(run.text(), moved.replace(events, events.replace(PASSAGE, options[0].rewrite)));
    }
  });

  it('is one decision with the deliberation that the item went to', async () => {
    const parent = await item();
    const child = await ran({
      ask: (await escalationStart(parent.folder, parent.state, '1')).ask,
      id: 'child',
      log: parent.log,
    });
    await parent.deliberation.settle('1', { status: 'deliberating', deliberation: 'child' });
    await child.deliberation.decide({ kind: 'direction', text: 'Ten days', reason: 'The contract.' });
    await parent.apply();
    assert.match(parent.text(), /To be decided. \*\*Decided:\*\* Ten days\n/);
    assert.deepEqual(
      latestEntries(parent.log).map(({ deliberation, deliberated, path }) => [deliberation, deliberated, path]),
      [['child', true, 'spec.md']],
    );
    await takeBack(parent.deliberation, '1', 'open');
    assert.deepEqual((await child.deliberation.refresh()).state.decision, { kind: 'open' });
  });
});
