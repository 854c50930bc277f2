import type { Agenda, Settlement } from './agenda';
import { countQuotes, type Block, type Quote, type QuoteCounts } from './blocks';
import type { Amendment, Ask, Brief, Framing, Note } from './brief';
import type { Context } from './context';
import { choiceOf, type Decision } from './decision';
import type { CastMember, EventOf, JournalEvent, PhaseName } from './events';
import type { Experiment, Supplied } from './experiment';
import { foldExperiments } from './experiment-state';
import { keptFindings, type Investigation } from './investigation';
import type { JobRequest, JobResult } from './job';
import type { Pause } from './pause';
import { NO_USAGE, type Usage } from './usage';
import type { Verdict } from './verdict';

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
  readonly protocol: string;
  readonly version: number;
  readonly startedAt: number;
  readonly brief: Brief;
  readonly amendment?: Amendment;
  readonly verdict?: Verdict;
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
  readonly stage: 'asked' | 'running' | 'brief' | 'paused' | 'complete';
  readonly ask: Ask;
  readonly context: Context;
  /** Set in the journal of a job, which has no ask and no segments. */
  readonly job?: JobState;
  readonly framing?: Framing;
  readonly investigation?: Investigation;
  readonly brief?: Brief;
  readonly segments: readonly Segment[];
  /** Counts withdrawn segments too, so it is the number under which the latest one's steps are journalled. */
  readonly segmentsBegun: number;
  readonly notes: readonly Note[];
  readonly experiments: readonly Experiment[];
  /** Figures, files and experiments' output that the user added after the context. */
  readonly supplied: readonly Supplied[];
  readonly pause?: Pause;
  readonly meter: Meter;
  /** The latest result. A segment under way leaves it standing until it has its own. */
  readonly verdict?: Verdict;
  readonly decision?: Decision;
  readonly settlements: Readonly<Record<string, Settlement>>;
  /** The path of each file written, by key. */
  readonly files: Readonly<Record<string, string>>;
  /** The choice that stood when the ADR was saved. The user may have changed it since. */
  readonly recordedChoice?: string;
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
  segmentsBegun: 0,
  notes: [],
  experiments: [],
  supplied: [],
  meter: { usage: NO_USAGE, usd: 0, calls: 0, unpriced: 0, ms: 0 },
  settlements: {},
  files: {},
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
      const segment = { ...NO_PROGRESS, protocol, version, brief, amendment, startedAt };
      return {
        ...state,
        stage: 'running',
        brief,
        pause: undefined,
        segments: [...state.segments, segment],
        segmentsBegun: state.segmentsBegun + 1,
      };
    }
    case 'running':
      return { ...state, stage: 'running', pause: undefined };
    case 'cast':
      return withProgress(state, () => ({ cast: event.cast, outline: event.outline }));
    case 'phase':
      return withProgress(state, ({ phases }) => ({
        phases: withPhase(phases, event.key).map((phase) =>
          phase.key === event.key ? { ...phase, title: event.title } : phase,
        ),
      }));
    case 'shown':
      return withProgress(state, ({ phases }) => ({
        phases: withPhase(phases, event.phase).map((phase) => withBlock(phase, event)),
      }));
    case 'noted':
      return { ...state, notes: [...state.notes, event.note] };
    case 'proposed':
    case 'approved':
    case 'skipped':
      return { ...state, experiments: foldExperiments(state.experiments, event) };
    case 'supplied':
      return { ...state, experiments: foldExperiments(state.experiments, event), supplied: [...state.supplied, event] };
    case 'concluding':
      return withProgress(state, () => ({ concluding: true }));
    case 'withdrawn': {
      const segments = state.segments.slice(0, state.segments.findLastIndex(({ verdict }) => verdict) + 1);
      return {
        ...state,
        segments,
        stage: state.verdict ? 'complete' : 'brief',
        brief: segments.at(-1)?.brief ?? state.brief,
        pause: undefined,
      };
    }
    case 'paused':
      return { ...state, stage: 'paused', pause: event.pause };
    case 'verdict': {
      const { verdict } = event;
      // The user decided on the earlier recommendation, not on one that has since changed.
      const stands = verdict.recommendation?.name === state.verdict?.recommendation?.name;
      const decision = stands ? state.decision : undefined;
      return { ...inSegment(state, () => ({ verdict })), stage: 'complete', verdict, decision };
    }
    case 'decided':
      return { ...state, decision: event.decision };
    case 'settled': {
      const settlement = { ...state.settlements[event.item], ...event.settlement };
      return { ...state, settlements: { ...state.settlements, [event.item]: settlement } };
    }
    case 'written': {
      const recordedChoice = event.key === ADR_KEY ? choiceToRecord(state) : state.recordedChoice;
      return { ...state, recordedChoice, files: { ...state.files, [event.key]: event.path } };
    }
    case 'called':
      return { ...state, meter: metered(state.meter, event) };
    default:
      return state;
  }
}

/** Whether views need the event. The others are large, and matter only to replay and to "what was sent". */
export function isVisible(event: JournalEvent): boolean {
  return !['prefix', 'sent', 'calling', 'looked', 'intent', 'sourced', 'step', 'writing', 'answered'].includes(
    event.type,
  );
}

function withProgress(state: State, change: (progress: Progress) => Partial<Progress>): State {
  return state.job ? { ...state, job: { ...state.job, ...change(state.job) } } : inSegment(state, change);
}

function inSegment(state: State, change: (segment: Segment) => Partial<Segment>): State {
  const last = state.segments.at(-1);
  return last ? { ...state, segments: state.segments.with(-1, { ...last, ...change(last) }) } : state;
}

/** The line that began a phase may be damaged. Its blocks then stand under its key. */
function withPhase(phases: readonly Phase[], key: string): readonly Phase[] {
  return phases.some((phase) => phase.key === key) ? phases : [...phases, { key, title: key, blocks: [] }];
}

/** A block that is shown again takes the place of the earlier one. Speeches stand in the cast's order. */
function withBlock(phase: Phase, { key, block, phase: home }: EventOf<'shown'>): Phase {
  if (phase.key !== home) return phase;
  const known = phase.blocks.findIndex((shown) => shown.key === key);
  if (known >= 0) return { ...phase, blocks: phase.blocks.with(known, { key, block }) };
  const later = phase.blocks.findIndex(
    ({ block: other }) => block.kind === 'speech' && other.kind === 'speech' && other.speaker.seat > block.speaker.seat,
  );
  return { ...phase, blocks: phase.blocks.toSpliced(later < 0 ? phase.blocks.length : later, 0, { key, block }) };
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

/** Whether an unfinished amendment, or framing again, can be given up for the verdict or the brief before it. */
export function mayWithdraw({ stage, verdict, framing, segments }: State): boolean {
  const unfinished = stage === 'paused' || stage === 'running';
  return unfinished && (verdict !== undefined || (framing !== undefined && segments.length === 0));
}

/** Until the user decides, an ADR proposes the recommendation. */
function choiceToRecord({ decision = { kind: 'recommendation' }, verdict }: State): string | undefined {
  return verdict && choiceOf(decision, verdict);
}

/** The saved ADR's path: `current` while it records the choice that stands, and `outdated` once that has changed. */
export function savedAdr(state: State): { readonly current?: string; readonly outdated?: string } {
  const path = state.files[ADR_KEY];
  return state.recordedChoice === choiceToRecord(state) ? { current: path } : { outdated: path };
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

/** The constraints that the user has changed since the first result. */
export function constraintsOf({ segments }: State): string[] {
  return segments.flatMap(({ amendment }) => (amendment?.kind === 'constraint' ? amendment.text : []));
}

export const isFollowUp = ({ amendment }: Segment): boolean => amendment?.kind === 'follow-up';

function quotesIn(block: Block): Quote[] {
  if (block.kind === 'speech') return block.claims.flatMap(({ quotes }) => quotes);
  return block.kind === 'examination' ? block.answers.flatMap(({ claim }) => claim.quotes) : [];
}

/** How the quotes behind the latest verdict fared: those of the findings, the last full run and the follow-ups since. */
export function quoteCounts({ segments, investigation, brief }: State): QuoteCounts {
  const lastRun = segments.findLastIndex((segment) => !isFollowUp(segment));
  const phases = segments.slice(Math.max(lastRun, 0)).flatMap((segment) => segment.phases);
  return countQuotes([
    ...keptFindings(investigation, brief).flatMap(({ quotes }) => quotes),
    ...phases.flatMap(({ blocks }) => blocks.flatMap(({ block }) => quotesIn(block))),
  ]);
}
