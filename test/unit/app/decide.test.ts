import assert from 'node:assert/strict';
import { marked } from 'marked';
import { describe, it } from 'mocha';
import { contextBudget } from '../../../src/app/deliberate/first-call';
import { AdrSaver } from '../../../src/app/save-adr';
import { callsForAdr } from '../../../src/domain/decisions/decision';
import { exportMarkdown, logMarkdown, sentText, summaryMarkdown } from '../../../src/render/deliberation';
import { ran, rig } from '../../support/rig';
import { on } from '../../support/scripted';

const ask = { protocol: 'advocates' };

describe('deciding', () => {
  it('is left to the user', async () => {
    const { state, log } = await ran({ ask });
    assert.deepEqual([state.decision, log], [undefined, []]);
  });

  it('logs a choice against the recommendation with the reason given', async () => {
    const { deliberation, log } = await ran({ ask });
    await assert.rejects(
      deliberation.decide({ kind: 'option', option: 'Z', reason: 'x' }),
      /Choose one of the options/,
    );
    await deliberation.decide({ kind: 'option', option: 'B', reason: 'We are on AWS.' });
    assert.deepEqual(
      log.map(({ choice, reason, deliberated }) => [choice, reason, deliberated]),
      [['Move to SQS', 'We are on AWS.', true]],
    );
    assert.match(logMarkdown(log), /\| Move to SQS \| We are on AWS. \| yes \|/);
  });

  it('suggests an ADR for a puzzling option or a direction of their own', async () => {
    const { verdict } = await ran({ ask, script: on('judgment', (reply) => (reply.options.B.puzzling = true)) });
    const decisions = [
      { kind: 'recommendation' },
      { kind: 'option', option: 'B' },
      { kind: 'direction' },
      { kind: 'open' },
    ];
    assert.deepEqual(
      decisions.map((decision) => callsForAdr(decision, verdict)),
      [false, true, true, false],
    );
  });

  it("adds the ADR's path to the log without undoing a correction", async () => {
    const { deliberation, log } = await ran({ ask });
    await deliberation.decide({ kind: 'recommendation' });
    log.push({ ...log[0], reason: 'Corrected.' });
    await deliberation.saveAdr('adr.md', 'Text', async () => {});
    assert.deepEqual([log.at(-1).reason, log.at(-1).path], ['Corrected.', 'adr.md']);
  });

  it('does not cite an ADR for a choice made after it, and offers to supersede it', async () => {
    const run = await ran({ ask });
    const { deliberation, log } = run;
    const saver = new AdrSaver(deliberation, { style: 'nygard' });
    const first = await saver.save({ status: 'accepted' });
    await deliberation.decide({ kind: 'recommendation' });
    assert.equal(log.at(-1).path, first.path);
    assert.ok(summaryMarkdown(run.state).includes(first.path));

    await deliberation.decide({ kind: 'option', option: 'B', reason: 'We are on AWS.' });
    assert.equal(log.at(-1).path, undefined);
    assert.ok(!summaryMarkdown(run.state).includes(first.path));
    const { supersedes } = (await saver.preview({ status: 'accepted' }))!;
    assert.deepEqual(
      supersedes.map(({ path }) => path),
      [first.path],
    );
  });

  it('knows after a crash that the ADR was written', async () => {
    const run = await ran({ ask });
    await run.deliberation.saveAdr('adr.md', 'Text', async () => void run.folder.files.set('adr.md', 'Text'));
    assert.equal((await run.reopen(run.journal.length - 1)).state.files.adr, 'adr.md');
  });
});

describe('reports', () => {
  const HOSTILE = '<img src=x> ![a](https://example.com/a) [b](command:c)\n\n# Heading';
  const poison = (value) => {
    for (const [key, part] of Object.entries(value)) {
      if (typeof part === 'object') poison(part);
      else if (typeof part === 'string' && part.startsWith('scripted ')) value[key] = HOSTILE;
    }
  };

  for (const protocol of ['court', 'advocates', 'debate', 'challenge']) {
    it(`keep model text inert in ${protocol}'s summary, export and record`, async () => {
      const { state, folder } = await ran({
        ask: { protocol, setup: { task: 't' } },
        script: (_, reply) => poison(reply),
      });
      for (const markdown of [
        summaryMarkdown(state),
        exportMarkdown(state),
        folder.files.get(state.files.record) ?? [],
      ].flat()) {
        const html = marked.parse(markdown, { async: false });
        assert.match(html, /&lt;img src=x&gt;/);
        assert.doesNotMatch(html, /<img|href="command|<h1>Heading/);
      }
    });
  }

  it('show exactly what was sent', async () => {
    const { heard, journal } = await ran();
    const sent = sentText(journal);
    for (const { prompt, prefix } of heard) {
      assert.ok([prompt, prefix.rules, prefix.context].every((part) => sent.includes(part)));
    }
  });
});

describe('the plan', () => {
  for (const protocol of ['court', 'debate', 'challenge']) {
    it(`names the file that ${protocol} goes on to write, if any`, async () => {
      const { deliberation, state } = await ran({ ask: { protocol, setup: { task: 'Q 7' } } });
      assert.equal((await deliberation.plan(state.brief)).writes, state.files.record);
      assert.equal(state.files.record === undefined, protocol === 'court');
    });
  }
});

describe('the context budget', () => {
  it('leaves room for the transcript in the smallest window', async () => {
    const { models, settings } = await rig();
    assert.equal(await contextBudget(models, settings), 60_000);
    Object.assign(models.fast, { price: undefined, limits: { window: 8192 } });
    assert.equal(await contextBudget(models, settings), 2048);
  });
});
