import * as z from 'zod';
import type { Block, Quote } from '../domain/blocks';
import type { Ask, Brief } from '../domain/brief';
import type { ConfidenceInputs } from '../domain/confidence';
import type { Context, Excerpt } from '../domain/context';
import type { JournalEvent, PhaseName } from '../domain/events';
import { Fault, throwIfStopped } from '../domain/fault';
import type { Answers, Question } from '../domain/pause';
import { checkQuote } from '../domain/quotes';
import type { Settings } from '../domain/settings';
import { constraintsOf, type Segment } from '../domain/state';
import { isoDate } from '../util/dates';
import { listed } from '../util/wording';
import { assignModels, type CastEntry } from './cast';
import { observe } from './effects';
import { writeRecord } from './file-writes';
import { pauseFor, PauseSignal } from './pause-signal';
import type { Folder } from './ports/folder';
import type { Workspace } from './ports/workspace';
import type { Addition, Outcome, PromptInput, Role, Step } from './protocol';
import type { RunContext } from './run-context';
import { seesWorkspace, StepRunner, type Finished, type Scope } from './steps/runner';

/**
 * What a protocol works with. To resume is to run the protocol again: whatever the journal holds is answered from it,
 * so a protocol must branch on nothing that does not come through here.
 */
export class Run implements PromptInput {
  readonly id: string;
  readonly ask: Ask;
  readonly brief: Brief;
  readonly context: Context;
  readonly today: string;
  readonly settings: Settings;
  readonly workspace: Workspace;
  readonly folder: Pick<Folder, 'list' | 'branch'>;
  /** The result that the user is following up or amending. */
  readonly earlier?: Outcome;
  /** Constraints and notes from the user. It grows only between phases. */
  readonly additions: Addition[];
  /** What weakened this run. It will stand above the verdict. */
  readonly caveats = new Set<string>();

  private readonly steps: StepRunner;
  private readonly quotes: Quote[] = [];
  private readonly absent: Role[] = [];
  private readonly timesShown = new Map<string, number>();
  private notesTaken = 0;
  private phaseKey = '';

  constructor(
    private readonly runContext: RunContext,
    readonly segment: Segment,
    private readonly scope: Scope,
  ) {
    const { state } = runContext.eventLog;
    this.id = state.id;
    this.ask = state.ask;
    this.brief = segment.brief;
    this.context = state.context;
    this.settings = runContext.settings;
    this.workspace = runContext.workspace;
    this.folder = runContext.folder;
    this.today = isoDate(segment.startedAt);
    this.earlier = runContext.eventLog.last('verdict');
    this.additions = constraintsOf(state).map((text) => ({ kind: 'constraint', text }));
    this.steps = new StepRunner(runContext, scope);
  }

  /** Begins a phase. The user's notes enter here. */
  async phase({ key, title }: PhaseName): Promise<void> {
    const { eventLog, signal } = this.runContext;
    throwIfStopped(signal);
    this.phaseKey = key;
    const notes = await this.observe('notes', z.number(), () => eventLog.state.notes.length);
    this.additions.push(...eventLog.state.notes.slice(this.notesTaken, notes));
    this.notesTaken = notes;
    if (!eventLog.last('phase', this.scoped(key))) await eventLog.append({ type: 'phase', key, title });
  }

  /** Begins a phase that *Conclude now* skips. False if the user has asked for that. */
  async optionalPhase(name: PhaseName): Promise<boolean> {
    // A phase in which nobody has spoken is skipped, and so stays that way: a resumed run decides the same.
    const spokeHere = (event: JournalEvent): boolean =>
      event.type === 'step' && event.role !== undefined && event.key.startsWith(this.scoped(`${name.key}/`));
    if (this.concluding && !this.runContext.eventLog.events.some(spokeHere)) {
      this.caveats.add('You concluded early, so not everything was heard.');
      return false;
    }
    await this.phase(name);
    return true;
  }

  /** Runs one step. If it fails for good, the run pauses. */
  async runStep<Value, Result>(step: Step<Value, Result>): Promise<Result> {
    const [result] = await this.runSteps([step]);
    return result as Result;
  }

  /** Runs steps in parallel, none of which can be done without. */
  async runSteps<Value, Result>(steps: readonly Step<Value, Result>[]): Promise<Result[]> {
    const { results, failures } = await this.attempt(steps);
    if (failures[0]) throw failures[0].error;
    return results;
  }

  /** Runs speakers in parallel. The user may go on without one that fails, who is then left out from here on. */
  async runSpeakers<Value, Result>(steps: readonly Step<Value, Result>[]): Promise<Result[]> {
    const excused = this.answers(`${this.phaseKey}/absent`)?.without?.split(' ') ?? [];
    for (const { role } of steps.filter((step) => excused.includes(step.role.id))) {
      this.absent.push(role);
      this.caveats.add(`${role.title} failed, and you went on without that speaker.`);
    }
    const { results, failures } = await this.attempt(steps.filter(({ role }) => this.isPresent(role)));
    const error = failures[0]?.error;
    if (error === undefined) return results;
    if (results.length === 0 || !failures.every((failure) => isModelFault(failure.error))) throw error;

    const roles = failures.map(({ role }) => role);
    const label = `Go on without ${listed(roles.map(({ title }) => title))}`;
    const choices = [
      { value: roles.map(({ id }) => id).join(' '), label, effect: 'The result will say so, at low confidence.' },
    ];
    const questions = [{ id: 'without', text: 'Or leave the speaker out?', choices, free: false }];
    throw new PauseSignal({ ...pauseFor(error), inquiry: { key: this.scoped(`${this.phaseKey}/absent`), questions } });
  }

  isPresent(role: Role): boolean {
    return !this.absent.some(({ id }) => id === role.id);
  }

  /** Shows a block in the present phase, or in place of the one that has this key there. */
  async show(key: string, block: Block, phase = this.phaseKey): Promise<void> {
    const { eventLog } = this.runContext;
    const name = `${phase}/${key}`;
    const times = (this.timesShown.get(name) ?? 0) + 1;
    this.timesShown.set(name, times);
    if (eventLog.all('shown', this.scoped(name)).length < times) {
      await eventLog.append({ type: 'shown', key: name, phase, block });
    }
  }

  /** Journals something read from outside, such as a file's hash, so that a resumed run sees the same. */
  observe<Value>(key: string, schema: z.ZodType<Value>, read: () => Value | Promise<Value>): Promise<Value> {
    return observe(this.runContext.eventLog, this.scoped(`${this.phaseKey}/~${key}`), schema, read);
  }

  /** Masks and journals a new source, and lets roles quote it. The protocol puts its text into their prompts. */
  async addSource(key: string, read: () => Excerpt | Promise<Excerpt>): Promise<Excerpt> {
    const { eventLog, workspace } = this.runContext;
    const name = this.scoped(`${this.phaseKey}/${key}`);
    let source = eventLog.last('sourced', name)?.source;
    if (!source) {
      const raw = await read();
      source = { ...raw, text: await workspace.mask(raw.text) };
      await eventLog.append({ type: 'sourced', key: name, source });
    }
    this.steps.sources.push(source);
    return source;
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

  /** Once true it stays true, so it is safe to branch on where the other branch is a pause. */
  get concluding(): boolean {
    return this.runContext.eventLog.state.segments.at(-1)?.concluding ?? false;
  }

  /** Checks each role's model and shows the cast. */
  async seat(roles: readonly Role[], outline: readonly PhaseName[]): Promise<CastEntry[]> {
    const { eventLog, models, settings, signal } = this.runContext;
    const seats = await assignModels(roles, models, settings, signal);
    throwIfStopped(signal);
    const cast = seats.map(({ member }) => member);
    const shown = eventLog.state.segments.at(-1)?.cast;
    if (JSON.stringify(shown) !== JSON.stringify(cast)) {
      await eventLog.append({ type: 'cast', cast, outline: [...outline] });
    }
    return seats;
  }

  /** Writes the run's record into the workspace. A failure is a caveat: it must not cost the user the result. */
  async write(path: string, text: string): Promise<void> {
    try {
      await writeRecord(this.runContext.eventLog, this.runContext.folder, path, text);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const cause = error instanceof Fault ? error.message : `Could not write ${path}: ${error.message}.`;
      this.caveats.add(`${cause} The result is kept in the history.`);
    }
  }

  /** What the rules of confidence need to know of this run. */
  get confidenceInputs(): Omit<ConfidenceInputs, 'factors'> {
    return { quotes: this.quotes, absent: this.absent.map(({ title }) => title), contextCut: this.context.cut };
  }

  get unreadNotes(): number {
    return this.runContext.eventLog.state.notes.length - this.notesTaken;
  }

  private scoped(key: string): string {
    return `${this.scope.segment}/${key}`;
  }

  private async attempt<Value, Result>(
    steps: readonly Step<Value, Result>[],
  ): Promise<{ results: Result[]; failures: { role: Role; error: unknown }[] }> {
    const settled = await this.steps.take(
      this.phaseKey,
      steps,
      async (step: Step<Value, Result>, finished: Finished<Value>) => {
        const result = this.read(step, finished);
        if (step.show) await this.show(step.role.id, step.show(result));
        return { result, excerpts: finished.excerpts ?? [] };
      },
    );
    const done = settled.flatMap((entry) => (entry.status === 'fulfilled' ? [entry.value] : []));
    // Only now may others quote what one speaker looked up: the order of arrival must decide nothing.
    this.steps.sources.push(...done.flatMap(({ excerpts }) => excerpts));
    const failures = steps.flatMap(({ role }, index) => {
      const entry = settled[index];
      return entry?.status === 'rejected' ? [{ role, error: entry.reason as unknown }] : [];
    });
    if (failures.length > 0) throwIfStopped(this.runContext.signal);
    return { results: done.map(({ result }) => result), failures };
  }

  private read<Value, Result>(step: Step<Value, Result>, finished: Finished<Value>): Result {
    const { value, picked, excerpts = [], research = [], webSources = [] } = finished;
    const sources = seesWorkspace(step.role) ? [...this.steps.sources, ...excerpts] : [];
    return step.read(value, {
      research,
      webSources,
      check: (citations) => {
        // A blank is a model's way of giving no quote.
        const quotes = citations
          .filter(({ text }) => text.trim())
          .map((citation) => ({ ...checkQuote(citation, sources), ...(picked && { picked }) }));
        this.quotes.push(...quotes);
        return quotes;
      },
    });
  }
}

/** Whether the fault lies with one speaker's model, so that the run could go on without that speaker. */
export function isModelFault(error: unknown): error is Fault {
  return error instanceof Fault && error.kind !== 'storage' && error.kind !== 'stopped';
}
