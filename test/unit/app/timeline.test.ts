import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { correctDecision, listDecisions } from '../../../src/app/decide/log';
import { terminalDestination } from '../../../src/app/deliberate/resuming';
import { listDeliberations } from '../../../src/app/history/list';
import { AdrSaver } from '../../../src/app/save-adr';
import { savedAdr } from '../../../src/domain/decisions/logged';
import { constraintsOf } from '../../../src/domain/journal/segments';
import { timelineOf } from '../../../src/domain/journal/timeline';
import { exportMarkdown, logMarkdown, summaryMarkdown } from '../../../src/render/deliberation';
import { FILES, historyOf, ran } from '../../support/rig';
import { favour, permanentFault, plainest } from '../../support/scripted';

const DRAFT =
  '# 1. Choose a queue\n\n## Status\n\nDraft\n\n## Context\n\nThe queue falls behind.\n\n## Decision\n\nTBD\n';

async function judged(options: Parameters<typeof ran>[0] = {}) {
  const judge = { pick: 'A' };
  const run = await ran({
    ...options,
    ask: { protocol: 'advocates', ...options.ask },
    script: favour(() => judge.pick),
  });
  const history = historyOf(run);
  const folderAt = () => run.folder;
  const saver = () => new AdrSaver(run.deliberation, { style: 'nygard' });
  return Object.assign(run, {
    async amend(kind, text: string, pick = judge.pick) {
      judge.pick = pick;
      await run.deliberation.amend({ kind, text });
    },
    save: async (status: 'proposed' | 'accepted' = 'proposed') => (await saver().save({ status })).path,
    preview: async () => (await saver().preview({ status: 'proposed' }))!.text,
    listed: (text?: string) => listDeliberations(history, { text }),
    logged: () => listDecisions(history, folderAt, [run.folder.uri]),
    async correct(choice: string, reason: string) {
      await correctDecision(history, folderAt, (await listDecisions(history, folderAt, [run.folder.uri]))[0], {
        choice,
        reason,
      });
      await run.deliberation.refresh();
    },
  });
}

describe('a decision', () => {
  it('stays when the recommendation changes, marked as made before that', async () => {
    const run = await judged();
    await run.deliberation.decide({ kind: 'option', option: 'B', reason: 'We run on Lambda.' });
    const path = await run.save();
    await run.amend('option', 'Use Kafka', 'C');

    assert.deepEqual(run.state.decision, { kind: 'option', option: 'B', reason: 'We run on Lambda.' });
    assert.ok(
      exportMarkdown(run.state).includes(
        `**Decision: Move to SQS** _(made before the verdict changed)_ We run on Lambda. See \`${path}\``,
      ),
    );
    const [{ choice, predatesVerdict }] = await run.listed('lambda');
    assert.deepEqual([choice, predatesVerdict], ['Move to SQS', true]);
    assert.match(logMarkdown(await run.logged()), /Move to SQS .* made before the verdict changed/);

    await run.deliberation.decide(run.state.decision!);
    assert.doesNotMatch(summaryMarkdown(run.state), /before the verdict changed/);
  });

  it('is recorded with the reasons of the verdict that it was made on', async () => {
    const run = await judged();
    await run.deliberation.decide({ kind: 'recommendation' });
    await run.amend('constraint', 'We left our data centre.', 'B');
    const text = await run.preview();
    assert.match(text, /^# .*Keep Postgres[^]*reason for A/);
    assert.doesNotMatch(text, /reason for B|data centre/);
  });

  it('follows a correction in the panel, the history and the ADR', async () => {
    const run = await judged();
    await run.deliberation.decide({ kind: 'recommendation' });
    const path = await run.save();
    await run.correct('move to sqs', 'Operations asked for it.');
    assert.deepEqual(run.state.decision, { kind: 'option', option: 'B', reason: 'Operations asked for it.' });
    assert.equal((await run.listed('operations'))[0].choice, 'Move to SQS');
    assert.match(await run.preview(), /Move to SQS[^]*Operations asked for it/);
    assert.deepEqual([savedAdr(run.state), (await run.logged())[0].earlierPath], [{ outdated: path }, path]);
  });

  it("drops the judge's reason when it is corrected to another option, even after going back", async () => {
    const run = await judged();
    await run.amend('option', 'Use Kafka', 'C');
    await run.deliberation.decide({ kind: 'recommendation' });
    await run.deliberation.returnTo(1);
    await run.correct('Move to SQS', (await run.logged())[0].reason);
    assert.equal((await run.logged())[0].reason, '');
  });

  it("keeps a reason that the user gave in the judge's words, and tells whose an older entry's is", async () => {
    const run = await judged();
    const { summary } = run.state.verdict!;
    await run.deliberation.decide({ kind: 'option', option: 'B', reason: summary });
    assert.deepEqual(run.state.decision, { kind: 'option', option: 'B', reason: summary });

    await run.deliberation.decide({ kind: 'recommendation' });
    const { reasonBy, ...older } = run.log.at(-1)!;
    assert.deepEqual([reasonBy, older.reason, run.state.decision], ['judge', summary, { kind: 'recommendation' }]);
    await run.correct(older.choice, 'My own.');
    assert.deepEqual(run.state.decision, { kind: 'recommendation', reason: 'My own.' });
    await run.deliberation.record(older);
    assert.deepEqual(run.state.decision, { kind: 'recommendation' });
  });

  it('is made by accepting its ADR, at once or later, and not by proposing it', async () => {
    const atOnce = await judged();
    const path = await atOnce.save('accepted');
    assert.deepEqual([atOnce.state.decision, atOnce.log.at(-1)!.path], [{ kind: 'recommendation' }, path]);

    const later = await judged();
    await later.save();
    assert.deepEqual([later.state.decision, await later.logged()], [undefined, []]);
    later.folder.files.set(path, later.folder.files.get(path)!.replace('Proposed', 'Accepted'));
    assert.deepEqual(
      (await later.logged()).map((entry) => [entry.choice, entry.path]),
      [['Keep Postgres', path]],
    );
  });

  it('says so when its save is undone, in a new file or a draft, and again when that is redone', async () => {
    const draft = { path: 'docs/adr/0001-choose-a-queue.md', decision: '' };
    for (const options of [{}, { files: { ...FILES, [draft.path]: DRAFT }, ask: { draft } }]) {
      const run = await judged(options);
      const { files } = run.folder;
      await run.deliberation.decide({ kind: 'recommendation' });
      const path = await run.save();
      const saved = files.get(path)!;
      if (options.ask) files.set(path, `${DRAFT}\nMore of my own.\n`);
      else files.delete(path);
      assert.deepEqual(savedAdr((await run.deliberation.refresh()).state), { removed: path });
      assert.match(logMarkdown(await run.logged()), /\| {2}\| no longer in docs/);
      files.set(path, saved);
      assert.deepEqual(savedAdr((await run.deliberation.refresh()).state), { current: path });
      assert.equal((await run.logged())[0].path, path);
    }
  });

  it('says only that the draft has the earlier choice, when a second save into it is undone', async () => {
    const draft = { path: 'docs/adr/0001-choose-a-queue.md', decision: '' };
    const run = await judged({ files: { ...FILES, [draft.path]: DRAFT }, ask: { draft } });
    await run.deliberation.decide({ kind: 'recommendation' });
    const first = run.folder.files.get(await run.save())!;
    await run.deliberation.decide({ kind: 'direction', text: 'Buy a service', reason: 'No time.' });
    run.folder.files.set(await run.save(), first);
    assert.deepEqual(savedAdr((await run.deliberation.refresh()).state), { outdated: draft.path });
  });

  it('outlives its deliberation, and can still be corrected', async () => {
    const run = await judged();
    await run.deliberation.decide({ kind: 'recommendation' });
    run.journal.length = 0;
    await run.correct('Keep Postgres', 'It is enough.');
    assert.match(logMarkdown(await run.logged()), /It is enough.* its deliberation was deleted/);
  });

  it('of an older journal opens without its log, and is put there', async () => {
    const run = await judged();
    run.journal.push({ type: 'decided', at: Date.now(), decision: { kind: 'option', option: 'B', reason: 'Ours.' } });
    assert.equal((await run.listed())[0].choice, 'Move to SQS');
    await run.reopen();
    await run.amend('option', 'Use Kafka', 'C');
    assert.deepEqual(run.state.decision, { kind: 'option', option: 'B', reason: 'Ours.' });
    assert.deepEqual(
      run.log.map(({ reason }) => reason),
      ['Ours.'],
    );
  });
});

describe('the timeline', () => {
  it('has each step with the verdict that it followed, in the export too', async () => {
    const run = await judged();
    await run.amend('follow-up', 'Why not SQS?');
    await run.amend('option', 'Use Kafka', 'C');
    await run.amend('constraint', 'No new servers.', 'B');
    await run.deliberation.decide({ kind: 'recommendation' });
    const timeline = /## Timeline\n\n([^]*?)\n\n/.exec(exportMarkdown(run.state))![1];
    assert.deepEqual(timeline.replaceAll('\\\n ', '').split('\n'), [
      '- **Verdict:** Keep Postgres',
      '- **Follow-up:** Why not SQS? Asked after the verdict "Keep Postgres".',
      '- **Added option:** Use Kafka The verdict went from "Keep Postgres" to "Use Kafka".',
      '- **Changed constraint:** No new servers. _(current verdict)_ The verdict went from "Use Kafka" to "Move to SQS".',
      '- **Decision:** Move to SQS _(current decision)_ Made on the verdict "Move to SQS".',
    ]);
  });

  it('lets a what-if reach no later judge and no ADR until it is kept', async () => {
    const run = await judged();
    await run.amend('what-if', 'What if we were two?', 'B');
    assert.equal(run.verdict.headline, 'Keep Postgres');
    run.heard.length = 0;
    await run.amend('what-if', 'What if we were twenty?', 'B');
    await run.amend('follow-up', 'And the cost?');
    assert.ok(run.heard.every(({ text }) => !text.includes('were two')));
    assert.doesNotMatch(run.asked('follow_up')[0].text, /twenty|reason for B/);
    assert.doesNotMatch(await run.preview(), /were tw/);

    await run.deliberation.dropWhatIf(2);
    await run.deliberation.returnTo(3, 'We are twenty.');
    await run.reopen();
    assert.deepEqual([run.verdict.headline, constraintsOf(run.state)], ['Move to SQS', ['We are twenty.']]);
    assert.deepEqual((await run.preview()).match(/(?:were|are) tw\w+/g), ['are twenty']);
    assert.deepEqual(
      timelineOf(run.state).map((step) => step.kind === 'run' && step.status),
      ['earlier', 'dropped', 'current', 'set-aside'],
    );
  });

  it('writes no record for a what-if', async () => {
    const run = await judged({ ask: { protocol: 'debate' } });
    const before = new Map(run.folder.files);
    await run.amend('what-if', 'What if we were two?');
    assert.deepEqual(run.folder.files, before);
  });

  it('keeps no experiment that was proposed under a what-if', async () => {
    const run = await judged();
    run.scripts.push(({ kind, reply: tool }, reply) => {
      if (kind === 'judgment') reply.experiments = [plainest(tool.schema.properties.experiments.items, 'experiment')];
    });
    await run.amend('what-if', 'What if we were two?');
    assert.equal(run.state.experiments.length, 0);
    await run.amend('constraint', 'We are two.');
    assert.equal(run.state.experiments.length, 1);
  });

  it('goes back and forth between verdicts without a call', async () => {
    const run = await judged();
    await run.amend('follow-up', 'Why?');
    await run.amend('option', 'Use Kafka', 'C');
    const calls = run.heard.length;
    await run.deliberation.returnTo(1);
    assert.deepEqual(
      [run.verdict.headline, run.state.brief!.options.length, run.state.segments.length],
      ['Keep Postgres', 2, 2],
    );
    await run.deliberation.returnTo(3);
    assert.deepEqual([run.verdict.headline, run.heard.length], ['Use Kafka', calls]);
    await assert.rejects(run.deliberation.returnTo(2), /not a verdict/);
  });

  it('keeps the words of an amendment that was given up', async () => {
    const run = await judged();
    run.scripts.push(() => Promise.reject(permanentFault()));
    await run.amend('follow-up', 'A long question.');
    await run.deliberation.withdraw();
    assert.match(exportMarkdown(run.state), /Follow-up:\*\* A long question. _\(given up\)_/);
  });

  it('prices each amendment before it is sent', async () => {
    const prices = await (await judged()).deliberation.amendmentPrices();
    const [followUp, whatIf, option] = (['follow-up', 'what-if', 'option'] as const).map(
      (kind) => prices[kind]!.likely.usd!,
    );
    assert.ok(0 < followUp && followUp < whatIf && whatIf < option);
  });
});

describe('a run from the terminal, continued in the editor', () => {
  it('names where it ran, if the model is now somewhere else', async () => {
    const { journal, models, settings } = await judged();
    const hosted = Object.assign(Object.create(models.strong), { provider: 'anthropic' });
    const fromTerminal = journal.map((event) => (event.type === 'running' ? { ...event, settings } : event));
    assert.deepEqual(
      [
        terminalDestination(fromTerminal, hosted),
        terminalDestination(fromTerminal, models.strong),
        terminalDestination(journal, hosted),
      ],
      ['scripted', undefined, undefined],
    );
  });
});
