import * as z from 'zod';
import { Decision } from '../domain/decisions/decision';
import type { Logged } from '../domain/decisions/logged';
import type { PlannedAdr } from '../domain/decisions/planned-adr';
import { Amendment, Brief, Note } from '../domain/deliberation/brief';
import type { Trial } from '../domain/deliberation/experiment';
import { Answers, type Pause } from '../domain/deliberation/pause';
import type { AmendmentPrices, Estimate, Plan, ProtocolChoice } from '../domain/deliberation/plan';
import { JournalEvent, Live } from '../domain/journal/events';
import type { State } from '../domain/journal/state';
import { Source, type Context, type Mask, type SearchProgress } from '../domain/sources/context';

/** What the user has typed on the first screen. */
export const Form = z.object({ question: z.string(), options: z.array(z.string()), protocol: z.string() });
export type Form = z.infer<typeof Form>;

/** The first screen, before anything has left the machine. */
export interface Asking {
  readonly form: Form;
  /** Where it came from, such as "From the draft docs/adr/0004-x.md". */
  readonly origin?: string;
  /** Set for a job, which has no question to type and no protocol to choose. `action` is the button's label. */
  readonly job?: { readonly title: string; readonly action: string; readonly path?: string };
  /** The context is a change and its decisions, to which nothing can be added. */
  readonly isChange?: boolean;
  readonly context: Context;
  readonly masks?: readonly Mask[];
  /** More context is on its way. */
  readonly gathering: boolean;
  /** Set while the search for it is slow. */
  readonly progress?: SearchProgress;
  /** False once the user has unticked the related files as a whole. */
  readonly related?: boolean;
  readonly tokenBudget: number;
  /** Speakers may read files beyond the context. */
  readonly research: boolean;
  /** The model of the first call and what that call would cost; undefined until a model is set up. */
  readonly firstCall?: { readonly model: string; readonly estimate: Estimate };
  /** The page keeps this in its state, unread, so that the screen comes back after a reload. */
  readonly start?: unknown;
}

/** The ADR before it is saved. */
export interface AdrPreview extends PlannedAdr {
  /** Whose words the text is in: `pending` while the model is at work. Absent if it cannot be asked. */
  readonly wording?: 'pending' | 'model' | 'plain';
  /** For the call that words it. */
  readonly estimate?: Estimate;
}

/** What the host knows beside the journal. */
export interface PanelStatus {
  /** This window is running it now. A state that says `running` without this was interrupted, or is run elsewhere. */
  readonly active: boolean;
  /** Why nothing can be changed, such as that another window has it. */
  readonly readOnly?: string;
  /** A line for the top of the page, such as that the replies are scripted. */
  readonly banner?: string;
  /** Shown in place of the journal's pause, when the user has since changed what that names. */
  readonly pause?: Pause;
}

const message = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });

/** For a view that the host builds from values it has already checked. */
const view = <View>(): z.ZodType<View> => z.custom<View>((value) => typeof value === 'object' && value !== null);

export const HostMessage = z.discriminatedUnion('type', [
  /** The answer to `ready`, and to any change of screen. It has `asking` or `state`. */
  message('snapshot', {
    protocols: view<readonly ProtocolChoice[]>(),
    status: view<PanelStatus>(),
    asking: view<Asking>().optional(),
    state: view<State>().optional(),
    live: z.array(Live),
  }),
  message('asking', { asking: view<Asking>() }),
  message('delta', { events: z.array(JournalEvent), live: z.array(Live) }),
  message('status', { status: view<PanelStatus>() }),
  message('logged', { logged: view<Logged>() }),
  message('prices', { prices: view<AmendmentPrices>() }),
  message('plan', { plan: view<Plan>() }),
  /** Null closes the preview. */
  message('adr', { preview: view<AdrPreview>().nullable() }),
  /** The experiment that is running, or whose output waits to be sent. */
  message('trial', { trial: view<Trial>().nullable() }),
  /** The last request was refused. What the user typed stays where it is. */
  message('problem', { text: z.string() }),
]);
export type HostMessage = z.infer<typeof HostMessage>;

const AdrChoices = {
  status: z.enum(['proposed', 'accepted']),
  /** The ids of the sections, and the paths of the superseded records, that the user takes. Absent for the defaults. */
  sections: z.array(z.string()).optional(),
  supersedes: z.array(z.string()).optional(),
  /** The result's own words, and no call to word it. */
  plain: z.boolean().optional(),
  /** As the user has changed it, if so. */
  path: z.string().optional(),
};

export const PageMessage = z.discriminatedUnion('type', [
  message('ready', {}),
  // Ask.
  message('form', { form: Form }),
  message('lift', { value: z.string(), lifted: z.boolean() }),
  message('tick', { items: z.array(z.string()), included: z.boolean() }),
  message('addFiles', {}),
  message('stopSearch', {}),
  message('paste', { text: z.string() }),
  message('ask', { form: Form }),
  // Brief.
  message('brief', { brief: Brief }),
  message('reword', { question: z.string() }),
  message('frameAgain', { brief: Brief }),
  message('start', { brief: Brief }),
  // Rounds.
  message('note', { note: Note }),
  message('conclude', { answers: Answers.optional() }),
  message('stop', {}),
  message('withdraw', {}),
  message('resume', { answers: Answers.optional() }),
  // After a result.
  message('amend', { amendment: Amendment }),
  message('price', {}),
  message('returnTo', { segment: z.number(), keptAs: z.string().optional() }),
  message('drop', { segment: z.number() }),
  message('decide', { decision: Decision }),
  message('previewAdr', AdrChoices),
  message('saveAdr', { ...AdrChoices, path: z.string(), text: z.string() }),
  message('closeAdr', {}),
  // Experiments. `approvals` is the count that was on show.
  message('runExperiment', { id: z.string(), command: z.string(), approvals: z.number() }),
  message('stopExperiment', {}),
  message('discardOutput', {}),
  message('sendResult', { id: z.string(), text: z.string() }),
  message('skipExperiment', { id: z.string() }),
  message('weighEvidence', {}),

  // An agenda. `choose` without an option takes each item's recommendation.
  message('choose', { items: z.array(z.string()), option: z.number().optional() }),
  message('apply', { item: z.string() }),
  message('dismiss', { item: z.string(), dismissed: z.boolean() }),
  message('comment', { item: z.string(), text: z.string() }),
  message('escalate', { item: z.string() }),
  // A review of changes. Without a reason, a dismissal is taken back.
  message('dismissConflict', { conflict: z.string(), reason: z.string().optional() }),
  message('supersede', { conflict: z.string() }),
  // Anywhere.
  message('open', {
    ...Source.shape,
    from: z.number().optional(),
    to: z.number().optional(),
    text: z.string().optional(),
  }),
  message('openSource', { url: z.string() }),
  message('do', { action: z.enum(['copySummary', 'copyForAgent', 'export', 'showSent', 'chooseModel', 'setKey']) }),
]);
export type PageMessage = z.infer<typeof PageMessage>;
