import {
  OUTPUT_LIMIT_BYTES,
  timeLimitSeconds,
  type Ending,
  type Experiment,
  type Proposal,
} from '../domain/deliberation/experiment';
import { changeBetween, type Verdict } from '../domain/deliberation/verdict';
import { bullets, fenced, inline, sections } from '../util/markdown';

const seconds = (count: number): string =>
  count < 120 ? `${Math.max(1, Math.round(count))} s` : `${Math.round(count / 60)} min`;

export const expectedTime = (proposal: Proposal): string => `about ${seconds(proposal.seconds)}`;

/** Shown wherever the user can approve a command. */
export const runWarning = (proposal: Proposal, folder: string): string =>
  `A model wrote this. It runs as you, in ${folder}, with no sandbox, so read it first. It is stopped after ${seconds(timeLimitSeconds(proposal))}.`;

/** What an experiment's result did to the verdict. */
export const changeLine = (before: Verdict, after: Verdict): string =>
  ({
    stands: 'The verdict stands.',
    changed: `The result changed the verdict from "${before.headline}" to "${after.headline}".`,
    reworded: `The answer was "${before.headline}", and is now "${after.headline}".`,
  })[changeBetween(before, after)];

export function endingLine({ cause, code, ms }: Ending): string {
  const time = ms < 10_000 ? `${(ms / 1000).toFixed(1)} s` : seconds(ms / 1000);
  switch (cause) {
    case 'exited':
      if (code === undefined) return `It was killed after ${time}.`;
      return code === 0 ? `It finished in ${time}.` : `It failed with exit code ${code} after ${time}.`;
    case 'timed-out':
      return `It reached its time limit, and was stopped after ${time}.`;
    case 'flooded':
      return `It printed more than ${OUTPUT_LIMIT_BYTES / 1024} KB, and was stopped.`;
    case 'stopped':
      return `It was stopped by hand after ${time}.`;
  }
}

export const outcomeLine = ({ result, favours }: Proposal['outcomes'][number]): string =>
  `${result.trim().replace(/\.$/, '')}: favours ${favours}.`;

/** How a result was obtained, for roles and readers alike. */
export function provenance({ result }: Experiment): string {
  const run = result?.experiment?.run;
  if (!run) return 'The user got this result elsewhere, and pasted it.';
  return `${endingLine(run.ending)}${run.edited ? ' The user trimmed or edited the output.' : ''}`;
}

export function experimentMarkdown(experiment: Experiment, depth: number): string {
  const { id, question, outcomes, command, result } = experiment;
  return sections(
    `${'#'.repeat(depth)} Experiment ${id}: ${inline(question)}`,
    bullets(outcomes.map((outcome) => inline(outcomeLine(outcome)))),
    fenced(result?.experiment?.run?.command ?? command),
    result ? sections(provenance(experiment), fenced(result.source.text)) : 'It has no result.',
  );
}
