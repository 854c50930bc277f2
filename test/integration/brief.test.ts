import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { cliOnSample } from '../support/cli';

const ASK = ['run', 'Which queue?', '--option', 'Postgres', '--option', 'Redis', '--option', 'Kafka'];
const DRAFT = 'docs/adr/0004-choose-a-queue-for-webhook-deliveries.md';

describe("the editor's first screen, brief and preview on the command line", function () {
  this.timeout(90_000);
  const { standIn, workspace, cli } = cliOnSample();
  const sent = () => JSON.stringify(standIn.requests.map(({ body }) => body));

  it('sends pasted text, masked, and an ignored file only with --include, and shows what it sent', async () => {
    const password = ['Zq8', 'swordfish', '7Kx'].join('');
    execFileSync('git', ['init', '-q'], { cwd: workspace });
    writeFileSync(join(workspace, '.gitignore'), '*.log\n');
    writeFileSync(join(workspace, 'load.log'), 'Zeppelin: 40 a second\n');
    writeFileSync(join(workspace, 'other.log'), 'Walrus: 9 a second\n');
    writeFileSync(join(workspace, '.env'), 'NAME=Narwhal\n');
    const files = ['--include', 'load.log', '--include', '.env', '--file', 'other.log'];
    const paste = ['--paste', `Quokka is at postgres://app:${password}@db/app`];
    const { json } = await cli([...ASK, ...files, ...paste, '--quick', '--yes', '--json']);
    const shown = (await cli(['export', json.id, '--sent'])).stdout;
    for (const text of [sent(), shown]) {
      const found = ['Zeppelin', 'Quokka', 'Walrus', 'Narwhal', password].filter((word) => text.includes(word));
      assert.deepEqual(found, ['Zeppelin', 'Quokka']);
    }
  });

  it('changes the brief before the debate, and argues nothing after a typo', async () => {
    const changes = ['--must-have', 'Data stays in the EU', '--fact', 'We have two engineers'];
    assert.deepEqual([(await cli([...ASK, ...changes, '--quick', '--yes'])).code, sent()], [2, '[]']);
    const typo = await cli([...ASK, ...changes, '--without', 'Kafak', '--yes', '--json']);
    assert.deepEqual([typo.code, typo.json.error], [2, 'The brief has no option, criterion, fact or finding "Kafak".']);
    assert.match(typo.stderr, /Must have: [^]*give those flags to resume too/);
    const [, criterion] = /Must have: (.*)/.exec(typo.stderr)!;

    standIn.reset();
    const without = ['kafka', criterion, 'Finding 1'].flatMap((name) => ['--without', name]);
    const resume = ['resume', typo.json.id, ...changes, ...without, '--protocol', 'advocates', '--yes', '--json'];
    const { json, stderr } = await cli(resume);
    assert.deepEqual(
      json.options.map(({ name }) => name),
      ['Postgres', 'Redis'],
      stderr,
    );
    assert.match(stderr, /With your changes:[^]*\[ \] Kafka[^]*Must have: Data stays in the EU/);
    assert.match(sent(), /Data stays in the EU[^]*We have two engineers/);
    const exported = (await cli(['export', json.id])).stdout;
    const brief = /## Brief[^]*?Context:/.exec(exported)![0];
    assert.match(exported, /under the advocates protocol/);
    assert.deepEqual(
      [brief.includes(criterion), brief.includes('Finding 1'), brief.includes('Finding 2')],
      [false, false, true],
    );

    standIn.reset();
    const twice = await cli(resume);
    assert.deepEqual([twice.code, sent()], [0, '[]']);
    assert.match(twice.stderr, /no brief to change now, so no use for: --must-have, --without, --protocol/);
  });

  it('gives a fact and a question to a debate that has paused, and not to one that has ended', async () => {
    const paused = await cli([...ASK, '--cap', '0.6', '--yes', '--json']);
    assert.match(paused.stderr, /Expected: [^]*Paused/);
    const notes = ['--fact', 'Redis is end of life here', '--ask', 'Who is on call?'];
    const { json } = await cli(['resume', paused.json.id, ...notes, '--cap', '9', '--yes', '--json']);
    assert.deepEqual(
      [json.status, /end of life here/.test(sent()), /on call\?/.test(sent())],
      ['complete', true, true],
    );
    assert.equal((await cli(['resume', json.id, ...notes, '--yes'])).code, 0);
    assert.equal((await cli(['resume', json.id, '--ask', 'And now?', '--yes'])).code, 2);
  });

  it('keeps a direction that is worded like the label for no decision', async () => {
    const { json } = await cli([...ASK, '--quick', '--direction', 'Left open', '--yes', '--json']);
    assert.equal((await cli(['resume', json.id, '--yes', '--json'])).json.decision.choice, 'Left open');
  });

  it('previews an ADR without writing it, words it once, and takes only the named changes to a draft', async () => {
    const draft = () => readFileSync(join(workspace, DRAFT), 'utf8');
    const before = draft();
    const { json, stderr } = await cli(['run', '--draft', DRAFT, '--preview-adr', '--yes', '--json']);
    const ids = [...stderr.matchAll(/\[x\] --adr-section (\S+):/g)].map(([, id]) => id);
    assert.deepEqual([json.adr, draft(), ids.includes('decision'), ids.length > 1], [null, before, true, true], stderr);

    standIn.reset();
    const save = (id) => cli(['resume', json.id, '--save-adr', '--adr-section', id, '--yes']);
    assert.deepEqual([(await save('decison')).code, draft()], [2, before]);
    assert.equal((await cli(['resume', json.id, '--preview-adr', '--adr-section', 'decison'])).code, 2);
    assert.equal((await save('decision')).code, 0);
    assert.equal(standIn.requests.filter(({ tool }) => tool).length, 0);
    const under = (heading, text) => text.split(/^## /m).find((part) => part.startsWith(heading));
    assert.notEqual(under('Decision', draft()), under('Decision', before));
    assert.equal(under('Context', draft()), under('Context', before));
  });
});
