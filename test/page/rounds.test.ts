import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { on, permanentFault } from '../support/scripted';
import { delta, failing, finished, heldAt, needingUser, onSample, OPTIONS, snapshot, streaming } from './scenes';
import { useStage } from './stage';

const lines = (count: number) => 'One more line.\n'.repeat(count);

describe('Rounds', () => {
  const stage = useStage();
  const heard = () => stage.page.locator('[role="status"], [role="alert"], [aria-live]').allTextContents();
  const fromBottom = () => stage.page.evaluate(() => document.documentElement.scrollHeight - scrollY - innerHeight);

  it('stands advocates side by side, and stacks them when narrow', async () => {
    await stage.post(snapshot(await heldAt('report')));
    const tops = () =>
      stage.page.getByRole('article').evaluateAll((all) => all.map((one) => one.getBoundingClientRect().top));
    assert.equal(new Set(await tops()).size, 1);
    await stage.resize(400);
    assert.equal(new Set(await tops()).size, 2);
  });

  it('touches only the column that a word is for, and does not read it out', async () => {
    const made = await heldAt('argument', { ask: { options: OPTIONS } });
    await stage.post(snapshot(made), streaming(made));
    const live = made.deliberation.live[3]!;
    const touched = await stage.page.evaluateHandle(() => {
      const columns = new Set<unknown>();
      new MutationObserver((changes) => {
        for (const { target } of changes) {
          if (!target.parentElement?.closest('.meter')) {
            columns.add(target.parentElement?.closest('article')?.ariaLabel);
          }
        }
      }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      return columns;
    });
    await stage.post({ type: 'delta', events: [], live: [{ ...live, text: 'A new word' }] });
    assert.deepEqual(await touched.evaluate((columns) => [...columns]), [live.speaker.title]);
    assert.deepEqual((await heard()).filter(Boolean), ['Rebuttals']);
  });

  it('shows research and a retry as they happen', async () => {
    const made = await heldAt('report');
    const retry = { reason: 'The service is busy.', attempt: 2, of: 5, at: Date.now() + 60_000 };
    const live = { ...made.deliberation.live[0]!, research: ['Read db/schema.sql'], retry };
    await stage.post(snapshot(made), { type: 'delta', events: [], live: [live] });
    await stage.assertShows(/Read db\/schema.sql\s+The service is busy. Trying again in \d+ s \(attempt 2 of 5\)/);
  });

  it('folds a speech to its headlines, and tells found quotes from struck ones', async () => {
    const made = await heldAt('argument');
    await stage.post(snapshot(made));
    const claims = made.state.segments[0]!.phases[0]!.blocks.flatMap(({ block }) =>
      block.kind === 'speech' ? block.claims : [],
    );
    const openings = stage.role('region', 'Openings');
    await stage.assertShows(claims[0]!.headline, openings);
    assert.ok(!(await openings.innerText()).includes(claims[0]!.text));
    await stage.press('Read in full');
    await stage.assertShows(claims[0]!.text, openings);

    const quotes = claims.flatMap((claim) => claim.quotes);
    const found = quotes.filter(({ struck }) => !struck);
    assert.equal(await openings.locator('button.quote').count(), found.length);
    await stage.assertShows(/struck\s+unsourced/, openings);
    await openings.locator('button.quote').first().click();
    const { path, from, to, text } = found[0]!;
    assert.deepEqual(await stage.received('open'), { type: 'open', path, from, to, text });
  });

  it('follows the stream only while the reader is at the bottom', async () => {
    const made = await heldAt('argument');
    await stage.resize(900, 400);
    await stage.post(snapshot(made));
    await stage.post(streaming(made, lines(4)));
    assert.ok((await fromBottom()) < 2);

    await stage.page.evaluate(() => scrollTo(0, 50));
    await stage.settle();
    await stage.post(streaming(made, lines(7)));
    assert.equal(await stage.page.evaluate(() => scrollY), 50);
    for (const button of ['Conclude now', 'Stop']) {
      assert.ok((await stage.role('button', button).boundingBox())!.y < 400, `${button} is in view.`);
    }

    await stage.page.evaluate(() => scrollTo(0, 1e6));
    await stage.settle();
    await stage.post(streaming(made, lines(11)));
    assert.ok((await fromBottom()) < 2);
  });

  it('keeps following while a long speech scrolls within its column', async () => {
    const made = await heldAt('report');
    await stage.resize(320, 350);
    await stage.post(snapshot(made));
    for (let count = 10; count < 30; count += 3) {
      await stage.post(streaming(made, lines(count)));
      assert.ok((await fromBottom()) < 2, `After ${count} lines`);
    }
  });

  it('takes a question, and clears the field only once it is journalled', async () => {
    const made = await heldAt('argument');
    await stage.post(snapshot(made));
    await stage.press('Add a fact or question');
    await stage.page.keyboard.type('Who is on call?\n');
    const { note } = await stage.received('note');
    assert.deepEqual(note, { kind: 'question', text: 'Who is on call?' });
    assert.equal(await stage.role('textbox', 'Fact or question').inputValue(), note.text);

    await stage.post(await delta(made, () => made.deliberation.note(note)));
    await stage.assertShows('You asked: Who is on call?');
    await stage.assertFocus(stage.role('button', 'Add a fact or question'));
  });

  it('leaves the cursor in a note when the run pauses, and keeps the note when it ends', async () => {
    await stage.post(snapshot(await heldAt('argument')));
    await stage.press('Add a fact or question');
    await stage.page.keyboard.type('We are two');
    await stage.post(snapshot(await finished({ script: failing('argument') })));
    await stage.assertFocus(stage.role('textbox', 'Fact or question'));
    await stage.post(snapshot(await finished()));
    assert.equal(await stage.role('textbox', 'Ask a follow-up').inputValue(), 'We are two');
  });

  it("gives a fault's remedies, and lets the run continue without the speaker", async () => {
    const made = await finished({ script: failing('argument') });
    await stage.post(snapshot(made));
    await stage.assertFocus(stage.role('button', 'Resume'));
    await stage.press('Set API key');
    assert.equal((await stage.received('do')).action, 'setKey');

    await stage.press(/^Continue without/);
    const { answers } = await stage.received('resume');
    made.scripts.pop();
    await stage.post(await delta(made, () => made.deliberation.resume(answers)));
    await stage.assertShows(/continued without that speaker[^]*Low confidence/, stage.role('region', 'Verdict'));
  });

  it('answers an inquiry in the words that were typed', async () => {
    await stage.post(snapshot(await (await onSample({ ask: { protocol: 'challenge' } })).run()));
    await stage.role('textbox', 'Task id').fill('queue-7');
    await stage.press('Continue');
    assert.deepEqual((await stage.received('resume')).answers, { task: 'queue-7' });
  });

  it('recommends a choice, and takes other words in its place', async () => {
    await stage.post(snapshot(await finished({ ask: { protocol: 'challenge' }, script: needingUser })));
    assert.ok(await stage.role('radio', 'Pause the shop').isChecked());
    await stage.role('textbox', /^In your own words/).pressSequentially('Pause the shop for a day');
    await stage.press('Continue');
    assert.deepEqual((await stage.received('resume')).answers, { Q1: 'Pause the shop for a day' });
  });

  it('concludes with the answers that were given, and takes a suggestion only on Continue', async () => {
    const another = on('recheck', ({ questions }) => questions.push({ ...questions[0], question: 'And a slow one?' }));
    await stage.post(snapshot(await finished({ ask: { protocol: 'challenge' }, script: [needingUser, another] })));
    await stage.role('radio', 'Drop its webhooks').first().click();
    await stage.press('Conclude now');
    assert.deepEqual((await stage.received('conclude')).answers, { Q1: 'Drop its webhooks' });
    await stage.press('Continue');
    assert.deepEqual((await stage.received('resume')).answers, { Q1: 'Drop its webhooks', Q2: 'Pause the shop' });
  });

  it('offers another model beside simulated isolation, and consents to nothing on Enter', async () => {
    const made = await onSample({ ask: { protocol: 'challenge' } });
    made.models.middle.unready = permanentFault('model');
    await stage.post(snapshot(await made.run()));
    await stage.assertShows(/not ready[^]*Choose another model[^]*play both/);
    await stage.page.keyboard.press('Enter');
    assert.equal((await stage.received('resume')).answers, undefined);
  });

  it('offers to resume once the experiment that it waited for is settled', async () => {
    const { experiments } = (await finished()).state;
    const made = await finished({ script: on('questions', (reply) => (reply.experiments = experiments)) });
    await stage.post(snapshot(made));
    await stage.assertShows('proposes an experiment');
    assert.equal(await stage.role('button', 'Resume').count(), 0);

    await stage.post(await delta(made, () => made.deliberation.experiments.skip('E1')));
    await stage.role('button', 'Resume').click();
    await stage.received('resume');
  });

  it('offers to resume an interrupted run, but not one that another window holds', async () => {
    const made = await heldAt('argument');
    await stage.post(snapshot(made, { active: false }));
    await stage.assertShows('interrupted');
    await stage.assertFocus(stage.role('button', 'Resume'));

    await stage.post(snapshot(made, { active: false, readOnly: 'Another window has it.' }));
    await stage.assertShows('Another window has it.');
    assert.equal(await stage.role('button', /^(Resume|Stop)$/).count(), 0);
    assert.ok(await stage.role('button', 'Conclude now').isDisabled());
  });
});
