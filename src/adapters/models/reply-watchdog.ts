import type { CallOptions } from '../../engine/ports/model';
import { hung, stalled } from './faults';
import { Watchdog } from './watchdog';

export interface Timeouts {
  /** How long a model may be silent before its reply begins. After that the run pauses. */
  readonly deadlineMs: number;
  /** How long a reply that has begun may make no progress. After that it is asked for again, once. */
  readonly stallMs: number;
  /** Characters a second, blanks aside. A slower stream is a drip, which is no progress. */
  readonly leastRate: number;
}

/** With the look-ups before a call, the deadline stays under five minutes. */
export const HOSTED: Timeouts = { deadlineMs: 260_000, stallMs: 120_000, leastRate: 8 };

/** On a CPU, reading a long prompt takes many minutes before the first token. */
export const LOCAL: Timeouts = { deadlineMs: 30 * 60_000, stallMs: 120_000, leastRate: 0.1 };

/** No real text averages more, so a reply this long is past its limit whatever the server counts. */
const MOST_CHARACTERS_PER_TOKEN = 6;

/** The calls that have had no token yet, in any run. */
const waiting = new Set<ReplyWatchdog>();

interface Watched {
  /** The server's name, in messages. Calls that have the same one may be waiting for each other. */
  readonly server: string;
  readonly timeouts: Timeouts;
  readonly outputLimit: number;
  readonly oneAtATime?: boolean;
}

/** Watches one call for silence, a drip and a reply that runs on, and tells the engine what the model is doing. */
export class ReplyWatchdog extends Watchdog {
  private characters = 0;
  private sinceProgress = 0;
  private writing = false;

  constructor(
    private readonly call: Watched,
    private readonly options: CallOptions,
  ) {
    super(options.signal);
  }

  /** Some servers ignore the output limit, or know it by another name. */
  get pastLimit(): boolean {
    return this.characters > this.call.outputLimit * MOST_CHARACTERS_PER_TOKEN;
  }

  start(): void {
    waiting.add(this);
    this.allowSilence(this.options.silentMs);
  }

  /** The server has taken up this call, so those that wait behind it have not been forgotten. */
  progressed(): void {
    for (const other of waiting) {
      if (other === this || other.call.server !== this.call.server) continue;
      other.allowSilence();
    }
  }

  heard(doing: 'thinking' | 'writing', text: string): void {
    if (!text) return;
    const { server, timeouts } = this.call;
    const begins = waiting.delete(this) || (doing === 'writing' && !this.writing);
    this.writing ||= doing === 'writing';
    this.characters += text.length;
    this.sinceProgress += text.replace(/\s/g, '').length;
    this.tell(doing);
    if (!begins && this.sinceProgress < Math.max(1, (timeouts.leastRate * timeouts.stallMs) / 1000)) return;

    this.sinceProgress = 0;
    if (this.writing) this.allow(timeouts.stallMs, () => stalled(server, timeouts.stallMs));
    else this.allowSilence();
    this.progressed();
  }

  override dismiss(): void {
    waiting.delete(this);
    super.dismiss();
  }

  private tell(doing: 'thinking' | 'writing'): void {
    this.options.onActivity?.({ doing, characters: this.characters });
    if (!this.call.oneAtATime) return;
    for (const other of waiting) {
      if (other.call.server === this.call.server) other.options.onActivity?.({ doing: 'queued', characters: 0 });
    }
  }

  private allowSilence(spentMs = 0): void {
    const { server, timeouts } = this.call;
    this.allow(timeouts.deadlineMs - spentMs, () => hung(server, timeouts.deadlineMs));
  }
}
