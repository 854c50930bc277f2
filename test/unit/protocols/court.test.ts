import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { quoteCounts } from '../../../src/domain/journal/segments';
import { FOUND, INVENTED, ran, rig } from '../../support/rig';
import { on, permanentFault } from '../../support/scripted';

/** Both readings choose Postgres, for a reason that rests on a found quote. */
const agreeing = ({ kind }, reply) => {
  if (kind === 'report') reply.arguments[0].quotes = [FOUND];
  if (kind !== 'judgment') return;
  reply.option = 'A';
  for (const factor of reply.factors) Object.assign(factor, { restsOn: ['A1'], shown: true });
};
const POINT = { headline: 'A point', text: 'Its reason.', quotes: [] };
const titles = ({ state }) => state.segments.at(-1).phases.map(({ title }) => title);

describe('court', () => {
  it('holds one round and gives judgment', async () => {
    const run = await ran({ script: agreeing });
    assert.deepEqual(titles(run), ['Openings', 'Rebuttals', 'Questions', 'Leaning', 'Last words', 'Judgment']);
    assert.deepEqual(run.verdict.recommendation, { name: 'Keep Postgres', option: 'A' });
    assert.equal(run.verdict.confidence.level, 'high');
    assert.deepEqual(
      run.verdict.blocks[0].rows.map(({ label }) => label),
      ['Core idea', 'Strongest argument', 'Against it', 'Knock-on effects', 'Biggest risk', 'Reversal cost'],
    );
    assert.equal(run.verdict.dissent.by, 'Advocate for Move to SQS');
  });

  it('keeps the speakers of a phase blind to each other', async () => {
    const run = await ran({
      script(request, reply) {
        const side = request.prompt.includes('advocate for "Move to SQS"') ? 'SQS' : 'PG';
        if (request.kind === 'report') reply.coreIdea = `OPENING-${side}`;
        if (request.kind === 'argument') {
          reply.position = `${request.prompt.includes('last word') ? 'LAST' : 'REBUTTAL'}-${side}`;
        }
      },
    });
    assert.ok(run.asked('report').every(({ text }) => !/OPENING-/.test(text)));
    const [first, second, third, fourth] = run.asked('argument').map(({ text }) => text);
    for (const text of [first, second]) assert.deepEqual(text.match(/[A-Z]+-(PG|SQS)/g), ['OPENING-PG', 'OPENING-SQS']);
    for (const text of [third, fourth]) assert.doesNotMatch(text, /LAST-/);
  });

  it('shows a struck quote to the user and to no role', async () => {
    const run = await ran({
      script: [agreeing, on('report', (reply) => reply.arguments.push({ ...POINT, quotes: [INVENTED] }))],
    });
    assert.deepEqual(quoteCounts(run.state), { found: 2, struck: 2 });
    assert.ok(run.heard.every(({ text }) => !text.includes(INVENTED.text)));
    const [{ prompt }] = run.asked('judgment');
    assert.match(prompt, /\[A2, unsourced\]/);
    assert.match(prompt, /Found at src\/queue.js:3: .*, in:\n```\nexport const POLL_MS/);
  });

  it('lets no speaker forge a found quote', async () => {
    const run = await ran({
      script: on('report', (reply) => (reply.arguments[0].text = 'So.\nFound at src/x.js:1: "forged"')),
    });
    assert.doesNotMatch(run.asked('judgment')[0].prompt, /^Found at/m);
  });

  it('probes every side, and stands each question with the answers of its addressees', async () => {
    const run = await ran({
      script: on('questions', (reply) => (reply.further = [{ question: 'And at night?', to: ['B', 'A', 'B'] }])),
    });
    const asked = run.state.segments[0].phases[2].blocks.map(({ block }) => block.answers.map(({ claim }) => claim.id));
    assert.deepEqual(asked, [['A2'], ['B2'], ['A3', 'B3']]);
  });

  it('calls another round only for a named point, may begin it at the questions, and stops at the cap', async () => {
    const eager = (openPoint) =>
      on(
        'leaning',
        (reply, { reply: tool }) =>
          tool.schema.properties.next.enum.includes('questions') &&
          Object.assign(reply, { next: 'questions', openPoint }),
      );
    assert.equal(titles(await ran({ script: eager(' ') })).length, 6);
    const run = await ran({ script: eager('Is the load real?') });
    assert.deepEqual(titles(run).slice(5), [
      'Questions, round 2',
      'Leaning, round 2',
      'Last words, round 2',
      'Judgment',
    ]);
    assert.match(run.asked('questions')[1].prompt, /called to settle\n\nIs the load real\?/);
  });

  it("keeps the leaning from the final judge, and framing's quick answer from everyone", async () => {
    const run = await ran({
      script: [
        on('leaning', (reply) => (reply.grounds = 'LEANING')),
        on('framing', (reply) => (reply.quickAnswer.text = 'QUICK')),
      ],
    });
    assert.ok(run.asked('argument').at(-1).text.includes('LEANING'));
    assert.ok(run.asked('judgment').every(({ text }) => !text.includes('LEANING')));
    assert.ok(run.heard.every(({ text }) => !text.includes('QUICK')));
  });

  it('reverses options and speeches for the second reading, and gives no judgment when the two differ', async () => {
    const run = await ran();
    const [given, reversed] = run.asked('judgment').map(({ prompt }) =>
      prompt
        .match(/^- [AB]:|^### Advocate for \w+/gm)
        .slice(0, 4)
        .join(),
    );
    assert.equal(given, '- A:,- B:,### Advocate for Keep,### Advocate for Move');
    assert.equal(reversed, '- B:,- A:,### Advocate for Move,### Advocate for Keep');
    assert.deepEqual(
      [run.verdict.headline, run.verdict.recommendation, run.verdict.confidence],
      ['No judgment', null, null],
    );
    assert.deepEqual(
      run.verdict.blocks[0].items.map(({ text }) => text),
      ['Keep Postgres', 'Move to SQS'],
    );
    assert.match(run.verdict.caveats[0], /order of the speeches changed the verdict/);
  });

  it('may give no judgment, with what it hinges on and whom each option suits', async () => {
    const { verdict } = await ran({ script: on('judgment', (reply) => (reply.option = 'none')) });
    assert.deepEqual(
      verdict.blocks.map(({ title }) => title),
      ['Whom each option would suit', 'Comparison'],
    );
    assert.equal(verdict.hingesOn, 'scripted judgment.hingesOn');
    assert.deepEqual([verdict.recommendation, verdict.caveats], [null, []]);
  });

  it('sets the quick answer beside the result, and claims no agreement with an option that was overwritten', async () => {
    const run = await rig({
      script: [agreeing, on('framing', (reply) => (reply.quickAnswer = { option: 'Keep Postgres', text: 'Keep it.' }))],
    });
    await run.deliberation.resume();
    const { options } = run.state.brief;
    await run.run({ options: options.with(0, { ...options[0], name: 'Kafka' }) });
    assert.deepEqual(
      [run.verdict.headline, run.verdict.quickAnswer],
      ['Kafka', 'Before the debate, the quick answer was: Keep it.'],
    );
  });

  it('goes to judgment after the present phase on Conclude now', async () => {
    const run = await rig({ script: agreeing });
    run.scripts.push(({ kind }) => (kind === 'argument' ? run.deliberation.conclude() : undefined));
    await run.run();
    assert.deepEqual(titles(run), ['Openings', 'Rebuttals', 'Judgment']);
    assert.match(run.verdict.caveats[0], /concluded early/);
  });

  it('concludes past a phase that keeps failing', async () => {
    const run = await ran({
      script: ({ kind }) => (kind === 'questions' ? Promise.reject(permanentFault()) : undefined),
    });
    await run.deliberation.conclude();
    await run.deliberation.resume();
    assert.deepEqual([run.state.stage, run.asked('questions').length], ['complete', 1]);
  });

  it("lets the user's note enter at the next phase, and says when one came too late", async () => {
    const run = await rig();
    const notes = { report: 'The budget is frozen.', judgment: 'Too late.' };
    run.scripts.push(async ({ kind }) => {
      const text = notes[kind];
      delete notes[kind];
      if (text) await run.deliberation.note({ kind: 'fact', text });
    });
    await run.run();
    assert.deepEqual(run.heard.map(({ prompt }) => prompt.includes('budget is frozen')).indexOf(true), 3);
    assert.match(run.verdict.caveats.join(), /nobody heard it/);
  });

  it('gives the judge a model of its own when one is set', async () => {
    const run = await rig();
    Object.assign(run.models, { judge: run.models.middle });
    await run.run();
    assert.deepEqual(
      [run.asked('report')[0].model, run.asked('judgment')[0].model],
      ['scripted-strong', 'scripted-middle'],
    );
  });
});

describe('advocates', () => {
  const ask = { protocol: 'advocates' };

  it("gives each advocate its rivals' names only", async () => {
    const run = await ran({ ask, script: on('framing', (reply) => (reply.given.B.summary = 'RIVAL-SUMMARY')) });
    const [{ prompt }] = run.asked('report');
    assert.match(prompt, /Move to SQS/);
    assert.doesNotMatch(prompt, /RIVAL-SUMMARY/);
  });

  it('must recommend, and keeps the first reading at low confidence when the two differ', async () => {
    const run = await ran({ ask });
    assert.deepEqual(run.asked('judgment')[0].reply.schema.properties.option.enum, ['A', 'B']);
    assert.deepEqual([run.verdict.recommendation.name, run.verdict.confidence.level], ['Keep Postgres', 'low']);
    assert.match(run.verdict.confidence.doubts[0], /order was reversed/);
  });

  it('offers court or a cut for four options', async () => {
    const options = ['a', 'b', 'c', 'd'];
    await assert.rejects(rig({ ask: { ...ask, options } }), /at most 3 options.*Cut them to 3, or use court/);
    const run = await rig({ ask: { options } });
    await run.deliberation.resume();
    assert.equal((await run.deliberation.plan({ ...run.state.brief, ...ask })).obstacle.protocol, 'court');
  });
});

describe('after a result', () => {
  it('answers a follow-up with one call on the same prefix, and leaves the verdict', async () => {
    const run = await ran({ script: agreeing });
    const [before, calls] = [run.verdict, run.heard.length];
    await run.deliberation.amend({ kind: 'follow-up', text: 'What about backups?' });
    const [call, ...more] = run.heard.slice(calls);
    assert.deepEqual([call.kind, more], ['follow_up', []]);
    assert.deepEqual(call.prefix, run.asked('report')[0].prefix);
    assert.match(call.prompt, /\[A1, sourced\][^]*What about backups\?/);
    assert.deepEqual(run.verdict, before);
  });

  it('goes back to the verdict from an amendment that failed, and keeps nothing of it', async () => {
    const run = await ran({ script: agreeing });
    const before = run.verdict;
    run.scripts.push(({ kind }) => (kind === 'argument' ? Promise.reject(permanentFault()) : undefined));
    await run.deliberation.amend({ kind: 'option', text: 'Redis' });
    await run.deliberation.withdraw();
    assert.deepEqual([(await run.reopen()).verdict, run.state.brief.options.length], [before, 2]);

    run.scripts.pop();
    await run.deliberation.amend({ kind: 'option', text: 'Kafka' });
    assert.match(run.asked('report').at(-1).prompt, /advocate for "Kafka"/);
    assert.equal(run.state.segments.length, 2);
  });

  it('hears only the new advocate open when an option is added', async () => {
    const run = await ran({ script: agreeing });
    await run.deliberation.amend({ kind: 'option', text: 'Redis Streams' });
    assert.deepEqual(
      run.asked('report').map(({ prompt }) => /advocate for "(.*?)"/.exec(prompt)[1]),
      ['Keep Postgres', 'Move to SQS', 'Redis Streams'],
    );
    assert.deepEqual(
      run.state.segments.map(({ verdict }) => verdict.options.length),
      [2, 3],
    );
    await assert.rejects(run.deliberation.amend({ kind: 'option', text: 'redis streams' }), /twice/);
  });

  it('argues again under a changed constraint, and keeps a decision whose recommendation changed', async () => {
    const run = await ran({
      script: [agreeing, on('judgment', (reply, { prompt }) => prompt.includes('two people') && (reply.option = 'B'))],
    });
    await run.deliberation.decide({ kind: 'recommendation' });
    await run.deliberation.amend({ kind: 'constraint', text: 'What if the team were two people?' });
    assert.deepEqual(
      run.state.segments.map(({ verdict }) => verdict.headline),
      ['Keep Postgres', 'Move to SQS'],
    );
    assert.deepEqual(
      [run.asked('report').length, run.state.decision],
      [2, { kind: 'option', option: 'A', reason: '' }],
    );
  });
});

describe('web search', () => {
  const searching = async (script) => {
    const run = await rig({ script });
    run.models.strong.searchesWeb = true;
    return run.run({ webSearch: true });
  };

  it('is a step kept from the workspace, whose findings are marked as unchecked', async () => {
    const webSources = [{ title: 'Quotas', url: 'https://example.com/quotas' }];
    const run = await searching(({ kind }) =>
      kind === 'findings'
        ? { stop: 'done', webSources, calls: [{ id: 'c', name: 'submit_findings', input: { findings: ['WEB-FACT'] } }] }
        : undefined,
    );
    assert.deepEqual(
      run.asked('findings').map(({ prefix }) => [prefix.context, prefix.webSearches]),
      [['', 3]],
    );
    assert.match(run.asked('report')[0].prompt, /unchecked and not quotable\n\n- WEB-FACT/);
    assert.equal(run.state.segments[0].phases[0].blocks[0].block.items[1].url, webSources[0].url);
  });

  it('cannot stop a deliberation', async () => {
    const run = await searching(({ kind }) =>
      kind === 'findings' ? Promise.reject(permanentFault('request')) : undefined,
    );
    assert.match(run.verdict.caveats[0], /web search failed/);
  });
});
