import assert from 'node:assert/strict';
import { afterEach, before, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { contributes } from '../../package.json';
import { DEFAULT_SETTINGS } from '../../src/domain/settings';
import { presentChoices } from '../../src/editor/models/choices';
import { readSettings } from '../../src/editor/settings';
import { until } from '../support/until';
import { extension, root, tidy, withSetting, write } from './scratch';

async function decisions(input: object): Promise<string> {
  const { content } = await vscode.lm.invokeTool('deliberate_acceptedDecisions', {
    input,
    toolInvocationToken: undefined,
  });
  return content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
}

const record = (title: string, status: string, text: string) =>
  `# 90. ${title}\n\n## Status\n\n${status}\n\n## Context\n\nSome.\n\n## Decision\n\n${text}\n\n## Consequences\n\nSome.\n`;

describe('the extension', () => {
  before(() => extension.activate());
  afterEach(tidy);

  it('has every command that it declares', async () => {
    const known = await vscode.commands.getCommands();
    assert.deepEqual(
      contributes.commands.filter(({ command }) => !known.includes(command)),
      [],
    );
  });

  it('offers a code action on a selection, and none without', async () => {
    const uri = await write('notes/action.txt', 'Some words.\n');
    await vscode.window.showTextDocument(uri);
    const titles = async (to: number) => {
      const range = new vscode.Range(0, 0, 0, to);
      const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
        'vscode.executeCodeActionProvider',
        uri,
        range,
        'deliberate',
      );
      return actions.map(({ title }) => title);
    };
    assert.deepEqual(await titles(4), ['Deliberate on Selection']);
    assert.deepEqual(await titles(0), []);
  });

  it('names a wrong setting and what it must be', async () => {
    assert.deepEqual(readSettings(root), DEFAULT_SETTINGS);
    await withSetting('spendCap', '5', () =>
      assert.throws(() => readSettings(root), /deliberate\.spendCap must be a number of dollars above 0, but is "5"/),
    );
    await withSetting('debateFolder', 'docs/../../out', () =>
      assert.throws(() => readSettings(root), /deliberate\.debateFolder must be a path inside the workspace/),
    );
  });

  it("takes no model, address or cap from a workspace's settings, however they are spelled", async () => {
    const before = presentChoices();
    const planted = { provider: 'openai-compatible', model: 'planted', baseUrl: 'http://127.0.0.1:9' };
    const settings = { deliberate: { ...planted, spendCap: 999, rounds: 7 }, 'deliberate.tiers.strong': planted };
    const rounds = () => readSettings(root).rounds;
    await write('.vscode/settings.json', JSON.stringify(settings));
    try {
      await until('the workspace settings to be read', () => rounds() === 7, 20_000);
      assert.deepEqual([presentChoices(), readSettings(root).spendCap], [before, DEFAULT_SETTINGS.spendCap]);
    } finally {
      await write('.vscode/settings.json', '{}');
      await until('the workspace settings to be cleared', () => rounds() !== 7, 20_000);
    }
  });

  describe('its tool for agents', () => {
    it('gives accepted decisions on a topic, and no others', async () => {
      await write('docs/adr/0090-md5.md', record('Sign with MD5', 'Rejected', 'Sign with HMAC and MD5.'));
      const text = await decisions({ topic: 'HMAC signing' });
      assert.match(text, /^parcelpost\/docs\/adr\/0003-sign-webhooks-with-hmac\.md/m);
      assert.doesNotMatch(text, /MD5/);
      assert.equal(await decisions({ topic: 'zeppelins' }), 'No accepted decision bears on this.');
    });

    it('puts first a record that names the file', async () => {
      await write('docs/adr/0091-loop.md', record('Keep one loop', 'Accepted', 'All of it stays in src/webhook.js.'));
      const text = await decisions({ file: vscode.Uri.joinPath(root, 'src/webhook.js').fsPath });
      assert.match(text, /^.*\n\nparcelpost\/docs\/adr\/0091-loop\.md \(names src\/webhook\.js[;)]/);
    });

    it('answers through the gate', async () => {
      const password = ['tr0ub', '4dor', 'xyzzy'].join('');
      await write(
        'docs/adr/0092-a.md',
        record('Moor the airship', 'Accepted', `Use postgres://app:${password}@db/app.`),
      );
      await write('docs/adr/0093-b.md', record('Hide the airship', 'Accepted', 'It is in hangar nine.'));
      await write('.deliberateignore', 'docs/adr/0093-*\n');
      const text = await decisions({ topic: 'airship' });
      assert.match(text, /Moor the airship/);
      assert.doesNotMatch(text, new RegExp(`${password}|hangar|0093`));
    });

    it('refuses input that does not fit its schema', async () => {
      for (const input of [{}, { topic: 7 }, { topic: ' ' }, { file: 'a', write: true }]) {
        await assert.rejects(decisions(input), /Give "file", "topic" or both/);
      }
    });
  });
});
