import { sumBy, uniq } from 'es-toolkit';
import type { Pause } from '../../domain/deliberation/pause';
import { InputError } from '../../domain/fault';
import type { Settings } from '../../domain/settings';
import { dollars } from '../../util/text';
import type { EventLog } from '../event-log';
import { PauseSignal } from '../pause-signal';
import type { Model } from '../ports/model';
import { Rates } from './rates';

/** What one call may cost, with its whole output limit. A model with no known price has no `usd`: its steps are counted. */
export interface Charge {
  readonly step: string;
  /** With its input at the full price. */
  readonly usd: number | undefined;
  /** With its input at the dearer price of a cache write, should the cache have lapsed. */
  readonly worstUsd: number | undefined;
}

type Unit = 'usd' | 'steps';

/** Earlier versions asked under this key, which does not say what the setting was. */
const OLD_CAP_KEY = 'cap';

const settingFor = (unit: Unit, settings: Settings): number => (unit === 'usd' ? settings.spendCap : settings.stepCap);

/** A cap raised at a pause holds only while the setting is what it was then, so the user's latest word counts. */
const capKey = (unit: Unit, settings: Settings): string => `cap/${unit}/${settingFor(unit, settings)}`;

/** Keeps what is spent, and what calls in flight may yet cost, within the cap. */
export class Budget {
  private readonly held = new Map<Charge, Promise<unknown>>();
  private lastSettings: Settings;

  /** @param readSettings Called before each call, so that a cap or a price that is changed in mid-run applies at once. */
  constructor(
    private readonly eventLog: EventLog,
    private readonly readSettings: () => Settings,
  ) {
    this.lastSettings = readSettings();
  }

  ratesOf(model: Model): Rates {
    return new Rates(model, this.settings(), this.eventLog.calls);
  }

  /** Pauses the run unless all of these fit at once, so that a phase is not left half done. */
  admit(charges: readonly Charge[]): void {
    // Only the first is taken at its worst: the rest read what it writes, and `spend` checks each of them again.
    const pause = this.overrun(
      charges.map((charge, index) => (index === 0 ? charge : { ...charge, worstUsd: charge.usd })),
    );
    if (pause) throw pause;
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
    const { state, calls } = this.eventLog;
    const unheardUsd = sumBy(calls, (call) => call.unheardUsd ?? 0);
    const next = sumBy(all, ({ worstUsd }) => worstUsd ?? 0);
    const needed = state.meter.usd + unheardUsd + next;
    const usdCap = this.cap('usd');
    if (next > 0 && needed > usdCap) {
      const raised = Math.ceil(Math.max(needed, usdCap * 2));
      const message = `The next calls could cost up to ${dollars(next)}, and ${dollars(state.meter.usd)} of the ${dollars(usdCap)} cap is spent.`;
      const doubt = unheardUsd > 0 ? ` Replies lost in a crash may have cost ${dollars(unheardUsd)} more.` : '';
      return this.askToRaise(message + doubt, 'usd', raised, dollars(raised));
    }

    const unpriced = all.filter(({ usd }) => usd === undefined).map(({ step }) => step);
    if (unpriced.length === 0) return undefined;
    const taken = calls.filter(({ usd }) => usd === null).map(({ key }) => key);
    const steps = uniq([...taken, ...unpriced]).length;
    const stepCap = this.cap('steps');
    const raised = Math.max(steps, stepCap * 2);
    const message = `This model has no known price, and the next calls would pass the cap of ${stepCap} steps.`;
    return steps > stepCap ? this.askToRaise(message, 'steps', raised, `${raised} steps`) : undefined;
  }

  /** A setting that is wrong for a moment, while the user types it, must not end the run. */
  private settings(): Settings {
    try {
      this.lastSettings = this.readSettings();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    return this.lastSettings;
  }

  private cap(unit: Unit): number {
    const settings = this.settings();
    const raises = [OLD_CAP_KEY, capKey(unit, settings)].flatMap((key) => this.eventLog.all('answered', key));
    return Math.max(settingFor(unit, settings), ...raises.map(({ answers }) => Number(answers[unit] ?? 0)));
  }

  private askToRaise(message: string, unit: Unit, raised: number, label: string): PauseSignal {
    const choices = [
      { value: String(raised), label: `Raise the cap to ${label}`, effect: 'For this deliberation only.' },
    ];
    return new PauseSignal({
      cause: 'cap',
      message,
      remedy: 'Raise the cap to continue. Everything so far is kept.',
      inquiry: {
        key: capKey(unit, this.settings()),
        questions: [{ id: unit, text: 'Go past the cap?', choices, free: false }],
      },
    });
  }
}

/** What the cap is now, if the setting has changed since the run paused at it. */
export function changedCap({ cause, inquiry }: Pause, settings: Settings): string | undefined {
  if (cause !== 'cap' || !inquiry || inquiry.key === OLD_CAP_KEY) return undefined;
  const unit = inquiry.questions[0]?.id === 'usd' ? 'usd' : 'steps';
  if (inquiry.key === capKey(unit, settings)) return undefined;
  return unit === 'usd' ? dollars(settings.spendCap) : `${settings.stepCap} steps`;
}
