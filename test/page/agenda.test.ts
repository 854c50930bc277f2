import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { apply, choose } from '../../src/app/document/settle-items';
import { itemStates } from '../../src/domain/jobs/agenda-items';
import { agendaOf } from '../../src/domain/journal/state';
import { delta, finished, logged, REVIEW, snapshot } from './scenes';
import { useStage } from './stage';

describe('The agenda', () => {
  const stage = useStage();

  async function shown() {
    const made = await finished({ ask: REVIEW });
    await stage.post(snapshot(made));
    const settle = async (...change: Parameters<typeof made.deliberation.settle>) =>
      stage.post(await delta(made, () => made.deliberation.settle(...change)));
    return { made, settle, items: agendaOf(made.state)!.items };
  }

  it('takes the recommendation for several, but not for one that is bound for a deliberation', async () => {
    const { items } = await shown();
    assert.ok(items[0]!.escalation?.automatic);
    await stage.press('Select all');
    await stage.press('Take the recommendations');
    assert.deepEqual(await stage.received('choose'), { type: 'choose', items: items.slice(1).map(({ id }) => id) });
  });

  it('tells a screen reader that it has finished', async () => {
    await shown();
    assert.equal(await stage.role('status', 'Progress').textContent(), 'Finished.');
  });

  it('says why an item goes to a deliberation, and shows its options to one who declines', async () => {
    const { id, escalation, options } = (await shown()).items[0]!;
    await stage.press('Go through them');
    await stage.assertShows(escalation!.why);
    await stage.page.keyboard.press('Enter');
    assert.equal((await stage.received('escalate')).item, id);

    await stage.press('Show the options');
    await stage.press(`Choose ${options[1]!.name}`);
    assert.deepEqual(await stage.received('choose'), { type: 'choose', items: [id], option: 1 });
  });

  it('previews an edit, shows it again when its place has changed, and then moves on', async () => {
    const { made, items } = await shown();
    const { id, title, quote } = items[1]!;
    await stage.press(title);
    const change = async (act: () => Promise<unknown>) => stage.post(...(await logged(made, act)));
    await change(() => choose(made.deliberation, id));
    await stage.assertShows(quote.text, stage.page.locator('del'));
    await stage.assertShows(itemStates(made.state)[1].choice!.rewrite, stage.page.locator('ins'));
    await stage.page.keyboard.press('Enter');
    assert.equal((await stage.received('apply')).item, id);

    const { path } = agendaOf(made.state)!;
    const document = made.folder.files.get(path)!;
    made.folder.files.set(path, 'All of it is new.');
    await change(() => apply(made.deliberation, id));
    await stage.assertShows(/has changed[^]*Apply edit/);
    made.folder.files.set(path, document);
    await change(() => apply(made.deliberation, id));
    await stage.assertFocus(stage.role('button', 'Next'));
  });

  it('dismisses, restores and comments', async () => {
    const { settle, items } = await shown();
    const { id, title } = items[1]!;
    await stage.press(title);
    await stage.role('textbox', 'Comment').fill('Ask support');
    await stage.press('Save comment');
    assert.deepEqual(await stage.received('comment'), { type: 'comment', item: id, text: 'Ask support' });
    await stage.press('Dismiss');
    assert.equal((await stage.received('dismiss')).dismissed, true);
    await settle(id, { status: 'dismissed' });
    await stage.press('Restore');
    assert.equal((await stage.received('dismiss')).dismissed, false);
  });

  it('says so when a document has nothing to report', async () => {
    const made = await finished({ ask: REVIEW, script: (_, reply) => void (reply.items = []) });
    await stage.post(snapshot(made));
    await stage.assertShows(agendaOf(made.state)!.headline);
    assert.equal(await stage.role('button', 'Go through them').count(), 0);
  });
});
