import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import { BLANK_VERDICT, Verdict } from '../../../src/domain/deliberation/verdict';
import { changeLine } from '../../../src/render/experiment';

const options = ['A', 'B'].map((id) => ({ id, name: id, summary: '', risk: '', puzzling: false }));
const choosing = (option: string, headline = option) =>
  Verdict.parse({ ...BLANK_VERDICT, options, headline, recommendation: { name: option, option } });
const answering = (name: string) => ({ ...BLANK_VERDICT, headline: name, recommendation: { name } });

describe('what an experiment did to the verdict', () => {
  it('is a change only if another option, or none, is recommended', () => {
    assert.match(changeLine(choosing('A'), choosing('B')), /changed the verdict from "A" to "B"/);
    assert.match(changeLine(choosing('A'), BLANK_VERDICT), /changed the verdict/);
    assert.equal(changeLine(choosing('A'), choosing('A', 'A, with an index')), 'The verdict stands.');
  });

  it('is not judged for an answer in other words', () => {
    assert.equal(
      changeLine(answering('Stay'), answering('Do not move')),
      'The answer was "Stay", and is now "Do not move".',
    );
  });
});
