import * as z from 'zod';
import { FaultKind, InputError, Remedy } from '../fault';

export const Question = z.object({
  id: z.string(),
  text: z.string(),
  choices: z.array(z.object({ value: z.string(), label: z.string(), effect: z.string() })),
  /** Whether the user may answer in their own words. */
  free: z.boolean(),
  /** The recommended choice, or the text to offer. */
  suggested: z.string().optional(),
  /** The answer when nobody is there to ask. Without it, only a person can answer. */
  unattended: z.string().optional(),
});
export type Question = z.infer<typeof Question>;

/** By question id. */
export const Answers = z.record(z.string(), z.string());
export type Answers = z.infer<typeof Answers>;

/** Why a run has paused. Resuming without an answer tries the same thing again. */
export const Pause = z.object({
  cause: z.enum(['stopped', 'fault', 'cap', 'question', 'experiment']),
  message: z.string(),
  remedy: Remedy,
  fault: FaultKind.optional(),
  inquiry: z.object({ key: z.string(), questions: z.array(Question) }).optional(),
});
export type Pause = z.infer<typeof Pause>;

export function checkAnswers(questions: readonly Question[], answers: Answers): void {
  for (const { id, text, choices, free } of questions) {
    const answer = answers[id]?.trim();
    if (!answer) throw new InputError(`"${text}" needs an answer.`);
    if (!free && !choices.some(({ value }) => value === answers[id])) {
      throw new InputError(`"${text}" takes one of: ${choices.map(({ value }) => value).join(', ')}.`);
    }
  }
}
