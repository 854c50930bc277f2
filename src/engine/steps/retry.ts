import { Fault, throwIfStopped } from '../../domain/fault';
import type { Turn } from '../../domain/turn';
import { NO_USAGE } from '../../domain/usage';
import { billIfLost, CallMeasurement, reportedUsage, type Call } from '../cost/metering';
import type { CallOptions } from '../ports/model';
import type { RunContext } from '../run-context';
import type { StepProgress } from './progress';
import { giveUpOn, throwIfGivenUp } from './silence';

const ATTEMPTS = 5;
/** Each stall takes minutes to show. */
const STALLS = 2;
const FIRST_WAIT_MS = 500;
/** A longer wait is the user's to choose, so the run pauses. */
const LONGEST_WAIT_MS = 120_000;

/** What earlier attempts at one call have waited for in vain. */
interface Waited {
  silentMs: number;
  stalls: number;
}

/** The one retry loop. A passing fault is tried again where the user can see it; any other is thrown. */
export async function callModel(runContext: RunContext, call: Call, progress: StepProgress): Promise<Turn> {
  const waited: Waited = { silentMs: 0, stalls: 0 };
  try {
    for (let attempt = 1; ; attempt++) {
      try {
        return await runContext.budget.spend(call.charge, () => once(runContext, call, progress, waited));
      } catch (error) {
        if (!(error instanceof Fault) || !error.retryable || attempt === ATTEMPTS) throw error;
        throwIfGivenUp(runContext, call.model);
        // The jitter keeps the speakers of a phase from all coming back at the same moment.
        const wait = error.details.retryAfterMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 + Math.random() / 2);
        if (wait > LONGEST_WAIT_MS) throw error;
        const of = error.kind === 'stalled' ? attempt + 1 : ATTEMPTS;
        progress.update({
          text: '',
          retry: { reason: error.message, attempt: attempt + 1, of, at: Date.now() + wait },
        });
        await runContext.sleep(wait, runContext.signal);
      }
    }
  } finally {
    progress.called();
  }
}

async function once(runContext: RunContext, call: Call, progress: StepProgress, waited: Waited): Promise<Turn> {
  const { eventLog, budget, signal } = runContext;
  const { key, conversation, model, request } = call;
  throwIfStopped(signal);
  throwIfGivenUp(runContext, model);
  progress.calling(model);
  const rates = budget.ratesOf(model);
  const measurement = new CallMeasurement(eventLog, call);
  await eventLog.append({ type: 'calling', key, conversation, ifLost: billIfLost(eventLog, call, rates) });
  const onReply = (json: string): void => {
    measurement.tokenArrived();
    progress.onReply(json);
  };
  let silentSince = performance.now() - waited.silentMs;
  const onActivity: CallOptions['onActivity'] = (activity) => {
    silentSince = performance.now();
    progress.onActivity(activity);
  };
  const answer = await model
    .call(request, { signal, onReply, onActivity, silentMs: waited.silentMs })
    .catch((error: unknown) => {
      if (error instanceof Fault) return error;
      throw error;
    });
  const failed = answer instanceof Fault;
  const usage = failed ? (answer.details.usage ?? NO_USAGE) : reportedUsage(call, rates, answer);
  const ending = failed ? { fault: answer.kind } : { turn: answer.turn, measured: measurement.finish(answer.usage) };
  // The reply and its cost are one event, so no crash can fall between them.
  await eventLog.append({ type: 'called', key, conversation, usage, usd: rates.cost(usage) ?? null, ...ending });
  if (!failed) return answer.turn;

  waited.silentMs = performance.now() - silentSince;
  if (answer.kind === 'stalled') waited.stalls++;
  if (answer.kind === 'hung' || waited.stalls === STALLS) giveUpOn(runContext, model, answer);
  throw answer;
}
