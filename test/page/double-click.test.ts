import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { adr, brief, finished, framed, snapshot } from './scenes';
import { useStage } from './stage';

describe('A double click', () => {
  const stage = useStage();
  const count = (type: string) => stage.sent.filter((sent) => sent.type === type).length;

  async function doubleClick(name: string): Promise<void> {
    await stage.role('button', name).dblclick();
    await stage.settle();
  }

  it('on Start starts once', async () => {
    await stage.post(...(await brief(await framed())));
    await doubleClick('Start');
    assert.equal(count('start'), 1);
  });

  it('on Save ADR saves once', async () => {
    const made = await finished();
    await stage.post(snapshot(made), await adr(made));
    await doubleClick('Save ADR');
    assert.equal(count('saveAdr'), 1);
  });

  it('does not press what has taken the place of the first button', async () => {
    const made = await finished();
    await made.deliberation.decide({ kind: 'recommendation' });
    await stage.post(snapshot(made));
    await stage.press('Change decision');
    await stage.role('button', 'Leave it open').hover();
    await stage.page.mouse.down({ clickCount: 2 });
    await stage.page.mouse.up({ clickCount: 2 });
    await stage.settle();
    assert.equal(count('decide'), 0);
  });
});
