import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeEach, describe, it } from 'mocha';
import { CHAT_MODEL } from '../stand-in/profiles';
import { builtCli } from '../support/built-cli';
import { until, useEditor } from '../support/vscode';
import { Panel } from '../support/vscode-panel';

const OPTIONS = ['Keep the queue in Postgres', 'Move deliveries to Amazon SQS', 'Redis Streams'];

describe('the other protocols, each to its ending and its file', () => {
  const editor = useEditor();
  const panel = new Panel(editor);

  async function onlyFileIn(folder: string): Promise<string> {
    const names = await readdir(join(editor.root, folder));
    assert.equal(names.length, 1, names.join());
    return `${folder}/${names[0]}`;
  }

  beforeEach(async () => {
    await editor.execute('workbench.action.closeAllEditors');
    await editor.execute('deliberate.onQuestion');
  });

  it("advocates: compares three options, and the ADR has the user's own choice and reason", async () => {
    await panel.ask('Where should the webhook queue live?', { protocol: 'Advocates', options: OPTIONS });
    await panel.press('Start');
    const recommended = await panel.headline();
    const table = await editor.panel.getByRole('table').first().innerText();
    for (const option of OPTIONS) assert.ok(table.includes(option), table);
    await editor.screenshot('advocates');

    const chosen = OPTIONS.findLast((option) => option !== recommended)!;
    const reason = 'We already run it for the session cache.';
    await panel.press('Take another option');
    await panel.get('radio', chosen).click();
    await panel.get('textbox', 'Your reason').fill(reason);
    await panel.press('Record decision');
    await editor.panel.getByText('You chose').waitFor();
    const decision = /## Decision\n([^]*)## Consequences/.exec(await editor.read(await panel.saveAdr()))?.[1] ?? '';
    assert.ok(decision.includes(chosen) && decision.includes(reason), decision);
  });

  it('an experiment flips the verdict, and the saved ADR has its command and its figure', async () => {
    const figure = '540 scans a second: longest wait 5881 s';
    await panel.ask('Can the dispatcher keep the webhook queue?', {
      protocol: 'Advocates',
      options: OPTIONS.slice(0, 2),
    });
    await panel.press('Start');
    assert.equal(await panel.headline(), OPTIONS[0]);
    await editor.screenshot('experiment-1-proposed');

    const calls = editor.standIn.requests.length;
    await panel.press('Run');
    assert.ok((await panel.get('textbox', 'Output').inputValue()).endsWith(figure));
    assert.equal(editor.standIn.requests.length, calls);
    await editor.screenshot('experiment-2-output');

    await panel.press('Send, and rule again');
    await panel.get('heading', 'It changed the verdict').waitFor();
    assert.equal(await panel.headline(), OPTIONS[1]);
    assert.equal(editor.standIn.requests.length, calls + 2);
    await editor.screenshot('experiment-3-weighed');

    await panel.press('Experiment E1:3');
    await editor.page.getByRole('tab', { name: 'As sent.txt' }).waitFor();
    await editor.execute('workbench.action.closeActiveEditor');
    await panel.press('Take the recommendation');
    await editor.panel.getByText('You chose').waitFor();
    const adr = await editor.read(await panel.saveAdr());
    assert.ok(adr.includes(figure) && adr.includes("constant('BATCH_SIZE')"), adr);
  });

  it('debate: writes its record, and fills in the decision when the user makes it', async () => {
    await panel.ask('How should Parcelpost prepare for three times the load?', { protocol: 'Debate' });
    await panel.reach('Brief');
    await editor.screenshot('debate-brief');
    await panel.press('Start');
    await panel.reach('Synthesis');
    const path = await onlyFileIn('.meta/debates');
    assert.match(path, /\/debate-how-should-parcelpost-[a-z-]+\.md$/);
    assert.match(await editor.read(path), /decision needed/i);
    await editor.screenshot('debate');

    const direction = 'Measure the dispatcher first';
    await panel.press('Write another direction');
    await panel.get('textbox', 'Your direction').fill(direction);
    await panel.get('textbox', 'Your reason').fill('It takes a day, and may make the rest needless.');
    await panel.press('Record decision');
    await until('the decision in the record', async () => (await editor.read(path)).includes(direction));
    assert.doesNotMatch(await editor.read(path), /decision needed/i);
  });

  it('challenge: asks for a task id, keeps a ledger, and saves the result under that task', async () => {
    await panel.ask('How do we move the requests out of the transaction?', { protocol: 'Challenge' });
    await panel.press('Start');
    await panel.get('region', 'Paused').getByRole('textbox', { name: 'Task id' }).fill('queue-17');
    editor.standIn.inject('stall', { when: ({ tool }) => tool === 'submit_recheck' });
    await panel.press('Continue');
    await until('the recheck', () => editor.standIn.requests.at(-1)?.fault);
    await panel.get('row', /^D1 .* open$/).waitFor();
    await editor.screenshot('challenge-ledger');

    await panel.press('Stop');
    await panel.get('button', 'Resume').waitFor();
    const path = await onlyFileIn('tasks/artifacts/queue-17/discussions');
    assert.match(await editor.read(path), /stopped/i);

    await panel.press('Resume');
    await panel.reach('Synthesis');
    assert.equal(await onlyFileIn('tasks/artifacts/queue-17/discussions'), path);
    assert.match(await editor.read(path), /sufficient/i);
    await editor.screenshot('challenge');
  });

  it('one begun in the terminal appears, and tells one story through what-ifs, corrections and undoing', async () => {
    const terminal = async (...args: string[]) => {
      const model = [
        '--provider',
        'openai-compatible',
        '--base-url',
        `${editor.standIn.url}/v1`,
        '--model',
        CHAT_MODEL,
      ];
      const options = { cwd: editor.root, env: { DELIBERATE_HISTORY: editor.history } };
      const all = [builtCli(), ...args, ...model, '--yes', '--json'];
      return JSON.parse((await promisify(execFile)(process.execPath, all, options)).stdout);
    };
    const shows = (words: string | RegExp) => editor.panel.getByText(words).first().waitFor();
    const [postgres, sqs] = OPTIONS;

    await editor.execute('workbench.action.closeAllEditors');
    await editor.command('Show Decision Log');
    const { id } = await terminal(
      'run',
      'Which queue?',
      '--protocol',
      'advocates',
      '--option',
      postgres,
      '--option',
      sqs,
    );
    await editor.treeItem('Which queue?').click();
    assert.equal(await panel.headline(), postgres);

    await panel.press('Save as ADR');
    await panel.get('radio', 'Accepted').click();
    const path = await panel.get('textbox', 'Path').inputValue();
    await until('the new status', async () =>
      /Accepted/.test(await editor.panel.getByRole('textbox').last().inputValue()),
    );
    await panel.press('Save ADR');
    await shows('Saved as');
    await editor.treeItem(new RegExp(`Decided: Which queue.*${postgres}`)).waitFor();

    await panel.get('radio', 'Try a what-if').click();
    await panel.get('textbox', 'Try a what-if').fill('What if we already ran SQS?');
    await shows(/Cost: about/);
    await panel.press('Send');
    await shows('With it: a different verdict');
    assert.equal(await panel.headline(), postgres);
    await editor.screenshot('timeline-1-what-if');
    await panel.press('Keep it');
    await panel.get('textbox', /Word it as a fact/).fill('We already run SQS.');
    await panel.press('Keep as a constraint');
    await shows('You decided before the verdict changed');
    assert.equal(await panel.headline(), sqs);
    await panel.get('region', 'Timeline').scrollIntoViewIfNeeded();
    await editor.screenshot('timeline-2-kept');
    await panel.press('Go back to this verdict');
    await until('the first verdict', async () => (await panel.headline()) === postgres);

    await editor.evaluate(({ workspace, Uri }, file) => workspace.fs.delete(Uri.file(file)), join(editor.root, path));
    await shows('The ADR that you saved is no longer in');
    await editor.treeItem(`no longer in ${path}`).waitFor();

    await terminal('resume', id, '--reason', 'From the terminal.');
    await shows('From the terminal.');
    await panel.press('Save as ADR');
    await panel.reach('ADR preview');
    void editor.execute('deliberate.correctDecision');
    await editor.pick('Which queue?');
    await editor.answer('What was decided?', sqs);
    await editor.answer('Why?', 'Operations asked for it.');
    await editor.treeItem(new RegExp(`Decided: Which queue.*${sqs}`)).waitFor();
    await until('the preview', async () =>
      /Operations asked/.test(await editor.panel.getByRole('textbox').last().inputValue()),
    );
    await editor.screenshot('timeline-3-corrected');

    void editor.execute('deliberate.delete', id);
    await editor.page.getByRole('button', { name: 'Delete', exact: true }).click();
    await editor.treeItem('its deliberation was deleted').waitFor();
  });
});
