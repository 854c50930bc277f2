import * as z from 'zod';
import { Decision } from '../decisions/decision';
import { Block, Speaker } from '../deliberation/blocks';
import { Amendment, Ask, Brief, Framing, Note, OwnSettings } from '../deliberation/brief';
import { Proposal, Supplied } from '../deliberation/experiment';
import { Investigation } from '../deliberation/investigation';
import { Answers, Pause } from '../deliberation/pause';
import { Verdict } from '../deliberation/verdict';
import { FaultKind } from '../fault';
import { Settlement } from '../jobs/agenda';
import { JobRequest, JobResult } from '../jobs/job';
import { Tool, Turn, Usage } from '../model-call';
import { Context, Excerpt, Lookup } from '../sources/context';

/** `migrate.ts` reads the earlier versions. */
export const JOURNAL_VERSION = 3;

/** `key` identifies a phase in the journal and must never change. `title` is for display. */
export const PhaseName = z.object({ key: z.string(), title: z.string() });
export type PhaseName = z.infer<typeof PhaseName>;

export const CastMember = Speaker.extend({
  model: z.string(),
  /** Why its model cannot be used, if so. */
  problem: z.string().optional(),
  fault: FaultKind.optional(),
  /** Whether it speaks in a conversation of its own. */
  isolated: z.boolean(),
  /** What it sees and whether it can research, in a few words. */
  access: z.string(),
});
export type CastMember = z.infer<typeof CastMember>;

const event = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), at: z.number(), ...shape });

const key = z.string();

const Bill = z.object({
  usage: Usage,
  usd: z.number().nullable(),
  /** What the reply may have cost besides, if the process died before it arrived. */
  unheardUsd: z.number().optional(),
});

/** What a call that succeeded shows of its model's token rate and speed. Each figure is left out where it would mislead. */
const Measured = z.object({
  model: z.string(),
  /** The prompt, as we estimated it at the usual token rate. */
  estimatedTokens: z.number().optional(),
  readMs: z.number().optional(),
  writeMs: z.number().optional(),
});

const FileWrite = z.object({
  key,
  path: z.string(),
  hash: z.string(),
  /** For an ADR: the choice that it records, if any, and lines by which to tell that it is still in its file. */
  adr: z.object({ choice: z.string().optional(), marks: z.array(z.string()).optional() }).optional(),
});

/** One line of a journal. `at` is in milliseconds since the epoch. */
export const JournalEvent = z.discriminatedUnion('type', [
  // What the user sees.
  event('journal', { version: z.number(), id: z.string(), folder: z.object({ name: z.string(), uri: z.string() }) }),
  event('asked', { ask: Ask, context: Context }),
  event('requested', { request: JobRequest, title: z.string(), context: Context }),
  event('framed', { framing: Framing, brief: Brief, investigation: Investigation.optional() }),
  event('revised', { brief: Brief }),
  event('segment', { protocol: z.string(), version: z.number(), brief: Brief, amendment: Amendment.optional() }),
  event('running', { settings: OwnSettings.optional() }),
  event('cast', { cast: z.array(CastMember), outline: z.array(PhaseName) }),
  event('phase', PhaseName.shape),
  event('shown', { key, phase: key, block: Block }),
  event('noted', { note: Note, source: Excerpt.optional() }),
  event('proposed', { id: z.string(), by: z.string(), proposal: Proposal }),
  event('approved', { id: z.string(), command: z.string() }),
  event('skipped', { id: z.string() }),
  event('supplied', Supplied.shape),
  event('concluding', {}),
  event('withdrawn', {}),
  /** The user went back to a segment's result, or kept a what-if, which `keptAs` words as a fact. */
  event('returned', { segment: z.number(), keptAs: z.string().optional() }),
  event('dropped', { segment: z.number() }),
  event('paused', { pause: Pause }),
  event('answered', { key, answers: Answers }),
  event('verdict', {
    verdict: Verdict,
    record: z.string(),
    memory: z.unknown().optional(),
    /** How many of the things that the user supplied it weighed. */
    supplied: z.number().optional(),
  }),
  event('finished', { result: JobResult }),
  /** Only journals of versions 1 and 2 have this. Decisions are in the decision log. */
  event('decided', { decision: Decision }),
  event('settled', { item: z.string(), settlement: Settlement }),
  /** A draft is about to be completed. `lines` are the hashes of the lines that this adds. */
  event('completing', { path: z.string(), lines: z.array(z.string()) }),
  event('writing', FileWrite.shape),
  event('written', FileWrite.shape),
  // What was sent and paid for. `conversation` fingerprints a step's model, prefix and prompt.
  event('prefix', { id: z.string(), rules: z.string(), context: z.string(), tools: z.array(Tool) }),
  event('sent', {
    key,
    conversation: z.string(),
    role: z.string(),
    provider: z.string(),
    model: z.string(),
    origin: z.string().optional(),
    prefix: z.string(),
    prompt: z.string(),
  }),
  event('calling', { key, conversation: z.string(), ifLost: Bill }),
  event('called', {
    key,
    conversation: z.string(),
    ...Bill.shape,
    turn: Turn.optional(),
    fault: FaultKind.optional(),
    measured: Measured.optional(),
  }),
  event('looked', { conversation: z.string(), turn: z.number(), call: z.number(), lookup: Lookup }),
  event('intent', { key }),
  event('step', {
    key,
    value: z.unknown().optional(),
    /** Set for a model's step: who spoke, a fingerprint of the prompt, and what was looked up. */
    role: z.string().optional(),
    prompt: z.string().optional(),
    research: z.array(z.string()).optional(),
    excerpts: z.array(Excerpt).optional(),
    webSources: Turn.shape.webSources,
    /** Its quotes were picked from a menu. */
    picked: z.boolean().optional(),
  }),
]);
export type JournalEvent = z.infer<typeof JournalEvent>;

export type EventOf<Type extends JournalEvent['type']> = Extract<JournalEvent, { type: Type }>;

/** An event before it is stamped with the time. */
export type NewEvent = { [Type in JournalEvent['type']]: Omit<EventOf<Type>, 'at'> }[JournalEvent['type']];

/** A step in flight. It is shown and never stored: each one replaces the last with its key. */
export const Live = z.object({
  key,
  /** The key of its phase; blank for framing. */
  phase: key,
  speaker: Speaker,
  /** The reply's prose so far. */
  text: z.string(),
  research: z.array(z.string()),
  retry: z.object({ reason: z.string(), attempt: z.number(), of: z.number(), at: z.number() }).optional(),
  /** The open call. A local server gives no sign while it reads the prompt, which can take minutes. */
  call: z
    .object({
      model: z.string(),
      isLocal: z.boolean(),
      startedAt: z.number(),
      doing: z.enum(['waiting', 'queued', 'thinking', 'writing']),
      tokens: z.number(),
      /** For over 90 seconds, which the user should be told. */
      isSilent: z.boolean().optional(),
    })
    .optional(),
  /** The step is over, one way or another. */
  done: z.boolean(),
});
export type Live = z.infer<typeof Live>;
