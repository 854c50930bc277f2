import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { capConfidence } from '../../../src/domain/deliberation/confidence';

const found = { path: 'a', from: 1, to: 1, text: 'words' };
const struck = { ...found, struck: 'no' };
const factor = (...quotes) => ({ claims: [{ id: 'A1', headline: '', text: '', quotes }] });
const firm = {
  quotes: [found, found, found, found, struck],
  factors: [factor(found), factor(struck, found)],
  absent: [],
  contextCut: false,
};
const high = { level: 'high', reason: 'Sure.' } as const;

describe('confidence', () => {
  it("is the judge's own when no rule applies", () => {
    assert.deepEqual(capConfidence(high, firm), { level: 'high', rated: 'high', reason: 'Sure.', doubts: [] });
  });

  for (const [change, level, why] of [
    [{ orderMattered: true }, 'low', /order was reversed/],
    [{ absent: ['Advocate for B'] }, 'low', /Advocate for B did not take part/],
    [{ quotes: [], factors: [] }, 'medium', /No quote from the workspace was found/],
    [{ factors: [factor(found), factor(struck)] }, 'medium', /1 of the 2 deciding factors/],
    [{ factors: [factor(), factor(struck)] }, 'low', /No deciding factor/],
    [{ quotes: [found, found, found, found, struck, struck] }, 'medium', /2 of 6 quotes were struck/],
    [{ quotes: [found, struck, struck] }, 'low', /2 of 3 quotes were struck/],
    [{ contextCut: true }, 'medium', /context was cut/],
    [{ simulated: true }, 'medium', /One conversation/],
  ] as const) {
    it(`falls to ${level} and says: ${why.source}`, () => {
      const confidence = capConfidence(high, { ...firm, ...change });
      assert.equal(confidence.level, level);
      assert.equal(confidence.doubts.length, 1);
      assert.match(confidence.doubts[0], why);
    });
  }

  it('is never raised', () =>
    assert.equal(capConfidence({ ...high, level: 'low' }, { ...firm, contextCut: true }).level, 'low'));
});
