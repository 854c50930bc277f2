import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { rig } from '../../support/rig';
import { on, permanentFault, type Script } from '../../support/scripted';

const refusing =
  (word: string): Script =>
  ({ prompt }) =>
    prompt.includes(word) ? Promise.reject(permanentFault()) : undefined;

describe("the user's edits to a brief", () => {
  it('stand however often it is framed again, while the rest is proposed anew', async () => {
    let framings = 0;
    const script = on('framing', (reply) => {
      framings++;
      Object.assign(reply, { stakes: `Stakes ${framings}`, mustHaves: ['Unwanted', `Must ${framings}`] });
      reply.others = [{ name: 'Use Kafka', summary: 'Proposed.' }];
    });
    const { deliberation } = await rig({ script });
    await deliberation.resume();
    const first = deliberation.state.brief!;
    const question = 'A long question of my own. '.repeat(12);
    const [postgres, sqs, kafka] = first.options;
    const options = [
      { ...postgres, summary: 'Mine.' },
      { ...sqs, included: false },
      { ...kafka, name: 'Use Redis' },
    ];
    await deliberation.frameAgain({ ...first, question, stakes: 'My stakes', mustHaves: ['Must 1', 'Mine'], options });
    await deliberation.frameAgain({ ...deliberation.state.brief!, questions: [{ text: 'Who?', answer: 'Us.' }] });

    const brief = deliberation.state.brief!;
    assert.deepEqual([brief.question, brief.stakes, brief.mustHaves], [question, 'My stakes', ['Mine', 'Must 3']]);
    assert.deepEqual(
      options.map(({ name }) =>
        brief.options.filter((option) => option.name === name).map(({ summary, included }) => [summary, included]),
      ),
      options.map(({ summary, included }) => [[summary, included]]),
    );
    assert.equal(new Set(brief.options.map(({ id }) => id)).size, brief.options.length);
  });

  for (const protocol of ['debate', 'challenge']) {
    it(`reach the speakers of a ${protocol}`, async () => {
      const run = await rig({ ask: { protocol, setup: { task: 't' } } });
      const options = [
        { id: 'A', name: 'Shard Postgres', summary: 'By shop.', included: true },
        { id: 'B', name: 'Move to SQS', summary: '', included: false },
      ];
      await run.run({ options });
      const spoken = run.heard.filter(({ kind, prompt }) => kind !== 'framing' && prompt.includes('has in mind'));
      assert.ok(spoken.length > 1);
      for (const { prompt } of spoken) assert.match(prompt, /has in mind\n\n- Shard Postgres: By shop.\n\n/);
    });
  }
});

describe('after a refusal', () => {
  it('at framing, the question can be reworded over the same context', async () => {
    const run = await rig({ ask: { question: 'How do we exploit the queue?' }, script: refusing('exploit') });
    const { context } = run.state;
    await run.deliberation.resume();
    assert.equal(run.state.pause?.fault, 'refusal');
    await run.deliberation.reword('How do we use the queue?');
    await run.reopen();
    assert.deepEqual([run.state.stage, run.state.brief?.question], ['brief', 'How do we use the queue?']);
    assert.equal(run.state.context.items.length, context.items.length);
  });

  it('in the first rounds, the brief can be edited again, and nothing said under the old one is reused', async () => {
    const judgeRefuses: Script = (request, reply) =>
      request.kind === 'judgment' ? refusing('exploit')(request, reply) : undefined;
    const run = await rig({ ask: { protocol: 'advocates' }, script: judgeRefuses });
    await run.run({ stakes: 'We exploit it.' });
    await run.deliberation.withdraw();
    assert.deepEqual([run.state.stage, run.state.brief?.stakes], ['brief', 'We exploit it.']);
    await run.deliberation.start({ ...run.state.brief!, stakes: 'We use it.' });
    assert.deepEqual([run.state.stage, run.asked('report').length], ['complete', 4]);
  });
});
