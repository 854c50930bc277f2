import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { marked } from 'marked';
import { beforeEach, describe, it } from 'mocha';
import { ROOT } from '../../scripts/paths';
import { addSampleChange } from '../../scripts/sample';
import { builtCli } from '../support/built-cli';
import { cliOnSample } from '../support/cli';
import { HOSTILE } from '../support/hostile-text';
import { validSarifRun } from '../support/sarif';

const ADR = 'docs/adr/0003-sign-webhooks-with-hmac.md';

describe('decisions and review on the command line', function () {
  this.timeout(90_000);
  const { standIn, workspace, cli } = cliOnSample();
  beforeEach(() => addSampleChange(workspace));
  const calls = () => standIn.requests.filter(({ tool }) => tool).length;

  it('lists the decisions for a change', async () => {
    const { code, json } = await cli(['decisions', '--base', 'main', '--json']);
    assert.deepEqual([code, json.decisions[0].path, json.decisions[0].status], [0, ADR, 'accepted']);
  });

  it("runs the commands of the manual's recipes for CI and pre-commit as they are written", () => {
    const manual = readFileSync(join(ROOT, 'docs/decisions.md'), 'utf8');
    const commands = [...manual.matchAll(/(?:run|entry): (deliberate .*)/g)].map(([, command]) => command);
    assert.ok(commands.length >= 3);
    execFileSync('git', ['update-ref', 'refs/remotes/origin/main', 'HEAD'], { cwd: workspace });
    const summary = join(workspace, '../summary.md');
    const runner = { GITHUB_BASE_REF: 'main', GITHUB_STEP_SUMMARY: summary };
    const env = { PATH: process.env.PATH, NODE: process.execPath, CLI: builtCli(), ...runner };
    const script = ['deliberate() { "$NODE" "$CLI" "$@"; }', ...commands].join('\n');
    execFileSync('sh', ['-ec', script], { cwd: workspace, env });
    assert.ok(readFileSync(summary, 'utf8').includes(ADR));
  });

  it('sends nothing without a yes, resumes to the conflict, and remembers its dismissal', async () => {
    const asked = await cli(['review', '--json']);
    assert.deepEqual([asked.code, asked.json.status, asked.json.incomplete, calls()], [1, 'paused', true, 0]);
    assert.match(asked.stderr, /src\/webhook.js[^]*Review: .*\$/);

    const { code, json } = await cli(['resume', asked.json.id, '--yes', '--json']);
    assert.deepEqual([code, json.status, json.error], [1, 'complete', null]);
    assert.deepEqual(
      json.conflicts.map(({ adr, path, line }) => [adr, path, line]),
      [[ADR, 'src/webhook.js', 11]],
    );
    const sarif = await cli(['resume', json.id, '--format', 'sarif']);
    assert.equal(validSarifRun(sarif.stdout).results[0].ruleId, 'decision-conflict');

    assert.equal((await cli(['resume', json.id, '--dismiss', 'src/webhook.js:11=A trial.'])).code, 0);
    standIn.reset();
    const again = await cli(['review', '--yes']);
    assert.deepEqual([again.code, standIn.requests.some(({ tool }) => tool === 'submit_defence')], [0, false]);
    assert.match(again.stdout, /You dismissed src\/webhook.js:11 .*: A trial./);
  });

  it('takes a dismissal back, and deliberates on superseding the ADR of a conflict', async () => {
    const { id } = (await cli(['review', '--yes', '--json'])).json;
    const place = 'src/webhook.js:11';
    await cli(['resume', id, '--dismiss', `${place}=A trial.`]);
    assert.match((await cli(['run', '--from', `${id}:${place}`, '--yes'])).stderr, /^You dismissed that conflict/);
    assert.equal((await cli(['resume', id, '--reopen', join(workspace, place), '--json'])).json.conflicts.length, 1);

    standIn.reset();
    const excluded = await cli(['run', '--from', `${id}:${place}`, '--exclude', 'webhook.js', '--yes']);
    assert.deepEqual([excluded.code, calls()], [2, 0]);
    const supersede = [
      '--decide',
      'B',
      '--reason',
      'Agreed',
      '--save-adr',
      '--adr-status',
      'accepted',
      '--supersede',
      ADR,
    ];
    const { code, stderr } = await cli(['run', '--from', `${id}:${place}`, '--yes', ...supersede]);
    assert.equal(code, 0, stderr);
    assert.match(stderr, /Should ADR-3 \(Sign webhooks with HMAC\) be superseded/);
    assert.match(readFileSync(join(workspace, ADR), 'utf8'), /Superseded by/);
  });

  it("keeps markup and workflow commands from a model or a file's name as text, in Markdown and for GitHub", async () => {
    const text = `${HOSTILE}\n::stop-commands::x %0A ##[error]y`;
    standIn.script((_, reply) =>
      JSON.parse(JSON.stringify(reply), (key, value) => (key === 'message' || key === 'why' ? text : value)),
    );
    writeFileSync(join(workspace, '##[error]sign.js'), "createHmac('md5', shop.signing_key);\n");
    const html = await marked((await cli(['review', '--yes', '--format', 'markdown'])).stdout);
    assert.ok(html.includes('![a](x.png) [run](command:workbench.action.quit)'), html);
    assert.doesNotMatch(html, /<img|<a /);

    // The runner reads both streams.
    const { stdout, said } = await cli(['review', '--yes', '--format', 'github']);
    assert.ok(stdout.includes(`${HOSTILE} ::stop-commands::x %250A ## [error]y`), stdout);
    assert.deepEqual(said.match(/^\s*::[\w-]+|##\[/gm), ['::error']);
  });

  it('refuses a decision or a bad export before any call, and names the flags that it has no use for', async () => {
    for (const flag of ['--decide=open', '--direction=Keep it', '--reason=Because', '--export=README.md']) {
      const { code, json } = await cli(['review', '--yes', '--json', flag]);
      assert.deepEqual([code, json.id, calls()], [2, null, 0], flag);
    }
    assert.match((await cli(['review', '--save-adr', '--quick'])).stderr, /no use for: --quick, --save-adr\./);
  });

  it('keeps out a file that --exclude names by its full path, and refuses an empty --exclude', async () => {
    writeFileSync(join(workspace, 'own.js'), "createHmac('md5', shop.signing_key); // Zeppelin\n");
    await cli(['review', '--yes', '--exclude', join(workspace, 'own.js')]);
    assert.ok(calls() > 0);
    assert.ok(!JSON.stringify(standIn.requests.map(({ body }) => body)).includes('Zeppelin'));
    assert.equal((await cli(['review', '--yes', '--exclude', ''])).code, 2);
  });

  it('journals no review, and gives no all-clear, when the only file that matches is tracked but ignored', async () => {
    writeFileSync(join(workspace, '.git/info/exclude'), 'src/webhook.js\n');
    const { json } = await cli(['review', '--yes', '--json']);
    assert.deepEqual([json.id, json.unread.map(({ path }) => path), calls()], [null, ['src/webhook.js'], 0]);
    assert.match(json.summary, /what could be read of this change, so no model was asked/);
  });

  it('needs no key for an empty change, and gives no all-clear for text that it could not read', async () => {
    const empty = await cli(['review', '--staged', '--json'], { env: { ANTHROPIC_API_KEY: '' } });
    assert.deepEqual([empty.code, empty.json.status, empty.json.conflicts], [0, 'complete', []]);
    assert.match(empty.json.summary, /Nothing has changed/);
    execFileSync('git', ['checkout', '-q', '.'], { cwd: workspace });
    writeFileSync(join(workspace, 'huge.js'), 'sign();\n'.repeat(200_000));
    const huge = await cli(['review', '--yes']);
    assert.deepEqual([huge.code, calls()], [2, 0]);
    assert.match(huge.stdout, /Not read \(too large\): huge.js/);
  });

  it('fails with the cause when Git is missing or the revision is unknown', async () => {
    const noGit = await cli(['review', '--yes', '--json'], { env: { PATH: workspace } });
    assert.deepEqual([noGit.code, noGit.json.status], [2, 'failed']);
    assert.match(noGit.json.error, /Git is not installed/);
    const unknown = await cli(['review', '--yes', '--base', 'nope', '--format', 'sarif']);
    assert.deepEqual([unknown.code, validSarifRun(unknown.stdout).invocations[0].executionSuccessful], [2, false]);
    assert.match(unknown.stderr, /no branch or commit "nope"/);
  });
});
