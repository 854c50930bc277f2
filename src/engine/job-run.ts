import type * as z from 'zod';
import type { Block, Quote, Speech } from '../domain/deliberation/blocks';
import type { Answers, Question } from '../domain/deliberation/pause';
import { throwIfStopped } from '../domain/fault';
import type { PhaseName } from '../domain/journal/events';
import { progressOf } from '../domain/journal/state';
import type { Settings } from '../domain/settings';
import type { Context, Excerpt } from '../domain/sources/context';
import { observe } from './effects';
import { PauseSignal } from './pause-signal';
import type { Folder } from './ports/folder';
import type { Workspace } from './ports/workspace';
import { assignModels, speechBy, type CastEntry, type Role, type Step } from './roles';
import type { RunContext } from './run-context';
import { StepRunner, type Finished, type StepScope } from './steps/runner';

/**
 * What a job works with, and the base of a protocol's `Run`. To resume is to run the same function again: whatever the
 * journal holds is answered from it. So the function must branch on nothing that does not come through here.
 */
export class JobRun {
  readonly id: string;
  readonly context: Context;
  readonly settings: Settings;
  readonly workspace: Workspace;
  readonly folder: Pick<Folder, 'list' | 'branch'>;
  /** What weakened this run. It is shown above the result. */
  readonly caveats = new Set<string>();

  protected readonly steps: StepRunner;
  protected readonly quotes: Quote[] = [];
  protected phaseKey = '';
  private readonly timesShown = new Map<string, number>();

  constructor(
    protected readonly runContext: RunContext,
    private readonly scope: StepScope,
  ) {
    this.id = runContext.eventLog.state.id;
    this.context = runContext.eventLog.state.context;
    this.settings = runContext.settings;
    this.workspace = runContext.workspace;
    this.folder = runContext.folder;
    this.steps = new StepRunner(runContext, scope);
  }

  async phase({ key, title }: PhaseName): Promise<void> {
    const { eventLog, signal } = this.runContext;
    throwIfStopped(signal);
    this.phaseKey = key;
    await this.beforePhase?.();
    if (!eventLog.last('phase', this.scoped(key))) await eventLog.append({ type: 'phase', key, title });
  }

  protected beforePhase?(): Promise<void>;

  /** Runs one step. If it fails for good, the run pauses. */
  async runStep<Value, Result>(step: Step<Value, Result>): Promise<Result> {
    const [result] = await this.runSteps([step]);
    return result as Result;
  }

  /** Runs steps in parallel, and pauses the run if any fails. */
  async runSteps<Value, Result>(steps: readonly Step<Value, Result>[]): Promise<Result[]> {
    const { results, failures } = await this.attempt(steps);
    if (failures[0]) throw failures[0].error;
    return results;
  }

  /** Shows a block in the present phase, or in place of the one that has this key there. */
  async show(key: string, block: Block): Promise<void> {
    const { eventLog } = this.runContext;
    const name = `${this.phaseKey}/${key}`;
    const times = (this.timesShown.get(name) ?? 0) + 1;
    this.timesShown.set(name, times);
    if (eventLog.all('shown', this.scoped(name)).length < times) {
      await eventLog.append({ type: 'shown', key: name, phase: this.phaseKey, block });
    }
  }

  /** Journals something read from outside, such as a file's hash, so that a resumed run sees the same. */
  observe<Value>(key: string, schema: z.ZodType<Value>, read: () => Value | Promise<Value>): Promise<Value> {
    return observe(this.runContext.eventLog, this.scoped(`${this.phaseKey}/~${key}`), schema, read);
  }

  /** What the user answered under this key, if they have. */
  answers(key: string): Answers | undefined {
    return this.runContext.eventLog.last('answered', this.scoped(key))?.answers;
  }

  /** The user's answers. Until there are any, the run pauses here. */
  inquire(key: string, message: string, remedy: string, questions: Question[]): Answers {
    const answers = this.answers(key);
    if (answers) return answers;
    throw new PauseSignal({ cause: 'question', message, remedy, inquiry: { key: this.scoped(key), questions } });
  }

  /** Checks each role's model and shows the cast. */
  async showCast(roles: readonly Role[], outline: readonly PhaseName[]): Promise<CastEntry[]> {
    const { eventLog, models, settings, signal } = this.runContext;
    const entries = await assignModels(roles, models, settings, signal);
    throwIfStopped(signal);
    const cast = entries.map(({ member }) => member);
    const shown = progressOf(eventLog.state)?.cast;
    if (JSON.stringify(shown) !== JSON.stringify(cast)) {
      await eventLog.append({ type: 'cast', cast, outline: [...outline] });
    }
    return entries;
  }

  /** All the text that can be quoted so far. */
  get sources(): readonly Excerpt[] {
    return this.steps.sources;
  }

  protected scoped(key: string): string {
    return `${this.scope.segment}/${key}`;
  }

  protected async attempt<Value, Result>(
    steps: readonly Step<Value, Result>[],
  ): Promise<{ results: Result[]; failures: { role: Role; error: unknown }[] }> {
    const settled = await this.steps.take(this.phaseKey, steps, (step, finished: Finished<Value>) =>
      this.read(step, finished),
    );
    const done = settled.flatMap((entry) => (entry.status === 'fulfilled' ? [entry.value] : []));
    // Only now may others quote what one speaker looked up: the order of arrival must decide nothing.
    for (const { role, excerpts, quotes } of done) {
      this.steps.share(role, excerpts, quotes);
      this.quotes.push(...quotes);
    }
    const failures = steps.flatMap(({ role }, index) => {
      const entry = settled[index];
      return entry?.status === 'rejected' ? [{ role, error: entry.reason as unknown }] : [];
    });
    if (failures.length > 0) throwIfStopped(this.runContext.signal);
    return { results: done.map(({ result }) => result), failures };
  }

  /** Hands a reply to its step, and shows the speech that it makes. */
  private async read<Value, Result>(step: Step<Value, Result>, finished: Finished<Value>) {
    const { role } = step;
    const quotes: Quote[] = [];
    let speech: Speech | undefined;
    const result = step.read(finished.value, {
      ...this.steps.contextOf(role, finished, quotes),
      say: (said) => (speech = speechBy(role, { research: finished.research, ...said })),
    });
    if (speech) await this.show(role.id, speech);
    await step.after?.(result);
    return { role, result, quotes, excerpts: finished.excerpts ?? [] };
  }
}
