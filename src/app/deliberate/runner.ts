import { InputError } from '../../domain/fault';
import type { JobRequest } from '../../domain/jobs/job';
import type { State } from '../../domain/journal/state';
import { Budget } from '../../engine/cost/budget';
import { meterLost } from '../../engine/cost/metering';
import type { EventLog } from '../../engine/event-log';
import { JobRun } from '../../engine/job-run';
import { pauseFor } from '../../engine/pause-signal';
import { castOf, phasesOf, throwIfUnready } from '../../engine/roles';
import { sleep, type RunContext } from '../../engine/run-context';
import { gatedWorkspace, type WorkspaceOptions } from '../../evidence/workspace';
import { jobFor } from '../../protocols';
import { withEstimate } from '../document/estimate';
import type { Ports } from './ports';
import { frame, runSegment } from './segment';

/** Runs a deliberation's models, one run at a time, to its result or its next pause. */
export class Runner {
  private running?: { readonly abort: AbortController; readonly ended: Promise<unknown> };

  constructor(
    private readonly ports: Ports,
    private readonly eventLog: EventLog,
  ) {}

  get active(): boolean {
    return this.running !== undefined;
  }

  checkIdle(): void {
    if (this.running) throw new InputError('This deliberation is running. Wait for it, or stop it first.');
  }

  /** `prepare` journals what the user asked for, and may refuse it. */
  async run(prepare: () => Promise<void>): Promise<void> {
    this.checkIdle();
    const abort = new AbortController();
    const work = Promise.resolve()
      .then(prepare)
      .then(() => this.advance(abort.signal))
      .finally(() => this.setRunning(undefined));
    this.setRunning({ abort, ended: Promise.allSettled([work]) });
    await work;
  }

  /** Aborts every open request, and resolves once the pause is journalled. */
  async stop(): Promise<void> {
    this.running?.abort.abort();
    await this.running?.ended;
  }

  async runContext(signal: AbortSignal): Promise<RunContext> {
    const { eventLog, ports } = this;
    const { folder } = ports;
    const settings = ports.settings();
    const budget = new Budget(eventLog, () => ports.settings());
    const workspace = gatedWorkspace(folder, { ...gateOptions(eventLog.state), places: settings });
    const models = await ports.models();
    return { eventLog, workspace, settings, budget, signal, folder, models, sleep: ports.sleep ?? sleep };
  }

  private setRunning(running: Runner['running']): void {
    this.running = running;
    for (const listener of this.eventLog.listeners) listener.active?.(this.active);
  }

  private async advance(signal: AbortSignal): Promise<void> {
    const { eventLog, ports } = this;
    try {
      // Together, so that a full disk cannot pause the run between them.
      await Promise.all([eventLog.append({ type: 'running', settings: ports.ownSettings }), meterLost(eventLog)]);
      const runContext = await this.runContext(signal);
      const segment = eventLog.state.segments.at(-1);
      const { job } = eventLog.state;
      if (job) await runJob(runContext, job.request);
      else await (segment ? runSegment(runContext, segment) : frame(runContext));
    } catch (error) {
      // The result is there and only storing it failed. It is stored with the next event.
      if (eventLog.state.stage !== 'running') throw error;
      // The pause is shown even if it cannot be stored, and is stored on resuming.
      await Promise.allSettled([eventLog.append({ type: 'paused', pause: pauseFor(error) })]);
    }
  }
}

export function gateOptions({ ask, context: { items, exclude, lifted } }: State): WorkspaceOptions {
  return { draft: ask.draft?.path, items, exclude, lifted };
}

/** Runs a job from its beginning, over the journal, and journals its result. */
async function runJob(runContext: RunContext, request: JobRequest): Promise<void> {
  const job = jobFor(request, runContext.eventLog.state.context);
  const run = new JobRun(runContext, {
    segment: 1,
    replyTools: job.replies.map(({ tool }) => tool),
    speakers: job.outline.flatMap(({ roles }) => roles),
  });
  throwIfUnready(await run.showCast(castOf(job.outline), phasesOf(job.outline)));
  const result = await job.run(run);
  const priced = result.kind === 'agenda' ? withEstimate(result, runContext) : result;
  await runContext.eventLog.append({ type: 'finished', result: priced });
}
