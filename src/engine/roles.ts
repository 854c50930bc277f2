import { memoize, uniqBy } from 'es-toolkit';
import type { Quote, Speaker, Speech } from '../domain/deliberation/blocks';
import { Fault } from '../domain/fault';
import type { CastMember, PhaseName } from '../domain/journal/events';
import type { Settings } from '../domain/settings';
import type { Citation } from '../domain/sources/quotes';
import type { Model, ModelLimits, Models, Tier } from './ports/model';
import type { ReplySchema } from './steps/reply';

/** The most lookups that one step may make, for each length of reply. */
export interface LookupBudget extends Readonly<Record<Settings['length'], number>> {
  /** Set for a role that is expected to use most of them, about this many to a turn. */
  readonly perTurn?: number;
}

/** A small model uses every lookup that it is offered, whether or not it needs one. */
const SPEAKER_LOOKUPS: LookupBudget = { full: 4, short: 2 };

export interface Role extends Speaker {
  /** A `judge` is on the strong tier unless it has been given a model of its own. */
  readonly tier: Tier | 'judge';
  /** `context`: the gathered text. `research`: that, and tools to look further. `web`: web search alone. */
  readonly sees: 'nothing' | 'context' | 'research' | 'web';
  /** Replaces `SPEAKER_LOOKUPS`. */
  readonly lookups?: LookupBudget;
  /** It shares one conversation with another role. */
  readonly simulated?: boolean;
}

interface Said extends Partial<Pick<Speech, 'claims' | 'research'>> {
  readonly lead: string;
  /** By label, dropping those left blank; or as a list, where labels may repeat. */
  readonly remarks?: Readonly<Record<string, string>> | Speech['remarks'];
}

/** Looks quotes up in the text that the speaker could read. */
export type CheckQuotes = (citations: readonly Citation[]) => Quote[];

/** What a protocol gets with a reply. */
export interface StepContext {
  readonly check: CheckQuotes;
  /** Makes the role's speech, with what it looked up. The speech is shown when the step ends. */
  readonly say: (said: Said) => Speech;
  /** What the speaker looked up first. */
  readonly research: string[];
  readonly webSources: readonly { readonly title: string; readonly url: string }[];
}

/** One fresh conversation: a role is given a task and ends it with a reply. */
export interface Step<Value, Result> {
  readonly role: Role;
  readonly prompt: string;
  readonly reply: ReplySchema<Value>;
  /** The reply still holds when the user later adds an option or changes a constraint. */
  readonly reusable?: boolean;
  /** The role is not reminded of what it looked up in its earlier steps. */
  readonly afresh?: boolean;
  /** Must depend on nothing but its arguments, as it runs again on every resume. */
  read(reply: Value, stepContext: StepContext): Result;
  /** Runs as soon as this step ends, while others of its phase may still be speaking. */
  after?(result: Result): Promise<void>;
}

/** A phase as expected beforehand, for the estimate and the phase strip. */
export interface ExpectedPhase extends PhaseName {
  readonly roles: readonly Role[];
  /** In each role's reply. */
  readonly words: number;
  /** What each role is given in its prompt beside the shared context and the transcript. */
  readonly promptTokens?: number;
  /** A run may well end without it. */
  readonly optional?: boolean;
}

/** Each role once, in the order of its seat. */
export function castOf(outline: readonly ExpectedPhase[]): Role[] {
  const roles = outline.flatMap((phase) => phase.roles);
  return uniqBy(roles, ({ id }) => id).sort((a, b) => a.seat - b.seat);
}

/** The phases that a run is sure to have, each once. */
export function phasesOf(outline: readonly ExpectedPhase[]): PhaseName[] {
  const sure = outline.filter(({ optional }) => !optional);
  return uniqBy(sure, ({ key }) => key).map(({ key, title }) => ({ key, title }));
}

export const seesWorkspace = ({ sees }: Role): boolean => sees === 'context' || sees === 'research';

export const speakerOf = ({ id, title, seat }: Speaker): Speaker => ({ id, title, seat });

export function speechBy(speaker: Speaker, { lead, claims = [], remarks = {}, research = [] }: Said): Speech {
  const list = Array.isArray(remarks)
    ? remarks
    : Object.entries(remarks).flatMap(([label, text]) => (text.trim() ? { label, text } : []));
  return { kind: 'speech', speaker: speakerOf(speaker), lead, claims, remarks: list, research };
}

export function lookupsOf(role: Role, { research, length }: Settings): number {
  return role.sees === 'research' && research ? (role.lookups ?? SPEAKER_LOOKUPS)[length] : 0;
}

export const modelOf = (models: Models, { tier }: Pick<Role, 'tier'>): Model => models[tier] ?? models.strong;

/** A model's limits, or why it cannot be used. */
export async function readiness(model: Model, signal: AbortSignal): Promise<ModelLimits | Fault> {
  try {
    return await model.ready(signal);
  } catch (error) {
    if (error instanceof Fault) return error;
    throw error;
  }
}

export interface CastEntry {
  readonly role: Role;
  readonly member: CastMember;
  readonly fault?: Fault;
}

/** Gives each role its model, checking each model once. */
export async function assignModels(
  roles: readonly Role[],
  models: Models,
  settings: Settings,
  signal: AbortSignal,
): Promise<CastEntry[]> {
  const check = memoize((model: Model) => readiness(model, signal));
  return Promise.all(
    roles.map(async (role) => {
      const model = modelOf(models, role);
      const ready = await check(model);
      const fault = ready instanceof Fault ? ready : undefined;
      const member = {
        ...speakerOf(role),
        model: model.id,
        problem: fault?.message,
        fault: fault?.kind,
        isolated: !role.simulated,
        access: accessOf(role, settings),
      };
      return { role, member, fault };
    }),
  );
}

function accessOf({ sees }: Role, settings: Settings): string {
  if (sees === 'nothing') return 'Kept from the workspace';
  if (sees === 'web') return 'Searches the web';
  return sees === 'research' && settings.research ? 'Reads the context and researches' : 'Reads the context';
}

/** A retryable fault does not count: the first call is made anyway, so that the user sees its retries. */
export function throwIfUnready(cast: readonly CastEntry[]): void {
  const fault = cast.find((entry) => entry.fault && !entry.fault.retryable)?.fault;
  if (fault) throw fault;
}
