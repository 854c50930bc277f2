import { sumBy } from 'es-toolkit';
import type { Estimate, Forecast } from '../../domain/deliberation/plan';
import { NO_USAGE, tokensIn, type Usage } from '../../domain/model-call';
import type { Settings } from '../../domain/settings';
import type { Context } from '../../domain/sources/context';
import { estimateTokens } from '../../util/tokens';
import type { Model, Models } from '../ports/model';
import type { Job } from '../protocol';
import { lookupsOf, modelOf, seesWorkspace, type Role } from '../roles';
import { contextText, rulesFor } from '../steps/prefix';
import { Rates, type FinishedCalls, type Speed } from './rates';

/** How a run may go. */
interface Scenario {
  /** The share of the optional phases that take place. */
  readonly optionalPhases: number;
  /** The share of its lookups that a researching role uses. */
  readonly lookups: number;
  /** Counts from characters may be too low. */
  readonly inputMargin: number;
  /** For each word asked for, at the usual token rate, with the JSON and quotes around it. */
  readonly tokensPerWord: number;
  /** For each step, on a model that thinks. */
  readonly thinkingTokens: number;
}

const LIKELY: Scenario = {
  optionalPhases: 0.5,
  lookups: 0.25,
  inputMargin: 1,
  tokensPerWord: 1.6,
  thinkingTokens: 200,
};
const MOST: Scenario = { optionalPhases: 1, lookups: 1, inputMargin: 1.2, tokensPerWord: 2.6, thinkingTokens: 1000 };

const TASK_TOKENS = 400;
const LOOKUP_CALL_TOKENS = 60;
const LOOKUP_RESULT_TOKENS = 1000;
const WEB_SEARCHES = 2;
/** How long a short reply is beside a full one. */
const SHORT_SHARE = 0.6;
/** Assumed for a model with a list price until it has been timed. */
const HOSTED_SPEED: Speed = { read: 1 / 10_000, write: 1 / 55 };

/** What is to be estimated. */
interface Workload extends Pick<Job, 'replies' | 'outline'> {
  readonly context: Context;
  /** What the investigation adds to the context. */
  readonly findings?: string;
}

export interface Pricing {
  readonly models: Models;
  readonly settings: Settings;
  /** The deliberation's calls so far, which tell each model's token rate and speed. */
  readonly calls?: FinishedCalls;
}

/** The two parts of a prefix, at the usual token rate. */
type PrefixTokens = Readonly<Record<'rulesAndTools' | 'context', number>>;

export function estimate({ replies, outline, context, findings = '' }: Workload, pricing: Pricing): Estimate {
  const prefix = {
    rulesAndTools: estimateTokens(rulesFor(true) + JSON.stringify(replies.map(({ tool }) => tool))),
    context: estimateTokens(contextText(context) + findings),
  };
  return { likely: forecast(outline, prefix, LIKELY, pricing), most: forecast(outline, prefix, MOST, pricing) };
}

/** The estimate for one thing after another. */
export function together(first: Estimate, second: Estimate): Estimate {
  return { likely: plus(first.likely, second.likely), most: plus(first.most, second.most) };
}

const NOTHING: Forecast = { calls: 0, unpriced: { steps: 0, calls: 0, tokens: 0 }, seconds: 0 };

/** Adds `share` of the second. An unknown price leaves the known part standing, but an unknown time makes the sum unknown. */
function plus(a: Forecast, b: Forecast, share = 1): Forecast {
  return {
    usd: b.usd === undefined ? a.usd : (a.usd ?? 0) + b.usd * share,
    calls: a.calls + b.calls * share,
    unpriced: {
      steps: a.unpriced.steps + b.unpriced.steps * share,
      calls: a.unpriced.calls + b.unpriced.calls * share,
      tokens: a.unpriced.tokens + b.unpriced.tokens * share,
    },
    seconds: a.seconds === undefined || b.seconds === undefined ? undefined : a.seconds + b.seconds * share,
  };
}

function forecast(outline: Job['outline'], prefix: PrefixTokens, scenario: Scenario, pricing: Pricing): Forecast {
  const { models, settings, calls } = pricing;
  const prefixOf = (role: Role): string => `${modelOf(models, role).id} ${seesWorkspace(role)}`;
  const prefixes = outline.flatMap(({ roles }) => roles.map(prefixOf));
  const cached = new Set<string>();
  let total = NOTHING;
  let transcript = 0;
  for (const { roles, words, promptTokens = 0, optional } of outline) {
    const reply = words * scenario.tokensPerWord * (settings.length === 'short' ? SHORT_SHARE : 1);
    const steps = roles.map((role) => {
      const model = modelOf(models, role);
      const rates = new Rates(model, settings, calls);
      const input = (tokens: number): number => rates.tokens(tokens) * scenario.inputMargin;
      const lookups = lookupsIn(scenario, lookupsOf(role, settings), role.lookups?.perTurn);
      const name = prefixOf(role);
      const reused = lookups.turns > 0 || prefixes.indexOf(name) !== prefixes.lastIndexOf(name);
      const turns = turnsOf({
        prefix: input(prefix.rulesAndTools + (seesWorkspace(role) ? prefix.context : 0)),
        prefixBilledAs: cached.has(name) ? 'cacheRead' : reused ? 'cacheWrite' : 'input',
        prompt: input(TASK_TOKENS + promptTokens + transcript),
        lookups: lookups.turns,
        lookupResult: input(LOOKUP_RESULT_TOKENS * lookups.perTurn),
        output: rates.tokens(reply) + (model.thinks ? scenario.thinkingTokens : 0),
        webSearches: role.sees === 'web' ? WEB_SEARCHES : 0,
      });
      cached.add(name);
      return { model, forecast: stepForecast(turns, model, rates) };
    });
    const share = optional ? scenario.optionalPhases : 1;
    total = plus(total, phaseForecast(steps), share);
    transcript += reply * roles.length * share;
  }
  return total;
}

/** A role that makes several lookups to a turn likely uses at least half of its budget. */
function lookupsIn({ lookups: share }: Scenario, budget: number, perTurn = 1): { turns: number; perTurn: number } {
  const lookups = Math.ceil(budget * (perTurn > 1 ? Math.max(share, 0.5) : share));
  const turns = Math.ceil(lookups / perTurn);
  return { turns, perTurn: turns && lookups / turns };
}

/** One step, in its model's own tokens. */
interface StepSize {
  readonly prefix: number;
  readonly prefixBilledAs: 'input' | 'cacheWrite' | 'cacheRead';
  readonly prompt: number;
  readonly lookups: number;
  readonly lookupResult: number;
  readonly output: number;
  readonly webSearches: number;
}

/** A call for each turn of lookups and one for the reply. Each reads from the cache what the one before it was sent. */
function turnsOf({ prefix, prefixBilledAs, prompt, lookups, lookupResult, output, webSearches }: StepSize): Usage[] {
  return Array.from({ length: lookups + 1 }, (_, turn) => {
    const usage = { ...NO_USAGE, output: turn === lookups ? output : LOOKUP_CALL_TOKENS, webSearches };
    if (turn > 0) return { ...usage, input: lookupResult, cacheRead: prefix + prompt + (turn - 1) * lookupResult };
    usage.input = prompt;
    usage[prefixBilledAs] += prefix;
    return usage;
  });
}

function stepForecast(turns: readonly Usage[], model: Model, rates: Rates): Forecast {
  // Any other model may be a hundred times slower, so nothing is promised for it.
  const speed = rates.speed ?? (model.cost(NO_USAGE) === undefined ? undefined : HOSTED_SPEED);
  return {
    usd: rates.priced ? sumBy(turns, (usage) => rates.cost(usage) ?? 0) : undefined,
    calls: turns.length,
    unpriced: rates.priced ? NOTHING.unpriced : { steps: 1, calls: turns.length, tokens: sumBy(turns, tokensIn) },
    seconds:
      speed &&
      sumBy(turns, ({ input, cacheWrite, output }) => (input + cacheWrite) * speed.read + output * speed.write),
  };
}

/** A phase's steps run side by side, except those that wait for the same one-at-a-time server. */
function phaseForecast(steps: readonly { model: Model; forecast: Forecast }[]): Forecast {
  const total = steps.reduce((sum, step) => plus(sum, step.forecast), NOTHING);
  if (total.seconds === undefined) return total;
  const queues = new Map<unknown, number>();
  for (const step of steps) {
    const queue = step.model.oneAtATime ? step.model.origin : step;
    queues.set(queue, (queues.get(queue) ?? 0) + (step.forecast.seconds ?? 0));
  }
  return { ...total, seconds: Math.max(0, ...queues.values()) };
}
