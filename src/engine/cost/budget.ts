import type { Settings } from '../../domain/settings';
import { NO_USAGE, type Usage } from '../../domain/usage';
import { dollars } from '../../util/wording';
import type { EventLog } from '../event-log';
import { PauseSignal } from '../pause-signal';
import type { Model } from '../ports/model';

/** What one call may cost, with its whole output limit. Undefined on a model with no known price, which is counted in steps. */
export interface Charge {
  readonly step: string;
  /** With its input at the full price. */
  readonly usd: number | undefined;
  /** With its input at the dearer price of a cache write, should the cache have lapsed. */
  readonly worstUsd: number | undefined;
}

const CAP_KEY = 'cap';

/** Token counts are estimates, so a reservation leaves room for them to be low. */
const MARGIN = 1.3;

export function chargeFor(
  step: string,
  model: Model,
  { input, ...rest }: Pick<Usage, 'input' | 'output' | 'webSearches'>,
): Charge {
  const tokens = Math.ceil(input * MARGIN);
  return {
    step,
    usd: model.cost({ ...NO_USAGE, ...rest, input: tokens }),
    worstUsd: model.cost({ ...NO_USAGE, ...rest, cacheWrite: tokens }),
  };
}

/** Keeps what is spent, and what calls in flight may yet cost, within the cap. */
export class Budget {
  private readonly held = new Map<Charge, Promise<unknown>>();

  constructor(
    private readonly eventLog: EventLog,
    private readonly settings: Settings,
  ) {}

  /** Pauses the run unless all of these fit at once, so that a phase is not left half heard. */
  admit(charges: readonly Charge[]): void {
    // Only the first is taken at its worst: the rest read what it writes, and `spend` checks each of them again.
    const halt = this.overrun(
      charges.map((charge, index) => (index === 0 ? charge : { ...charge, worstUsd: charge.usd })),
    );
    if (halt) throw halt;
  }

  /** Holds the charge while `call` runs. The call must journal what it really cost before it ends. */
  async spend<Result>(charge: Charge, call: () => Promise<Result>): Promise<Result> {
    // Calls in flight nearly always cost less than they hold, so there may be room once one ends.
    while (this.held.size > 0 && this.overrun([charge])) await Promise.race(this.held.values());
    this.admit([charge]);
    const result = call().finally(() => this.held.delete(charge));
    this.held.set(charge, Promise.allSettled([result]));
    return result;
  }

  private overrun(charges: readonly Charge[]): PauseSignal | undefined {
    const all = [...this.held.keys(), ...charges];
    const { state, unheardUsd } = this.eventLog;
    const next = all.reduce((sum, { worstUsd }) => sum + (worstUsd ?? 0), 0);
    const needed = state.meter.usd + unheardUsd + next;
    const usdCap = this.cap('usd', this.settings.spendCap);
    if (next > 0 && needed > usdCap) {
      const raised = Math.ceil(Math.max(needed, usdCap * 2));
      const message = `The next calls could cost up to ${dollars(next)}, and ${dollars(state.meter.usd)} of the ${dollars(usdCap)} cap is spent.`;
      const doubt = unheardUsd > 0 ? ` Replies lost in a crash may have cost ${dollars(unheardUsd)} more.` : '';
      return halt(message + doubt, 'usd', raised, dollars(raised));
    }

    const unpriced = all.filter(({ usd }) => usd === undefined).map(({ step }) => step);
    if (unpriced.length === 0) return undefined;
    const taken = this.eventLog.unpricedSteps;
    const steps = taken.size + new Set(unpriced.filter((step) => !taken.has(step))).size;
    const stepCap = this.cap('steps', this.settings.stepCap);
    const raised = Math.max(steps, stepCap * 2);
    const message = `This model has no known price, and the next calls would pass the cap of ${stepCap} steps.`;
    return steps > stepCap ? halt(message, 'steps', raised, `${raised} steps`) : undefined;
  }

  private cap(unit: string, setting: number): number {
    return Math.max(
      setting,
      ...this.eventLog.all('answered', CAP_KEY).map(({ answers }) => Number(answers[unit] ?? 0)),
    );
  }
}

function halt(message: string, unit: string, raised: number, label: string): PauseSignal {
  const choices = [
    { value: String(raised), label: `Raise the cap to ${label}`, effect: 'For this deliberation only.' },
  ];
  return new PauseSignal({
    cause: 'cap',
    message,
    remedy: 'Raise the cap to go on. Everything so far is kept.',
    inquiry: { key: CAP_KEY, questions: [{ id: unit, text: 'Go past the cap?', choices, free: false }] },
  });
}
