import * as z from 'zod';
import type { Verdict } from '../../domain/verdict';
import type { StepContext } from '../../engine/roles';
import { prose, several } from '../../engine/steps/reply';
import { oneLine } from '../../util/markdown';
import { citations, nonBlank } from './claims';

// The parts of a result that every protocol gives, whoever writes it.

export const problem = prose(240, 'What is wrong or needed today, as one statement. No question, and no option.');

/** What to do next. */
export const actions = {
  steps: several(
    z.object({
      text: prose(240, 'One change, concrete enough to start on.'),
      files: several(prose(160, 'A path from the root.'), [0, 4], 'The files that it changes or adds.'),
    }),
    [0, 7],
    'How to carry it out, in order.',
  ),
  sideFindings: several(
    z.object({ text: prose(300, 'What is wrong, and what it causes.'), quotes: citations(1) }),
    [0, 3],
    'Bugs or stale documents that came to light, and need fixing whatever is decided. Often there are none.',
  ).default([]),
};

/** What could still turn the result. */
export const uncertainties = {
  hingesOn: prose(240, 'The one fact or priority that would turn it the other way.'),
  checks: several(
    z.object({
      assumption: prose(200, 'What is taken to be true, as a full sentence that names its subject.'),
      check: prose(240, 'The cheapest test of it, and the outcome that would prove it wrong.'),
    }),
    [0, 4],
    'Each inference that the result rests on and nobody tested, even if it has a quote. Leave out what has been settled.',
  ),
};

export type Actions = z.infer<z.ZodObject<typeof actions>>;
export type Uncertainties = z.infer<z.ZodObject<typeof uncertainties>>;

export function readActions(said: Actions, { check }: StepContext): Pick<Verdict, 'steps' | 'sideFindings'> {
  const filled = ({ text }: { text: string }): boolean => text.trim() !== '';
  return {
    steps: said.steps.filter(filled).map(({ text, files }) => ({
      text,
      files: Array.from(new Set(nonBlank(files.map(oneLine))), (path) => ({ path })),
    })),
    sideFindings: said.sideFindings.filter(filled).map(({ text, quotes }) => ({ text, quotes: check(quotes) })),
  };
}

export function readUncertainties({ hingesOn, checks }: Uncertainties): Pick<Verdict, 'hingesOn' | 'verify'> {
  return {
    hingesOn: hingesOn.trim(),
    verify: checks.flatMap(({ assumption, check }) => (assumption.trim() ? { claim: assumption, check } : [])),
  };
}
