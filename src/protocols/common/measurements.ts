import { isFound } from '../../domain/blocks';
import type { Experiment } from '../../domain/experiment';
import { sameSource } from '../../domain/source';
import type { Verdict } from '../../domain/verdict';
import { experimentMarkdown, outcomeLine } from '../../render/experiment';
import { actionsMarkdown } from '../../render/result';
import { sections } from '../../util/markdown';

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
