import type { JobRequest } from '../../domain/job';
import { throwIfUnready } from '../../engine/cast';
import { JobRun } from '../../engine/job-run';
import { castOf, phasesOf } from '../../engine/roles';
import type { RunContext } from '../../engine/run-context';
import { jobFor } from '../../protocols';
import { withEstimate } from '../document/estimate';

/** Runs a job from its beginning, over the journal, and journals its result. */
export async function runJob(runContext: RunContext, request: JobRequest): Promise<void> {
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
