import * as z from 'zod';
import { SIGNALS, type Signals } from '../../domain/deliberation/brief';
import { prose } from '../../engine/steps/reply';

/** How many signals, with no obvious winner, make a decision worth deliberating. */
export const THRESHOLD = 2;

const signal = (description: string): z.ZodType<Signals['central']> =>
  z.object({ why: prose(140, 'One line.'), yes: z.boolean() }).meta({ description });

export const signals: z.ZodType<Signals> = z.object({
  cascading: signal('Two or more other choices, made or pending, depend on it.'),
  hardToReverse: signal('Undoing it is expensive, in code, documents or what users expect.'),
  uncertain: signal('The ADRs and the code leave no favourite.'),
  central: signal("It fixes the project's core concepts."),
});

/** The names of the signals that hold. */
export function raised(scored: Signals): string[] {
  return (Object.keys(SIGNALS) as (keyof Signals)[])
    .filter((key) => scored[key].yes)
    .map((key) => SIGNALS[key].toLowerCase());
}

/** Whether a decision can do without a deliberation. */
export const isEasy = (said: { signals: Signals; obviousWinner: boolean }): boolean =>
  said.obviousWinner || raised(said.signals).length < THRESHOLD;
