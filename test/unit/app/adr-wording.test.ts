import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { AdrSaver } from '../../../src/app/save-adr';
import { inventionIn } from '../../../src/app/save-adr/wording/check';
import { FILES, ran } from '../../support/rig';
import { on, permanentFault, type Heard, type Script } from '../../support/scripted';

const record = (context: string) =>
  `# 1. Use cron\n\n## Status\n\nAccepted\n\n## Context\n\n${context}\n\n## Decision\n\nCron.\n\n## Consequences\n`;
const FIRST = 'docs/adr/0001-use-cron.md';

const judgment = on('judgment', (reply) => {
  reply.problem = 'Deliveries fell 11 minutes behind in November.';
  reply.summary = 'A scan and its delivery commit together in `src/queue.js`.';
  reply.givenUp = 'Scaling the queue apart from the database.';
  reply.checks = [{ assumption: 'Polling stays cheap at 4,200 rows.', check: 'Load the table.' }];
});

/** A passage that rests on the first note with this label. */
const citing = ({ prompt }: Heard, label: string, text: string) => ({
  text,
  from: [new RegExp(`^\\[(N\\d+)\\] ${label}`, 'm').exec(prompt)?.[1] ?? 'N0'],
});

/** A fair wording, as changed by `change`. */
const wording = (change: (reply, request: Heard) => unknown = () => {}): Script =>
  on('adr', (reply, request) => {
    reply.language = 'en';
    reply.title = citing(request, 'what was decided', 'Keep the delivery queue in Postgres');
    reply.context = [citing(request, 'the problem', 'In November our deliveries were eleven minutes behind.')];
    reply.decision = [citing(request, 'what was decided', 'We will keep Postgres.')];
    reply.why = request.prompt.includes('] a reason:')
      ? [citing(request, 'a reason:', 'Each scan commits together with its delivery.')]
      : [];
    Object.assign(reply.options.A, { name: 'Keep Postgres', summary: '' });
    Object.assign(reply.options.B, { name: 'Move to SQS', summary: '' });
    change(reply, request);
  });

async function previewed(script: Script, options: Parameters<typeof ran>[0] = {}) {
  const run = await ran({
    files: { ...FILES, [FIRST]: record('We run jobs nightly.') },
    ask: { protocol: 'advocates' },
    ...options,
    script: [judgment, script],
  });
  const saver = () => new AdrSaver(run.deliberation, { style: 'nygard' });
  return { run, saver, preview: async () => (await saver().preview({ status: 'proposed' }))! };
}

describe('wording the ADR', () => {
  it("is one call with the team's records and no context, which is journalled and paid for once", async () => {
    const { run, preview } = await previewed(wording());
    const { calls } = run.state.meter;
    const { path, text, notices } = await preview();
    assert.deepEqual([path, notices], ['docs/adr/0002-keep-the-delivery-queue-in-postgres.md', []]);
    assert.match(
      text,
      /## Context\n\nIn November our deliveries[^]*## Decision\n\n.*\n\nWe will keep Postgres\.\n\nEach scan commits/,
    );

    await run.reopen();
    assert.equal((await preview()).text, text);
    const [request, ...more] = run.asked('adr');
    assert.deepEqual([more, run.state.meter.calls, run.state.stage], [[], calls + 1, 'complete']);
    assert.match(request!.text, /We run jobs nightly/);
    assert.doesNotMatch(request!.text, /POLL_MS/);
  });

  it('is priced before the call, and not once it is paid for', async () => {
    const { run, saver, preview } = await previewed(wording());
    const callsWhenPriced: number[] = [];
    const shown = await saver().preview(
      { status: 'proposed' },
      ({ estimate }) => estimate && callsWhenPriced.push(run.asked('adr').length),
    );
    assert.deepEqual([callsWhenPriced, shown!.estimate!.most.calls], [[0], 1]);
    assert.ok(shown!.estimate!.likely.usd! > 0);
    assert.equal((await preview()).estimate, undefined);
  });

  it('keeps what the wording leaves out of the costs, the checks and the options', async () => {
    const { text } = await (await previewed(wording())).preview();
    assert.match(text, /Given up: Scaling the queue[^]*Not tested yet:\n\n- Polling stays cheap at 4,200 rows/);
    assert.equal(text.match(/- Pro: .*\n {2}- Con: /g)?.length, 2);
  });

  describe('of a choice that the rounds changed', () => {
    const POSITION = 'The table stays, and workers claim rows in batches.';
    const BORROWED = 'Failed deliveries move into a dead-letter table.';
    const changed = on('judgment', (reply) => {
      Object.assign(reply.options.A, { position: POSITION, amended: [{ name: '', change: 'Batches were added.' }] });
      reply.borrowed = [{ from: 'B', text: BORROWED }];
    });
    async function textWith(decision: (request: Heard) => unknown[]) {
      const worded = wording((reply, request) => {
        reply.options.A.summary = 'Keep Postgres.';
        reply.decision.push(...decision(request));
      });
      const { preview } = await previewed((request, reply) => changed(request, reply) ?? worded(request, reply));
      return (await preview()).text;
    }

    it('keeps the amendment and the borrowed part, if the wording drops them or only cites them', async () => {
      for (const text of [
        await textWith(() => []),
        await textWith((request) => [citing(request, 'also part', 'Deliveries stay in the table.')]),
      ]) {
        assert.match(text, /We will keep Postgres/);
        assert.ok(text.includes(POSITION) && text.includes(BORROWED), text);
      }
    });

    it('does not repeat them if the wording has them', async () => {
      const text = await textWith((request) => [
        citing(request, 'what was decided', 'Our workers will claim batches of rows.'),
        citing(request, 'also part', 'We will move a failed delivery to a dead-letter table.'),
      ]);
      assert.match(text, /claim batches of rows[^]*We will move a failed delivery/);
      assert.ok(!text.includes(POSITION) && !text.includes(BORROWED), text);
    });
  });

  it('shows no record that the gate closes, and masks the others', async () => {
    const files = {
      ...FILES,
      '.deliberateignore': '0002-*\n',
      [FIRST]: record('Connect to postgres://app:hunter2hunter2@db/app.'),
      'docs/adr/0002-b.md': record('The merger.').replace('Use cron', 'Buy Initech'),
    };
    const { run, preview } = await previewed(wording(), { files });
    await preview();
    assert.match(run.asked('adr')[0]!.text, /Connect to postgres/);
    assert.doesNotMatch(run.asked('adr')[0]!.text, /hunter2|merger|Initech/);
  });

  for (const [what, label, text] of [
    ['a path', 'a reason:', 'A scan and its delivery commit together in `src/outbox.js`.'],
    ['a number', 'a reason:', 'A scan and its delivery commit together within 40 ms.'],
    ['a link', 'a reason:', 'A scan and its delivery commit together, see https://example.com/why.'],
    ['a reason', 'a reason:', 'Our auditors require that data stays inside Europe.'],
    [
      'a reason beside a true one',
      'a reason:',
      'A scan and its delivery commit together, and our auditors require European hosting.',
    ],
    ['a reason out of a problem', 'the problem', 'Deliveries fell behind.'],
    ['a source', 'nothing', 'A scan commits with its delivery.'],
  ] as const) {
    it(`saves no passage that invents ${what}, and says so`, async () => {
      const { saver, run } = await previewed(wording((reply, request) => (reply.why = [citing(request, label, text)])));
      const { path, notices } = await saver().save({ status: 'proposed' });
      const saved = run.folder.files.get(path)!;
      assert.ok(!saved.includes(text), saved);
      assert.match(saved, /We will keep Postgres\.\n\nA scan and its delivery commit together in `src\/queue\.js`\./);
      assert.match(notices.join(), /^Left out 1 passage/);
    });
  }

  it('leaves no room for a reason that the user did not give', async () => {
    const { run, preview } = await previewed(
      wording((reply, request) => {
        reply.title = citing(request, 'what was decided', 'Move to SQS');
        reply.decision = [
          citing(request, 'what was decided', 'We move to SQS because managed services lower operating costs.'),
        ];
      }),
    );
    await run.deliberation.decide({ kind: 'option', option: 'B', reason: '' });
    assert.doesNotMatch((await preview()).text, /operating costs/);
    assert.equal(run.asked('adr')[0]!.reply.schema.properties.why.maxItems, 0);
  });

  it("is in the team's language, where numbers and paths are still checked", async () => {
    const french = record(
      'Nous lançons les tâches de nuit et nous gardons les journaux de la nuit pour la semaine et pour les audits de la semaine.',
    );
    const { preview } = await previewed(
      wording((reply, request) => {
        reply.language = 'fr';
        reply.context = [citing(request, 'the problem', 'En novembre, les livraisons ont pris 11 minutes de retard.')];
        reply.decision = [
          citing(request, 'what was decided', 'Nous gardons la file pour la suite et pour les envois.'),
        ];
        reply.why = [citing(request, 'a reason:', 'Tout est validé ensemble en 3 ms.')];
      }),
      { files: { ...FILES, [FIRST]: french } },
    );
    const { text, notices } = await preview();
    assert.match(text, /En novembre[^]*Options envisagées :[^]*Nous gardons/);
    assert.match(notices.join(), /the number 3/);
  });

  it("gives way to the result's own words when the call fails, or would pass the cap", async () => {
    const failing = await previewed(on('adr', () => assert.fail(permanentFault())));
    const capped = await previewed(wording());
    capped.run.settings.spendCap = capped.run.state.meter.usd;
    for (const [{ run, preview }, why] of [
      [failing, /refusal fault/],
      [capped, /cap is spent/],
    ] as const) {
      const { text, notices, wording } = await preview();
      assert.match(text, /^# 2\. Keep Postgres\n[^]*## Context\n\nDeliveries fell 11 minutes behind/);
      assert.match(notices.join(), why);
      assert.deepEqual([wording, run.state.stage], [undefined, 'complete']);
    }
    assert.deepEqual(capped.run.asked('adr'), []);
  });

  it('can be skipped while it is under way, and asked for again', async () => {
    const { saver } = await previewed(wording());
    const one = saver();
    let skipped: ReturnType<typeof one.preview> | undefined;
    const first = one.preview(
      { status: 'proposed' },
      () => void (skipped = one.preview({ status: 'proposed', plain: true })),
    );
    assert.deepEqual([await first, (await skipped)?.wording], [undefined, 'plain']);
    assert.match((await one.preview({ status: 'proposed' }))!.text, /In November our/);
  });

  it('is not asked for when the user wants the plain text', async () => {
    const { run, saver } = await previewed(wording());
    await saver().save({ status: 'proposed', plain: true });
    assert.deepEqual(run.asked('adr'), []);
  });

  it("adds to a draft's context, and hides the draft's own choice from the writer", async () => {
    const path = 'docs/adr/0002-queue.md';
    const draft = '# 2. Queue\n\n## Status\n\nDraft\n\n## Context\n\nMine.\n\n## Decision\n\nA hunch.\n';
    const { run, preview } = await previewed(wording(), {
      files: { ...FILES, [path]: draft },
      ask: { protocol: 'advocates', draft: { path, decision: '' } },
    });
    assert.match((await preview()).text, /Mine\.\n\nIn November our[^]*A hunch\.[^]*We will keep Postgres/);
    assert.match(run.asked('adr')[0]!.prompt, /the author's draft: \n```\n# 2\. Queue[^]*Mine\./);
    assert.doesNotMatch(run.asked('adr')[0]!.prompt, /hunch/);
  });
});

describe('checking a passage', () => {
  const notes = 'It handles 4,200 rows in 1.5 seconds with three workers, set by `max_connections` in config/prod.yml.';
  const check = (text: string) => inventionIn(text, { cited: notes, all: notes, isTranslated: true });

  it('takes a number or a path in another spelling', () => {
    for (const text of ['4200 rows', '4 200 lignes en 1,5 s', '3 workers', '`prod.yml`', 'max_connections']) {
      assert.equal(check(text), undefined, text);
    }
  });

  it('takes no part of one for the whole', () => {
    for (const text of ['200 rows', '15 seconds', 'five workers', '`connections`', 'config/prod.yaml']) {
      assert.ok(check(text), text);
    }
  });
});
