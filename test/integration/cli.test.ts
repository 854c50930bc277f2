import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { temporaryFolder } from '../../scripts/paths';
import { History } from '../../src/adapters/storage/history';
import { USAGE } from '../../src/cli/usage';
import { cliOnSample } from '../support/cli';
import { until } from '../support/until';

const QUESTION = ['Should the queue stay in Postgres?', '--option', 'Keep Postgres', '--option', 'Move to SQS'];
const NO_KEY = { env: { ANTHROPIC_API_KEY: undefined } };

describe('the command line', function () {
  this.timeout(90_000);
  const { standIn, workspace, history, start, cli } = cliOnSample();
  const tools = () => standIn.requests.flatMap(({ tool }) => tool ?? []);

  it('records a decision, keeps it through a flipped verdict, and lists and exports it', async () => {
    const first = await cli(['run', ...QUESTION, '--protocol', 'advocates', '--yes', '--save-adr', '--json']);
    const { id } = first.json;
    const resume = (...flags) => cli(['resume', id, '--yes', '--json', ...flags]);
    const read = (...args) => cli(args);

    const tried = await resume('--what-if', 'What if we had SQS?');
    assert.match(tried.stderr, /What-if: about \$[^]*2\. What-if: .* \(not kept yet\)/);
    assert.deepEqual([tried.json.recommendation, tried.json.adr], ['Keep Postgres', first.json.adr]);
    const flipped = await resume('--constraint', 'We have SQS.', '--drop', '--save-adr');
    assert.deepEqual([flipped.json.recommendation, flipped.json.adr], ['Move to SQS', 'docs/adr/0006-move-to-sqs.md']);

    assert.equal((await resume('--decide', 'Keep Postgress')).code, 2);
    await resume('--decide', 'move to sqs', '--reason', 'Operations asked.');
    const back = await resume('--back-to', '1', '--save-adr');
    assert.deepEqual(
      [back.code, back.json.decision],
      [2, { choice: 'Move to SQS', reason: 'Operations asked.', predatesVerdict: true }],
    );
    assert.match(back.json.error, /No ADR was saved: you decided on "Move to SQS" before/);

    await resume('--what-if', 'What if we had SQS?', '--keep-as', 'SQS is paid for.', '--export', 'out/queue.md');
    assert.match(
      readFileSync(join(workspace, 'out/queue.md'), 'utf8'),
      /Operations asked[^]*- SQS is paid for[^]*## Timeline[^]*had SQS/,
    );
    assert.deepEqual((await read('list', '--search', 'operations', '--json')).json, {
      deliberations: [{ id, question: QUESTION[0], status: 'complete' }],
    });
    await read('delete', id);
    assert.match((await read('list', '--decisions')).stdout, /Move to SQS \| Operations asked.*0006.*was deleted/);
  });

  it('runs a court to a saved ADR, and a second resume changes nothing', async () => {
    const { code, json, stderr } = await cli([
      'run',
      ...QUESTION,
      '--file',
      'src/dispatcher.js:8-27',
      '--yes',
      '--save-adr',
      '--json',
    ]);
    assert.equal(code, 0, stderr);
    assert.deepEqual(Object.keys(json).slice(0, 7), [
      'id',
      'status',
      'recommendation',
      'confidence',
      'quotes',
      'adr',
      'error',
    ]);
    assert.ok(json.steps[0].files.length > 0 && json.options.every(({ pros, cons }) => pros[0] && cons[0]));
    assert.deepEqual(
      [json.status, json.recommendation, json.adr],
      ['complete', 'Keep Postgres', 'docs/adr/0005-keep-postgres.md'],
    );
    assert.ok(json.quotes.found > 0);
    assert.match(stderr, /Cast[^]*Openings[^]*Judgment/);
    assert.match(readFileSync(join(workspace, json.adr), 'utf8'), /## Status\n\nProposed/);

    const calls = tools().length;
    assert.deepEqual((await cli(['resume', json.id, '--yes', '--save-adr', '--json'])).json, json);
    assert.deepEqual([tools().length, readdirSync(join(workspace, 'docs/adr')).length], [calls, 5]);
    assert.match((await cli(['resume', json.id, '--yes', '--follow-up', 'And backups?'])).stdout, /^## Judge/);
  });

  it('exports a stored deliberation, and shares it with agents until that is stopped', async () => {
    const { id } = (await cli(['run', ...QUESTION, '--quick', '--yes', '--json'])).json;
    assert.match((await cli(['export', id])).stdout, /^## Should the queue stay[^]*Keep Postgres[^]*## Brief/);
    const { shares } = new History(history);
    assert.ok((await cli(['share', id])).code === 0 && (await shares.get(id)));
    assert.ok((await cli(['share', id, '--stop'])).code === 0 && !(await shares.get(id)));
    for (const command of ['export', 'share']) assert.equal((await cli([command, 'unknown'])).code, 2, command);
  });

  it('takes the answers of a person, and records their decision and reason', async () => {
    standIn.script((_, reply) => void (reply.questions &&= ['Why now?']));
    const input = ['', 'An outage.', 'n', '-1', '+It is urgent.', '', '2', 'We are on AWS already.', ''].join('\n');
    const { code, stdout } = await cli(['run', ...QUESTION, '--protocol', 'advocates', '--save-adr'], { input });
    assert.equal(code, 0);
    assert.match(stdout, /\*\*Recommendation: Keep Postgres\*\*/);
    assert.match(standIn.requests.at(-1).prompt, /Why now\? An outage./);
    const { prompt, system } = standIn.requests.findLast(({ tool }) => tool === 'submit_judgment');
    assert.match(prompt, /- It is urgent\./);
    assert.deepEqual([system.includes('[Finding 1,'), system.includes('[Finding 2,')], [false, true]);
    assert.match(readFileSync(join(workspace, 'docs/adr/0005-move-to-sqs.md'), 'utf8'), /We are on AWS already/);
  });

  it('takes the quick answer down to an ADR, with no debate', async () => {
    const { code, json } = await cli(['run', ...QUESTION, '--quick', '--yes', '--save-adr', '--json']);
    assert.deepEqual([code, json.recommendation, json.confidence], [0, 'Keep Postgres', null]);
    assert.ok(!tools().includes('submit_report'));
    assert.match(readFileSync(join(workspace, json.adr), 'utf8'), /Keep Postgres/);
  });

  it('takes a full path in --unmask, --adr-path, --supersede and the --file of resume', async () => {
    const full = (path: string) => join(workspace, path);
    writeFileSync(full('local.yml'), `password: ${['c0rrect', 'h0rse'].join('-')}\n`);
    const unmasked = await cli(['context', 'Why?', '--file', 'local.yml', '--unmask', full('local.yml:1'), '--json']);
    assert.deepEqual(unmasked.json.masks[0], { path: 'local.yml', line: 1, lifted: true });

    const { id } = (await cli(['run', ...QUESTION, '--protocol', 'advocates', '--yes', '--json'])).json;
    const old = 'docs/adr/0001-keep-all-state-in-postgres.md';
    const saving = ['--save-adr', '--adr-path', full('docs/adr/0009-queue.md'), '--supersede', full(old)];
    const { json } = await cli(['resume', id, '--file', full('src/db.js'), ...saving, '--yes', '--json']);
    assert.deepEqual([json.adr, json.timeline[1].text], ['docs/adr/0009-queue.md', 'src/db.js']);
    assert.match(readFileSync(full(json.adr), 'utf8'), /Supersedes.*0001-keep-all/);
  });

  it('sends nothing when there is nobody to say yes', async () => {
    const { code, json, stderr } = await cli(['run', ...QUESTION, '--deep', '--json']);
    assert.match(stderr, /court protocol has no use for: deep[^]*--yes takes the defaults/);
    assert.deepEqual([code, json.status, tools()], [1, 'paused', []]);
    const again = await cli(['resume', json.id], { input: 'n\n' });
    assert.match(again.stderr, /Context[^]*Send this\?/);
    assert.deepEqual([again.code, tools()], [1, []]);
  });

  it('prints the context that a run begins with, and keeps an excluded file out of the whole run', async () => {
    const asked = [...QUESTION, '--exclude', 'src/', '--json'];
    const { items } = (await cli(['context', ...asked], NO_KEY)).json;
    const { json } = await cli(['run', ...asked]);
    assert.equal((await cli(['resume', json.id, '--yes'])).code, 0);
    const sent = JSON.stringify(standIn.requests.map(({ body }) => body));
    assert.ok(items.length > 0 && sent.includes('tool_result'));
    for (const { path, from, to } of items) assert.ok(sent.includes(`### ${path} (lines ${from}-${to})`), path);
    assert.doesNotMatch(sent, /### src\//);
  });

  it('sends neither the title nor the options of an excluded draft', async () => {
    writeFileSync(join(workspace, 'plan.md'), '# Buy Acme\n\n## Options\n\n- Bid now\n- Wait a year\n');
    const { code, stderr } = await cli(['run', '--draft', 'plan.md', '--exclude', 'plan.md', '--quick', '--yes']);
    assert.doesNotMatch(JSON.stringify(standIn.requests), /Buy Acme|Bid now/);
    assert.ok(code === 2 && stderr.includes('plan.md cannot be sent'), stderr);
  });

  it('takes a full path in --exclude and --file, also one that leads to the workspace through a link', async () => {
    const link = join(temporaryFolder(), 'link');
    symlinkSync(workspace, link, 'junction');
    const sent = async (...flags: string[]) =>
      (await cli(['context', ...QUESTION, ...flags, '--json'])).json.items.map(({ path }) => path);
    const decisions = async (file: string) => (await cli(['decisions', '--file', file, '--json'])).json;

    const withoutSource = await sent('--exclude', '/src');
    assert.notDeepEqual(withoutSource, await sent());
    for (const root of [workspace, link]) {
      assert.deepEqual(await sent('--exclude', join(root, 'src/')), withoutSource);
      assert.equal((await sent('--file', join(root, 'src/db.js')))[0], 'src/db.js');
      assert.deepEqual(await decisions(join(root, 'src/db.js')), await decisions('src/db.js'));
    }
  });

  it('remembers a cap that was lowered on resuming', async () => {
    standIn.inject('billing');
    const { json } = await cli(['run', ...QUESTION, '--yes', '--json']);
    await cli(['resume', json.id, '--cap', '0.01', '--yes']);
    assert.match((await cli(['resume', json.id, '--yes'])).stderr, /of the \$0\.01 cap/);
  });

  it('lets a refused follow-up be reworded or given up, and keeps the result', async () => {
    const { json } = await cli(['run', ...QUESTION, '--protocol', 'advocates', '--yes', '--json']);
    standIn.inject('refusal', { when: ({ prompt }) => prompt.includes('Forbidden?'), times: 9 });
    const refused = () => cli(['resume', json.id, '--follow-up', 'Forbidden?', '--yes']);
    assert.match((await refused()).stderr, /declined[^]*--withdraw/);
    const withdrawn = (await cli(['resume', json.id, '--withdraw', '--yes', '--json'])).json;
    assert.equal(withdrawn.timeline.pop().status, 'given-up');
    assert.deepEqual(withdrawn, json);
    await refused();
    assert.match((await cli(['resume', json.id, '--follow-up', 'And backups?', '--yes'])).stdout, /^## Judge/);
  });

  it("refuses to resume a gateway's run without its address", async () => {
    standIn.inject('billing');
    const { json } = await cli(['run', ...QUESTION, '--yes', '--json']);
    // With no key, nothing could be sent even if this guard failed.
    const { code, stderr } = await cli(['resume', json.id, '--yes'], { unconnected: true });
    assert.equal(code, 2);
    assert.ok(stderr.includes(`ran at ${standIn.url}`), stderr);
  });

  it('saves the ADR beside an index that is not UTF-8, and says that it left that alone', async () => {
    const links = readdirSync(join(workspace, 'docs/adr')).map((name) => `- [${name}](${name})\n`);
    const index = Buffer.from(`# Décisions\n\n${links.join('')}`, 'latin1');
    writeFileSync(join(workspace, 'docs/adr/README.md'), index);
    const { code, stderr } = await cli(['run', ...QUESTION, '--protocol', 'advocates', '--yes', '--save-adr']);
    assert.equal(code, 0);
    assert.match(stderr, /Wrote docs\/adr\/0005[^]*README.md is not UTF-8/);
    assert.deepEqual(readFileSync(join(workspace, 'docs/adr/README.md')), index);
  });

  it('keeps the question when there is no key, and goes on with one', async () => {
    const { code, json } = await cli(['run', ...QUESTION, '--protocol', 'advocates', '--yes', '--json'], NO_KEY);
    assert.deepEqual([code, json.status], [1, 'paused']);
    assert.match(json.error, /ANTHROPIC_API_KEY/);
    assert.equal((await cli(['resume', json.id, '--yes', '--json'])).json.status, 'complete');
  });

  for (const signal of ['SIGINT', 'SIGHUP', 'SIGKILL']) {
    it(`resumes after ${signal} without repeating a finished call`, async () => {
      standIn.inject('stall', { when: ({ tool }) => tool === 'submit_judgment', times: 2 });
      const running = start(['run', ...QUESTION, '--protocol', 'advocates', '--yes', '--json']);
      await until('both judges to be called', () => tools().filter((tool) => tool === 'submit_judgment').length === 2);
      running.child.kill(signal);
      await running.ended;

      const calls = tools().length;
      const id = readdirSync(history)
        .find((name) => /^\d.*\.jsonl$/.test(name))
        .replace('.jsonl', '');
      const { json, stderr } = await cli(['resume', id, '--yes', '--json']);
      assert.equal(json.status, 'complete');
      assert.deepEqual(tools().slice(calls), ['submit_judgment', 'submit_judgment']);
      assert.ok(stderr.includes(` ${tools().length} calls`), 'The meter counts the two that were cut off.');
    });
  }

  it('does not take --yes as consent to pass the cap', async () => {
    const { code, json, stderr } = await cli([
      'run',
      ...QUESTION,
      '--protocol',
      'advocates',
      '--cap',
      '0.01',
      '--yes',
      '--json',
    ]);
    assert.deepEqual([code, json.status, json.error, tools()], [1, 'paused', null, []]);
    assert.deepEqual([(await cli(['resume', json.id, '--yes'])).code, tools()], [1, []]);
    const [, answer] = /--answer "(usd=\d+)"/.exec(stderr);
    assert.equal((await cli(['resume', json.id, '--answer', answer, '--yes', '--json'])).json.status, 'complete');
  });

  it("writes a challenge's result under the deliberation's id, on a local server that never gets Claude's key", async () => {
    const { json } = await cli([
      'run',
      'How should replays work?',
      '--protocol',
      'challenge',
      '--provider',
      'openai-compatible',
      '--model',
      'scripted-stand-in',
      '--yes',
      '--json',
    ]);
    assert.deepEqual(
      [json.status, existsSync(join(workspace, 'tasks/artifacts', json.id, 'discussions'))],
      ['complete', true],
    );
    assert.doesNotMatch(JSON.stringify(standIn.requests.map(({ headers }) => headers)), /dummy/);

    const again = await cli(['resume', json.id, '--follow-up', 'Why?', '--yes']);
    assert.equal(again.code, 2);
    assert.match(again.stderr, /ran on openai-compatible/);
  });

  it('takes every flag that its usage gives to a command', async () => {
    const group = (name) => new RegExp(`^${name}:\\n((?:.+\\n)+)`, 'm').exec(USAGE)![1].replaceAll('\n', ' ');
    const usage = USAGE.replace(/\[(SOURCES|BRIEF)\]/g, (_, name) => group(name));
    const synopses = [...usage.matchAll(/^  deliberate ([\w-]+)(.*(?:\n {6}.*)*)/gm)];
    assert.ok(synopses.length > 10);
    for (const [, command, synopsis] of synopses) {
      // Flags are checked in order, so the last one is named only if all before it are known.
      const flags = [...synopsis.matchAll(/(--[a-z-]+)( (?![|[]))?/g)].flatMap(([, flag, value]) =>
        value ? [flag, 'x'] : flag,
      );
      assert.match((await cli([command, ...flags, '--no-such-flag'])).stderr, /'--no-such-flag'/, command);
    }
  });

  it('refuses a wrong call with exit 2 and its cause, before anything is sent', async () => {
    writeFileSync(join(workspace, '.env'), 'PORT=1');
    writeFileSync(join(workspace, 'latin.md'), Buffer.from('# Décision', 'latin1'));
    const calls = [
      [['run'], /Give a question/],
      [['run', 'q', '--colour'], /--colour/],
      [['run', 'q', '--protocol', 'duel'], /court, advocates, debate and challenge/],
      [['run', 'q', '--protocol', 'debate', '--preset', 'legal'], /academic and security/],
      [['run', ...QUESTION, '--option', 'c', '--option', 'd', '--protocol', 'advocates'], /use court/],
      [['run', 'x'.repeat(20_001)], /limit is 20,000/],
      [['run', 'q', '--file', 'nowhere.js'], /no file nowhere.js/],
      [['run', 'q', '--file', '../history'], /out of the workspace/],
      [['run', 'q', '--file', 'README.md:9-2'], /names no lines/],
      [['run', 'q', '--workspace', 'nowhere'], /is not a folder/],
      [['run', '--file', '.env'], /nothing raises a question/],
      [['run', '--draft', 'latin.md'], /not UTF-8/],
      [['run', 'q', '--history', ''], /--history is empty/],
      [['run', 'q', '--base-url', 'ftp://127.0.0.1'], /--base-url/],
      [['resume', 'unknown'], /no deliberation unknown/],
    ] as const;
    for (const [args, cause] of calls) {
      const { code, json } = await cli([...args, '--yes', '--json']);
      assert.deepEqual([code, json.status], [2, 'failed'], args[1]);
      assert.match(json.error, cause);
    }
    assert.deepEqual(tools(), []);
  });
});
