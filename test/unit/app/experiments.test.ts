import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { exportMarkdown } from '../../../src/render/deliberation';
import { FILES, rig } from '../../support/rig';
import { on } from '../../support/scripted';

const PROPOSAL = {
  question: 'How many deliveries a second does the table take?',
  outcomes: [
    { result: 'Over 500', favours: 'Keep Postgres' },
    { result: 'Under 500', favours: 'Move to SQS' },
  ],
  command: 'node bench.js',
  seconds: 5,
};
const FIGURE = 'deliveries a second: 212';
const TOKEN = `ghp_${'aB3dE5gH7j'.repeat(4)}`;

/** A judge who proposes in replies of one kind, and changes its mind once it has read the figure. */
async function proposing(kind, { output = FIGURE, proposal = PROPOSAL, ...options } = {}) {
  const script = [
    on(kind, (reply) => (reply.experiments = [proposal])),
    on('judgment', (reply, { prompt }) => {
      if (!prompt.includes(FIGURE)) return;
      reply.option = 'B';
      Object.assign(reply.factors[0], { quotes: [{ path: 'Experiment E1', line: 1, text: FIGURE }], shown: true });
    }),
  ];
  const run = await rig({ script, ...options });
  const commands: string[] = [];
  const shell = {
    async run(command, { onOutput }) {
      commands.push(command);
      onOutput(output);
      return { cause: 'exited', code: 0, ms: 5 };
    },
  };
  run.ports.shell = () => shell;
  return Object.assign(await run.run(), { commands });
}

describe('an experiment', () => {
  it('that a verdict proposes is listed to verify, and does not run', async () => {
    const { verdict, commands } = await proposing('judgment');
    assert.deepEqual(verdict.verify.at(-1), {
      claim: PROPOSAL.question,
      check: 'Measure it. Over 500: favours Keep Postgres. Under 500: favours Move to SQS.',
    });
    assert.deepEqual(commands, []);
  });

  for (const protocol of ['court', 'advocates']) {
    it(`after the verdict of ${protocol} has only the judge rule again, on a quote of its output`, async () => {
      const run = await proposing('judgment', { ask: { protocol } });
      const calls = run.heard.length;
      await run.deliberation.experiments.run('E1', 'node bench.js --fast', 0);
      await run.deliberation.experiments.record('E1', FIGURE);
      await run.deliberation.weighEvidence();
      await run.deliberation.weighEvidence();

      assert.deepEqual(
        run.heard.slice(calls).map(({ kind }) => kind),
        ['judgment', 'judgment'],
      );
      const { recommendation, factors, measurements, verify } = run.verdict;
      assert.equal(recommendation.name, 'Move to SQS');
      assert.equal(factors[0].claims.at(-1).quotes[0].origin, 'experiment');
      assert.deepEqual(measurements, [
        { id: 'E1', question: PROPOSAL.question, command: 'node bench.js --fast', figures: FIGURE },
      ]);
      assert.ok(!verify.some(({ claim }) => claim === PROPOSAL.question));
      assert.match(exportMarkdown(run.state), /node bench\.js --fast[^]*deliveries a second: 212/);
    });
  }

  for (const [protocol, kind, setup] of [
    ['debate', 'synthesis', {}],
    ['challenge', 'recheck', { task: 'T-1' }],
  ] as const) {
    it(`that the result of ${protocol} proposes is listed to verify, and then weighed`, async () => {
      const run = await proposing(kind, { ask: { protocol, setup } });
      assert.deepEqual([run.verdict.verify.at(-1).claim, run.commands], [PROPOSAL.question, []]);
      await run.deliberation.experiments.run('E1', PROPOSAL.command, 0);
      await run.deliberation.experiments.record('E1', FIGURE);
      await run.deliberation.weighEvidence();
      assert.ok(run.asked(kind).at(-1).prompt.includes(FIGURE));
      assert.deepEqual(run.verdict.measurements, [
        { id: 'E1', question: PROPOSAL.question, command: PROPOSAL.command, figures: FIGURE },
      ]);
      assert.ok(!run.verdict.verify.some(({ claim }) => claim === PROPOSAL.question));
    });

    it(`is not asked of ${protocol} in short mode`, async () => {
      const run = await (await rig({ ask: { protocol, setup }, settings: { length: 'short' } })).run();
      assert.equal(run.asked(kind)[0].reply.schema.properties.experiments.maxItems, 0);
    });
  }

  it("among a judge's questions pauses the run, and its result reaches the answers", async () => {
    const run = await proposing('questions');
    assert.equal(run.state.pause.cause, 'experiment');
    await run.deliberation.experiments.record('E1', FIGURE);
    await run.deliberation.weighEvidence();
    assert.ok(run.asked('answers').length > 0 && run.asked('answers').every(({ prompt }) => prompt.includes(FIGURE)));
    assert.deepEqual([run.verdict.measurements[0].command, run.commands], ['', []]);
  });

  /** At the brief, with the investigation's proposal. */
  async function framed(ask) {
    const run = await rig({ ask, script: on('framing', (reply) => (reply.experiments = [PROPOSAL])) });
    await run.deliberation.resume();
    return run;
  }
  const written = ({ folder, journal }) => folder.files.get(journal.findLast(({ type }) => type === 'written').path);

  for (const protocol of ['court', 'advocates', 'debate', 'challenge']) {
    const ask = { protocol, setup: protocol === 'challenge' ? { task: 'T-1' } : {} };
    const writesRecord = protocol === 'debate' || protocol === 'challenge';

    it(`of the investigation is read in ${protocol} by every role that sees the workspace, and by no other`, async () => {
      const run = await framed(ask);
      await run.deliberation.experiments.record('E1', FIGURE);
      await run.run();
      for (const { kind, text } of run.heard.slice(1)) {
        assert.equal(text.includes(FIGURE), text.includes('POLL_MS'), kind);
      }
      assert.equal(run.verdict.measurements[0].figures, FIGURE);
      if (writesRecord) assert.ok(written(run).includes(FIGURE));
    });

    it(`of the investigation that was skipped is on the list to verify of ${protocol}`, async () => {
      const run = await framed(ask);
      await run.deliberation.experiments.skip('E1');
      await run.run();
      assert.equal(run.verdict.verify.at(-1).claim, PROPOSAL.question);
      if (writesRecord) assert.ok(written(run).includes(PROPOSAL.question));
    });
  }

  for (const [context, seen] of [
    ['hybrid', ['scripted-fast true', 'scripted-fast true', 'scripted-middle false']],
    ['all-fresh', ['scripted-middle false', 'scripted-middle false', 'scripted-middle false']],
  ] as const) {
    it(`of the investigation is kept from a debate's fresh speakers in ${context} mode`, async () => {
      const run = await framed({ protocol: 'debate', setup: { allFresh: String(context === 'all-fresh') } });
      await run.deliberation.experiments.record('E1', FIGURE);
      await run.run();
      for (const kind of ['position', 'critique']) {
        const read = run.asked(kind).map(({ model, text }) => `${model} ${text.includes(FIGURE)}`);
        assert.deepEqual(
          read.toSorted((a, b) => a.localeCompare(b)),
          seen,
        );
      }
    });
  }

  it('is started by no answer, resume, skip or conclusion', async () => {
    const run = await proposing('questions');
    await run.deliberation.resume({ E1: 'run' });
    await run.deliberation.weighEvidence();
    assert.equal(run.state.pause.cause, 'experiment');
    await (await run.reopen()).deliberation.conclude();
    await run.deliberation.resume();
    await run.deliberation.experiments.skip('E1');
    assert.deepEqual([run.verdict.verify.at(-1).claim, run.commands], [PROPOSAL.question, []]);
  });

  it('is refused where the host has nobody to approve it', async () => {
    const run = await proposing('judgment');
    run.ports.shell = () => undefined;
    await assert.rejects(
      run.deliberation.experiments.run('E1', 'ls', 0),
      /trusted workspace or an interactive terminal/,
    );
    assert.equal(run.state.experiments[0].approvals, 0);
  });

  it('runs once for a double click, and not again after a crash at any point', async () => {
    const run = await proposing('questions');
    const before = run.journal.length;
    const click = () => run.deliberation.experiments.run('E1', PROPOSAL.command, 0);
    await Promise.all([click(), click()]);
    const events = [...run.journal];
    assert.deepEqual(
      events.slice(before).map(({ type }) => type),
      ['approved', 'intent', 'step'],
    );

    for (let kept = before + 1; kept <= events.length; kept++) {
      run.journal.splice(0, Infinity, ...events);
      await (await run.reopen(kept)).deliberation.resume();
      await click();
      assert.equal(run.commands.length, 1, `after event ${kept}`);
    }
    await run.deliberation.experiments.run('E1', PROPOSAL.command, 1);
    assert.equal(run.commands.length, 2, 'a new approval runs it again');
  });

  it('stores and sends only what the user agreed to, with secrets masked', async () => {
    const run = await proposing('judgment', { output: `PRIVATE LINE\n\u001b[32m${FIGURE}\u001b[0m\ntoken ${TOKEN}` });
    const { experiments } = run.deliberation;
    await experiments.run('E1', PROPOSAL.command, 0);
    assert.equal(experiments.trial.output, `PRIVATE LINE\n${FIGURE}\ntoken [masked]`);
    await experiments.record('E1', `${FIGURE}\ntoken ${TOKEN}`);
    await run.deliberation.weighEvidence();
    const everything = JSON.stringify([run.journal, run.heard]);
    assert.ok(!everything.includes('PRIVATE LINE') && !everything.includes(TOKEN));
    assert.match(run.heard.at(-1).prompt, /The user trimmed or edited the output/);
  });

  for (const [ending, told] of [
    [{ cause: 'exited', code: 3 }, /failed with exit code 3/],
    [{ cause: 'timed-out' }, /reached its time limit/],
    [{ cause: 'flooded' }, /printed more than/],
  ] as const) {
    it(`that ends badly (${ending.cause}) keeps its output unsent, and the judge is told how it ended`, async () => {
      const run = await proposing('judgment');
      run.ports.shell = () => ({
        async run(_, { onOutput }) {
          onOutput(FIGURE);
          return { ...ending, ms: 5 };
        },
      });
      const { experiments } = run.deliberation;
      await experiments.run('E1', PROPOSAL.command, 0);
      await run.deliberation.weighEvidence();
      assert.equal(experiments.trial.output, FIGURE);
      assert.ok(!JSON.stringify([run.journal, run.heard]).includes(FIGURE));

      await experiments.record('E1', FIGURE);
      await run.deliberation.weighEvidence();
      assert.match(run.heard.at(-1).prompt, told);
    });
  }

  it('keeps output that is too long to send, for the user to trim', async () => {
    const { deliberation } = await proposing('judgment', { output: 'a row\n'.repeat(5000) });
    await deliberation.experiments.run('E1', PROPOSAL.command, 0);
    await assert.rejects(deliberation.experiments.record('E1', deliberation.experiments.trial.output), /Trim it/);
    assert.equal(deliberation.experiments.trial.output.split('\n').length, 5000);
  });

  it('shows hidden characters, and runs no text that has or had one', async () => {
    const command = 'ls \u2060; rm -rf x\u200b\rclear';
    const run = await proposing('judgment', { proposal: { ...PROPOSAL, command } });
    const shown = run.state.experiments[0].command;
    assert.equal(shown, 'ls ⟨U+2060⟩; rm -rf x⟨U+200B⟩⟨U+000D⟩clear');
    for (const text of [command, shown]) {
      await assert.rejects(run.deliberation.experiments.run('E1', text, 0), /U\+2060/);
    }
    assert.deepEqual(run.commands, []);
  });
});

describe('evidence from the user', () => {
  const quoting = (path, text) => on('judgment', (reply) => (reply.factors[0].quotes = [{ path, line: 1, text }]));
  const quoteIn = ({ verdict }) => verdict.factors[0].claims.at(-1).quotes[0];

  it('can be quoted, whether added during the run or after it', async () => {
    const during = await rig({ script: quoting('From the user 1', FIGURE) });
    await during.deliberation.note({ kind: 'fact', text: FIGURE });
    const after = await (await rig({ script: quoting('From the user 1', FIGURE) })).run();
    await after.deliberation.amend({ kind: 'evidence', text: FIGURE });
    for (const run of [await during.run(), after]) {
      assert.deepEqual([quoteIn(run).origin, quoteIn(run).struck], ['pasted', undefined]);
    }
  });

  it('has only the synthesis of a debate written again, on the same arguments, and is priced so', async () => {
    const run = await (await rig({ ask: { protocol: 'debate' } })).run();
    const [calls, { blocks }] = [run.heard.length, run.verdict];
    const { evidence, constraint } = await run.deliberation.amendmentPrices();
    assert.ok(evidence!.likely.usd! < constraint!.likely.usd!);
    await run.deliberation.amend({ kind: 'evidence', text: FIGURE });
    assert.deepEqual(
      run.heard.slice(calls).map(({ kind, prompt }) => [kind, prompt.includes(FIGURE)]),
      [['synthesis', true]],
    );
    assert.deepEqual(run.verdict.blocks, blocks);
  });

  it('is not heard again once the user has gone back to the verdict before it', async () => {
    const run = await (await rig()).run();
    await run.deliberation.amend({ kind: 'evidence', text: FIGURE });
    await run.deliberation.returnTo(1);
    const calls = run.heard.length;
    await run.deliberation.weighEvidence();
    assert.equal(run.heard.length, calls);

    await run.deliberation.amend({ kind: 'constraint', text: 'No new services' });
    assert.ok(run.heard.length > calls);
    assert.ok(run.heard.slice(calls).every(({ text }) => !text.includes(FIGURE)));
    assert.doesNotMatch(JSON.stringify(run.verdict), /nobody heard/);
  });

  it('is priced as a ruling, or as a whole run if the verdict kept no transcript', async () => {
    const run = await (await rig()).run();
    const ruling = await run.deliberation.amendmentPrices();
    assert.ok(ruling.evidence!.likely.usd! < ruling.constraint!.likely.usd!);

    delete run.journal.find((event) => event.type === 'verdict')!.memory;
    const whole = await (await run.reopen()).deliberation.amendmentPrices();
    assert.deepEqual(whole.evidence, ruling.constraint);
  });

  it('cannot be a file that the settings excluded', async () => {
    const run = await (await rig({ files: { ...FILES, 'plans/load.txt': FIGURE } })).run();
    run.journal.find((event) => event.type === 'asked')!.context.exclude = ['plans/'];
    await run.reopen();
    await assert.rejects(run.deliberation.addFiles(['plans/load.txt']), /cannot be sent/);
  });

  it('may be a file, but no private one', async () => {
    const run = await (await rig({ files: { ...FILES, '.env': 'A=1' }, script: quoting('load.txt', FIGURE) })).run();
    run.folder.files.set('load.txt', FIGURE);
    await assert.rejects(run.deliberation.addFiles(['load.txt', '.env']), /\.env cannot be sent/);
    await run.deliberation.addFiles(['load.txt']);
    await run.deliberation.weighEvidence();
    assert.deepEqual([run.state.supplied.length, quoteIn(run).struck], [1, undefined]);
  });
});
