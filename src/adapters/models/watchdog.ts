import { setMaxListeners } from 'node:events';
import { Fault, stopped } from '../../domain/fault';

/** Aborts a request when the user stops it or its time is up. The signal's reason is a `Fault`. */
export class Watchdog {
  private readonly controller = new AbortController();
  private timer?: NodeJS.Timeout;
  private readonly stop = (): void => this.controller.abort(stopped());

  constructor(private readonly user: AbortSignal) {
    if (user.aborted) this.stop();
    // Every speaker of a phase listens to the one signal, and past ten Node warns of a leak.
    setMaxListeners(0, user);
    user.addEventListener('abort', this.stop);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  /** Why it aborted, if it has. This explains whatever error the aborted request threw. */
  get fault(): Fault | undefined {
    const reason: unknown = this.signal.reason;
    return reason instanceof Fault ? reason : undefined;
  }

  /** Gives the server this long, from now, for its next sign of progress. */
  allow(ms: number, otherwise: () => Fault): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.controller.abort(otherwise()), Math.max(ms, 0));
  }

  /** Also closes the request, if it is still open. */
  dismiss(): void {
    clearTimeout(this.timer);
    this.user.removeEventListener('abort', this.stop);
    this.controller.abort();
  }
}
