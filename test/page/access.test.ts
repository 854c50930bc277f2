import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { seriousFindings } from '../support/accessibility';
import { ALL_SCENES } from './all-scenes';
import { THEMES, useStage } from './stage';

/** Between them these have every colour and control, so they alone are checked in every theme. */
const IN_EVERY_THEME = ['ask', 'brief-debate', 'paused-fault', 'synthesis-amended', 'agenda'];

describe('Every screen', () => {
  const stage = useStage();

  for (const [name, scene] of Object.entries(ALL_SCENES)) {
    it(`${name}: gives axe nothing serious, holds the focus and fits 320 px`, async () => {
      await stage.play(scene);
      assert.notEqual(await stage.page.evaluate(() => document.activeElement?.localName), 'body');

      for (const theme of IN_EVERY_THEME.includes(name) ? THEMES : (['light'] as const)) {
        await stage.theme(theme);
        assert.deepEqual(await seriousFindings(stage.page.locator('body')), [], theme);
      }

      // Also what a panel of 640 by 700 is at 200% zoom.
      await stage.resize(320, 350);
      const { width, covered } = await stage.page.evaluate(() => ({
        width: Math.max(...[...document.querySelectorAll('html, .dock')].map((box) => box.scrollWidth)),
        covered: [...document.querySelectorAll('.dock, .strip')]
          .filter((bar) => getComputedStyle(bar).position === 'sticky')
          .reduce((sum, bar) => sum + bar.clientHeight, 0),
      }));
      assert.equal(width, 320);
      assert.ok(covered < 350 * 0.7, `${covered} px of the page lie under its bars.`);
    });
  }
});
