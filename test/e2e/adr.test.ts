import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { readRecord } from '../../src/adr/reading/record';
import { until, useEditor } from '../support/vscode';
import { Panel } from '../support/vscode-panel';

const DRAFT = 'docs/adr/0005-delivery-queue.md';
const FIRST_NAME = 'docs/adr/0007-ideas.md';
const RENAMED = 'docs/adr/0008-queue-ideas.md';
const REJECTED = 'docs/adr/0000-mainframe.md';
const OWN_LINE = '[measured 4,200 rows/s; ask ops first]';
const SINGLE = 'docs/adr/0006-retry-budget.md';
const OLD = 'docs/adr/0001-keep-all-state-in-postgres.md';
const CODE = 'src/dispatcher.js';
const CHOICE = 'Move deliveries to Amazon SQS';
const QUOTE = { path: CODE, line: 5, text: 'const POLL_INTERVAL_MS = 1000;' };
const LEANING = 'My hunch is a managed queue.';

const MADR = `---
status: draft
date: {YYYY-MM-DD}
---

# Delivery queue

## Context and Problem Statement

The dispatcher falls behind. Where should deliveries wait?

${OWN_LINE}

## Considered Options

* Keep the queue in Postgres
* ${CHOICE}

## Decision Outcome

${LEANING}

### Consequences

* Good, because {positive consequence}

## Pros and Cons of the Options

### {title of option 1}
`;

/** Makes every claim of a reply rest on the same line of code. */
function citeTheCode(part: unknown): void {
  if (typeof part !== 'object' || part === null) return;
  if ('quotes' in part) part.quotes = [QUOTE];
  Object.values(part).forEach(citeTheCode);
}

// The tests are the steps of one record's life, in order.
describe('an ADR from draft to drift', function () {
  this.bail(true);
  const editor = useEditor({
    files: {
      [FIRST_NAME]: MADR,
      [REJECTED]: '# Buy a mainframe\n\nStatus: Rejected because it costs too much\n\n## Decision\n\nBuy one.\n',
      [SINGLE]: '# 6. Retry budget\n\n## Context\n\nShops go down.\n\n## Options\n\n- Retry for a day\n',
    },
  });
  const panel = new Panel(editor);
  const saved = (path: string, pattern: RegExp) =>
    until(`${pattern} in ${path}`, async () => pattern.test(await editor.read(path)));
  const warnings = () =>
    editor.evaluate(({ languages }) =>
      languages
        .getDiagnostics()
        .flatMap(([, found]) => found.filter(({ source }) => source === 'Deliberate').map(({ message }) => message)),
    );
  const type = (path: string, old: string, text: string) =>
    editor.evaluate(
      async ({ workspace, Range, WorkspaceEdit }, file, old, text) => {
        const document = await workspace.openTextDocument(file);
        const at = document.getText().indexOf(old);
        const edit = new WorkspaceEdit();
        edit.replace(document.uri, new Range(document.positionAt(at), document.positionAt(at + old.length)), text);
        await workspace.applyEdit(edit);
      },
      `${editor.root}/${path}`,
      old,
      text,
    );
  let original = '';

  it("starts from the CodeLens with the draft's question and options", async () => {
    // Two spaces end a line in Markdown, and saving would trim them.
    original = `${await editor.read(OLD)}\nSigned,  \nthe team\n`;
    await editor.write(OLD, original);
    await editor.evaluate(({ workspace }) =>
      workspace.getConfiguration('files').update('trimTrailingWhitespace', true),
    );
    editor.standIn.script((_, reply) => citeTheCode(reply));
    await editor.openFile(CODE);
    await editor.openFile(FIRST_NAME);
    await editor.codeLens('Deliberate on this draft').click();
    await panel.gathered();
    assert.match(await panel.get('textbox', 'What are you deciding?').inputValue(), /Where should deliveries wait\?$/);
    await editor.screenshot('adr-1-draft');
    await panel.press('Frame the decision');
    assert.equal(await panel.get('textbox', 'Name of option B').inputValue(), CHOICE);
    const framing = editor.standIn.requests.length;
    await panel.get('button', 'Start').dblclick();
    await panel.reach('Synthesis');
    assert.equal(
      await editor.panel
        .getByRole('alert')
        .getByText(/running|begun/)
        .count(),
      0,
    );
    const roles = editor.standIn.requests.slice(framing);
    assert.ok(roles.length > 0 && roles.every(({ text }) => !text.includes(LEANING)));
  });

  it('completes the renamed draft with its unsaved edits, moves it to a typed path, and leaves the old record for now', async () => {
    await editor.evaluate(
      ({ workspace, Uri, WorkspaceEdit }, from, to) => {
        const edit = new WorkspaceEdit();
        edit.renameFile(Uri.file(from), Uri.file(to));
        return workspace.applyEdit(edit);
      },
      `${editor.root}/${FIRST_NAME}`,
      `${editor.root}/${RENAMED}`,
    );
    await type(RENAMED, 'falls behind', 'falls minutes behind');
    if ((await panel.headline()) === CHOICE) await panel.press('Take the recommendation');
    else {
      await panel.press('Take another option');
      await panel.get('radio', CHOICE).click();
      await panel.get('textbox', 'Your reason').fill('We cannot tune Postgres in time for March.');
      await panel.press('Record decision');
    }
    await panel.press('Save as ADR');
    assert.equal(await panel.get('textbox', 'Path').inputValue(), RENAMED);
    await panel.get('textbox', 'Path').fill(DRAFT);
    const previewed = (what: string, has: (text: string) => boolean) =>
      until(what, async () => has(await panel.get('textbox', 'Text').inputValue()));
    await panel.get('checkbox', 'Change Title').click();
    await previewed('the title', (text) => text.includes(`# ${CHOICE}\n\n## Context`));
    await panel.get('checkbox', 'Supersede Keep all state in Postgres').click();
    await previewed('the link', (text) => text.includes('Supersedes'));
    await editor.screenshot('adr-2-preview');
    await panel.get('button', 'Save ADR').dblclick();
    await until('the record', async () => (await editor.activeFile())?.path === DRAFT);
    await saved(DRAFT, /^status: proposed$/m);
    await assert.rejects(editor.read(RENAMED));

    const text = await editor.read(DRAFT);
    assert.ok(text.includes('falls minutes behind') && text.includes(LEANING) && text.includes(OWN_LINE), text);
    assert.ok(text.includes(`Chosen option: "${CHOICE}"`), text);
    assert.doesNotMatch(text, /\{[a-zY]/);
    assert.deepEqual(readRecord(DRAFT, text).evidence?.quotes, [
      { path: CODE, from: 5, to: 5, quote: QUOTE.text, role: 'premise', live: true, copies: 1 },
    ]);
    assert.equal(await editor.read(OLD), original);
  });

  it('supersedes the old record on Accept ADR, and changes no other byte of it', async () => {
    await editor.codeLens('Accept ADR').click();
    await saved(OLD, /Superseded/);
    await saved(DRAFT, /^status: accepted$/m);
    const expected = original.replace('Accepted', `Superseded by [${CHOICE}](0005-delivery-queue.md)`);
    await editor.notification(/It supersedes/).waitFor();
    assert.equal(await editor.read(OLD), expected);
  });

  it('offers a second file on Save another ADR, with no second call for the same words', async () => {
    await panel.press('Save another ADR');
    assert.match(await panel.get('textbox', 'Path').inputValue(), /0007-/);
    const calls = editor.standIn.requests.length;
    await editor.screenshot('adr-2-another');
    await panel.press('Back');
    await panel.press('Save another ADR');
    await panel.get('textbox', 'Path').waitFor();
    assert.equal(editor.standIn.requests.length, calls);
    await panel.press('Back');
  });

  it('asks before it accepts a rejected record, and drops the old reason', async () => {
    await editor.openFile(REJECTED);
    await editor.command('Deliberate: Accept ADR');
    const dialog = editor.page.getByRole('dialog').filter({ hasText: 'because it costs too much' });
    await dialog.getByRole('button', { name: 'Accept' }).click();
    await saved(REJECTED, /^Status: Accepted$/m);
  });

  it('names the decision in a hover on the cited code, wherever that has moved', async () => {
    await type(CODE, 'const BATCH_SIZE', '\n\nconst BATCH_SIZE');
    await editor.openFile(CODE, { from: 7, to: 7 });
    await editor.execute('workbench.action.files.save');
    const hover = editor.page.locator('.monaco-hover:visible', { hasText: 'An accepted decision rests on this code' });
    await until('the hover', async () => {
      await editor.execute('editor.action.showHover');
      return hover.isVisible();
    });
    assert.equal(await hover.getByRole('link').innerText(), CHOICE);
    assert.deepEqual(await warnings(), []);
    await editor.screenshot('adr-3-hover');
  });

  it('warns and offers Revisit once the cited code is edited', async () => {
    await type(CODE, '= 1000', '= 250');
    await editor.execute('workbench.action.files.save');
    assert.match((await until('the warning', async () => (await warnings())[0]))!, /dispatcher\.js:5 has changed/);
    // In this order: an editor that loses the focus keeps its old lenses until it has it again.
    await editor.execute('workbench.actions.view.problems');
    await editor.openFile(DRAFT);
    await editor.codeLens('Revisit').click();
    await panel.gathered();
    assert.equal(
      await panel.get('textbox', 'What are you deciding?').inputValue(),
      `Does the decision "${CHOICE}" still hold, now that ${CODE} has changed?`,
    );
    await editor.screenshot('adr-4-revisit');
  });

  it('renews the evidence on Still holds', async () => {
    await editor.codeLens('Still holds with "const POLL_INTERVAL_MS = 250;"').click();
    await saved(DRAFT, /"from":7,"to":7,"quote":"const POLL_INTERVAL_MS = 250;"/);
    await editor.codeLens('Revisit').waitFor({ state: 'hidden' });
    assert.deepEqual(await warnings(), []);
  });

  it('warns of a line that is commented out, and asks before it takes another constant', async () => {
    await type(CODE, 'const POLL_INTERVAL_MS', 'const PAUSE_MS = 250;\n// const POLL_INTERVAL_MS');
    await editor.evaluate(({ workspace }) => workspace.saveAll());
    await editor.codeLens('Still holds…').click();
    await editor.page.getByText('What has become of "const POLL_INTERVAL_MS = 250;"?').waitFor();
    await editor.page.getByText('It was the problem, and is now solved').waitFor();
    await editor.screenshot('adr-5-still-holds');
    await editor.pick('const PAUSE_MS = 250;');
    await saved(DRAFT, /"quote":"const PAUSE_MS = 250;","role":"premise"/);
    await editor.codeLens('Revisit').waitFor({ state: 'hidden' });
  });

  it('warns of a longer number, and stops once the problem is marked as solved', async () => {
    await type(CODE, 'PAUSE_MS = 250', 'PAUSE_MS = 2500');
    await editor.evaluate(({ workspace }) => workspace.saveAll());
    await editor.codeLens('Problem solved').click();
    await saved(DRAFT, /"quote":"const PAUSE_MS = 250;","role":"problem"/);
    await editor.codeLens('Revisit').waitFor({ state: 'hidden' });
    assert.deepEqual(await warnings(), []);
  });

  it('offers a challenge to an unfinished record with one option and no status', async () => {
    await editor.openFile(SINGLE);
    await editor.codeLens('Deliberate on this draft').click();
    await editor.panel.getByText(`From the draft ${SINGLE}`).waitFor();
    assert.ok(await panel.get('radio', /^Challenge/).isChecked());
  });
});
