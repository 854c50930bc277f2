import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { installPackage, MCP_CLIENTS } from '../support/installed';
import { until, useEditor } from '../support/vscode';
import { Panel } from '../support/vscode-panel';
import { KEY, withServer } from '../unit/models/requests';

const QUESTION = 'Should webhook deliveries leave Postgres for a queue of their own before the March peak?';

describe("a coding agent's question, from a refused key to its outcome", () => {
  const editor = useEditor({ provider: 'anthropic', standIn: { key: KEY } });
  const panel = new Panel(editor);
  const row = (status: string) =>
    editor.page.locator('.monaco-list-row:visible', { hasText: `${status}: Should webhook` });
  const input = () => editor.page.locator('.quick-input-widget');
  const useTool = (name: string, input: object) =>
    editor.evaluate(
      async ({ lm }, name, input) => {
        const { content } = await lm.invokeTool(`deliberate_${name}`, { input, toolInvocationToken: undefined });
        return (content[0] as { value: string }).value;
      },
      name,
      input,
    );
  let id = '';

  it('shows at its first screen, with nothing sent, when either official client puts it', async () => {
    const cli = await installPackage();
    await editor.execute('deliberate.history.focus');
    for (const [revision, connect] of Object.entries(MCP_CLIENTS)) {
      const agent = await connect([cli, 'mcp', '--workspace', editor.root, '--history', editor.history]);
      const question = `${QUESTION} (${revision})`;
      const answer = await agent
        .call('ask_user_to_decide', { question, options: ['Stay', 'Move to SQS'], files: ['docs/operations.md'] })
        .finally(() => agent.close());
      id = /waiting as (\S+)\./.exec(answer)![1]!;
      await editor.execute('workbench.action.closeAllEditors');
      await until(
        'its row',
        async () => (await row('From an agent').count()) > Object.keys(MCP_CLIENTS).indexOf(revision),
      );
      await row('From an agent').first().click();
      assert.equal(await panel.get('textbox', 'What are you deciding?').inputValue(), question);
      await panel.gathered();
      assert.ok(await panel.get('checkbox', 'Send docs/operations.md').isChecked());
    }
    await editor.screenshot('agent-question');
    assert.equal(editor.standIn.requests.length, 0);
  }).timeout(180_000);

  it('pauses on a refused key, keeps the key on an empty field, and follows a good one', async () => {
    await panel.press('Frame the decision');
    await editor.pick('Claude');
    await editor.answer(/API key for/, KEY);
    await panel.reach('Brief');
    editor.standIn.options.key = 'another-key';
    await panel.press('Start');
    const pause = panel.get('region', 'Paused');
    await panel.press('Set API key');
    assert.doesNotMatch(await pause.innerText(), /--model|_API_KEY/);
    await editor.answer(/API key for/, '');
    await panel.press('Set API key');
    await input().getByPlaceholder('keep the stored one').waitFor();
    await editor.answer(/API key for/, 'another-key');
    await pause.getByText('The key or the model has been changed.').waitFor();
    await panel.press('Resume');
    await panel.reach('Synthesis');
  });

  it("is read under the same id by the editor's own agents", async () => {
    assert.match(await useTool('read_deliberation', { id }), /complete[^]*None yet[^]*A model proposed these steps/);
    const path = 'parcelpost/docs/adr/0001-keep-all-state-in-postgres.md';
    assert.match(await useTool('read_decision', { path }), /\(binding\)/);
    await editor.execute('deliberate.stopSharing', id);
    await assert.rejects(useTool('read_deliberation', { id }), /is shared with agents/);
  });

  it('keeps one tab through a reload that leaves it hidden', async () => {
    await editor.evaluate(async ({ window, workspace, Uri }) => {
      const file = Uri.joinPath(workspace.workspaceFolders![0]!.uri, 'README.md');
      await window.showTextDocument(file, { preview: false, viewColumn: window.tabGroups.activeTabGroup.viewColumn });
    });
    await editor.reload();
    await editor.execute('deliberate.open', id);
    await panel.reach('Synthesis');
    const tabs = await editor.evaluate(({ window }) =>
      window.tabGroups.all.flatMap(({ tabs }) => tabs.map(({ label }) => label)),
    );
    assert.equal(tabs.filter((label) => label.startsWith('Should')).length, 1, String(tabs));
  });

  it('says when a search of the history finds nothing', async () => {
    await editor.command('Deliberate: Search History');
    await input().getByPlaceholder('Search questions').fill('zeppelin');
    await input()
      .getByRole('option', { name: /No deliberation has all of these words/ })
      .waitFor();
    await editor.page.keyboard.press('Escape');
  });

  it('offers hosted services by name, and asks again for an address that is a web site', () =>
    withServer(
      (_, response) =>
        response.writeHead(200, { 'content-type': 'text/html' }).end('<html><title>Wiki</title><h1>Hi</h1>'),
      async (url) => {
        await editor.command('Deliberate: Choose Model');
        await input()
          .getByRole('option', { name: /OpenRouter/ })
          .waitFor();
        await editor.screenshot('choose-model');
        await editor.pick('Another OpenAI-compatible');
        await editor.answer(/base URL/, url);
        await input().getByText('it has no OpenAI-compatible API there').waitFor();
        assert.equal(await input().getByRole('textbox').inputValue(), url);
        assert.doesNotMatch(await input().innerText(), /<h1>|--base-url/);
        await editor.screenshot('wrong-address');
        await editor.page.keyboard.press('Escape');
      },
    ));
});
