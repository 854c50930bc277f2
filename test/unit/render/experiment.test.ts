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

  it('does not stand if the option was amended, or an unapproved answer rewritten', () => {
    const amended = choosing('A', 'A, with an index');
    amended.options[0].amended = { name: 'A, with an index', change: 'Adds an index.' };
    assert.equal(changeLine(choosing('A'), amended), 'The answer was "A", and is now "A, with an index".');
    const unapproved = (headline) => ({ ...BLANK_VERDICT, headline });
    assert.match(changeLine(unapproved('Stalled: Stay'), unapproved('Stalled: Move')), /is now "Stalled: Move"/);
    assert.equal(changeLine(unapproved('No judgment'), unapproved('No judgment')), 'The verdict stands.');
  });
});
