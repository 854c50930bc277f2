import * as z from 'zod';
import { pauseFor } from '../../engine/pause-signal';
import type { Outcome, Protocol } from '../../engine/protocol';
import type { ExpectedPhase } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { CHALLENGER, recast, rolesOf, SIMULATED, SYNTHESIZER } from './cast';
import { CHALLENGE, CHALLENGE_WORDS, RECHECK, RECHECK_WORDS } from './challenger';
import { Coordinator, FIRST_ANSWER, phasesInPass } from './coordinator';
import { stateText } from './move';
import { resultPath, saveResult, verdictOf } from './result';
import { ChallengeState, UNANSWERED } from './state';
import { ANSWER, ANSWER_WORDS, REVISION } from './synthesizer';

/** What an amended challenge takes over from the last. */
const Memory = z.object({ task: z.string(), state: ChallengeState, simulated: z.boolean() });

export const challenge: Protocol = {
  name: 'challenge',
  version: 2,
  title: 'Challenge',
  purpose: 'Harden one answer or plan.',
  asksQuestions: false,
  replies: [ANSWER, CHALLENGE, REVISION, RECHECK],
  fields: ({ task = '' }) => [
    { id: 'task', label: 'Task id', kind: 'text', value: task, hint: 'Names the folder of the result.' },
  ],
  outline: () => [
    { ...FIRST_ANSWER, roles: [SYNTHESIZER], words: ANSWER_WORDS },
    ...expectedPass(1),
    ...expectedPass(2),
  ],
  recast,
  recordPath: resultPath,

  async run(run: Run): Promise<Outcome> {
    const earlier = Memory.safeParse(run.earlier?.memory).data;
    const task = earlier?.task ?? (run.brief.setup.task?.trim() || (await askForTask(run)));
    const simulated = Boolean(earlier?.simulated) || rolesOf(run).some((role) => role.simulated);
    if (simulated) run.caveats.add(SIMULATED);

    const coordinator = new Coordinator(run, { ...(earlier?.state ?? UNANSWERED), simulated });
    const ending = await coordinator.runPasses().catch(async (error: unknown) => {
      // Whatever pauses the run, the answer so far is saved. A failed challenger is never approval.
      const { message, inquiry, cause } = pauseFor(error);
      const kind = cause === 'question' && inquiry ? 'needs user' : 'stopped';
      if (coordinator.state.topics.length > 0) await saveResult(run, task, coordinator.state, { kind, why: message });
      throw error;
    });

    const { state } = coordinator;
    await saveResult(run, task, state, ending);
    return {
      verdict: verdictOf(run, state, ending),
      record: stateText(run, state),
      memory: { task, state, simulated },
    };
  },
};

async function askForTask(run: Run): Promise<string> {
  const { folder, workspace } = run;
  const suggested = await run.observe('branch', z.string(), async () => workspace.mask((await folder.branch()) ?? ''));
  const question = {
    id: 'task',
    text: 'Task id',
    choices: [],
    free: true,
    suggested: suggested || run.id,
    unattended: run.id,
  };
  const where = `The result is saved as ${resultPath(run.brief, run.settings, run.today)}.`;
  return run.inquire('task', 'Which task is this for?', where, [question]).task ?? run.id;
}

function expectedPass(number: number): ExpectedPhase[] {
  const phases = phasesInPass(number);
  return [
    { ...phases.challenge, roles: [CHALLENGER], words: CHALLENGE_WORDS },
    { ...phases.revision, roles: [SYNTHESIZER], words: ANSWER_WORDS },
    { ...phases.recheck, roles: [CHALLENGER], words: RECHECK_WORDS },
  ].map((phase) => ({ ...phase, optional: number > 1 }));
}
