import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, it } from 'mocha';
import { History } from '../../src/adapters/storage/history';
import { cliOnSample } from '../support/cli';

const SPEC = 'docs/specs/replay.md';

describe('working through a document on the command line', function () {
  this.timeout(90_000);
  const { standIn, workspace, history, cli } = cliOnSample();
  const spec = () => readFileSync(join(workspace, SPEC), 'utf8');
  const calls = () => standIn.requests.filter(({ tool }) => tool).length;
  const statuses = ({ json }) => json.items.map(({ status }) => status);
  const decisions = async () => (await cli(['list', '--decisions', '--json'])).json.decisions;
  const listed = async (command = 'open-questions') => (await cli([command, SPEC, '--yes', '--json'])).json;

  it('sends nothing without a yes, and resumes to the items', async () => {
    const asked = await cli(['open-questions', SPEC, '--json']);
    assert.deepEqual([asked.code, asked.json.status, calls()], [1, 'paused', 0]);
    const { code, stdout, stderr } = await cli(['resume', asked.json.id, '--yes']);
    assert.equal(code, 0);
    assert.match(stdout, /Item 2: Do we charge for replays/);
    assert.match(stderr, /Deliberating on 1 weighty item would take[^]*--choose ITEM/);
  });

  it('shows an edit before making it, makes it once, and takes it back, with the line ends as saved', async () => {
    const saved = `\uFEFF${spec().replaceAll('\n', '\r\n')}`;
    writeFileSync(join(workspace, SPEC), saved);
    const { id } = await listed();
    const chosen = await cli(['resume', id, '--choose', '2=include them in every plan', '--comment', '2=Sales asked']);
    assert.match(chosen.stderr, /- Do we charge for replays.*\n {2}\+ Decided: Include them in every plan\./);
    assert.equal(spec(), saved);

    for (const time of ['first', 'second']) {
      const applied = await cli(['resume', id, '--choose', '2=2', '--apply', '2', '--json']);
      assert.deepEqual(statuses(applied), ['open', 'applied', 'open'], time);
      assert.equal(spec(), saved.replace(/Do we charge.*\?/, 'Decided: Include them in every plan.'));
    }
    const [{ choice, reason, path }] = await decisions();
    assert.deepEqual([choice, reason, path], ['Include them in every plan', 'Sales asked', SPEC]);

    const undone = await cli(['resume', id, '--reopen', '2', '--dismiss', '3', '--json']);
    assert.deepEqual([statuses(undone), spec(), calls()], [['open', 'open', 'dismissed'], saved, 1]);
  });

  it('leaves out of "all" a finding that needs a deliberation', async () => {
    const { id, items } = await listed('review-document');
    const weighty = items.map(({ worthDeliberating }) => worthDeliberating !== null);
    assert.ok(weighty.includes(true) && weighty.includes(false));
    const settled = await cli(['resume', id, '--choose', 'all', '--json']);
    assert.deepEqual(
      statuses(settled),
      weighty.map((isWeighty) => (isWeighty ? 'open' : 'chosen')),
    );
  });

  it('changes nothing for a wrong flag, and fails on a passage that has changed after making the other edits', async () => {
    const { id } = await listed();
    const wrongs = [
      'choose=9',
      'choose=1=7',
      'comment=1',
      'apply=x',
      'reopen=0',
      'choose=3',
      'apply=1',
      'follow-up=Why',
    ];
    for (const wrong of wrongs) {
      const refused = await cli(['resume', id, '--dismiss', '3', `--${wrong}`]);
      assert.deepEqual(
        [refused.code, statuses(await cli(['resume', id, '--json']))],
        [2, ['open', 'open', 'open']],
        wrong,
      );
    }
    writeFileSync(join(workspace, SPEC), spec().replace('Do we charge', 'May we charge'));
    const partly = await cli(['resume', id, '--choose', 'all', '--apply', 'all', '--json']);
    assert.deepEqual([partly.code, statuses(partly)], [1, ['applied', 'chosen', 'applied']]);
    assert.match(partly.json.error, /^Item 2: This passage has changed/);
  });

  it('takes an item to one deliberation, whose decision becomes its edit and can be corrected', async () => {
    const { id, items } = await listed();
    const declined = await cli(['run', '--from', `${id}:1`, '--json']);
    const twin = await cli(['run', '--from', `${id}:1`, '--json']);
    assert.equal((await cli(['resume', id, '--json'])).json.items[0].status, 'open');
    const child = await cli(['resume', declined.json.id, '--yes', '--decide', 'B', '--reason', 'Isolation']);
    assert.match(child.stdout, /under the advocates protocol/);
    for (const args of [
      ['run', '--from', `${id}:1`],
      ['resume', twin.json.id],
    ]) {
      const again = await cli([...args, '--yes']);
      assert.deepEqual([again.code, again.stderr.includes(`resume ${declined.json.id}`)], [2, true]);
    }

    await cli(['resume', id, '--apply', '1']);
    assert.ok(spec().includes(items[0].options[1].rewrite));
    assert.equal((await cli(['correct', `${id}/1`, '--reason', 'Replays must not delay live ones'])).code, 0);
    assert.deepEqual(
      (await decisions()).map((entry) => [entry.id, entry.choice, entry.reason, entry.deliberated]),
      [[`${id}/1`, items[0].options[1].name, 'Replays must not delay live ones', true]],
    );
    assert.equal((await cli(['correct', 'nope', '--reason', 'x'])).code, 2);
  });

  it('settles nothing while the list is open elsewhere, though a deliberation on an item still reaches it', async () => {
    const { id } = await listed();
    const { writer } = await new History(history).open(id);
    try {
      assert.equal((await cli(['resume', id, '--choose', '2'])).code, 2);
      const child = await cli(['run', '--from', `${id}:1`, '--yes', '--decide', 'A']);
      assert.deepEqual([child.code, /list of items was not updated/.test(child.stderr)], [0, true]);
      assert.deepEqual(statuses(await cli(['resume', id, '--json'])), ['chosen', 'open', 'open']);
    } finally {
      await writer!.close();
    }
  });

  it("keeps a reading's exclusions and its ignored document for an item's deliberation, and needs that file", async () => {
    execFileSync('git', ['init', '-q'], { cwd: workspace });
    writeFileSync(join(workspace, '.gitignore'), 'docs/specs/\n');
    const read = await cli(['open-questions', SPEC, '--include', SPEC, '--exclude', '*.sql', '--yes', '--json']);
    const context = ['context', '--from', `${read.json.id}:1`, '--history', history, '--json'];
    const paths = (await cli([...context, '--exclude', 'dispatcher.js'])).json.items.map(({ path }) => path);
    const watched = [SPEC, 'src/deliveries.js', 'db/schema.sql', 'src/dispatcher.js'];
    assert.deepEqual(
      watched.map((path) => paths.includes(path)),
      [true, true, false, false],
    );
    rmSync(join(workspace, SPEC));
    assert.match((await cli(context)).json.error, /cannot be sent: not found/);
  });

  it('sends no document that is excluded or ignored, nor an item of one, unless --include picks it', async () => {
    const { id } = await listed();
    standIn.reset();
    mkdirSync(join(workspace, '../other'), { recursive: true });
    execFileSync('git', ['init', '-q'], { cwd: workspace });
    writeFileSync(join(workspace, '.gitignore'), 'docs/specs/\n');
    for (const [args, message] of [
      [['run', '--from', `${id}:1`, '--exclude', 'specs'], /cannot be sent: excluded/],
      [['run', '--from', `${id}:1`, '--workspace', '../other'], /belongs to another folder/],
      [['run', '--from', id], /takes ID:ITEM/],
      [['open-questions', SPEC, '--include', SPEC, '--exclude', 'specs'], /cannot be sent: excluded/],
      [['open-questions', SPEC], /--include it/],
    ] as const) {
      const { code, stderr } = await cli([...args, '--yes']);
      assert.deepEqual([code, calls()], [2, 0], stderr);
      assert.match(stderr, message);
    }
    assert.equal((await cli(['open-questions', SPEC, '--include', SPEC, '--yes', '--json'])).json.items.length, 3);
  });
});
