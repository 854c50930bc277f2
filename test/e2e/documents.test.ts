import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { SIGNALS } from '../../src/domain/deliberation/brief';
import { until, useEditor } from '../support/vscode';
import { Panel } from '../support/vscode-panel';

const SPEC = 'docs/specs/replay.md';
const BUTTON = 'Is the dashboard\'s button called "Replay" or "Send again"?';
const CHARGE = 'Do we charge for replays, or include them in every plan?';
const QUEUE = 'Should replays share the queue with live deliveries, or have a queue of their own?';
const ROWS = 'A replay reads the stored rows of the deliveries table and sets them back to pending.';

function item(title: string, text: string, rewrites: Record<string, string>, weighty = false) {
  return {
    title,
    quote: { path: SPEC, line: 1, text },
    detail: 'Scripted for this test.',
    signals: Object.fromEntries(Object.keys(SIGNALS).map((name) => [name, { yes: weighty, why: 'Scripted.' }])),
    options: Object.entries(rewrites).map(([name, rewrite]) => ({ name, summary: 'A scripted option.', rewrite })),
    why: 'It comes first in the script.',
    obviousWinner: !weighty,
  };
}

const QUESTIONS = [
  item('Name the button', BUTTON, { Replay: 'The button is called "Replay".', 'Send again': 'It says "Send again".' }),
  item('Price replays', CHARGE, { Included: 'Every plan includes replays.', Metered: 'Replays are charged.' }),
  item('Queue replays', QUEUE, { Shared: 'Replays share the queue.', Separate: 'Replays have a queue.' }, true),
];

const FINDING = {
  ...item('Old rows are gone', ROWS, { 'Keep rows': 'Rows are kept 30 days.', Archive: 'Rows are archived.' }, true),
  priority: 'P1',
  verdict: 'confirmed',
  design: true,
};

describe('working through a document', () => {
  const editor = useEditor();
  const panel = new Panel(editor);
  const text = (words: string | RegExp) => editor.panel.getByText(words).first();

  async function open(command: string, items: object[]) {
    await editor.execute('workbench.action.closeAllEditors');
    editor.standIn.reset();
    editor.standIn.script((_request, reply) => ('items' in reply ? { items } : undefined));
    await editor.openFile(SPEC);
    await editor.command(command);
    await panel.gathered();
  }

  async function list(command: string, items: object[]) {
    await open(command, items);
    await panel.press('Read the document');
    await panel.reach('Agenda');
  }

  it('lists the open questions after one call, on the whole document', async () => {
    await open('Resolve Open Questions', QUESTIONS);
    assert.equal(editor.standIn.requests.length, 0);
    await editor.screenshot('documents-ask');
    await panel.press('Read the document');
    await panel.get('button', 'Queue replays').waitFor();
    assert.equal(editor.standIn.requests.length, 1);
    assert.ok(editor.standIn.requests[0]!.system.includes((await editor.read(SPEC)).trimEnd()));
    await editor.screenshot('documents-agenda');
  });

  it('previews a choice, applies it, and lets it be undone', async () => {
    const before = await editor.read(SPEC);
    await panel.press('Go through them');
    await panel.press('Choose Send again');
    await panel.get('button', 'Apply edit').waitFor();
    assert.equal(await editor.read(SPEC), before);
    await editor.screenshot('documents-edit');
    await panel.press('Apply edit');
    await text(/^applied$/).waitFor();
    assert.equal(await editor.read(SPEC), before.replace(BUTTON, 'It says "Send again".'));

    await editor.openFile(SPEC);
    await editor.execute('undo');
    await editor.execute('workbench.action.files.save');
    assert.equal(await editor.read(SPEC), before);
    await text(/^edit to review$/).waitFor();

    await panel.press('Apply edit');
    await panel.press('Reopen');
    await panel.press('Choose Replay');
    await text(/^edit to review$/).waitFor();
    assert.equal(await editor.read(SPEC), before);
    await panel.press('Apply edit');
    await text(/^applied$/).waitFor();
    assert.equal(await editor.read(SPEC), before.replace(BUTTON, 'The button is called "Replay".'));
    await panel.press('Reopen');
    await panel.press('Dismiss');
  });

  it('does not apply an edit whose passage has changed', async () => {
    await panel.press('All items');
    await panel.get('checkbox', 'Select Price replays').click();
    await panel.press('Take the recommendations');
    await editor.evaluate(async ({ window }, words) => {
      const spec = window.visibleTextEditors.find(({ document }) => document.getText().includes(words))!;
      await spec.edit((edit) => edit.insert(spec.document.positionAt(spec.document.getText().indexOf(words)), 'ever '));
    }, 'charge for');
    await panel.press('Apply edit');
    await text('This passage has changed').waitFor();
    await editor.openFile(SPEC);
    assert.match((await editor.activeFile())!.text, /Do we ever charge for replays/);
    await editor.execute('workbench.action.files.revert');
  });

  it('asks before it deliberates on a weighty question, and exports comments and dismissals', async () => {
    await panel.press('Queue replays');
    await text('Is this worth a deliberation?').waitFor();
    await panel.get('textbox', 'Comment').fill('Ask operations first.');
    await panel.press('Save comment');
    await panel.press('Dismiss');
    await panel.press('All items');
    await panel.press('Export agenda');
    const agenda = await until('the agenda', async () => {
      const file = await editor.activeFile();
      return file?.path.startsWith('Untitled') && file.text;
    });
    assert.match(String(agenda), /Queue replays[^]*dismissed[^]*Ask operations first\./i);
    await editor.execute('workbench.action.revertAndCloseActiveEditor');
  });

  it('keeps each choice in a log that can be corrected and exported', async () => {
    await editor.command('Show Decision Log');
    await editor.treeItem('Included').hover();
    await editor
      .treeItem('Included')
      .getByRole('button', { name: /Correct/ })
      .click();
    await editor.answer('What was decided?', 'Included for now');
    await editor.answer('Why?', 'Sales asked for it.');
    await editor.treeItem('Included for now').waitFor();
    await editor.screenshot('documents-log');
    await editor.execute('deliberate.exportDecisionLog');
    const log = (await editor.activeFile())!.text;
    assert.match(log, /Price replays \| Included for now \| Sales asked for it\./);
    // Its edit was undone and the item dismissed, so "Send again" no longer stands.
    assert.match(log, /Name the button \| Left open/);
    await editor.execute('workbench.action.revertAndCloseActiveEditor');
  });

  it('takes a grave finding to the advocates, whose outcome becomes the edit', async () => {
    await list('Review Document', [FINDING]);
    await panel.press('Go through them');
    await text('This one goes to a deliberation.').waitFor();
    await editor.screenshot('documents-finding');
    await panel.press('Deliberate on this');
    await panel.reach('Ask');
    await text(/From docs\/specs\/replay\.md\. This is a confirmed P1 design finding/).waitFor();
    await panel.gathered();
    await panel.press('Frame the decision');
    await panel.press('Start');
    await panel.reach('Synthesis');
    await panel.press('Take the recommendation');
    await panel.get('button', 'Change decision').waitFor();

    await editor.execute('workbench.action.closeActiveEditor');
    await panel.press('Apply edit');
    await text(/^applied$/).waitFor();
    assert.match(await editor.read(SPEC), /Rows are (kept 30 days|archived)\./);
    assert.ok(!(await editor.read(SPEC)).includes(ROWS));
  });

  it('says so when there is nothing to report', async () => {
    await list('Review Document', []);
    await text(`No finding was found in ${SPEC}.`).waitFor();
  });

  it("names the job's phase in the status bar while its panel is closed", async () => {
    await open('Resolve Open Questions', QUESTIONS);
    editor.standIn.options.firstTokenMs = 5000;
    await panel.press('Read the document');
    await until('the call', async () => editor.standIn.requests.length > 0);
    await editor.execute('workbench.action.closeAllEditors');
    await editor.page.locator('.statusbar-item:visible', { hasText: 'Deliberating: Open questions' }).waitFor();
    await editor.notification('is finished').waitFor();
  });
});
