import { Fault, stopped, throwIfStopped } from '../../domain/fault';
import type { CallOptions } from '../../engine/ports/model';
import { hung, silent, stalled } from './faults';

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

/** For a request that needs no model, such as for the list of models. */
const LOOKUP_MS = 15_000;

/** No real text averages more, so a reply this long is past its limit whatever the server counts. */
const MOST_CHARACTERS_PER_TOKEN = 6;

/** The calls that have had no token yet, in any run. */
const waiting = new Set<Watchdog>();

interface Watched {
  /** The server's name, in messages. Calls that have the same one may be waiting for each other. */
  readonly server: string;
  readonly timeouts: Timeouts;
  readonly outputLimit: number;
  readonly oneAtATime?: boolean;
}

/**
 * Aborts a model call when the user stops it, or the reply does not begin or makes no progress. It also tells the engine
 * what the model is doing.
 */
export class Watchdog {
  readonly signal: AbortSignal;
  private readonly controller = new AbortController();
  private timer?: NodeJS.Timeout;
  private characters = 0;
  private sinceProgress = 0;
  private writing = false;

  constructor(
    private readonly call: Watched,
    private readonly options: CallOptions,
  ) {
    this.signal = AbortSignal.any([options.signal, this.controller.signal]);
  }

  /** Why it aborted, if it has. This explains whatever error the aborted request threw. */
  get fault(): Fault | undefined {
    if (!this.signal.aborted) return undefined;
    return this.signal.reason instanceof Fault ? this.signal.reason : stopped();
  }

  /** Some servers ignore the output limit, or know it by another name. */
  get pastLimit(): boolean {
    return this.characters > this.call.outputLimit * MOST_CHARACTERS_PER_TOKEN;
  }

  start(): void {
    waiting.add(this);
    this.allowSilence(this.options.silentMs);
  }

  /** The server is working on this call, so the calls that wait behind it get a fresh deadline. */
  progressed(): void {
    for (const other of this.othersWaiting()) other.allowSilence();
  }

  heard(doing: 'thinking' | 'writing', text: string): void {
    if (!text) return;
    const { server, timeouts, oneAtATime } = this.call;
    const begins = waiting.delete(this) || (doing === 'writing' && !this.writing);
    this.writing ||= doing === 'writing';
    this.characters += text.length;
    this.sinceProgress += text.replace(/\s/g, '').length;
    this.options.onActivity?.({ doing, characters: this.characters });
    if (oneAtATime) {
      for (const other of this.othersWaiting()) other.options.onActivity?.({ doing: 'queued', characters: 0 });
    }
    if (!begins && this.sinceProgress < Math.max(1, (timeouts.leastRate * timeouts.stallMs) / 1000)) return;

    this.sinceProgress = 0;
    if (this.writing) this.allow(timeouts.stallMs, () => stalled(server, timeouts.stallMs));
    else this.allowSilence();
    this.progressed();
  }

  /** Also closes the request, if it is still open. */
  dismiss(): void {
    waiting.delete(this);
    clearTimeout(this.timer);
    this.controller.abort();
  }

  private othersWaiting(): Watchdog[] {
    return [...waiting].filter((other) => other !== this && other.call.server === this.call.server);
  }

  private allowSilence(spentMs = 0): void {
    const { server, timeouts } = this.call;
    this.allow(timeouts.deadlineMs - spentMs, () => hung(server, timeouts.deadlineMs));
  }

  /** Gives the server this long, from now, for its next sign of progress. */
  private allow(ms: number, otherwise: () => Fault): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.controller.abort(otherwise()), Math.max(ms, 0));
  }
}

/** Runs a short request. If the user stops it or its time runs out, a `Fault` says so in place of its own outcome. */
export function withTimeLimit<Result>(
  host: string,
  signal: AbortSignal,
  request: (signal: AbortSignal) => Promise<Result>,
  ms = LOOKUP_MS,
): Promise<Result> {
  const timeout = AbortSignal.timeout(ms);
  return request(AbortSignal.any([signal, timeout])).finally(() => {
    throwIfStopped(signal);
    if (timeout.aborted) throw silent(host, ms);
  });
}
