import type { Ask } from '../../domain/deliberation/brief';
import type { Estimate } from '../../domain/deliberation/plan';
import { Fault } from '../../domain/fault';
import { isJob, type JobRequest } from '../../domain/jobs/job';
import { NO_USAGE } from '../../domain/model-call';
import type { Settings } from '../../domain/settings';
import type { Context } from '../../domain/sources/context';
import { estimate, type Pricing } from '../../engine/cost/estimate';
import { Rates } from '../../engine/cost/rates';
import type { Folder } from '../../engine/ports/folder';
import type { Models } from '../../engine/ports/model';
import type { Job } from '../../engine/protocol';
import { castOf, modelOf, readiness } from '../../engine/roles';
import { fileId } from '../../evidence/chosen';
import { gather, type ContextRequest, type Searching } from '../../evidence/gather';
import { jobFor } from '../../protocols';
import { briefOf, framing, framingPhase } from '../../protocols/framing';
import { distinct } from './check-input';
import { READY_MS } from './plan';

/** Every model with a list price has a window that holds this much and a long transcript. */
const SAFE_FOR_PRICED_MODELS = 120_000;
const TRANSCRIPT_TOKENS = 60_000;

/** What the user pointed to, besides asking. */
export type ContextChoices = Omit<ContextRequest, 'question' | 'options' | 'draft' | 'settings' | 'tokens'>;

/** Ticks whole files, as it takes to send one that Git ignores. */
export const ticksFor = (paths: readonly string[]): ContextChoices['ticks'] =>
  Object.fromEntries(paths.map((path) => [fileId(path), true]));

type Asked = Pick<Ask, 'question' | 'options' | 'draft'>;

export function contextRequest(ask: Asked, wanted: ContextChoices | undefined, settings: Settings): ContextRequest {
  const asked = { question: ask.question, options: distinct(ask.options), draft: ask.draft?.path };
  return { ...wanted, ...asked, tokens: settings.contextTokens, settings };
}

/** The context that a deliberation would begin with. It needs no model, and stores and sends nothing. */
export function firstContext(
  folder: Folder,
  ask: Asked,
  wanted: ContextChoices,
  settings: Settings,
  searching?: Searching,
): Promise<Context> {
  return gather(folder, contextRequest(ask, wanted, settings), searching);
}

/** The tokens of context that leave room for the transcript in the smallest window in use. */
export async function contextBudget(models: Models | undefined, settings: Settings): Promise<number> {
  const { contextTokens } = settings;
  // A hosted model is not asked, so that nothing at all leaves the machine before the user has seen the context.
  const inDoubt = Object.values(models ?? {}).filter(
    (model) => model.cost(NO_USAGE) === undefined || contextTokens > SAFE_FOR_PRICED_MODELS,
  );
  const windows = Array.from(new Set(inDoubt), async (model) => {
    const limits = await readiness(model, AbortSignal.timeout(READY_MS));
    if (limits instanceof Fault || limits.window === undefined) return Infinity;
    // The context is counted at the usual token rate, and the window in the model's own tokens.
    return limits.window / new Rates(model, settings).tokenFactor;
  });
  const window = Math.min(...(await Promise.all(windows)));
  return Math.min(contextTokens, Math.floor(Math.max(window / 4, window - TRANSCRIPT_TOKENS)));
}

/** What would follow the first screen, and its cost: the investigation and framing, or the whole of a job. */
export function firstCall(
  request: Ask | JobRequest,
  context: Context,
  pricing: Pricing,
): { model: string; estimate: Estimate } {
  const work = isJob(request) ? jobFor(request, context) : framingOutline(request, context, pricing.settings);
  const [role = { tier: 'strong' as const }] = castOf(work.outline);
  return { model: modelOf(pricing.models, role).id, estimate: estimate({ ...work, context }, pricing) };
}

function framingOutline(ask: Ask, context: Context, settings: Settings): Pick<Job, 'replies' | 'outline'> {
  const { reply } = framing({ ask, brief: briefOf(ask), bindingAdrs: [], context, settings });
  return { replies: [{ tool: reply.general }], outline: [framingPhase(context, settings)] };
}
