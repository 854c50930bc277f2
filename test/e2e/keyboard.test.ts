import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import type { Locator } from 'playwright-core';
import { editorModel } from '../editor-model/stage';
import { seriousFindings } from '../support/accessibility';
import { activeContent, HOSTILE, withHostileText } from '../support/hostile-text';
import { until, useEditor } from '../support/vscode';
import { standInSettings } from '../support/vscode-editor';
import { Panel, SELECTION } from '../support/vscode-panel';

const QUESTION = 'Should the webhook queue stay in Postgres or move to Amazon SQS?';
const MOST_TABS = 60;

// The tests are the steps of one sitting, in order. No step of it uses the mouse.
describe("by keyboard alone, on the editor's own models", function () {
  this.bail(true);
  const editor = useEditor({
    extensions: [editorModel()],
    provider: 'none',
    settings: { 'deliberate.provider': 'vscode' },
  });
  const panel = new Panel(editor);

  const press = (key: string) => editor.page.keyboard.press(key);
  const type = (text: string) => editor.page.keyboard.insertText(text);
  const hasFocus = (target: Locator) => target.evaluate((element) => element.matches(':focus'));
  const focusReaches = (target: Locator) => until(`the focus on ${String(target)}`, () => hasFocus(target));
  const assertAccessible = async () => assert.deepEqual(await seriousFindings(editor.panel.locator('body')), []);

  /** Types into the quick input that `key` opens, and takes its first entry once that is the one meant. */
  async function quick(key: string, text: string, entry = text) {
    await press(key);
    await focusReaches(editor.page.locator('.quick-input-box input'));
    await type(text);
    await editor.page.locator('.quick-input-list .monaco-list-row.focused', { hasText: entry }).waitFor();
    await press('Enter');
  }

  async function activate(target: Locator) {
    await target.waitFor();
    for (let tabs = 0; !(await hasFocus(target)); tabs++) {
      assert.ok(tabs < MOST_TABS, `Tab does not reach ${String(target)}.`);
      await press('Tab');
    }
    await press('Enter');
  }

  async function reachBrief() {
    await focusReaches(panel.get('textbox', 'What are you deciding?'));
    await type(QUESTION);
    await panel.gathered();
    await assertAccessible();
    await press('Enter');
    await focusReaches(panel.get('button', 'Start'));
    await panel.get('region', 'Cast').waitFor();
    await assertAccessible();
  }

  it('goes from a selection to the brief', async () => {
    await quick('ControlOrMeta+P', `${SELECTION.path}:${SELECTION.from}`, 'dispatcher.js');
    await until('the file', async () => (await editor.activeFile())?.from === SELECTION.from);
    for (let line = SELECTION.from; line <= SELECTION.to; line++) await press('Shift+ArrowDown');
    await quick('F1', 'Deliberate on Selection');
    await reachBrief();
  });

  it('starts, stops and resumes', async () => {
    await editor.execute('scripted.behave', 'hang');
    await press('Enter');
    await panel.get('region', 'Openings').getByRole('article').nth(1).waitFor();
    assert.equal(await panel.get('status', 'Progress').textContent(), 'Openings');
    await assertAccessible();
    await activate(panel.get('button', 'Stop'));
    await focusReaches(panel.get('button', 'Resume'));
    await editor.execute('scripted.behave', 'answer');
    await press('Enter');
    await focusReaches(panel.get('region', 'Verdict'));
    assert.match(await editor.panel.locator('.meter').innerText(), /\d+ calls/);
  });

  it('gives axe nothing serious in the default and the high-contrast themes', async () => {
    await assertAccessible();
    for (const [theme, kind] of [
      ['Default High Contrast', 'vscode-high-contrast'],
      ['Default High Contrast Light', 'vscode-high-contrast-light'],
    ]) {
      await editor.setSetting('workbench.colorTheme', theme);
      await editor.panel.locator(`body[data-vscode-theme-kind="${kind}"]`).waitFor();
      await assertAccessible();
    }
    await editor.screenshot('keyboard-high-contrast');
  });

  it('opens a quote, comes back, decides and saves the ADR', async () => {
    const quote = editor.panel.locator('.quote.found').first();
    const [path, lines] = (await quote.getAttribute('aria-label'))!.split(':');
    await activate(quote);
    await until('the quoted lines', async () => {
      const file = await editor.activeFile();
      return file?.path === path && file.from === parseInt(lines);
    });
    await quick('F1', 'Focus Next Editor Group');
    await focusReaches(quote);

    await activate(panel.get('button', 'Take the recommendation'));
    await focusReaches(panel.get('region', 'Decide').getByRole('button', { name: 'Save as ADR' }));
    const headline = await panel.headline();
    await press('Enter');
    await focusReaches(panel.get('button', 'Save ADR'));
    await assertAccessible();
    const record = await panel.get('textbox', 'Path').inputValue();
    await press('Enter');
    await editor.panel.getByText('Saved as').waitFor();
    assert.ok((await editor.read(record)).includes(headline));
  });

  it('shows HTML, images and command links in model text as text', async () => {
    for (const [name, value] of Object.entries(standInSettings(editor.standIn.url, 'openai-compatible'))) {
      await editor.setSetting(name, value);
    }
    editor.standIn.script(({ schema }, reply) => withHostileText(reply, schema));
    await quick('F1', 'Deliberate on a Question');
    await reachBrief();
    await press('Enter');
    await focusReaches(panel.get('region', 'Verdict'));
    assert.ok((await panel.get('region', 'Verdict').innerText()).includes(HOSTILE));
    await activate(panel.get('button', 'Openings'));
    assert.ok((await panel.get('region', 'Openings').innerText()).includes(HOSTILE));
    assert.deepEqual(await activeContent(editor.panel.locator('#root')), []);
  });
});
