import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { History } from '../../src/adapters/storage/history';
import { contextBudget } from '../../src/app/deliberate/ask';
import { Deliberation, type Ports } from '../../src/app/deliberate/deliberation';
import { InputError } from '../../src/domain/fault';
import type { Pause } from '../../src/domain/pause';
import type { Settings } from '../../src/domain/settings';
import type { Models } from '../../src/engine/ports/model';
import { gather } from '../../src/evidence/gather';
import { PROTOCOL_CHOICES } from '../../src/protocols';
import { hash } from '../../src/util/hash';
import { memoryFolder } from '../support/memory-folder';
import type { Case, Problem } from './cases';
import { BASELINES, deliberate, Interrupted, runBaseline, type Attempt, type Baseline, type Trial } from './methods';

const isBaseline = (method: string): method is Baseline => method in BASELINES;

export const METHODS = [
  ...PROTOCOL_CHOICES.filter(({ comparesOptions }) => comparesOptions).map(({ name }) => name),
  ...Object.keys(BASELINES),
];

export interface Evaluation {
  readonly problems: readonly Problem[];
  readonly methods: readonly string[];
  readonly models: Models;
  readonly settings: Settings;
  /** Where the journals go. They are all the state there is: a trial that has one goes on from it. */
  readonly dir: string;
  readonly signal: AbortSignal;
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

async function trialOf({ models, settings, dir, signal }: Evaluation, on: Case, method: string): Promise<Trial> {
  const { question, options, files } = on;
  const folder = memoryFolder(files);
  const context = await gather(folder, { question, options, tokens: await contextBudget(models, settings) });
  const ask = { question, options: [...options], protocol: isBaseline(method) ? METHODS[0] : method, setup: {} };
  const history = new History(dir);
  // A changed model, setting, case or context begins a new journal, so results never mix.
  const version = hash(
    JSON.stringify([
      Object.values(models).map(({ provider, id }) => [provider, id]),
      { ...settings, spendCap: 0 },
      on,
      context,
    ]),
  );

  return {
    ask,
    context,
    signal,
    async withJournal(name, use) {
      const id = `${on.name}-${name}-${version.slice(0, 8)}`;
      const { writer, events } = existsSync(join(dir, `${id}.jsonl`))
        ? await history.open(id)
        : { writer: await history.create(id), events: undefined };
      if (!writer) throw new InputError(`Another evaluation is writing to ${dir}. Wait for it, or give another --out.`);
      try {
        const ports: Ports = {
          folder,
          journal: writer,
          log: history.log(folder.uri),
          models: async () => models,
          settings: () => settings,
        };
        return await use(ports, events ?? [...(await Deliberation.begin(ports, id, ask, context)).events]);
      } finally {
        await writer.close();
      }
    },
  };
}
