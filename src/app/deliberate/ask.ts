import { uniqWith } from 'es-toolkit';
import type { Ask, Brief } from '../../domain/brief';
import type { Context } from '../../domain/context';
import { Fault, InputError } from '../../domain/fault';
import { isJob, type JobRequest } from '../../domain/job';
import type { Estimate } from '../../domain/plan';
import { QUESTION_CHARACTERS, type Settings } from '../../domain/settings';
import { NO_USAGE } from '../../domain/usage';
import { readiness } from '../../engine/cast';
import { Rates } from '../../engine/cost/rates';
import type { Models } from '../../engine/ports/model';
import type { Job } from '../../engine/protocol';
import { castOf, modelOf } from '../../engine/roles';
import { jobFor, protocolNamed, PROTOCOLS } from '../../protocols';
import { briefOf, framing, framingPhase, investigationLookups } from '../../protocols/framing';
import { isoDate } from '../../util/dates';
import { counted, sameName } from '../../util/wording';
import { estimateFor, READY_MS, tooManyOptions } from './plan';

/** Every model with a list price has a window that holds this much and a long transcript. */
const SAFE_FOR_PRICED_MODELS = 120_000;
const TRANSCRIPT_TOKENS = 60_000;

/** Sorts by date, and is short enough to type. */
export function newId(): string {
  return `${isoDate(Date.now()).replaceAll('-', '')}-${crypto.randomUUID().slice(0, 8)}`;
}

export function checkLength(what: string, text: string): void {
  if (text.length <= QUESTION_CHARACTERS) return;
  throw new InputError(
    `${what} has ${counted(text.length, 'character')}, and the limit is ${QUESTION_CHARACTERS.toLocaleString('en')}. Shorten it, and add the background as a file or a pasted source.`,
  );
}

/** Refuses, before anything is paid for, what could never start. */
export function checkAsk(ask: Ask, settings: Settings): void {
  checkLength('The question', ask.question);
  const protocol = protocolNamed(ask.protocol);
  const obstacle = tooManyOptions(protocol, ask.options.length, settings);
  if (obstacle) throw new InputError(obstacle.message);
  for (const option of ask.options) checkLength('An option', option);
  protocol.fields(ask.setup, settings);
}

/** The choices that the user made and that this protocol does not have. */
export function unusedSetup({ protocol, setup }: Ask, settings: Settings): string[] {
  const fields = protocolNamed(protocol).fields(setup, settings);
  return Object.keys(setup).filter((key) => !fields.some(({ id }) => id === key));
}

export function checkBrief(brief: Brief): void {
  const { question, stakes, options, mustHaves, niceToHaves, questions, facts = [], setup } = brief;
  checkLength('The question', question);
  const texts = [
    stakes,
    ...mustHaves,
    ...niceToHaves,
    ...facts,
    ...options.flatMap(({ name, summary }) => [name, summary]),
    ...questions.flatMap(({ text, answer }) => [text, answer]),
    ...Object.values(setup),
  ];
  for (const text of texts) checkLength('A field of the brief', text);
}

/** Without blanks and repeats. */
export function distinct(names: readonly string[]): string[] {
  return uniqWith(names.map((name) => name.trim()).filter(Boolean), sameName);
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
  models: Models,
  settings: Settings,
): { model: string; estimate: Estimate } {
  const { replies, outline } = isJob(request) ? jobFor(request, context) : framingOutline(request, context, settings);
  const [role = { tier: 'strong' as const }] = castOf(outline);
  return { model: modelOf(models, role).id, estimate: estimateFor(replies, outline, context, models, settings) };
}

function framingOutline(ask: Ask, context: Context, settings: Settings): Pick<Job, 'replies' | 'outline'> {
  const lookups = investigationLookups(context, settings);
  const { reply } = framing({
    ask,
    brief: briefOf(ask),
    bindingAdrs: [],
    protocol: protocolNamed(ask.protocol),
    protocols: PROTOCOLS,
    maxOptions: settings.maxOptions,
    lookups,
  });
  return { replies: [{ tool: reply.general }], outline: [framingPhase(lookups)] };
}
