import { Fault, throwIfStopped } from '../../domain/fault';
import type { Turn } from '../../domain/turn';
import { NO_USAGE } from '../../domain/usage';
import { billIfLost, Measurement, reportedUsage, type Call } from '../cost/metering';
import type { RunContext } from '../run-context';
import type { Progress } from './progress';

const ATTEMPTS = 5;
const FIRST_WAIT_MS = 500;
/** A longer wait is the user's to choose, so the run pauses. */
const LONGEST_WAIT_MS = 120_000;

/** The one retry loop. A passing fault is tried again where the user can see it; any other is thrown. */
export async function callModel(runContext: RunContext, call: Call, progress: Progress): Promise<Turn> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await runContext.budget.spend(call.charge, () => once(runContext, call, progress));
    } catch (error) {
      if (!(error instanceof Fault) || !error.retryable || attempt === ATTEMPTS) throw error;
      // The jitter keeps the speakers of a phase from all coming back at the same moment.
      const wait = error.details.retryAfterMs ?? FIRST_WAIT_MS * 2 ** (attempt - 1) * (1 + Math.random() / 2);
      if (wait > LONGEST_WAIT_MS) throw error;
      progress.update({
        text: '',
        retry: { reason: error.message, attempt: attempt + 1, of: ATTEMPTS, at: Date.now() + wait },
      });
      await runContext.sleep(wait, runContext.signal);
    }
  }
}

async function once({ eventLog, budget, signal }: RunContext, call: Call, progress: Progress): Promise<Turn> {
  const { key, conversation, model, request } = call;
  throwIfStopped(signal);
  progress.update({ text: '' });
  const rates = budget.ratesOf(model);
  const measurement = new Measurement(eventLog, call);
  await eventLog.append({ type: 'calling', key, conversation, ifLost: billIfLost(eventLog, call, rates) });
  const onReply = (json: string): void => {
    measurement.tokenArrived();
    progress.onReply(json);
  };
  const answer = await model.call(request, { signal, onReply }).catch((error: unknown) => {
    if (error instanceof Fault) return error;
    throw error;
  });
  const failed = answer instanceof Fault;
  const usage = failed ? (answer.details.usage ?? NO_USAGE) : reportedUsage(call, rates, answer);
  const ending = failed ? { fault: answer.kind } : { turn: answer.turn, measured: measurement.finish(answer.usage) };
  // The reply and its cost are one event, so no crash can fall between them.
  await eventLog.append({ type: 'called', key, conversation, usage, usd: rates.cost(usage) ?? null, ...ending });
  if (failed) throw answer;
  return answer.turn;
}
