import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { adr, delta, DRAFT, finished, logged, OPTIONS, snapshot, wordingAdr, type Rig } from './scenes';
import { useStage } from './stage';

describe('After the run', () => {
  const stage = useStage();
  const text = () => stage.role('textbox', 'Text');

  async function shown(...options: Parameters<typeof finished>): Promise<Rig> {
    const made = await finished(...options);
    await stage.post(snapshot(made));
    return made;
  }

  it('puts the verdict first, and renders no speech until its phase is unfolded', async () => {
    const made = await shown();
    await stage.assertFocus(stage.role('region', 'Verdict'));
    await stage.assertShows(made.verdict.headline, stage.role('region', 'Verdict'));
    assert.equal(await stage.page.locator('article').count(), 0);
    await stage.press('Openings');
    assert.equal(await stage.page.locator('article').count(), 2);
  });

  it('asks for the reason against the recommendation, and suggests an ADR for a direction of your own', async () => {
    const made = await shown();
    await stage.press('Take another option');
    await stage.assertFocus(stage.role('radio', OPTIONS[1]!));
    await stage.role('textbox', 'Your reason').fill('We run it elsewhere');
    await stage.press('Record decision');
    assert.deepEqual((await stage.received('decide')).decision, {
      kind: 'option',
      option: 'B',
      reason: 'We run it elsewhere',
    });

    await stage.press('Cancel');
    await stage.press('Write another direction');
    await stage.page.keyboard.type('Split the batch');
    await stage.role('textbox', 'Your reason').fill('It takes a day');
    await stage.page.keyboard.press('Enter');
    const { decision } = await stage.received('decide');
    await stage.post(...(await logged(made, () => made.deliberation.decide(decision))));
    await stage.assertShows(/You chose Split the batch\s+It takes a day\s+.*deserves an ADR/);
    await stage.assertFocus(stage.role('button', 'Save as ADR'));
  });

  it('can take the same decision again after a second look', async () => {
    const made = await shown();
    await stage.post(...(await logged(made, () => made.deliberation.decide({ kind: 'recommendation' }))));
    await stage.press('Change decision');
    await stage.press('Take the recommendation');
    const { decision } = await stage.received('decide');
    await stage.post(...(await logged(made, () => made.deliberation.decide(decision))));
    await stage.assertShows(`You chose ${OPTIONS[0]}`);
  });

  it('keeps a typed reason through Escape, a reload and a change of decision', async () => {
    const made = await shown();
    const reason = () => stage.role('textbox', 'Your reason');
    const decide = async (decision) => stage.post(...(await logged(made, () => made.deliberation.decide(decision))));
    await stage.press('Take another option');
    await reason().fill('We run it elsewere');
    await stage.page.keyboard.press('Escape');
    await stage.reload();
    await stage.post(snapshot(made));
    await stage.press('Take another option');
    await stage.press('Record decision');
    await decide((await stage.received('decide')).decision);
    await decide({ kind: 'recommendation' });
    await stage.press('Change decision');
    await stage.press('Take another option');
    assert.equal(await reason().inputValue(), 'We run it elsewere');
  });

  it('runs no experiment while it is locked, and keeps the reason in view beside Run', async () => {
    await stage.post(snapshot(await finished(), { readOnly: 'This workspace is not trusted.' }));
    await stage.role('button', 'Run').click({ force: true });
    await stage.settle();
    assert.ok(!stage.sent.some(({ type }) => type === 'runExperiment'));
    assert.ok((await stage.page.evaluate(() => scrollY)) > 0);
    const { y } = (await stage.page.getByText('This workspace is not trusted.').boundingBox())!;
    assert.ok(y > 0 && y < 700, `It is at ${y}.`);
  });

  it('answers a follow-up beneath the verdict', async () => {
    const made = await shown();
    await stage.role('textbox', 'Ask a follow-up').fill('And at ten times the load?');
    await stage.press('Send');
    const { amendment } = await stage.received('amend');
    made.scripts.push((_, reply) => void (reply.answer = 'Then measure again.'));
    await stage.post(await delta(made, () => made.deliberation.amend(amendment)));
    await stage.assertShows(/ten times the load\?[^]*Then measure again\./, stage.role('region', 'Timeline'));
    assert.equal(await stage.role('textbox', 'Ask a follow-up').inputValue(), '');
    assert.equal(await stage.role('region', 'What changed').count(), 0);
  });

  it('shows a changed verdict beside the earlier one', async () => {
    const made = await shown({ ask: { protocol: 'advocates' } });
    await stage.role('radio', 'Change a constraint').click();
    await stage.role('textbox', 'Change a constraint').fill('We are two people');
    await stage.press('Send');
    const { amendment } = await stage.received('amend');
    made.scripts.push((_, reply) => void (reply.option &&= 'B'));
    await stage.post(await delta(made, () => made.deliberation.amend(amendment)));
    await stage.assertShows(
      new RegExp(`We are two people[^]*Before[^]*${OPTIONS[0]}[^]*a different verdict[^]*${OPTIONS[1]}`),
      stage.role('region', 'What changed'),
    );
  });

  it("carries a new status into the user's own text of the ADR, and saves that", async () => {
    const made = await shown();
    await made.deliberation.decide({ kind: 'option', option: 'B', reason: 'We run it elsewhere' });
    await stage.post(snapshot(made), await adr(made));
    await text().fill(`${await text().inputValue()}\nA line of my own.\n`);
    await stage.role('textbox', 'Path').fill('docs/adr/0005-sqs.md');
    await stage.role('checkbox', /^Supersede/).click();
    assert.deepEqual((await stage.received('previewAdr')).supersedes, ['docs/adr/0001-keep-all-state-in-postgres.md']);
    await stage.role('radio', 'Accepted').click();
    await stage.post(await adr(made, (await stage.received('previewAdr')).status));

    await stage.press('Save ADR');
    const saved = await stage.received('saveAdr');
    assert.deepEqual([saved.path, saved.status], ['docs/adr/0005-sqs.md', 'accepted']);
    assert.match(saved.text, /## Status\n\nAccepted\n[^]*A line of my own\.\n$/);
  });

  it('keeps an edit that a new preview collides with, and says so', async () => {
    const made = await shown();
    await made.deliberation.decide({ kind: 'recommendation' });
    await stage.post(snapshot(made), await adr(made));
    await text().fill((await text().inputValue()).replace('Proposed', 'Under review'));
    await stage.post(await adr(made, 'accepted'));
    assert.match(await text().inputValue(), /Under review/);
    await stage.press('Discard my edits');
    assert.match(await text().inputValue(), /Accepted/);
  });

  it('offers no Save while the ADR is being worded, only the plain text', async () => {
    await stage.post(await wordingAdr(await shown()));
    assert.equal(await stage.role('button', 'Save ADR').count(), 0);
    await stage.press("Use the result's own words");
    assert.equal((await stage.received('previewAdr')).plain, true);
  });

  it("keeps a draft's CRLF line ends through an edit", async () => {
    const made = await shown({ ask: { draft: { path: DRAFT, decision: '' } } });
    made.folder.files.set(DRAFT, made.folder.files.get(DRAFT)!.replaceAll('\n', '\r\n'));
    await stage.post(await adr(made));
    await text().fill(`${await text().inputValue()}Mine.\n`);
    await stage.press('Save ADR');
    const saved = (await stage.received('saveAdr')).text;
    assert.ok(saved.endsWith('\r\nMine.\r\n'));
    assert.doesNotMatch(saved, /[^\r]\n/);
  });

  it('shows each section of a draft as a diff that can be declined', async () => {
    const made = await shown({ ask: { draft: { path: DRAFT, decision: '' } } });
    await made.deliberation.decide({ kind: 'recommendation' });
    await stage.post(snapshot(made), await adr(made));
    assert.match((await stage.page.locator('del').allInnerTexts()).join(), /To be decided\./);
    await stage.press('Save ADR');
    const { sections: all = [] } = await stage.received('saveAdr');
    await stage.role('checkbox', 'Change Decision').click();
    assert.equal((await stage.received('previewAdr')).sections?.length, all.length - 1);
  });
});
