import * as z from 'zod';
import { isFound } from '../../domain/deliberation/blocks';
import type { Experiment, Proposal, Supplied } from '../../domain/deliberation/experiment';
import type { Verdict } from '../../domain/deliberation/verdict';
import type { Settings } from '../../domain/settings';
import { sameSource } from '../../domain/sources/context';
import { excerptText } from '../../engine/steps/prefix';
import { prose, several } from '../../engine/steps/reply';
import { experimentMarkdown, outcomeLine, provenance } from '../../render/experiment';
import { actionsMarkdown } from '../../render/result';
import { bullets, fenced, section, sections } from '../../util/markdown';
import { oneLine } from '../../util/text';

/** A small model fills every list that it is offered, and cannot be trusted with a script. */
export const mayPropose = ({ length }: Settings): boolean => length === 'full';

/** The part of a reply in which a role may propose an experiment. */
export function proposals(allowed = true): z.ZodType<Proposal[]> {
  const outcome = z.object({
    result: prose(160, 'A result, with its threshold, such as "Under 60 seconds".'),
    favours: prose(80, 'The name of the option, or the course, that this result favours.'),
  });
  const proposal = z.object({
    question: prose(200, 'What it settles, as a question with a number for its answer.'),
    outcomes: several(outcome, [2, 3], 'What each result would mean, fixed before it runs.'),
    command: prose(
      2400,
      'A short sh script, run from the workspace folder with the tools that this project already uses. It prints a few labelled figures, writes only under $SCRATCH, installs nothing and uses no network.',
    ),
    seconds: z.number().int().min(1).max(600).meta({ description: 'How long it should take.' }),
  });
  // A reply that leaves the list out proposes nothing, and is not worth a retry.
  return several(
    proposal,
    [0, allowed ? 1 : 0],
    'Only if the choice turns on a number that nobody has, and a script could measure it here in minutes. The user decides whether it runs. Usually empty.',
  ).default([]);
}

/** What the user added after the context, as roles read it. Each can be quoted under its heading's name. */
export function suppliedText(supplied: readonly Supplied[], experiments: readonly Experiment[]): string {
  const texts = supplied.map(({ source, experiment: link }) => {
    const experiment = experiments.find(({ id }) => id === link?.id);
    if (!experiment) return excerptText(source, 'added by the user');
    return sections(
      excerptText(source, experiment.question),
      `Stated beforehand:\n${bullets(experiment.outcomes.map((outcome) => oneLine(outcomeLine(outcome))))}`,
      link?.run && `The command, which may not measure what it was meant to:\n${fenced(link.run.command)}`,
      provenance(experiment),
    );
  });
  return section('## New evidence: quote it like a file, and prefer a measurement to an inference', sections(...texts));
}

/** More than this of an output belongs in the history, not in a record. */
const MOST_LINES = 12;

/** Adds what was measured to a verdict. What was proposed and not measured goes on its list to verify. */
export function withExperiments(verdict: Verdict, experiments: readonly Experiment[]): Verdict {
  const quotes = verdict.factors.flatMap(({ claims }) => claims.flatMap((claim) => claim.quotes)).filter(isFound);
  const measurements = experiments.flatMap(({ id, question, result }) => {
    if (!result) return [];
    const lines = result.source.text.split('\n');
    const cited = quotes.filter((quote) => sameSource(quote, result.source));
    const quoted = lines.filter((_, index) => cited.some(({ from, to }) => from <= index + 1 && index + 1 <= to));
    const figures = lines.length > MOST_LINES && quoted.length > 0 ? quoted : lines;
    return {
      id,
      question,
      command: result.experiment?.run?.command ?? '',
      figures: figures.slice(-MOST_LINES).join('\n'),
    };
  });
  const unmeasured = experiments
    .filter(({ result, question }) => !result && !verdict.verify.some(({ claim }) => claim === question))
    .map(({ question, outcomes }) => ({
      claim: question,
      check: `Measure it. ${outcomes.map(outcomeLine).join(' ')}`,
    }));
  return { ...verdict, measurements, verify: [...verdict.verify, ...unmeasured] };
}

/** For a record that a run writes: what was measured, then what to check and what to do. */
export function measuredAndActions(verdict: Verdict, experiments: readonly Experiment[]): string {
  return sections(
    ...experiments.filter(({ result }) => result).map((experiment) => experimentMarkdown(experiment, 2)),
    actionsMarkdown(withExperiments(verdict, experiments), 2),
  );
}
