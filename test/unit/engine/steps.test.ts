import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { Fault } from '../../../src/domain/fault';
import { FILES, ran, rig } from '../../support/rig';
import { callOf, on, permanentFault } from '../../support/scripted';

const ask = { protocol: 'advocates' };
const forSqs = ({ kind, prompt }) => kind === 'report' && prompt.includes('advocate for "Move to SQS"');

describe('a step', () => {
  it('tells the model what did not fit, and takes the mended reply', async () => {
    const { verdict, heard } = await ran({
      ask,
      script: on(
        'report',
        (reply, request) => forSqs(request) && request.exchanges.length === 0 && (reply.arguments = []),
      ),
    });
    assert.ok(verdict.recommendation);
    const [, again] = heard.filter(forSqs);
    assert.match(again.exchanges[0].results[0].text, /arguments[^]*Call `submit_report` now/);
  });

  it('pauses after four useless replies, and begins afresh on a retry', async () => {
    const run = await ran({ ask, script: (request) => (forSqs(request) ? callOf('submit_judgment', {}) : undefined) });
    assert.equal(run.state.pause?.fault, 'reply');
    assert.equal(run.heard.filter(forSqs).length, 4);

    run.scripts.length = 0;
    await run.deliberation.resume();
    assert.ok(run.verdict.recommendation);
    assert.deepEqual(run.heard.filter(forSqs).at(-1)?.exchanges, []);
    assert.equal(run.asked('report').length, 6);
  });

  it('doubles the output limit for a reply that was cut', async () => {
    let cuts = 1;
    const { heard } = await ran({
      ask,
      script: (request) => (forSqs(request) && cuts-- > 0 ? { stop: 'limit', calls: [] } : undefined),
    });
    const [first, second] = heard.filter(forSqs);
    assert.equal(second.outputLimit, first.outputLimit * 2);
  });

  it('retries a passing fault in view, waiting as long as it is told', async () => {
    let faults = 2;
    const run = await rig({
      ask,
      script(request) {
        if (forSqs(request) && faults-- > 0) {
          throw new Fault('rate-limit', 'Too many requests.', 'Wait.', { retryAfterMs: 7000 });
        }
      },
    });
    const shown = new Set();
    run.deliberation.listen({
      live: ({ retry }) => retry && shown.add(`${retry.reason} ${retry.attempt}/${retry.of}`),
    });
    await run.run();
    assert.deepEqual(run.waits, [7000, 7000]);
    assert.deepEqual([...shown], ['Too many requests. 2/5', 'Too many requests. 3/5']);
    assert.equal(run.state.meter.calls, 7);
  });

  it('does not wait to retry a service that has been given up on', async () => {
    const { state, waits } = await ran({
      ask,
      async script(request) {
        if (request.kind !== 'report') return;
        if (forSqs(request)) await new Promise((resolve) => setTimeout(resolve, 50));
        throw new Fault('stalled', 'The reply stalled.', 'Try again.');
      },
    });
    assert.equal(state.pause?.fault, 'stalled');
    assert.equal(waits.length, 1, 'only the first speaker tries again');
  });

  it('pauses rather than wait an hour', async () => {
    const { state, waits } = await ran({
      script: () => Promise.reject(new Fault('rate-limit', 'Later.', 'Wait.', { retryAfterMs: 3_600_000 })),
    });
    assert.equal(state.pause?.fault, 'rate-limit');
    assert.deepEqual(waits, []);
  });

  it('does not send a prompt that cannot fit the window', async () => {
    const run = await rig();
    run.models.strong.limits = { window: 500 };
    await run.run();
    assert.equal(run.state.pause?.fault, 'window');
    assert.deepEqual(run.heard, []);
  });

  it('lists how its schema is narrower than the cached one', async () => {
    const [{ prompt, prefix, reply }] = (await ran({ ask })).asked('judgment');
    assert.match(
      prompt,
      /`options` has exactly the keys: \["A","B"\]\n- `factors\[\].restsOn\[\]` is one of: \["A1","B1"\]/,
    );
    assert.notDeepEqual(
      prefix.replyTools.find(({ name }) => name === reply.name),
      reply,
    );
  });
});

describe('research', () => {
  const files = {
    ...FILES,
    'ops/notes.txt': 'Zebra crossing: the disk fills up every night.\n',
    '.env': 'TOKEN=unseen-value\n',
  };
  const quote = { path: 'ops/notes.txt', line: 1, text: 'the disk fills up every night' };

  it('makes what was read quotable by its reader, and not by a rival in the same phase', async () => {
    const { state } = await ran({
      ask,
      files,
      script(request, reply) {
        if (request.kind === 'report') reply.arguments[0].quotes = [quote];
        if (forSqs(request) && request.exchanges.length === 0) return callOf('read_file', { path: quote.path });
      },
    });
    const [rival, reader] = state.segments[0].phases[0].blocks.map(({ block }) => block);
    assert.equal(reader.claims[0].quotes[0].struck, undefined);
    assert.match(reader.research[0], /ops\/notes.txt/);
    assert.ok(rival.claims[0].quotes[0].struck);
  });

  it('adds what was read to the only paths that an enforced schema lets a quote name', async () => {
    const { heard } = await ran({
      ask,
      files,
      script: (request) =>
        forSqs(request) && request.exchanges.length === 0 ? callOf('read_file', { path: quote.path }) : undefined,
    });
    const [before, after] = heard
      .filter(forSqs)
      .map(({ reply }) => reply.schema.properties.arguments.items.properties.quotes.items.properties.path.enum);
    assert.ok(before.includes('src/queue.js'));
    assert.deepEqual(after, [...before, quote.path]);
  });

  for (const path of ['missing.txt', '.env', '../outside.txt']) {
    it(`answers a call for ${path} with an error and goes on`, async () => {
      const run = await ran({
        ask,
        files,
        script: (request) =>
          forSqs(request) && request.exchanges.length === 0 ? callOf('read_file', { path }) : undefined,
      });
      assert.ok(run.verdict.recommendation);
      assert.equal(run.heard.findLast(forSqs)?.exchanges[0].results[0].isError, true);
    });
  }

  it('brings a role that only researches to its answer', async () => {
    const run = await ran({
      ask,
      script: (request) => (forSqs(request) && request.mayResearch ? callOf('list_files', {}) : undefined),
    });
    assert.ok(run.verdict.recommendation);
    assert.equal(run.heard.filter(forSqs).length, 5);
    assert.match(run.heard.findLast(forSqs)?.exchanges.at(-1)?.reminder ?? '', /last lookup/);
  });

  it('is open to a judge three times, on the same prefix', async () => {
    const run = await ran({
      ask,
      files,
      script: ({ kind, exchanges }) =>
        kind === 'judgment' && exchanges.length < 4 ? callOf('read_file', { path: quote.path }) : undefined,
    });
    assert.ok(run.verdict.recommendation);
    assert.deepEqual(
      run
        .asked('judgment')
        .at(-1)
        .exchanges.map(({ results }) => results[0].text.includes('Zebra')),
      [true, true, true, false],
    );
    assert.deepEqual(run.asked('judgment')[0].prefix, run.asked('report')[0].prefix);
  });
});

describe('the budget', () => {
  it('pauses before a phase whose calls do not fit together, and goes on once the cap is raised', async () => {
    const run = await rig({ ask, settings: { spendCap: 1.5 } });
    await run.deliberation.resume();
    run.models.strong.price = 1e-4;
    await run.run();
    assert.equal(run.state.pause?.cause, 'cap');
    assert.deepEqual(run.asked('report'), []);

    await run.deliberation.resume();
    assert.equal(run.state.pause?.cause, 'cap');
    await assert.rejects(run.deliberation.resume({ usd: '1000000' }), /takes one of/);
    while (run.state.pause) {
      await run.deliberation.resume({ usd: run.state.pause.inquiry.questions[0].choices[0].value });
    }
    assert.ok(run.verdict.recommendation);
  });

  it('counts steps on a model with no known price', async () => {
    const run = await rig({ ask, settings: { stepCap: 4 } });
    run.models.strong.price = undefined;
    await run.run();
    assert.match(run.state.pause?.message ?? '', /cap of 4 steps/);
    assert.equal(run.heard.length, 3);
  });

  it('warns beside Start when the estimate reaches the cap', async () => {
    const run = await rig({ settings: { spendCap: 2 } });
    await run.deliberation.resume();
    assert.deepEqual((await run.deliberation.plan(run.state.brief)).warnings, []);
    run.models.strong.price = 1e-4;
    const { warnings, estimate } = await run.deliberation.plan(run.state.brief);
    assert.match(warnings[0], /cap of \$2.00/);
    assert.ok(run.state.meter.usd + estimate.most.usd >= 2);
  });
});

describe('a speaker who fails for good', () => {
  const script = (request) => {
    if (forSqs(request)) throw permanentFault();
  };

  it('pauses the run, and is named above the verdict if the user goes on', async () => {
    const run = await ran({ script: [script, on('judgment', (reply) => (reply.option = 'A'))] });
    await run.deliberation.resume({ without: run.state.pause.inquiry.questions[0].choices[0].value });
    assert.match(run.verdict.caveats[0], /Advocate for Move to SQS failed/);
    assert.match(run.verdict.confidence.doubts.join(), /did not take part/);
    assert.equal(run.heard.filter(({ prompt }) => prompt.includes('advocate for "Move to SQS"')).length, 1);
  });

  it('cannot be left out when nobody else has spoken', async () => {
    const { state } = await ran({
      script: ({ kind }) => (kind === 'report' ? Promise.reject(permanentFault('key')) : undefined),
    });
    assert.equal(state.pause?.fault, 'key');
    assert.equal(state.pause.inquiry, undefined);
  });
});

describe('a full disk', () => {
  it('pauses the run and loses no reply', async () => {
    const run = await rig({ ask });
    const { journal } = run.ports;
    const store = journal.append.bind(journal);
    let full = false;
    journal.append = (event) => (full ? Promise.reject(permanentFault('storage')) : store(event));
    run.scripts.push(({ kind }) => void (full ||= kind === 'report'));
    await run.run();
    assert.equal(run.state.pause?.fault, 'storage');

    full = false;
    run.scripts.length = 0;
    await run.deliberation.resume();
    assert.equal(run.asked('report').length, 2);
    assert.ok((await run.reopen()).verdict.recommendation);
  });
});
