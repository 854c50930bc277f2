import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { FILES, FOUND, ran, rig } from '../../support/rig';
import { callOf, on, permanentFault, plainest } from '../../support/scripted';

const ask = { protocol: 'challenge', options: [], setup: { task: 'PAY-1' } };

const raising = (...changes) => {
  let pass = 0;
  return on('challenge', (reply, request) => {
    const issue = { ...plainest(request.reply.schema.properties.issues.items, 'issue'), material: true };
    reply.issues = (changes[pass++] ?? []).map((change) => ({ ...issue, ...change }));
  });
};

/** The challenger's marks in each pass. The last one repeats. */
const ending = (...passes) => {
  let pass = 0;
  return on('recheck', (reply) => {
    const { status = 'resolved', rechecked = true, ...rest } = passes[Math.min(pass++, passes.length - 1)];
    for (const mark of Object.values(reply.issues)) mark.status = status;
    for (const id of Object.keys(reply.rechecked)) reply.rechecked[id] = reply.shown[id] = rechecked;
    Object.assign(reply, rest);
  });
};
const SUFFICIENT = { ending: 'sufficient' };
const GO_ON = { ending: 'continue', status: 'open', nextIssue: 'D1' };
const rewording = () => {
  let version = 0;
  return on('revision', (reply) => (reply.summary = `Version ${++version}`));
};
const ledger = ({ verdict }) =>
  verdict.blocks
    .at(-1)
    .entries.map(({ id, status }) => `${id} ${status}`)
    .join(', ');
const saved = ({ folder }) => [...folder.files].filter(([path]) => path.startsWith('tasks/'));

describe('challenge', () => {
  it('ends as sufficient, and saves the result without the exchanges', async () => {
    const run = await ran({
      ask,
      script: [
        raising([{ evidence: 'EXCHANGE' }]),
        ending(SUFFICIENT),
        on('revision', (reply) => (reply.topics.T1.quotes = [FOUND])),
      ],
    });
    assert.deepEqual(
      run.heard.map(({ kind }) => kind),
      ['framing', 'answer', 'challenge', 'revision', 'recheck'],
    );
    assert.deepEqual(
      [ledger(run), run.verdict.confidence.level, run.verdict.caveats],
      ['T1 rechecked, D1 resolved', 'high', []],
    );
    const [[path, text], ...others] = saved(run);
    assert.match(path, /^tasks\/artifacts\/PAY-1\/discussions\/\d{4}-\d\d-\d\d-should-the-queue-stay-in-postgres.md$/);
    assert.match(text, /Ending: sufficient[^]*## Resources\n\n- src\/queue.js/);
    assert.deepEqual([text.includes('EXCHANGE'), others], [false, []]);
    assert.equal(run.heard[0].reply.schema.properties.questions, undefined);
  });

  it('lets the two roles share only the state', async () => {
    const script = [
      raising([{ title: 'IN-STATE-ISSUE' }]),
      ending(SUFFICIENT),
      on('answer', (reply) => (reply.summary = 'FIRST-ANSWER')),
      on('revision', (reply) => (reply.summary = 'SECOND-ANSWER')),
      ({ kind, exchanges }) =>
        kind === 'revision' && exchanges.length === 0 ? callOf('read_file', { path: 'ops/x.txt' }) : undefined,
    ];
    const run = await ran({ ask, script, files: { ...FILES, 'ops/x.txt': 'ONLY-LOOKED-UP' } });
    assert.match(run.asked('revision').at(-1).text, /ONLY-LOOKED-UP/);
    const [recheck] = run.asked('recheck');
    assert.deepEqual(recheck.text.match(/FIRST-ANSWER|SECOND-ANSWER|IN-STATE-ISSUE|ONLY-LOOKED-UP/g), [
      'SECOND-ANSWER',
      'IN-STATE-ISSUE',
    ]);
    assert.notEqual(recheck.model, run.asked('answer')[0].model);
  });

  it('numbers issues only upward, and one that comes back keeps its number', async () => {
    const script = [
      raising(
        [{ title: 'One' }, { title: 'Two' }],
        [
          { title: 'Reworded', id: 'D2' },
          { title: ' one ' },
          { title: 'Three', whyOnlyNow: 'The revision caused it.' },
        ],
      ),
      ending(GO_ON, SUFFICIENT),
    ];
    const run = await ran({ ask, script });
    assert.equal(ledger(run), 'T1 rechecked, D1 resolved, D2 resolved, D3 resolved');
    assert.match(
      run.asked('revision')[1].prompt,
      /Why only now: The revision caused it.[^]*planned for this pass\n\nD1: /,
    );
  });

  it('does not let an id that does not exist into the ledger', async () => {
    const run = await ran({ ask, script: raising(...Array.from({ length: 4 }, () => [{ id: 'D9', topics: ['T7'] }])) });
    assert.equal(run.state.pause.fault, 'reply');
    assert.doesNotMatch(JSON.stringify(run.state), /D9|T7/);
  });

  for (const [what, passes, why] of [
    ['sufficient with a material issue blocked', [{ ...SUFFICIENT, status: 'blocked' }], /D1 could not be resolved/],
    ['sufficient with a topic not rechecked', [{ ...SUFFICIENT, rechecked: false }], /T1 went without a recheck/],
    ['continue with no open issue', [{ ...GO_ON, status: 'resolved' }], /named no material open issue/],
    ['continue with no planned change', [{ ...GO_ON, plannedChange: ' ' }], /named no material open issue/],
    ['a pass that changes nothing', [GO_ON], /changed neither the answer nor the ledger/],
    ['a blocker', [{ ending: 'blocked', why: 'No access.' }], /No access/],
  ] as const) {
    it(`ends as blocked on ${what}`, async () => {
      const run = await ran({ ask, script: [raising([{}]), ending(...passes)] });
      assert.match(run.verdict.headline, /^Blocked/);
      assert.match(run.verdict.caveats[0], why);
      assert.equal(run.verdict.recommendation, null);
      assert.match(saved(run)[0][1], /Ending: blocked/);
    });
  }

  it('goes on when the challenger says sufficient over an open material issue', async () => {
    const run = await ran({ ask, script: [raising([{}]), ending({ ...SUFFICIENT, status: 'open' }, SUFFICIENT)] });
    assert.deepEqual([run.asked('recheck').length, ledger(run)], [2, 'T1 rechecked, D1 resolved']);
  });

  it('asks after every fifth pass whether to go on, and keeps one result file', async () => {
    const run = await ran({ ask, script: [raising([{}]), ending(GO_ON), rewording()] });
    assert.deepEqual([run.asked('recheck').length, run.state.pause.inquiry.questions[0].unattended], [5, undefined]);
    await run.deliberation.resume({ goOn: 'yes' });
    assert.equal(run.asked('recheck').length, 10);
    await run.deliberation.resume({ goOn: 'no' });
    assert.match(run.verdict.headline, /^Stopped/);
    assert.deepEqual(
      saved(run).map(([, text]) => /Version \d+/.exec(text)[0]),
      ['Version 10'],
    );
  });

  describe("with a choice that is the user's", () => {
    const questions = [
      {
        question: 'Pay for a replica?',
        options: [
          { label: 'Pay', effect: 'Dearer.' },
          { label: 'Wait', effect: 'Slower.' },
        ],
      },
    ];
    const paused = () =>
      ran({
        ask,
        script: [raising([{}]), ending({ ending: 'needs user', status: 'for the user', questions }, SUFFICIENT)],
      });

    it('asks, and gives both roles the answer', async () => {
      const run = await paused();
      assert.deepEqual(
        [run.state.pause.inquiry.questions[0].suggested, /Ending: (.*)/.exec(saved(run)[0][1])[1]],
        ['Pay', 'needs user'],
      );
      await run.deliberation.resume({ Q1: 'Wait' });
      for (const { prompt } of run.heard.slice(-3)) {
        assert.match(prompt, /Decisions of the user\n\n- Pay for a replica\? Wait/);
      }
      assert.ok(run.verdict.recommendation);
    });

    const two = [...questions, { ...questions[0], question: 'Keep the old data?' }];
    const askedTwo = () =>
      ran({
        ask,
        script: [raising([{}]), ending({ ending: 'needs user', status: 'for the user', questions: two }, SUFFICIENT)],
      });
    const listed = ({ verdict }, title) =>
      verdict.blocks.find((block) => block.title === title).items.map(({ text }) => text);

    it('works in the answers that were given before Conclude now', async () => {
      const run = await askedTwo();
      await run.deliberation.conclude({ Q1: 'Wait' });
      await run.deliberation.resume();
      assert.deepEqual(listed(run, 'Your decisions'), ['Pay for a replica? Wait']);
      assert.equal(listed(run, 'Open items')[0], 'Keep the old data?');
      assert.deepEqual([run.heard.at(-1).kind, run.heard.at(-1).prompt.includes('replica? Wait')], ['revision', true]);
    });

    it('tells both roles of one left open, lists it, and is not sufficient until it is answered', async () => {
      const run = await askedTwo();
      await run.deliberation.resume({ Q1: 'Wait', Q2: 'Leave it open' });
      for (const { prompt } of run.heard.slice(-3)) {
        assert.match(prompt, /Left open by the user.*\n\n- Keep the old data/);
      }
      assert.deepEqual([listed(run, 'Open items')[0], run.verdict.recommendation], ['Keep the old data?', null]);

      await run.deliberation.amend({ kind: 'constraint', text: 'We have the money.' });
      assert.deepEqual(
        run.state.pause.inquiry.questions.map(({ text }) => text),
        ['Keep the old data?'],
      );
      await run.deliberation.resume({ Q1: 'Yes, all of it' });
      assert.ok(run.verdict.recommendation);
    });

    it('ends as needing the user if it is left open', async () => {
      const run = await paused();
      await run.deliberation.resume({ Q1: 'Leave it open' });
      assert.match(run.verdict.headline, /^Needs user/);
    });

    it('does not overwrite a partial result that the user has edited', async () => {
      const run = await paused();
      const [[path]] = saved(run);
      run.folder.files.set(path, 'Mine now.');
      await run.deliberation.resume({ Q1: 'Pay' });
      assert.deepEqual(
        saved(run).map(([name, text]) => [name, text === 'Mine now.']),
        [
          [path, true],
          [path.replace('.md', '-2.md'), false],
        ],
      );
    });
  });

  for (const [what, change] of [
    ['changed', (files) => files.set(FOUND.path, 'rewritten')],
    ['gone', (files) => files.delete(FOUND.path)],
  ] as const) {
    it(`reopens what rested on a resource that is ${what} on resuming`, async () => {
      let down = true;
      const script = [
        ({ kind }) => (kind === 'recheck' && down ? Promise.reject(permanentFault()) : undefined),
        raising([{}]),
        ending(SUFFICIENT),
        on('revision', (reply) => (reply.topics.T1.quotes = [FOUND])),
      ];
      const run = await ran({ ask, script });
      assert.match(saved(run)[0][1], /has not approved/);
      change(run.folder.files);
      down = false;
      await run.deliberation.resume();
      assert.match(
        run.asked('revision')[1].prompt,
        /T1, sourced, reopened[^]*src\/queue.js: changed or gone[^]*\[D1, open/,
      );
    });
  }

  describe("when the challenger's model is not ready", () => {
    const paused = async () => {
      const run = await rig({
        ask,
        script: [ending(SUFFICIENT), on('answer', (reply) => (reply.topics[0].quotes = [FOUND]))],
      });
      run.models.middle.unready = permanentFault('model');
      return run.run();
    };

    it('shows that in the cast and lets nobody speak, until there is another model', async () => {
      const run = await paused();
      assert.deepEqual(
        run.state.segments[0].cast.map(({ problem }) => Boolean(problem)),
        [false, true],
      );
      await run.deliberation.resume();
      assert.deepEqual([run.heard.length, run.state.pause.inquiry.questions[0].unattended], [1, undefined]);
      run.models.middle.unready = undefined;
      await run.deliberation.resume();
      assert.deepEqual(run.verdict.caveats, []);
    });

    it('simulates isolation on an explicit yes, and marks the result', async () => {
      const run = await paused();
      await run.deliberation.resume({ tier: 'strong' });
      assert.match(run.verdict.caveats[0], /^Simulated isolation/);
      assert.match(saved(run)[0][1], /Simulated isolation/);
      assert.deepEqual([run.verdict.confidence.level, run.state.segments[0].cast[1].isolated], ['medium', false]);
      assert.match(run.asked('challenge')[0].prompt, /you play both roles/);
    });

    it('refuses when no model can be the challenger', async () => {
      const run = await paused();
      run.models.strong.unready = permanentFault('key');
      await run.deliberation.resume();
      assert.match(run.state.pause.message, /No model is ready to act as challenger/);
    });
  });

  it('reopens a topic that quotes a file which changed before the first answer', async () => {
    const script = [ending(SUFFICIENT), on('answer', (reply) => (reply.topics[0].quotes = [FOUND]))];
    const run = await ran({ ask: { ...ask, setup: {} }, script });
    run.folder.files.delete(FOUND.path);
    await run.deliberation.resume({ task: 'x' });
    assert.match(run.asked('revision')[0].prompt, /T1, sourced, reopened/);
  });

  it('asks for a task id, offers the branch, and keeps the id in its folder', async () => {
    const run = await rig({ ask: { ...ask, setup: {} } });
    run.folder.branch = async () => 'feature/queue';
    await run.run();
    const { suggested, unattended } = run.state.pause.inquiry.questions[0];
    assert.deepEqual([suggested, unattended], ['feature/queue', 'test-run']);
    await run.deliberation.resume({ task: '../../x' });
    assert.match(run.state.files.record, /^tasks\/artifacts\/x\/discussions\//);
  });

  it('carries its ledger into a changed constraint, and leaves the first result as it is', async () => {
    const run = await ran({ ask, script: [raising([{ title: 'One' }], [{ title: 'Two' }]), ending(SUFFICIENT)] });
    await run.deliberation.amend({ kind: 'constraint', text: 'No new services.' });
    assert.deepEqual(
      [ledger(run), run.asked('answer').length, saved(run).length],
      ['T1 rechecked, D1 resolved, D2 resolved', 1, 2],
    );
  });
});
