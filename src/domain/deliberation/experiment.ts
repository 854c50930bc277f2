import { clamp } from 'es-toolkit';
import * as z from 'zod';
import type { EventOf } from '../journal/events';
import { Excerpt } from '../sources/context';

/** What a role proposes to measure. What each result would mean is said before anything runs. */
export const Proposal = z.object({
  question: z.string(),
  command: z.string(),
  /** How long it should take. */
  seconds: z.number(),
  /** `favours` is an option's name. */
  outcomes: z.array(z.object({ result: z.string(), favours: z.string() })),
});
export type Proposal = z.infer<typeof Proposal>;

/** How a command ended. `flooded`: it reached the output limit. */
export const Ending = z.object({
  cause: z.enum(['exited', 'timed-out', 'flooded', 'stopped']),
  code: z.number().optional(),
  ms: z.number(),
});
export type Ending = z.infer<typeof Ending>;

/** A figure, a file or an experiment's output that the user added during or after a run. */
export const Supplied = z.object({
  source: Excerpt,
  /** The segment that a typed figure began. The figure goes when the user steps back from that. */
  segment: z.number().optional(),
  /** `run` is missing where the user got the result elsewhere. */
  experiment: z
    .object({ id: z.string(), run: z.object({ command: z.string(), ending: Ending, edited: z.boolean() }).optional() })
    .optional(),
});
export type Supplied = z.infer<typeof Supplied>;

export interface Experiment extends Proposal {
  /** E1, E2 and so on. */
  readonly id: string;
  /** The title of the role that proposed it. */
  readonly by: string;
  /** How often the user has approved a run. `command` is the text that they approved last. */
  readonly approvals: number;
  readonly skipped: boolean;
  readonly result?: Supplied;
}

export const isSettled = ({ skipped, result }: Experiment): boolean => skipped || result !== undefined;

/** A run whose output has not been sent. It is shown and never stored. */
export interface Trial {
  readonly id: string;
  readonly command: string;
  readonly output: string;
  /** Missing while it runs. */
  readonly ending?: Ending;
}

export const OUTPUT_LIMIT_BYTES = 256 * 1024;

/** Three times the expected time, from one minute to ten. */
export const timeLimitSeconds = ({ seconds }: Proposal): number => clamp(Math.round(seconds * 3), 60, 600);

/** Control and direction characters, odd spaces and whatever else draws as nothing. */
const HIDDEN = /[^\P{Cc}\n\t]|[^\P{Z} ]|[\p{Cf}\p{Cs}\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** Spells out each character that could hide part of a command, so that the text on show is the text that runs. */
export function withHiddenShown(command: string): string {
  const code = (character: string): string => character.codePointAt(0)?.toString(16).toUpperCase() ?? '';
  return command.replace(/\r\n/g, '\n').replace(HIDDEN, (character) => `⟨U+${code(character).padStart(4, '0')}⟩`);
}

export function foldExperiments(
  experiments: readonly Experiment[],
  event: EventOf<'proposed' | 'approved' | 'skipped' | 'supplied'>,
): readonly Experiment[] {
  const change = (id: string | undefined, part: (before: Experiment) => Partial<Experiment>): Experiment[] =>
    experiments.map((experiment) => (experiment.id === id ? { ...experiment, ...part(experiment) } : experiment));
  switch (event.type) {
    case 'proposed':
      return [...experiments, { ...event.proposal, id: event.id, by: event.by, approvals: 0, skipped: false }];
    case 'approved':
      return change(event.id, ({ approvals }) => ({ command: event.command, approvals: approvals + 1 }));
    case 'skipped':
      return change(event.id, () => ({ skipped: true }));
    case 'supplied':
      return change(event.experiment?.id, () => ({ result: { source: event.source, experiment: event.experiment } }));
  }
}
