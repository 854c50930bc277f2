import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { asking, brief, delta, framed, onSample, OPTIONS, snapshot } from './scenes';
import { useStage } from './stage';

describe('Before the run', () => {
  const stage = useStage();
  const question = () => stage.role('textbox', 'What are you deciding?');

  it('takes the defaults in two key presses', async () => {
    const made = await onSample();
    await stage.post(await asking(made));
    await stage.page.keyboard.press('Enter');
    assert.equal((await stage.received('ask')).form.question, made.state.ask.question);

    await made.deliberation.resume();
    await stage.post(...(await brief(made)));
    assert.equal(await stage.page.evaluate(() => scrollY), 0, 'The brief is read from its top.');

    await stage.page.keyboard.press('Enter');
    assert.deepEqual((await stage.received('start')).brief, made.state.brief);
  });

  it('starts without a finding that was unticked and with a fact that was added, or takes the quick answer', async () => {
    await stage.post(...(await brief(await framed())));
    await stage.role('checkbox', 'Keep finding 2').press('Space');
    await stage.press('Add a fact');
    await stage.page.keyboard.type('It is urgent.');
    await stage.press('Start');
    const { struck, facts, quick } = (await stage.received('start')).brief;
    assert.deepEqual([struck, facts, quick], [['Finding 2'], ['It is urgent.'], undefined]);

    await stage.reset();
    await stage.post(...(await brief(await framed())));
    await stage.press('Take the quick answer');
    assert.equal((await stage.received('start')).brief.quick, true);
  });

  it('does not start on a key that is held down', async () => {
    const made = await onSample();
    await stage.post(await asking(made));
    await stage.page.keyboard.down('Enter');
    await made.deliberation.resume();
    await stage.post(...(await brief(made)));
    await stage.page.keyboard.down('Enter');
    await stage.page.keyboard.up('Enter');
    await stage.settle();
    assert.deepEqual(
      stage.sent.map(({ type }) => type),
      ['ask'],
    );
  });

  it('shows what is left out and why, and passes on a tick', async () => {
    await stage.post(await asking(await onSample()));
    await stage.assertShows(/\.env .*credentials/);
    await stage.assertShows('Speakers may also look up other files.');
    await stage.page.getByText('Documents and map').click();
    await stage.role('checkbox', 'Send README.md').press('Space');
    assert.deepEqual(await stage.received('tick'), { type: 'tick', items: ['file:README.md'], included: false });
  });

  it('unticks all the related files at once, and nothing else', async () => {
    const first = await asking(await onSample());
    await stage.post(first);
    await stage.role('checkbox', 'Send the related files').press('Space');
    assert.deepEqual(await stage.received('tick'), { type: 'tick', items: ['related'], included: false });
  });

  it('keeps what was typed through a refusal and a new page, and forgets it once it is asked', async () => {
    const made = await onSample();
    await stage.post(await asking(made));
    await question().fill('A question in the making');
    await stage.press('Paste a source');
    await stage.role('textbox', 'Source').fill('A price list');
    await stage.press('Add source');
    await stage.post({ type: 'problem', text: 'That is too long.' });
    await stage.assertShows('That is too long.', stage.page.getByRole('alert'));

    await stage.reload();
    await stage.post(await asking(made));
    assert.equal(await question().inputValue(), 'A question in the making');
    assert.equal(await stage.role('textbox', 'Source').inputValue(), 'A price list');

    await stage.post(snapshot(made));
    assert.deepEqual(JSON.parse(await stage.page.evaluate('sessionStorage.state')), { id: made.state.id, drafts: {} });
  });

  it('starts with the brief as edited, less the lines left blank', async () => {
    const made = await framed({ ask: { options: OPTIONS.slice(0, 3) } });
    made.models.strong.searchesWeb = true;
    await stage.post(...(await brief(made)));
    await stage.role('checkbox', 'Include option C').click();
    await stage.press('Add an option');
    await stage.page.keyboard.type('Do nothing');
    await stage.press('Add a must-have');
    await stage.press('Remove nice-to-have 1');
    await stage.role('checkbox', 'Search the web first').click();
    await stage.role('combobox', /Rounds/).press('ArrowUp');
    await stage.press('Start');

    const { options, mustHaves, niceToHaves, setup, webSearch } = (await stage.received('start')).brief;
    assert.deepEqual(
      options.filter(({ included }) => included).map(({ id, name }) => [id, name]),
      [
        ['A', OPTIONS[0]],
        ['B', OPTIONS[1]],
        ['D', 'Do nothing'],
      ],
    );
    assert.deepEqual(mustHaves, made.state.brief!.mustHaves);
    assert.deepEqual(niceToHaves, made.state.brief!.niceToHaves.slice(1));
    assert.deepEqual([setup.rounds, webSearch], ['1', true]);
  });

  it('offers to frame again after an answer, and then shows the new brief', async () => {
    const made = await framed();
    await stage.post(...(await brief(made)));
    assert.equal(await stage.role('button', 'Frame again').count(), 0);
    await stage.role('textbox', made.state.brief!.questions[0]!.text).fill('By March');
    await stage.press('Frame again');
    const { brief: answered } = await stage.received('frameAgain');
    assert.equal(answered.questions[0]!.answer, 'By March');

    made.scripts.push((_, reply) => void (reply.stakes = 'March is near.'));
    await stage.post(await delta(made, () => made.deliberation.frameAgain(answered)));
    assert.equal(await stage.role('textbox', 'What is at stake').inputValue(), 'March is near.');
  });

  it('holds Start back at an obstacle, and offers the protocol that can take the brief', async () => {
    const made = await framed({ ask: { options: OPTIONS.slice(0, 4) } });
    await stage.post(...(await brief(made, { protocol: 'advocates' })));
    await stage.assertShows('at most 3 options');
    await stage.page.keyboard.press('Enter');
    await stage.press('Switch to Court');
    assert.deepEqual(
      stage.sent.map(({ type }) => type),
      ['brief'],
    );
    assert.equal((await stage.received('brief')).brief.protocol, 'court');
    await stage.assertFocus(stage.role('button', 'Start'));
  });

  it("follows a protocol's own fields as they change", async () => {
    const made = await framed({ ask: { protocol: 'debate' } });
    await stage.post(...(await brief(made)));
    await stage.role('combobox', 'Preset').click();
    await stage.role('option', 'security').click();
    await stage.post({ type: 'plan', plan: await made.deliberation.plan((await stage.received('brief')).brief) });
    assert.match(await stage.role('textbox', 'Angle 1').inputValue(), /^Defender/);
    assert.equal(await stage.role('combobox', 'Lone wolf').locator('.selected-value').innerText(), 'Attacker');
    assert.deepEqual(stage.sent, [], 'Drawing a plan changes nothing.');
  });
});
