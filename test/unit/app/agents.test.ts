import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, it } from 'mocha';
import { contributes } from '../../../package.json';
import { ROOT, SAMPLE, temporaryFolder } from '../../../scripts/paths';
import { addSampleChange } from '../../../scripts/sample';
import { History } from '../../../src/adapters/storage/history';
import { decisionsIn } from '../../../src/app/agents/decisions';
import { share } from '../../../src/app/agents/deliberations';
import { waitingQuestion } from '../../../src/app/agents/questions';
import { AGENT_TOOLS } from '../../../src/app/agents/tools';
import type { AgentWorkspace } from '../../../src/app/agents/workspace';
import type { Deliberation } from '../../../src/app/deliberate/deliberation';
import { firstContext } from '../../../src/app/deliberate/first-call';
import { beginDeliberation, deleteDeliberation } from '../../../src/app/history/stored';
import { workspaceAt } from '../../../src/cli/commands/mcp';
import { foldAll } from '../../../src/domain/journal/state';
import { DEFAULT_SETTINGS } from '../../../src/domain/settings';
import { estimateTokens } from '../../../src/util/tokens';
import { claudeAt, runToResult, SCENARIOS } from '../../stand-in/scenarios';
import { startStandIn } from '../../stand-in/server';

const ADR = 'docs/adr/0001-keep-all-state-in-postgres.md';
const SECRET = ['c0rrect', 'h0rse', 'staple'].join('-');
const QUESTION = { question: 'Should the queue move?', options: ['Stay', 'Move'], files: ['src/dispatcher.js'] };

describe("a coding agent's tools", () => {
  let root: string;
  let history: History;
  let workspace: AgentWorkspace;
  const call = (name: keyof typeof AGENT_TOOLS, input: unknown = {}) => AGENT_TOOLS[name].run(workspace, input);
  const put = async (question: object = QUESTION) =>
    /waiting as (\S+)\./.exec(await call('ask_user_to_decide', question))![1]!;

  beforeEach(async () => {
    root = join(temporaryFolder(), 'project');
    cpSync(SAMPLE, root, { recursive: true });
    history = new History(temporaryFolder());
    workspace = await workspaceAt(root, history);
  });

  /** As a person would: from the first screen to a verdict, with a pasted source. */
  async function deliberated(replaces?: string, afterwards?: (deliberation: Deliberation) => Promise<void>) {
    const standIn = await startStandIn();
    const [folder] = workspace.folders;
    const ask = SCENARIOS[1]!;
    const wanted = { pasted: ['The pasted memo says that throughput doubles in March.'] };
    const ports = { folder, models: () => claudeAt(standIn.url), settings: () => DEFAULT_SETTINGS };
    const context = await firstContext(folder, ask, wanted, DEFAULT_SETTINGS);
    const { deliberation, writer } = await beginDeliberation(history, ports, ask, context, replaces);
    await runToResult(deliberation)
      .then(() => afterwards?.(deliberation))
      .finally(() => standIn.close());
    return { deliberation, writer, id: deliberation.state.id };
  }

  it('are five, in under 1,500 tokens, and the editor declares the same', () => {
    const definitions = Object.entries(AGENT_TOOLS).map(([name, { description, input }]) => {
      const { $schema: _, ...schema } = input.toJSONSchema();
      return [`deliberate_${name}`, description, schema];
    });
    assert.ok(definitions.length === 5 && estimateTokens(JSON.stringify(definitions)) < 1500);
    const declared = contributes.languageModelTools.map((tool) => [tool.name, tool.modelDescription, tool.inputSchema]);
    assert.deepEqual(declared.slice(1), definitions.slice(1));
  });

  it('find a record by topic or by an absolute path, and read it whole and masked', async () => {
    appendFileSync(join(root, ADR), `\nConnect with postgres://app:${SECRET}@db/app.\n`);
    assert.ok((await call('find_decisions', { topic: 'state in Postgres' })).includes(ADR));
    assert.match(await call('find_decisions', { files: [join(root, 'src/webhook.js')] }), /0003-sign-webhooks/);
    const record = await call('read_decision', { path: ADR });
    assert.ok(record.includes('(binding)') && record.includes('Connect with') && !record.includes(SECRET));
  });

  it('find the records for the present change, and proposed ones only when asked', async () => {
    const signing = 'docs/adr/0003-sign-webhooks-with-hmac.md';
    addSampleChange(root);
    for (const input of [{}, { base: 'main' }]) assert.ok((await call('find_decisions', input)).includes(signing));

    writeFileSync(join(root, signing), readFileSync(join(root, signing), 'utf8').replace('Accepted', 'Proposed'));
    const topic = 'signing webhooks with HMAC';
    assert.ok(!(await call('find_decisions', { topic })).includes(signing));
    assert.ok((await call('find_decisions', { topic, proposed: true })).includes(`${signing} (proposed`));
  });

  it('only count the records above a subfolder that they were given', async () => {
    addSampleChange(root);
    workspace = await workspaceAt(join(root, 'src'), history);
    const answer = await call('find_decisions', { topic: 'state in Postgres' });
    assert.match(answer, /matched but may not be shared/);
    assert.doesNotMatch(answer, /docs\/adr/);
    await assert.rejects(call('read_decision', { path: `../${ADR}` }), /is no decision record/);
  });

  it("merge the records of a window's folders, the best first, and say when nothing has changed", async () => {
    const [folder] = workspace.folders;
    const asked = ['a/', 'b/'].map((prefix) => ({ folder, files: [], prefix }));
    const answer = await decisionsIn(asked, { topic: 'state in Postgres' });
    assert.deepEqual(answer.match(/^[ab]\/docs\S+/gm)?.slice(0, 2), [`a/${ADR}`, `b/${ADR}`]);

    addSampleChange(root);
    execFileSync('git', ['checkout', '--quiet', '--', '.'], { cwd: root });
    assert.match(await decisionsIn(asked, { change: true }), /^Nothing has changed/);
  });

  it('read and name no file that is private, outside or no record', async () => {
    writeFileSync(join(root, '.deliberateignore'), `${ADR}\n`);
    writeFileSync(join(root, '.env'), 'A=1\n');
    writeFileSync(join(root, '../outside.md'), '# Outside\n');
    symlinkSync(join(root, '../outside.md'), join(root, 'docs/adr/0009-linked.md'));
    const closed = [ADR, '.env', '../outside.md', join(root, '../outside.md'), 'docs/adr/0009-linked.md', 'missing.md'];
    for (const path of [...closed, 'src/db.js']) {
      await assert.rejects(call('read_decision', { path }), /is no decision record/);
    }
    for (const path of closed) await assert.rejects(put({ ...QUESTION, files: [path] }), /is no text file of project/);
    assert.doesNotMatch(await call('find_decisions', { topic: 'state in Postgres' }), /0001-keep/);
    assert.deepEqual(await history.list(), []);
  });

  it('refuse input that does not fit', async () => {
    await assert.rejects(call('ask_user_to_decide', { question: ' ' }), /question/);
    await assert.rejects(call('ask_user_to_decide', { ...QUESTION, yes: true }), /yes/);
    await assert.rejects(put({ question: 'x'.repeat(20_001) }), /limit is 20,000/);
  });

  it('leave a question at its first screen, once, masked, with nothing sent', async () => {
    const question = { ...QUESTION, question: `Keep postgres://app:${SECRET}@db/app?` };
    const [id, again] = await Promise.all([put(question), put(question)]);
    const { events } = await history.read(id);
    assert.deepEqual([again, events.map(({ type }) => type)], [id, ['journal', 'asked']]);
    assert.ok(!readFileSync(join(history.dir, `${id}.jsonl`), 'utf8').includes(SECRET));
    const start = await waitingQuestion(workspace.history.shares, foldAll(events));
    assert.deepEqual([start?.ask.options, start?.wanted?.files], [QUESTION.options, [{ path: 'src/dispatcher.js' }]]);
    assert.match(await call('read_deliberation', { id }), /waiting for the user to start it/);
  });

  it('leave at most ten questions waiting', async () => {
    for (let n = 0; n < 10; n++) await put({ question: `Question ${n}?` });
    await assert.rejects(put(), /10 questions are already waiting/);
  });

  it("read the outcome of their own question under its id, and tell the verdict from the user's decision", async () => {
    const asked = await put();
    const { deliberation, writer, id } = await deliberated(asked);
    assert.equal(id, asked);
    const undecided = await call('read_deliberation', { id });
    assert.match(undecided, /None yet[^]*A model proposed these steps/);
    assert.doesNotMatch(undecided, /throughput doubles/);

    await deliberation.decide({ kind: 'direction', text: 'Do neither', reason: 'No time.' });
    await writer.close();
    assert.match(
      await call('read_deliberation', { id }),
      /Do neither\n\nTheir reason: No time\.[^]*No steps were worked out/,
    );
  });

  it("never read an experiment's output, though the verdict quotes it", async () => {
    const { deliberation, writer, id } = await deliberated(await put(), async (deliberation) => {
      await deliberation.experiments.record('E1', '540 scans a second: longest wait 5881 s');
      await deliberation.weighEvidence();
    });
    await writer.close();
    assert.match(JSON.stringify(deliberation.state.verdict), /5881/);
    const answer = await call('read_deliberation', { id });
    assert.match(answer, /The simulation shows/);
    assert.doesNotMatch(answer, /5881/);
  });

  it("read the user's own deliberation only while it is shared, and only in its workspace", async () => {
    const { writer, id } = await deliberated();
    await writer.close();
    const refused = () => assert.rejects(call('read_deliberation', { id }), /is shared with agents/);
    await refused();
    assert.equal(await call('read_deliberation'), 'No deliberation is shared with agents.');

    await share(history, id, true);
    assert.ok((await call('read_deliberation')).includes(`${id} (complete)`));
    await share(history, id, false);
    await refused();

    await share(history, id, true);
    mkdirSync(`${root}-other`);
    workspace = await workspaceAt(`${root}-other`, history);
    await refused();
  });

  it('keep nothing of a question that the user has deleted', async () => {
    const id = await put();
    assert.deepEqual(readdirSync(join(history.dir, 'agents')), [`${id}.json`]);
    await deleteDeliberation(history, id);
    assert.deepEqual(readdirSync(join(history.dir, 'agents')), []);
  });

  it('still know a question that was stored in the first format', async () => {
    cpSync(join(ROOT, 'test/fixtures/share-v1.json'), join(history.dir, 'agents/earlier.json'));
    assert.deepEqual((await workspace.history.shares.get('earlier'))?.asked, { files: ['src/dispatcher.js'] });
  });

  it('check the records', async () => {
    assert.match(await call('check_decisions'), /ADR/);
  });
});
