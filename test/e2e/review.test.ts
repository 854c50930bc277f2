import assert from 'node:assert/strict';
import { before, describe, it } from 'mocha';
import { addSampleChange } from '../../scripts/sample';
import { until, useEditor } from '../support/vscode';
import { Panel } from '../support/vscode-panel';

const CODE = 'src/webhook.js';
const OLD = 'docs/adr/0003-sign-webhooks-with-hmac.md';
const CHOICE = 'Sign webhooks with one Ed25519 key';

// The tests are the steps of one change's life, in order.
describe('a change that goes against a decision', function () {
  this.bail(true);
  const editor = useEditor();
  const panel = new Panel(editor);
  const conflicts = () =>
    editor.evaluate(({ languages, workspace }) =>
      languages
        .getDiagnostics()
        .flatMap(([uri, found]) =>
          found.flatMap(({ source, range }) =>
            source === 'Deliberate' ? `${workspace.asRelativePath(uri)}:${range.start.line + 1}` : [],
          ),
        ),
    );
  const marked = (...places: string[]) =>
    until(`conflicts at [${places.join()}]`, async () => (await conflicts()).join() === places.join());
  const quickFix = async (title: string) => {
    await editor.openFile(CODE, { from: 12, to: 12 });
    const row = editor.page.locator('.action-widget .monaco-list-row', { hasText: title });
    // Just after the selection moves, the editor may drop the request and say that there are no actions.
    await until(`the quick fix "${title}"`, async () => {
      if (!(await row.isVisible())) await editor.execute('editor.action.quickFix');
      await row.waitFor({ timeout: 5000 });
      return true;
    });
    await row.hover({ force: true });
    await row.click({ force: true });
  };
  const hover = () =>
    editor.evaluate(async ({ commands, Position, Uri }, file) => {
      const found = await commands.executeCommand<{ contents: { value: string }[] }[]>(
        'vscode.executeHoverProvider',
        Uri.file(file),
        new Position(0, 8),
      );
      return found.flatMap(({ contents }) => contents.map(({ value }) => value)).join('\n');
    }, `${editor.root}/${CODE}`);
  const links = (path: string) =>
    editor.evaluate(async ({ commands, Uri }, file) => {
      const found = await commands.executeCommand<{ target: { path: string } }[]>(
        'vscode.executeLinkProvider',
        Uri.file(file),
      );
      return found.map(({ target }) => target.path);
    }, `${editor.root}/${path}`);
  before(() => addSampleChange(editor.root));

  it('lists the decision for the file, and links a citation of it', async () => {
    await editor.write(CODE, `// See ADR-3.\n${await editor.read(CODE)}`);
    await editor.openFile(CODE);
    // A window that is still starting may put its Explorer back.
    await until('the decision to be listed', async () => {
      await editor.execute('deliberate.fileDecisions.focus');
      return editor.treeItem('Sign webhooks with HMAC').isVisible();
    });
    await editor.treeItem(`Cited at ${CODE}:1`).waitFor();
    assert.match(await hover(), /ADR-3: Sign webhooks with HMAC\*\* · accepted\n\nWe sign each body/);
    assert.deepEqual(await links(CODE), [`${editor.root}/${OLD}`]);
  });

  it('shows what would be sent, and then marks the conflict on the changed line', async () => {
    await editor.command('Review Changes against Decisions');
    await editor.pick('Uncommitted changes');
    await panel.gathered();
    await panel.get('checkbox', `Send ${OLD}`).waitFor();
    await editor.screenshot('review-1-first-screen');
    assert.equal(editor.standIn.requests.filter(({ tool }) => tool).length, 0);
    await panel.press('Review');
    await panel.get('article', 'Conflict with ADR-3: Sign webhooks with HMAC').waitFor();
    await marked(`${CODE}:12`);
    await editor.screenshot('review-2-conflict');
  });

  it('takes the mark away on dismissing, and brings it back on reopening', async () => {
    await quickFix('Dismiss the conflict');
    await editor.answer('Why is this no conflict?', 'Only a trial.');
    await marked();
    await editor.panel.getByText('Only a trial.').waitFor();
    await panel.press('Reopen');
    await marked(`${CODE}:12`);
  });

  it('deliberates from the line, and supersedes the record', async () => {
    await quickFix('Deliberate on superseding');
    await panel.get('textbox', 'What are you deciding?').waitFor();
    await panel.gathered();
    await editor.screenshot('review-3-superseding');
    await panel.press('Frame the decision');
    assert.equal(await panel.get('textbox', 'Name of option B').inputValue(), CHOICE);
    await panel.press('Start');
    await panel.reach('Synthesis');
    await panel.press('Take another option');
    await panel.get('radio', CHOICE).click();
    await panel.get('textbox', 'Your reason').fill('We no longer want to hold a secret for each shop.');
    await panel.press('Record decision');
    await panel.press('Save as ADR');
    const supersede = panel.get('checkbox', 'Supersede Sign webhooks with HMAC');
    if (!(await supersede.isChecked())) await supersede.click();
    await until('the link', async () => (await panel.get('textbox', 'Text').inputValue()).includes('Supersedes'));
    await panel.press('Save ADR');
    await editor.codeLens('Accept ADR').click();
    await until('the old record to be superseded', async () => (await editor.read(OLD)).includes('Superseded by'));
    await marked();
    await until('the hover to name the successor', async () =>
      (await hover()).includes(`**Superseded by** [ADR-5: ${CHOICE}]`),
    );
  });

  it('links a citation that has only the name of a record, whatever its format', async () => {
    const record = 'docs/adr/0009-batch-sends.markdown';
    await editor.write(record, '# 9. Batch sends\n\n## Status\n\nRejected\n');
    await editor.write('notes.txt', 'See 0009-batch-sends.markdown\n');
    await editor.openFile('notes.txt');
    await until('the link', async () => (await links('notes.txt')).includes(`${editor.root}/${record}`));
  });
});
