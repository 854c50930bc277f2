import * as z from 'zod';
import { choiceOf, LEFT_OPEN, loggedReason, reasonOf, type Decision, type LoggedDecision } from '../decisions/decision';
import {
  choiceToRecord,
  decisionKey,
  decisionPredatesVerdict,
  NOTHING_LOGGED,
  withDecision,
  type Logged,
} from '../decisions/logged';
import type { Block } from '../deliberation/blocks';
import type { Amendment, Ask, Brief, Framing, Note } from '../deliberation/brief';
import { foldExperiments, type Experiment, type Supplied } from '../deliberation/experiment';
import type { Investigation } from '../deliberation/investigation';
import type { Pause } from '../deliberation/pause';
import { recommendedName, type Verdict } from '../deliberation/verdict';
import type { Agenda, Settlement } from '../jobs/agenda';
import type { JobRequest, JobResult } from '../jobs/job';
import { NO_USAGE, type Usage } from '../model-call';
import type { Context } from '../sources/context';
import type { CastMember, EventOf, JournalEvent, PhaseName } from './events';
import { changeSegment, lastFinished, returnTo } from './segments';

export const Stage = z.enum(['asked', 'running', 'brief', 'paused', 'complete']);

/** The key under which the saved ADR is journalled. */
export const ADR_KEY = 'adr';

export interface Phase extends Readonly<PhaseName> {
  readonly blocks: readonly { readonly key: string; readonly block: Block }[];
}

/** How far a segment or a job has come. */
export interface Progress {
  readonly cast: readonly CastMember[];
  /** The phases that a typical run has. */
  readonly outline: readonly PhaseName[];
  readonly phases: readonly Phase[];
  /** The user asked to conclude now. */
  readonly concluding: boolean;
}

const NO_PROGRESS: Progress = { cast: [], outline: [], phases: [], concluding: false };

/** One run of a protocol. A follow-up or an amendment begins another. */
export interface Segment extends Progress {
  /** From 1, in the order begun. */
  readonly number: number;
  /** The segment whose result stood when it began, or 0. */
  readonly parent: number;
  readonly protocol: string;
  readonly version: number;
  readonly startedAt: number;
  readonly brief: Brief;
  readonly amendment?: Amendment;
  readonly verdict?: Verdict;
  /** The path of the record that it wrote into the workspace. */
  readonly record?: string;
  /** Set on a what-if that the user kept: the fact that it then stands for. */
  readonly keptAs?: string;
  readonly dropped?: boolean;
}

/** One saving of an ADR. */
export interface AdrSave {
  readonly path: string;
  readonly at: number;
  /** The segment whose result stood then. */
  readonly segment?: number;
  /** Undefined if it leaves the choice open. */
  readonly choice?: string;
  readonly marks?: string[];
}

export interface JobState extends Progress {
  readonly request: JobRequest;
  readonly title: string;
  readonly result?: JobResult;
}

export interface Meter {
  readonly usage: Usage;
  readonly usd: number;
  /** Attempts, failed ones included. */
  readonly calls: number;
  /** Attempts on a model with no known price, which `usd` leaves out. */
  readonly unpriced: number;
  /** Time spent running, up to `updatedAt`. */
  readonly ms: number;
}

export interface State {
  readonly id: string;
  readonly folder: { readonly name: string; readonly uri: string };
  readonly createdAt: number;
  readonly updatedAt: number;
  /** `running` is also where a crash leaves a journal. It covers framing, when there is no segment yet. */
  readonly stage: z.infer<typeof Stage>;
  readonly ask: Ask;
  readonly context: Context;
  /** Set in the journal of a job, which has no ask and no segments. */
  readonly job?: JobState;
  readonly framing?: Framing;
  readonly investigation?: Investigation;
  readonly brief?: Brief;
  /** Those that lead to the present result, and one that is under way. See `segments.ts`. */
  readonly segments: readonly Segment[];
  readonly setAside: readonly Segment[];
  /** Counts those set aside too, so it is the number under which the latest one's steps are journalled. */
  readonly segmentsBegun: number;
  readonly notes: readonly Note[];
  readonly experiments: readonly Experiment[];
  /** Figures, files and experiments' output that the user added after the context. */
  readonly supplied: readonly Supplied[];
  readonly pause?: Pause;
  readonly meter: Meter;
  /** The latest result. A segment under way leaves it standing until it has its own. */
  readonly verdict?: Verdict;
  /** A fold of the journal alone leaves this empty: `withLogged` adds it. */
  readonly logged: Logged;
  /** Derived from the log, in terms of the present verdict. */
  readonly decision?: Decision;
  /** From a journal of version 1 or 2. They count only where the log lacks them. */
  readonly journalledDecisions: readonly LoggedDecision[];
  readonly settlements: Readonly<Record<string, Settlement>>;
  /** The path of each file written, by key. */
  readonly files: Readonly<Record<string, string>>;
  readonly adrs: readonly AdrSave[];
}

export const EMPTY_STATE: State = {
  id: '',
  folder: { name: '', uri: '' },
  createdAt: 0,
  updatedAt: 0,
  stage: 'asked',
  ask: { question: '', options: [], protocol: '', setup: {} },
  context: { items: [], leftOut: [], notices: [], cut: false },
  segments: [],
  setAside: [],
  segmentsBegun: 0,
  notes: [],
  experiments: [],
  supplied: [],
  meter: { usage: NO_USAGE, usd: 0, calls: 0, unpriced: 0, ms: 0 },
  settlements: {},
  files: {},
  adrs: [],
  logged: NOTHING_LOGGED,
  journalledDecisions: [],
};

export const foldAll = (events: readonly JournalEvent[]): State => events.reduce(fold, EMPTY_STATE);

/** Every view is this fold. What an event leaves alone keeps its identity, so a view can skip redrawing it. */
export function fold(state: State, event: JournalEvent): State {
  // A `running` event may follow a crash, and the time since then was not spent running. A clock may be set back.
  const ran = state.stage === 'running' && event.type !== 'running' ? Math.max(0, event.at - state.updatedAt) : 0;
  const next = apply(state, event);
  return { ...next, updatedAt: event.at, meter: { ...next.meter, ms: next.meter.ms + ran } };
}

function apply(state: State, event: JournalEvent): State {
  switch (event.type) {
    case 'journal':
      return { ...state, id: event.id, folder: event.folder, createdAt: event.at };
    case 'asked':
      return { ...state, ask: event.ask, context: event.context };
    case 'requested':
      return { ...state, context: event.context, job: { ...NO_PROGRESS, request: event.request, title: event.title } };
    case 'finished':
      return { ...state, stage: 'complete', job: state.job && { ...state.job, result: event.result } };
    case 'framed': {
      const { framing, brief, investigation } = event;
      return { ...state, stage: 'brief', framing, brief, investigation, pause: undefined };
    }
    case 'revised':
      return { ...state, brief: event.brief };
    case 'segment': {
      const { protocol, version, brief, amendment, at: startedAt } = event;
      const place = { number: state.segmentsBegun + 1, parent: lastFinished(state)?.number ?? 0 };
      const segment = { ...NO_PROGRESS, ...place, protocol, version, brief, amendment, startedAt };
      return {
        ...state,
        stage: 'running',
        brief,
        pause: undefined,
        segments: [...state.segments, segment],
        segmentsBegun: place.number,
      };
    }
    case 'running':
      return { ...state, stage: 'running', pause: undefined };
    case 'cast':
      return changeProgress(state, () => ({ cast: event.cast, outline: event.outline }));
    case 'phase':
      return changePhase(state, event.key, () => ({ title: event.title }));
    case 'shown':
      return changePhase(state, event.phase, ({ blocks }) => ({ blocks: withBlock(blocks, event) }));
    case 'noted':
      return { ...state, notes: [...state.notes, event.note] };
    case 'proposed':
    case 'approved':
    case 'skipped':
      return { ...state, experiments: foldExperiments(state.experiments, event) };
    case 'supplied':
      return { ...state, experiments: foldExperiments(state.experiments, event), supplied: [...state.supplied, event] };
    case 'concluding':
      return changeProgress(state, () => ({ concluding: true }));
    case 'withdrawn':
      return returnTo(state, lastFinished(state)?.number ?? 0);
    case 'returned': {
      const { segment, keptAs } = event;
      const kept = keptAs === undefined ? state : changeSegment(state, segment, { keptAs, dropped: false });
      return withDecision(returnTo(kept, segment));
    }
    case 'dropped':
      return changeSegment(state, event.segment, { dropped: true });
    case 'paused':
      return { ...state, stage: 'paused', pause: event.pause };
    case 'verdict': {
      const { verdict } = event;
      const finished: State = { ...changeLastSegment(state, () => ({ verdict })), stage: 'complete', verdict };
      // A what-if changes nothing until the user keeps it.
      const segment = state.segments.at(-1);
      return withDecision(segment?.amendment?.kind === 'what-if' ? returnTo(finished, segment.parent) : finished);
    }
    case 'decided':
      return withDecision({ ...state, journalledDecisions: [...state.journalledDecisions, asEntry(state, event)] });
    case 'settled': {
      const settlement = { ...state.settlements[event.item], ...event.settlement };
      return { ...state, settlements: { ...state.settlements, [event.item]: settlement } };
    }
    case 'written': {
      const { key, path, at, adr = { choice: choiceSavedByOldVersion(state) } } = event;
      const written = { ...state, files: { ...state.files, [key]: path } };
      if (key !== ADR_KEY) return changeLastSegment(written, () => ({ record: path }));
      return { ...written, adrs: [...state.adrs, { ...adr, path, at, segment: lastFinished(state)?.number }] };
    }
    case 'called':
      return { ...state, meter: metered(state.meter, event) };
    default:
      return state;
  }
}

/** Whether views need the event. The others are large, and matter only to replay and to "what was sent". */
export function isVisible(event: JournalEvent): boolean {
  return !['prefix', 'sent', 'calling', 'looked', 'intent', 'step', 'writing', 'answered'].includes(event.type);
}

function changeProgress(state: State, change: (progress: Progress) => Partial<Progress>): State {
  return state.job ? { ...state, job: { ...state.job, ...change(state.job) } } : changeLastSegment(state, change);
}

function changeLastSegment(state: State, change: (segment: Segment) => Partial<Segment>): State {
  const last = state.segments.at(-1);
  return last ? { ...state, segments: state.segments.with(-1, { ...last, ...change(last) }) } : state;
}

/** Adds the phase if it is new. If the line that began it is damaged, its key serves as its title. */
function changePhase(state: State, key: string, change: (phase: Phase) => Partial<Phase>): State {
  return changeProgress(state, ({ phases }) => {
    const all = phases.some((phase) => phase.key === key) ? phases : [...phases, { key, title: key, blocks: [] }];
    return { phases: all.map((phase) => (phase.key === key ? { ...phase, ...change(phase) } : phase)) };
  });
}

/** A block that is shown again takes the place of the earlier one. Speeches stand in the cast's order. */
function withBlock(blocks: Phase['blocks'], { key, block }: EventOf<'shown'>): Phase['blocks'] {
  const known = blocks.findIndex((shown) => shown.key === key);
  if (known >= 0) return blocks.with(known, { key, block });
  const later = blocks.findIndex(
    ({ block: other }) => block.kind === 'speech' && other.kind === 'speech' && other.speaker.seat > block.speaker.seat,
  );
  return blocks.toSpliced(later < 0 ? blocks.length : later, 0, { key, block });
}

function metered(meter: Meter, { usage, usd }: EventOf<'called'>): Meter {
  return {
    ...meter,
    calls: meter.calls + 1,
    unpriced: meter.unpriced + (usd === null ? 1 : 0),
    usd: meter.usd + (usd ?? 0),
    usage: {
      input: meter.usage.input + usage.input,
      output: meter.usage.output + usage.output,
      cacheWrite: meter.usage.cacheWrite + usage.cacheWrite,
      cacheRead: meter.usage.cacheRead + usage.cacheRead,
    },
  };
}

function asEntry(state: State, { decision, at }: EventOf<'decided'>): LoggedDecision {
  const { id: deliberation, verdict } = state;
  const choice = verdict && choiceOf(decision, verdict);
  const words = choice === undefined ? { choice: LEFT_OPEN, open: true } : { choice };
  const about = { id: decisionKey(state), deliberation, at, question: titleOf(state), deliberated: true };
  return { ...about, ...words, ...loggedReason(decision, verdict, reasonOf(decision)) };
}

/**
 * Journals of versions 1 and 2 do not say which choice an ADR records. Those versions forgot a decision once the
 * recommendation changed.
 */
function choiceSavedByOldVersion(state: State): string | undefined {
  return decisionPredatesVerdict(state) ? (recommendedName(state.verdict) ?? undefined) : choiceToRecord(state);
}

/** Whether an unfinished run, or framing again, can be given up for the verdict or the brief before it. */
export function mayWithdraw({ stage, verdict, framing }: State): boolean {
  return (stage === 'paused' || stage === 'running') && (verdict !== undefined || framing !== undefined);
}

/** The job, or else the latest segment. */
export const progressOf = (state: State): Progress | undefined => state.job ?? state.segments.at(-1);

export function titleOf(state: State): string {
  return state.job?.title || state.brief?.question || state.ask.question || 'Untitled deliberation';
}

/** The items of the document that was worked through, if this deliberation is about one. */
export function agendaOf({ job }: State): Agenda | undefined {
  return job?.result?.kind === 'agenda' ? job.result : undefined;
}
