import { contextBudget } from '../../src/app/deliberate/first-call';
import type { Pause } from '../../src/domain/deliberation/pause';
import { gather } from '../../src/evidence/gather';
import { PROTOCOL_CHOICES } from '../../src/protocols';
import { memoryFolder } from '../support/memory-folder';
import type { Case, Problem } from './cases';
import { withJournal, type Setup } from './journals';
import { BASELINES, deliberate, Interrupted, runBaseline, type Attempt, type Baseline, type Trial } from './methods';

const isBaseline = (method: string): method is Baseline => method in BASELINES;

export const METHODS = [
  ...PROTOCOL_CHOICES.filter(({ comparesOptions }) => comparesOptions).map(({ name }) => name),
  ...Object.keys(BASELINES),
];

export interface Evaluation extends Setup {
  readonly problems: readonly Problem[];
  readonly methods: readonly string[];
  readonly onAttempt?: (method: string, on: Case, attempt: Attempt) => void;
}

/** A problem that every method has finished. A method's attempts are in the order of the cases. */
export interface Finished {
  readonly problem: Problem;
  readonly attempts: Readonly<Record<string, Attempt[]>>;
}

/** One problem at a time, so that however early it ends, the methods have met the same cases. */
export async function evaluate(evaluation: Evaluation): Promise<{ finished: Finished[]; interrupted?: Pause }> {
  const finished: Finished[] = [];
  try {
    for (const problem of evaluation.problems) {
      const attempts: Record<string, Attempt[]> = {};
      for (const each of problem.cases) {
        for (const method of evaluation.methods) {
          const trial = await trialOf(evaluation, each, method);
          const attempt = await (isBaseline(method) ? runBaseline(trial, method) : deliberate(trial));
          (attempts[method] ??= []).push(attempt);
          evaluation.onAttempt?.(method, each, attempt);
        }
      }
      finished.push({ problem, attempts });
    }
    return { finished };
  } catch (error) {
    if (error instanceof Interrupted) return { finished, interrupted: error.pause };
    throw error;
  }
}

async function trialOf(evaluation: Evaluation, on: Case, method: string): Promise<Trial> {
  const { models, settings, signal } = evaluation;
  const { question, options, files } = on;
  const folder = memoryFolder(files);
  const context = await gather(folder, { question, options, tokens: await contextBudget(models, settings) });
  const ask = { question, options: [...options], protocol: isBaseline(method) ? METHODS[0] : method, setup: {} };
  return {
    ask,
    context,
    signal,
    withJournal: (name, use) =>
      withJournal(evaluation, { name: `${on.name}-${name}`, folder, request: ask, context }, use),
  };
}
