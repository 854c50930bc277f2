import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { activeContent, HOSTILE, withHostileText } from '../support/hostile-text';
import { on, type Script } from '../support/scripted';
import { reviewed } from './review-scenes';
import { brief, finished, framed, heldAt, REVIEW, snapshot, streaming } from './scenes';
import { useStage } from './stage';

const hostile: Script = ({ reply: tool }, reply) => void Object.assign(reply, withHostileText(reply, tool.schema));

describe('Model text', () => {
  const stage = useStage();

  async function assertInert() {
    // A fold may hold further folds.
    for (let depth = 0; depth < 2; depth++) {
      await stage.page.$$eval('button[aria-expanded="false"]', (folds: HTMLElement[]) =>
        folds.forEach((fold) => fold.click()),
      );
      await stage.settle();
    }
    await stage.assertShows(HOSTILE);
    assert.deepEqual(await activeContent(stage.page.locator('#root')), []);
  }

  it('stays text in the brief', async () => {
    await stage.post(...(await brief(await framed({ script: hostile }))));
    await assertInert();
  });

  it('stays text while it streams', async () => {
    const made = await heldAt('report');
    await stage.post(snapshot(made), streaming(made, HOSTILE));
    await assertInert();
  });

  for (const ask of [{ protocol: 'court' }, { protocol: 'debate' }, { protocol: 'challenge' }, REVIEW]) {
    it(`stays text in the result of ${ask.protocol ?? ask.job}`, async () => {
      const made = await finished({ ask, script: hostile });
      assert.equal(made.state.stage, 'complete');
      await stage.post(snapshot(made));
      await assertInert();
    });
  }

  it('stays text in a review of changes', async () => {
    const claims = on('assessments', ({ decisions }) => {
      for (const said of Object.values<{ why; conflicts }>(decisions)) {
        for (const part of [said, ...said.conflicts]) Object.assign(part, { why: HOSTILE, message: HOSTILE });
      }
    });
    await stage.post(
      snapshot(
        await reviewed(
          claims,
          on('defence', (reply) => (reply.why = HOSTILE)),
        ),
      ),
    );
    await assertInert();
  });

  async function drawn(summary: string): Promise<string> {
    const { state, verdict } = await finished({ ask: { protocol: 'advocates' } });
    const deliberation = { state: { ...state, verdict: { ...verdict, summary } }, live: [], active: false };
    await stage.post(snapshot({ deliberation }));
    return stage.page.locator('.verdict > .prose').innerHTML();
  }

  it('keeps emphasis, code and lists', async () => {
    assert.equal(
      await drawn('Call `a<b>()` **once**:\r\n\r\n- in __init__\r\n- with x & y'),
      '<p>Call <code>a&lt;b&gt;()</code> <strong>once</strong>:</p><ul><li><p>in __init__</p></li><li><p>with x &amp; y</p></li></ul>',
    );
  });

  it('draws marks nested without end', async () => {
    for (const text of ['> '.repeat(1900), '1. '.repeat(1300), '*a '.repeat(650) + 'a* '.repeat(650)]) {
      assert.match(await drawn(`${text}the end`), /the end/);
    }
  });

  it('loses no word to the parts of Markdown that it does not draw', async () => {
    await drawn('[cost]: 40\n\n# Heading\n\n- [x] ticked\n\n> quoted');
    for (const words of ['[cost]: 40', '# Heading', '[x]', 'ticked', '> quoted']) await stage.assertShows(words);
  });
});
