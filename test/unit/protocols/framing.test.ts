import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { FILES, ran, rig } from '../../support/rig';
import { callOf, on } from '../../support/scripted';

const others = (...names) => on('framing', (reply) => (reply.others = names.map((name) => ({ name, summary: '' }))));
const options = ({ state }) => state.brief.options.map(({ name, included }) => `${included ? '+' : '-'}${name}`);

async function framed(given) {
  const run = await rig(given);
  await run.deliberation.resume();
  return run;
}

describe('framing', () => {
  it('sends nothing before the user goes on', async () => assert.deepEqual((await rig()).heard, []));

  it("keeps the user's options as given, and only offers others beside two", async () => {
    assert.deepEqual(options(await framed({ script: others('Redis', 'keep  postgres', ' ') })), [
      '+Keep Postgres',
      '+Move to SQS',
      '-Redis',
    ]);
  });

  it('ticks its own options beside fewer, as many as the protocol takes', async () => {
    const run = await framed({ ask: { options: ['a'], protocol: 'advocates' }, script: others('b', 'c', 'd') });
    assert.deepEqual(options(run), ['+a', '+b', '+c', '-d']);
  });

  it('asks for more when there are fewer than two', async () => {
    const { deliberation, state } = await framed({ ask: { options: ['a'] } });
    await assert.rejects(
      deliberation.start(state.brief),
      /at least two options, and there is one. Add another, or use challenge/,
    );
    assert.equal(deliberation.state.stage, 'brief');
  });

  it('proposes the question when it is blank', async () => {
    assert.equal((await framed({ ask: { question: ' ' } })).state.brief.question, 'scripted framing.question');
  });

  it('frames again with the answers, and keeps them', async () => {
    const run = await framed({ script: on('framing', (reply) => (reply.questions = ['Why now?', 'Who is on call?'])) });
    const questions = [
      { text: 'Why now?', answer: 'An outage.' },
      { text: 'Who is on call?', answer: '' },
    ];
    await run.deliberation.frameAgain({ ...run.state.brief, questions });
    assert.match(run.heard[1].prompt, /Why now\? An outage./);
    assert.deepEqual(run.state.brief.questions, questions);
  });

  it('advises against a poor fit and suggests a protocol, and Start works all the same', async () => {
    const script = on('framing', (reply) =>
      Object.assign(reply, { fit: 'taste', tooEarly: true, suggestion: { protocol: 'debate', why: 'Vague.' } }),
    );
    const { state } = await ran({ script });
    assert.match(state.framing.advice.join(' '), /matter of taste.*not ready.*Fewer than two signals/);
    assert.deepEqual(
      [state.framing.suggestion.protocol, state.segments[0].protocol, state.stage],
      ['debate', 'court', 'complete'],
    );
  });

  it('says when an option goes against an accepted ADR, and only an accepted one', async () => {
    const record = (status) =>
      `# 1. Keep the queue in Postgres\n\n## Status\n\n${status}\n\n## Decision\n\nWe keep it.\n`;
    const files = { ...FILES, 'docs/adr/0001-a.md': record('Accepted'), 'docs/adr/0002-b.md': record('Rejected') };
    const run = await framed({
      files,
      script: on(
        'framing',
        (reply) => (reply.given.B.contradicts = { adr: 'docs/adr/0001-a.md', why: 'A second store.' }),
      ),
    });
    assert.deepEqual(
      run.state.brief.options.map(({ contradicts }) => contradicts?.path),
      [undefined, 'docs/adr/0001-a.md'],
    );
    assert.doesNotMatch(JSON.stringify(run.heard[0].reply.schema.properties.given), /0002-b/);
  });

  it('says so too where the team writes no status', async () => {
    const adr = 'docs/adr/0001-a.md';
    const text = '# 1. Keep the queue in Postgres\n\n## Context\n\nWe have one.\n\n## Decision\n\nWe keep it.\n';
    const run = await framed({
      files: { ...FILES, [adr]: text },
      script: on('framing', (reply) => (reply.given.B.contradicts = { adr, why: 'A second store.' })),
    });
    assert.equal(run.state.brief.options[1].contradicts?.path, adr);
  });

  it("turns a draft's Decision section into an option, and shows it to no role", async () => {
    const path = 'docs/adr/0001-queue.md';
    const files = {
      ...FILES,
      [path]: '# 1. Queue\n\n## Status\n\nDraft\n\n## Context\n\nIt is slow.\n\n## Decision\n\nWe prefer DRAFTED.\n',
    };
    const script = [
      on('framing', (reply) => Object.assign(reply.drafted, { name: 'Kafka', sameAs: 'none' })),
      ({ kind, exchanges }) =>
        kind === 'report' && exchanges.length === 0 ? callOf('read_file', { path }) : undefined,
    ];
    const run = await ran({ files, script, ask: { draft: { path, decision: 'We prefer DRAFTED.' } } });
    assert.equal(options(run).at(-1), '+Kafka');
    assert.deepEqual(
      run.heard.filter(({ text }) => text.includes('DRAFTED')).map(({ kind }) => kind),
      ['framing'],
    );
    assert.match(run.asked('report').at(-1).exchanges[0].results[0].text, /It is slow/);
  });

  it('keeps back the decision of a draft that is not in the context', async () => {
    const { heard, journal } = await framed({ ask: { draft: { path: 'gone.md', decision: 'DRAFTED' } } });
    assert.doesNotMatch(heard[0].text + JSON.stringify(journal), /DRAFTED/);
  });

  it('refuses input past a limit, naming it', async () => {
    await assert.rejects(
      rig({ ask: { options: Array.from({ length: 13 }, (_, index) => `o${index}`) } }),
      /13 options, and the limit is 12/,
    );
    await assert.rejects(rig({ ask: { question: 'x'.repeat(20_001) } }), /20,000/);
    await assert.rejects(rig({ ask: { setup: { rounds: '11' } } }), /no choice for rounds/);
  });
});
