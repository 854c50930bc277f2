import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { askAbout, choose, editFor, restated, settlementFrom } from '../../../src/app/document/agenda';
import { agendaOf } from '../../../src/domain/state';
import { agendaMarkdown } from '../../../src/render/deliberation';
import { ran } from '../../support/rig';
import { on, plainest } from '../../support/scripted';

const SPEC = '# Replay\n\nHow long do we keep events?\nTo be decided.\n\nThe end.\n';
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

async function chosen(spec = SPEC, option?: number) {
  const run = await read('open-questions', [{}], spec);
  await run.deliberation.settle('1', choose(run.state, '1', option));
  return run;
}

describe('working through a document', () => {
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
    const { state } = await read('review', [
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
    const { protocol, options: names, parent } = askAbout(state, '1');
    assert.deepEqual([protocol, names, parent], ['advocates', ['A week', 'A month'], { id: 'test-run', item: '1' }]);
  });

  it('logs a choice as not deliberated, and edits only its passage, with the line ends of the file', async () => {
    const crlf = SPEC.replaceAll('\n', '\r\n');
    const run = await chosen(crlf);
    assert.deepEqual(
      run.log.map(({ choice, deliberated, path }) => [choice, deliberated, path]),
      [['A week', false, 'spec.md']],
    );
    assert.deepEqual(editFor(run.state, '1', `Moved.\r\n${crlf}`), {
      text: 'Moved.\r\n# Replay\r\n\r\nWe keep events\r\nfor a week.\r\n\r\nThe end.\r\n',
    });
    assert.equal(run.folder.files.get('spec.md'), crlf);
  });

  it('applies no edit whose place has changed or become ambiguous', async () => {
    const { state } = await chosen();
    assert.match(editFor(state, '1', SPEC.replace('To be decided', 'Ask legal')).problem, /has changed/);
    assert.match(editFor(state, '1', `\n${SPEC}${SPEC}`).problem, /several places/);
    assert.equal(editFor(state, '1', SPEC + SPEC).text.indexOf('We keep'), 10);
  });

  it('tells an undone edit and a redone one from the document, and neither from a changed passage', async () => {
    const run = await chosen();
    const edited = editFor(run.state, '1', SPEC).text;
    assert.deepEqual(restated(run.state, SPEC), []);
    assert.deepEqual(restated(run.state, edited), [{ id: '1', status: 'applied' }]);
    await run.deliberation.settle('1', { status: 'applied' });
    assert.deepEqual(restated(run.state, SPEC.replaceAll('\n', '\r\n')), [{ id: '1', status: 'chosen' }]);
    for (const text of [edited, edited + SPEC, 'Rewritten.']) assert.deepEqual(restated(run.state, text), []);
  });

  it('takes a choice back in the log when its item is reopened', async () => {
    const { deliberation, log } = await chosen();
    await deliberation.settle('1', { status: 'open' });
    assert.deepEqual([log.at(-1).id, log.at(-1).choice, log.at(-1).path], [log[0].id, 'Left open', undefined]);
  });

  it('puts no image into the document', async () => {
    assert.doesNotMatch(editFor((await chosen(SPEC, 1)).state, '1', SPEC).text, /\]\(/);
  });

  it("settles an item by its own deliberation's decision", async () => {
    const parent = await read('open-questions', [{ signals: weighty }]);
    const child = await ran({ ask: askAbout(parent.state, '1') });
    assert.equal(settlementFrom(parent.state, child.state), undefined);

    await child.deliberation.decide({ kind: 'direction', text: 'Ten days', reason: 'The contract.' });
    await parent.deliberation.settle('1', settlementFrom(parent.state, child.state));
    assert.match(editFor(parent.state, '1', SPEC).text, /To be decided. \*\*Decided:\*\* Ten days\n/);
    assert.deepEqual([parent.log, child.log.map(({ deliberated }) => deliberated)], [[], [true]]);
  });
});
