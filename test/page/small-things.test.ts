import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import type { Pause } from '../../src/domain/deliberation/pause';
import type { Live } from '../../src/domain/journal/events';
import type { HostMessage } from '../../src/render/messages';
import { asking, brief, framed, heldAt, onSample, OPTIONS, snapshot } from './scenes';
import { useStage } from './stage';

describe('Waits, pauses and controls', () => {
  const stage = useStage();

  it('tell of a silence once for all speakers, and say what a local model is doing', async () => {
    const made = await heldAt('report', { ask: { options: OPTIONS } });
    const calls = (...changes: Partial<Live['call']>[]): HostMessage => ({
      type: 'delta',
      events: [],
      live: made.deliberation.live.map((live, n) => ({
        ...live,
        call: { ...live.call!, ...(changes[n] ?? changes[0]) },
      })),
    });
    await stage.post(snapshot(made), calls({ isSilent: true }));
    assert.equal(
      await stage.page
        .getByRole('status')
        .getByText(/Nothing has come from .* for over 90 seconds.*press Stop/)
        .count(),
      1,
    );

    await stage.post(calls({ isLocal: true, doing: 'queued' }, { isLocal: true, doing: 'thinking', tokens: 40 }));
    await stage.assertShows(/Waiting for its turn on the server[^]*Thinking, about 40 tokens so far/);
    assert.equal(await stage.page.getByText('Nothing has come').count(), 0);
  });

  it('open a tall pause at its top', async () => {
    const made = await heldAt('argument');
    await stage.post(snapshot(made));
    const choices = ['a', 'b', 'c'].map((value) => ({ value, label: value, effect: 'It has an effect.' }));
    const questions = [1, 2, 3, 4, 5].map((n) => ({
      id: `${n}`,
      text: `Question ${n}?`,
      choices,
      free: true,
      suggested: 'a',
    }));
    const pause: Pause = {
      cause: 'question',
      message: 'Five questions.',
      remedy: '',
      inquiry: { key: 'k', questions },
    };
    await stage.post({ type: 'delta', events: [{ type: 'paused', at: 1, pause }], live: [] });
    await stage.settle();
    const { y, height } = (await stage.role('region', 'Paused').boundingBox())!;
    assert.ok(height > 700 && y >= 0 && y < 100, `It is ${height} high, at ${y}.`);
  });

  it("offer Set API key when the pause is a question about a role's refused key", async () => {
    const made = await heldAt('argument');
    const cast = made.state.segments[0]!.cast.map((member) => ({
      ...member,
      problem: 'Refused.',
      fault: 'key' as const,
    }));
    const pause: Pause = { cause: 'question', message: 'Not ready.', remedy: '' };
    const events = [
      { type: 'cast' as const, at: 1, cast, outline: [] },
      { type: 'paused' as const, at: 1, pause },
    ];
    await stage.post(snapshot(made), { type: 'delta', events, live: [] });
    await stage.press('Set API key');
    assert.equal((await stage.received('do')).action, 'setKey');
  });

  it('count no option that has no name', async () => {
    await stage.post(...(await brief(await framed())));
    const before = await stage.page.getByText(/\d+ of \d+ to be argued/).innerText();
    await stage.press('Add an option');
    await stage.assertShows(new RegExp(`${parseInt(before)} of \\d+ to be argued`));
  });

  it("keep each checkbox's name when the list is reordered", async () => {
    const message = (await asking(await onSample())) as Extract<HostMessage, { type: 'asking' }>;
    const names = () =>
      stage.page.locator('vscode-checkbox').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel!).sort());
    await stage.post(message);
    const before = await names();
    const { context } = message.asking;
    await stage.post({
      ...message,
      asking: { ...message.asking, context: { ...context, items: context.items.toReversed() } },
    });
    assert.ok(before.length > 3);
    assert.deepEqual(await names(), before);
  });

  it("mark a dropdown's current option in high contrast", async () => {
    await stage.post(...(await brief(await framed())));
    await stage.theme('high-contrast');
    const dropdown = stage.page.locator('vscode-dropdown').first();
    await dropdown.click();
    const background = (selected: boolean) =>
      dropdown
        .locator(`[aria-selected="${selected}"]`)
        .first()
        .evaluate((option) => getComputedStyle(option).backgroundColor);
    assert.equal(await background(true), 'rgb(255, 255, 255)');
    assert.notEqual(await background(false), await background(true));
  });
});
