import type { Estimate, Range } from '../../domain/plan';
import type { Settings } from '../../domain/settings';
import { NO_USAGE, tokensIn } from '../../domain/usage';
import type { Models } from '../ports/model';
import { modelOf, type ExpectedPhase } from '../protocol';
import { seesWorkspace } from '../steps/runner';

/** A run that goes briskly, or one that uses its optional phases, researches and thinks at length. */
interface Pace {
  readonly optionalPhases: boolean;
  /** Tokens are estimated from characters, which can be off either way. */
  readonly inputError: number;
  readonly tokensPerWord: number;
  readonly thinking: number;
  readonly lookups: number;
  readonly tokensPerSecond: number;
}

const BRISK: Pace = {
  optionalPhases: false,
  inputError: 0.75,
  tokensPerWord: 0.9,
  thinking: 0,
  lookups: 0,
  tokensPerSecond: 70,
};
const THOROUGH: Pace = {
  optionalPhases: true,
  inputError: 1.25,
  tokensPerWord: 2.2,
  thinking: 300,
  lookups: 1,
  tokensPerSecond: 45,
};

const TASK_TOKENS = 400;
const LOOKUP_TOKENS = 1000;
const SHORT_SHARE = 0.4;
const WIDEST = 3;

export interface Workload {
  readonly outline: readonly ExpectedPhase[];
  readonly contextTokens: number;
  /** The rules and the tools. */
  readonly prefixTokens: number;
}

export function estimate(workload: Workload, models: Models, settings: Settings): Estimate {
  const [low, high] = [BRISK, THOROUGH].map((pace) => simulate(workload, pace, models, settings)) as [Totals, Totals];
  return {
    usd: low.usd === undefined || high.usd === undefined ? undefined : range(low.usd, high.usd),
    calls: { low: low.calls, high: high.calls },
    tokens: range(low.tokens, high.tokens),
    minutes: range(low.seconds / 60, high.seconds / 60),
  };
}

export function together(first: Estimate, second: Estimate): Estimate {
  const sum = (a: Range, b: Range): Range => ({ low: a.low + b.low, high: a.high + b.high });
  return {
    usd: first.usd && second.usd && sum(first.usd, second.usd),
    calls: sum(first.calls, second.calls),
    tokens: sum(first.tokens, second.tokens),
    minutes: sum(first.minutes, second.minutes),
  };
}

interface Totals {
  usd: number | undefined;
  calls: number;
  tokens: number;
  seconds: number;
}

function simulate(
  { outline, contextTokens, prefixTokens }: Workload,
  pace: Pace,
  models: Models,
  settings: Settings,
): Totals {
  const phases = outline.filter(({ optional }) => pace.optionalPhases || !optional);
  const prefixes = phases.flatMap(({ roles }) =>
    roles.map((role) => `${modelOf(models, role).id} ${seesWorkspace(role)}`),
  );
  const totals: Totals = { usd: 0, calls: 0, tokens: 0, seconds: 0 };
  let transcript = 0;
  let call = 0;
  for (const { roles, words } of phases) {
    const reply = words * pace.tokensPerWord * (settings.length === 'short' ? SHORT_SHARE : 1);
    let slowest = 0;
    for (const role of roles) {
      const model = modelOf(models, role);
      const prefix = (prefixTokens + (seesWorkspace(role) ? contextTokens : 0)) * pace.inputError;
      const name = prefixes[call] ?? '';
      const [first, last] = [prefixes.indexOf(name) === call, prefixes.lastIndexOf(name) === call];
      const turns = 1 + (role.sees === 'research' && settings.research ? pace.lookups : 0);
      const usage = {
        ...NO_USAGE,
        input: TASK_TOKENS + transcript + (turns - 1) * LOOKUP_TOKENS + (first && last ? prefix : 0),
        cacheWrite: first && !last ? prefix : 0,
        cacheRead: prefix * (turns - (first ? 1 : 0)),
        output: reply + (model.thinks ? pace.thinking : 0),
        webSearches: role.sees === 'web' ? 2 : 0,
      };
      const usd = model.cost(usage);
      totals.usd = usd === undefined || totals.usd === undefined ? undefined : totals.usd + usd;
      totals.tokens += tokensIn(usage);
      totals.calls += turns;
      slowest = Math.max(slowest, turns + usage.output / pace.tokensPerSecond);
      call++;
    }
    totals.seconds += slowest;
    transcript += reply * roles.length;
  }
  return totals;
}

/** A wider range would tell the user nothing. The top gives way: it takes every optional phase at its longest. */
const range = (low: number, high: number): Range => ({ low, high: Math.min(high, low * (WIDEST - 0.01)) });
