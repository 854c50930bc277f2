import type * as z from 'zod';
import type { Brief, Field, Setup } from '../domain/deliberation/brief';
import type { ProtocolChoice } from '../domain/deliberation/plan';
import type { Verdict } from '../domain/deliberation/verdict';
import type { JobResult } from '../domain/jobs/job';
import type { Tool } from '../domain/model-call';
import type { Settings } from '../domain/settings';
import type { Excerpt } from '../domain/sources/context';
import type { JobRun } from './job-run';
import type { CastEntry, ExpectedPhase, Role } from './roles';
import type { Run } from './run';

export interface Outcome {
  readonly verdict: Verdict;
  /** What was said, as a judge would read it, for follow-up questions. */
  readonly record: string;
  /** Handed back to the protocol when the user amends the result. It must survive JSON. */
  readonly memory?: unknown;
}

/** What a protocol asks of framing, so that its setup is ready when the brief is shown. */
export interface SetupProposal<Value> {
  readonly schema: z.ZodType<Value>;
  instructions(chosen: Setup): string;
  /** @param read All the workspace text that framing was given or looked up. */
  setup(reply: Value, read: readonly Excerpt[]): Setup;
}

export interface Protocol extends Omit<ProtocolChoice, 'comparesOptions'> {
  /** Raise it whenever phases or replies change. A run begun under another version then continues in a new segment. */
  readonly version: number;
  /** How many options it takes, if it compares them. */
  readonly options?: { readonly least: number; readonly most: number };
  /** After new evidence only its last phase runs again, and only that is priced. */
  readonly rulesAgain?: boolean;
  /** Every kind of reply, as they are all frozen into the cached prefix. */
  readonly replies: readonly { readonly tool: Tool }[];
  readonly preparation?: SetupProposal<unknown>;
  /** Its choices, with defaults filled in. Throws an `InputError` for a value that it cannot use. */
  fields(setup: Setup, settings: Settings): Field[];
  outline(brief: Brief): ExpectedPhase[];
  /** Who will speak, given which of the outline's roles are ready. Without it, a role that is not ready pauses the run. */
  recast?(run: Run, entries: readonly CastEntry[]): Role[];
  run(run: Run): Promise<Outcome>;
  /** The file that a run on this day would write into the workspace. */
  recordPath?(brief: Brief, settings: Settings, today: string): string;
  /** Fills the user's decision into the record that the run wrote. */
  fillDecision?(record: string, decision: string | undefined): string;
}

/** Work that needs no brief and gives no verdict, bound to its request. */
export interface Job {
  readonly title: string;
  readonly replies: Protocol['replies'];
  readonly outline: readonly ExpectedPhase[];
  run(run: JobRun): Promise<JobResult>;
}
