import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { until, useEditor } from '../support/vscode';
import { Panel, SELECTION } from '../support/vscode-panel';

const KEY = ['stand', 'in', 'only'].join('-');
const QUESTION = 'Should the webhook queue stay in Postgres or move to Amazon SQS?';
const OPTIONS = ['Keep the queue in Postgres', 'Move deliveries to Amazon SQS'];

// The tests are the steps of one deliberation, in order.
describe('from a selection to a saved ADR', function () {
  this.bail(true);
  const editor = useEditor({ provider: 'anthropic', standIn: { key: KEY } });
  const panel = new Panel(editor);
  const stallNext = (tool: string) => editor.standIn.inject('stall', { when: (request) => request.tool === tool });
  const stalled = (tool: string) =>
    until(`a stalled ${tool}`, () => editor.standIn.requests.find((request) => request.tool === tool && request.fault));
  let headline = '';

  it('shows the selection and the ADRs before anything is sent', async () => {
    // A false start, whose untouched panel is to be used again.
    await editor.openFile(SELECTION.path, SELECTION);
    await editor.command('Deliberate on a Question');
    await panel.gathered();
    await editor.openFile(SELECTION.path, SELECTION);
    await editor.command('Deliberate on Selection');
    await editor.panel.getByText('The selection').waitFor();
    await panel.gathered();
    assert.equal(await editor.page.getByRole('tab', { name: 'New Deliberation' }).count(), 1);
    const question = panel.get('textbox', 'What are you deciding?');
    await until('the cursor in the question', () => question.evaluate((field) => field.matches(':focus')));
    assert.ok(await panel.get('checkbox', `Send ${SELECTION.path}`).first().isChecked());
    assert.ok(await panel.get('checkbox', 'Send docs/adr/0001-keep-all-state-in-postgres.md').isChecked());
    assert.deepEqual(editor.standIn.requests, []);
    await editor.screenshot('main-1-ask');
  });

  it('leads a first run to a key, and then continues to the brief', async () => {
    await panel.ask(QUESTION, { options: OPTIONS });
    await editor.pick(/^Claude/);
    await editor.answer(`API key for ${editor.standIn.url}`, KEY);
    await panel.reach('Brief');
    assert.equal(await panel.get('textbox', 'Name of option B').inputValue(), OPTIONS[1]);
    const [framing] = editor.standIn.requests;
    assert.equal(framing.route, 'messages');
    assert.ok(framing.system.includes('FOR UPDATE SKIP LOCKED') && framing.prompt.includes(QUESTION));
    await editor.screenshot('main-2-brief');
  });

  it('shows the openings side by side, with what an advocate looked up', async () => {
    stallNext('submit_argument');
    await panel.press('Start');
    await stalled('submit_argument');
    const openings = panel.get('region', 'Openings');
    await openings.getByRole('article').nth(1).waitFor();
    assert.match(await openings.getByRole('list', { name: 'Research' }).first().innerText(), /Searched for/);
    await editor.screenshot('main-3-rounds');
  });

  it('aborts the open request on Stop, and keeps the finished rebuttal', async () => {
    const finished = panel.get('region', 'Rebuttals').locator('article:not([aria-busy="true"])');
    await finished.waitFor();
    await panel.press('Stop');
    await panel.get('region', 'Paused').waitFor();
    const request = await stalled('submit_argument');
    await until('the request to be abandoned', () => request.abandoned);
    assert.equal(await finished.count(), 1);
    await editor.screenshot('main-4-stopped');
  });

  it("resumes to the judge's questions and their answers", async () => {
    stallNext('submit_leaning');
    await panel.press('Resume');
    await stalled('submit_leaning');
    await panel
      .get('article', /^Question from/)
      .first()
      .locator('.answer .claim')
      .waitFor();
    await editor.screenshot('main-5-questions');
  });

  it('comes back from a reload in mid-run, and reaches the synthesis', async () => {
    await editor.reload();
    await panel.press('Resume');
    await panel.reach('Synthesis');
    headline = await panel.headline();
    assert.ok(OPTIONS.includes(headline), headline);
    await editor.screenshot('main-6-synthesis');
  });

  it('has repeated no finished call', () => {
    const finished = editor.standIn.requests.filter(({ fault }) => !fault).map(({ text }) => text);
    assert.equal(new Set(finished).size, finished.length);
    assert.equal(editor.standIn.requests.length - finished.length, 2);
  });

  it('opens a quote at its lines', async () => {
    const chip = editor.panel.locator('.quote.found:visible').first();
    const [, path, from, to = from] = /^(.+):(\d+)(?:-(\d+))?$/.exec((await chip.getAttribute('aria-label')) ?? '')!;
    const quoted = (await chip.getAttribute('title'))!.split('\n\n')[1];
    await chip.click();
    const file = await until(`${path} at line ${from}`, async () => {
      const active = await editor.activeFile();
      return active?.path === path && active.from === Number(from) && active.to === Number(to) ? active : undefined;
    });
    const selected = file.text.split('\n').slice(file.from - 1, file.to);
    assert.ok(selected.join('\n').includes(quoted), quoted);
  });

  it('answers a follow-up beneath the verdict', async () => {
    const followUp = 'What would the March load do to this?';
    await panel.get('textbox', 'Ask a follow-up').fill(followUp);
    await panel.press('Send');
    await panel.get('region', 'Timeline').locator('article:not([aria-busy="true"])').waitFor();
    assert.ok(editor.standIn.requests.at(-1)?.prompt.includes(followUp));
    assert.equal(await panel.headline(), headline);
    await editor.screenshot('main-7-follow-up');
  });

  it('goes back to the verdict from a follow-up that was stopped', async () => {
    stallNext('submit_follow_up');
    await panel.get('textbox', 'Ask a follow-up').fill('And the April load?');
    await panel.press('Send');
    await stalled('submit_follow_up');
    await panel.press('Stop');
    await panel.press('Back to the verdict');
    await panel.get('button', 'Take the recommendation').waitFor();
    assert.equal(await panel.headline(), headline);
  });

  it('saves the decision as the next ADR, and opens it', async () => {
    await panel.press('Take the recommendation');
    await editor.panel.getByText('You chose').waitFor();
    const path = await panel.saveAdr();
    assert.match(path, /^docs\/adr\/0005-[a-z-]+\.md$/);
    const text = await editor.read(path);
    assert.match(text, /^# 5\. .+\n\nDate: \d{4}-\d\d-\d\d\n\n## Status\n\nProposed\n/);
    assert.ok(/## Decision\n([^]*)## Consequences/.exec(text)?.[1].includes(headline), text);
    await editor.panel.getByText('Saved as').waitFor();
    await editor.screenshot('main-8-saved');
  });

  it('reopens from the history after a reload, with no call', async () => {
    const calls = editor.standIn.requests.length;
    await editor.execute('workbench.action.closeAllEditors');
    await editor.reload();
    await editor.page.locator('.activitybar').getByRole('tab', { name: 'Deliberate' }).click();
    await editor.treeItem('Should the webhook queue').click();
    assert.equal(await panel.headline(), headline);
    await editor.panel.getByText('Saved as').waitFor();
    assert.equal(editor.standIn.requests.length, calls);
    await editor.screenshot('main-9-history');
  });

  it("starts from a draft's CodeLens with its options, and completes it in place", async () => {
    const draft = 'docs/adr/0004-choose-a-queue-for-webhook-deliveries.md';
    await editor.execute('workbench.action.closeAllEditors');
    await editor.openFile(draft);
    await editor.codeLens('Deliberate').click();
    await panel.gathered();
    await panel.press('Frame the decision');
    assert.equal(await panel.get('textbox', 'Name of option A').inputValue(), OPTIONS[0]);
    assert.equal(await panel.get('textbox', 'Name of option B').inputValue(), OPTIONS[1]);
    await panel.press('Start');
    const choice = await panel.headline();
    await panel.press('Take the recommendation');
    await editor.panel.getByText('You chose').waitFor();
    assert.equal(await panel.saveAdr(), draft);
    await editor.panel.getByText('Saved as').waitFor();
    const text = await editor.read(draft);
    assert.ok(text.includes('In November it fell eleven minutes behind'), text);
    assert.ok(/## Decision\n([^]*)## Consequences/.exec(text)?.[1].includes(choice), text);
    await editor.screenshot('main-10-draft');
  });
});
