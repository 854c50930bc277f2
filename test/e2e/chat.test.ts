import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { before, describe, it } from 'mocha';
import { editorModel } from '../editor-model/stage';
import { until, useEditor } from '../support/vscode';
import { Panel } from '../support/vscode-panel';

const PASSWORD = ['c0rrect', 'h0rse', 'staple'].join('-');
const LINKED_NAME = 'notes/[run](elsewhere).md';

describe('chat, and runs that are out of sight', () => {
  const editor = useEditor({
    extensions: [editorModel()],
    files: {
      '.env': `DATABASE_PASSWORD=${PASSWORD}\n`,
      'notes/load.md': `Peak is 41 parcels a second. See postgres://app:${PASSWORD}@db/app.\n`,
      [LINKED_NAME]: 'A file with an awkward name.\n',
    },
  });
  const panel = new Panel(editor);
  const reply = () => editor.page.locator('.interactive-session .interactive-response').last();

  async function say(query: string, ...paths: string[]) {
    await editor.evaluate(
      async ({ commands, workspace, Uri }, query, paths) => {
        const attachFiles = paths.map((path) => Uri.joinPath(workspace.workspaceFolders![0]!.uri, path));
        await commands.executeCommand('workbench.action.chat.open', {
          query,
          attachFiles,
          modelSelector: { vendor: 'scripted' },
        });
      },
      query,
      paths,
    );
  }

  // The chat view takes no request until it knows of a model.
  before(() => editor.evaluate(({ lm }) => lm.selectChatModels().then(({ length }) => length)));

  it('sends nothing for a preview, and makes no link of a name', async () => {
    await say('@deliberate /preview Which queue for webhooks?', LINKED_NAME);
    await reply().getByText('Nothing is sent until you continue there.').waitFor();
    assert.equal(await panel.get('textbox', 'What are you deciding?').inputValue(), 'Which queue for webhooks?');
    await reply().getByText(LINKED_NAME).waitFor();
    assert.equal(editor.standIn.requests.length, 0);
    await editor.execute('workbench.action.closeAllEditors');
  });

  it('takes a question and its files through the gate to the brief', async () => {
    await say('@deliberate Should webhooks move to Redis?', 'notes/load.md', '.env');
    await panel.reach('Brief');
    await reply().getByText('Left out').waitFor();
    await editor.screenshot('chat-brief');
    const sent = editor.standIn.requests.map(({ text }) => text).join('\n');
    assert.match(sent, /Should webhooks move to Redis\?/);
    assert.match(sent, /Peak is 41 parcels a second/);
    assert.ok(!sent.includes(PASSWORD));
  });

  it('shows a closed run in the status bar, and announces its end with no link', async () => {
    await panel.get('textbox', 'Decision').fill('Is [this](command:noop) a link?');
    editor.standIn.options.firstTokenMs = 1000;
    await panel.press('Start');
    await panel.reach('Rounds');
    await editor.execute('workbench.action.closeAllEditors');
    const status = editor.page.locator('.statusbar-item:visible', { hasText: 'Deliberating' });
    await status.waitFor();
    editor.standIn.options.firstTokenMs = 0;

    const notice = editor.notification('is finished');
    await notice.getByText('command:noop').waitFor();
    assert.equal(await notice.locator('.notification-list-item-message a').count(), 0);
    await status.waitFor({ state: 'hidden' });
    await editor.screenshot('chat-notice');
    await notice.getByRole('button', { name: 'Open' }).click();
    await panel.reach('Synthesis');
  });

  it('logs the run with no text from a file, the user or a model', async () => {
    const [journal] = (await readdir(editor.history)).filter((name) => name.endsWith('.jsonl'));
    const stored = await readFile(join(editor.history, journal!), 'utf8');
    const { verdict } = JSON.parse(stored.split('\n').find((line) => line.includes('"type":"verdict"'))!);
    await until('the verdict in the log', async () =>
      (await editor.log()).includes(`${basename(journal!, '.jsonl')} verdict`),
    );

    const log = await editor.log();
    assert.ok(!log.includes(PASSWORD));
    for (const text of ['41 parcels', 'load.md', 'move to Redis', 'command:noop', verdict.headline]) {
      assert.ok(stored.includes(text), `The run never held "${text}".`);
      assert.ok(!log.includes(text), `The log holds "${text}".`);
    }
  });

  it('finds it in the history, shows what it sent as plain text, and deletes it', async () => {
    await editor.execute('workbench.action.closeAllEditors');
    await editor.command('Search History');
    const search = editor.page.getByPlaceholder('Search questions, options and verdicts');
    await search.fill('zeppelin');
    await editor.page.getByText('No deliberation has all of these words').waitFor();
    await search.fill('redis');
    await editor.pick('a link?');
    await panel.reach('Synthesis');

    await editor.execute('deliberate.showSent');
    const sent = await editor.evaluate(({ window: { activeTextEditor: shown } }) => ({
      language: shown!.document.languageId,
      text: shown!.document.getText(),
    }));
    assert.equal(sent.language, 'plaintext');
    for (const { prompt } of editor.standIn.requests) assert.ok(sent.text.includes(prompt.slice(0, 200)));

    await editor.execute('deliberate.history.focus');
    await editor.treeItem('a link?').hover();
    await editor.screenshot('chat-history');
    await editor
      .treeItem('a link?')
      .getByRole('button', { name: /Delete/ })
      .click();
    await editor.page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await editor.page.getByText('No deliberations in this workspace yet.').waitFor();
    await until('the panel to close', async () => (await editor.page.locator('iframe.webview').count()) === 0);
  });
});
