import { Fault, throwIfStopped } from '../../domain/fault';
import type { Turn } from '../../domain/model-call';
import { meteredCall } from '../cost/metering';
import type { Call } from '../cost/sizing';
import type { CallOptions } from '../ports/model';
import type { RunContext } from '../run-context';
import type { StepProgress } from './progress';

const ATTEMPTS = 5;
/** Each stall takes minutes to show. */
const STALLS = 2;
const FIRST_WAIT_MS = 500;
/** A longer wait is the user's to choose, so the run pauses. */
const LONGEST_WAIT_MS = 120_000;

/**
 * The services that stopped answering, and how. Until the user resumes, no more calls go to them: close to the spending
 * cap a phase's calls run one at a time, and each would wait out its own timeout.
 */
export type SilentServices = Map<string, Fault>;

/** The one retry loop. A retryable fault is tried again where the user can see it; any other is thrown. */
export async function callModel(
  { eventLog, budget, signal, sleep }: RunContext,
  call: Call,
  progress: StepProgress,
  silentServices: SilentServices,
): Promise<Turn> {
  const { model } = call;
  const service = model.origin ?? model.id;
  let silentMs = 0;
  let stalls = 0;

  async function send(): Promise<Turn> {
    throwIfStopped(signal);
    if (silentServices.has(service)) throw silentServices.get(service);
    progress.calling(model);
    let silentSince = performance.now() - silentMs;
    const onActivity: CallOptions['onActivity'] = (activity) => {
      silentSince = performance.now();
      progress.onActivity(activity);
    };
    try {
      const options = { signal, onReply: progress.onReply, onActivity, silentMs };
      return await meteredCall(eventLog, call, budget.ratesOf(model), options);
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      silentMs = performance.now() - silentSince;
      if (error.kind === 'stalled') stalls++;
      if (error.kind === 'hung' || stalls === STALLS) silentServices.set(service, error);
      throw error;
    }
  }

  try {
    for (let attempt = 1; ; attempt++) {
      try {
        return await budget.spend(call.charge, send);
      } catch (error) {
        if (!(error instanceof Fault) || !error.retryable || attempt === ATTEMPTS) throw error;
        if (silentServices.has(service)) throw silentServices.get(service);
        // The jitter keeps the speakers of a phase from all coming back at the same moment.
        const wait = error.details.retryAfterMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 + Math.random() / 2);
        if (wait > LONGEST_WAIT_MS) throw error;
        progress.retrying(error.message, attempt + 1, error.kind === 'stalled' ? attempt + 1 : ATTEMPTS, wait);
        await sleep(wait, signal);
      }
    }
  } finally {
    progress.called();
  }
}
