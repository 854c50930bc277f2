import * as z from 'zod';
import { Quote, Speaker } from '../domain/deliberation/blocks';
import type { Ask, Brief } from '../domain/deliberation/brief';
import { capConfidence, type ConfidenceInputs } from '../domain/deliberation/confidence';
import { isSettled, type Experiment, type Proposal, type Supplied } from '../domain/deliberation/experiment';
import { keptFindings, type Finding } from '../domain/deliberation/investigation';
import type { Confidence } from '../domain/deliberation/verdict';
import { Fault } from '../domain/fault';
import type { JournalEvent, PhaseName } from '../domain/journal/events';
import { constraintIn, constraintsOf } from '../domain/journal/segments';
import type { Segment } from '../domain/journal/state';
import { isoDate, listed } from '../util/text';
import { writeRecord } from './effects';
import { JobRun } from './job-run';
import { pauseFor, PauseSignal } from './pause-signal';
import { propose } from './proposals';
import type { Outcome } from './protocol';
import { speakerOf, type Role, type Step } from './roles';
import type { RunContext } from './run-context';
import type { StepScope } from './steps/runner';

/** What has weakened a run so far, in a form that a later segment can take over. */
export const Weaknesses = z.object({ caveats: z.array(z.string()), quotes: z.array(Quote), absent: z.array(Speaker) });
export type Weaknesses = z.infer<typeof Weaknesses>;

/** Something that the roles are told beside the brief. */
export interface Addition {
  readonly kind: 'fact' | 'question' | 'constraint' | 'web';
  readonly text: string;
}

/** What a protocol works with: a job's steps, and the brief, the user's notes and the speakers of a deliberation. */
export class Run extends JobRun {
  readonly ask: Ask;
  readonly brief: Brief;
  /** What the investigation found and the user kept. Roles have them in their prefix. */
  readonly findings: readonly Finding[];
  readonly today: string;
  /** The result that the user is following up or amending. */
  readonly earlier?: Outcome;
  /** Constraints and notes from the user. It grows only between phases. */
  readonly additions: Addition[];

  /** What the user added as evidence. Like `additions`, it grows only between steps. */
  readonly supplied: Supplied[] = [];
  /** How far into the journal's evidence this run has read, counting what it left out. */
  suppliedTaken = 0;

  private readonly absent: Speaker[] = [];
  private notesTaken = 0;

  constructor(
    runContext: RunContext,
    readonly segment: Segment,
    scope: StepScope,
  ) {
    super(runContext, scope);
    const { state } = runContext.eventLog;
    this.ask = state.ask;
    this.brief = segment.brief;
    this.findings = keptFindings(state.investigation, segment.brief);
    this.quotes.push(...this.findings.flatMap(({ quotes }) => quotes));
    this.today = isoDate(segment.startedAt);
    this.earlier = runContext.eventLog.presentResult;
    this.additions = [...constraintsOf(state), ...constraintIn(segment)].map((text) => ({ kind: 'constraint', text }));
  }

  /** The user's notes enter between phases. */
  protected override async beforePhase(): Promise<void> {
    const { eventLog } = this.runContext;
    const notes = await this.observe('notes', z.number(), () => eventLog.state.notes.length);
    for (const { note, source } of eventLog.all('noted').slice(this.notesTaken, notes)) {
      this.additions.push(source ? { ...note, text: `${note.text} (To quote it: "${source.path}".)` } : note);
      if (source) this.steps.sources.push(source);
    }
    this.notesTaken = notes;
    await this.takeSupplied('supplied');
  }

  private async takeSupplied(key: string): Promise<void> {
    const { eventLog } = this.runContext;
    const count = await this.observe(key, z.number(), () => eventLog.state.supplied.length);
    const fresh = eventLog.state.supplied
      .slice(this.suppliedTaken, count)
      .filter(({ segment }) => !eventLog.state.setAside.some(({ number }) => number === segment));
    this.steps.sources.push(...fresh.map(({ source }) => source));
    this.supplied.push(...fresh);
    this.suppliedTaken = count;
  }

  /** An experiment has its result here only once this run has read that from the journal. */
  get experiments(): Experiment[] {
    return this.runContext.eventLog.state.experiments.map((experiment) => ({
      ...experiment,
      result: this.supplied.find((entry) => entry.experiment?.id === experiment.id),
    }));
  }

  /** Proposes experiments to the user, who may run them once the result is there. */
  async propose(by: Role, proposals: readonly Proposal[]): Promise<string[]> {
    return this.isWhatIf ? [] : propose(this.runContext.eventLog, by.title, proposals);
  }

  /** Proposes experiments, and pauses until the user has sent a result for each or skipped it. */
  async measure(by: Role, proposals: readonly Proposal[]): Promise<void> {
    const ids = await this.propose(by, proposals);
    if (ids.length === 0) return;
    const { experiments } = this.runContext.eventLog.state;
    if (!this.concluding && experiments.some((experiment) => ids.includes(experiment.id) && !isSettled(experiment))) {
      throw new PauseSignal({
        cause: 'experiment',
        message: `The ${by.title.toLowerCase()} proposes an experiment.`,
        remedy: 'Run it, paste a result, or skip it. The deliberation then continues.',
      });
    }
    await this.takeSupplied('measured');
  }

  /** Begins a phase that *Conclude now* skips. False if the user has asked for that. */
  async optionalPhase(name: PhaseName): Promise<boolean> {
    // It is skipped only if nobody has spoken in it yet. Then nobody ever will, so a resumed run skips it too.
    const spokeHere = (event: JournalEvent): boolean =>
      event.type === 'step' && event.role !== undefined && event.key.startsWith(this.scoped(`${name.key}/`));
    if (this.concluding && !this.runContext.eventLog.events.some(spokeHere)) {
      this.caveats.add('You concluded early, so not everything was heard.');
      return false;
    }
    await this.phase(name);
    return true;
  }

  /** Runs speakers in parallel. The user may continue without one that fails, who is then left out from here on. */
  async runSpeakers<Value, Result>(steps: readonly Step<Value, Result>[]): Promise<Result[]> {
    const excused = this.answers(`${this.phaseKey}/absent`)?.without?.split(' ') ?? [];
    for (const { role } of steps.filter((step) => excused.includes(step.role.id))) {
      this.absent.push(speakerOf(role));
      this.caveats.add(`${role.title} failed, and you continued without that speaker.`);
    }
    const { results, failures } = await this.attempt(steps.filter(({ role }) => this.isPresent(role)));
    const error = failures[0]?.error;
    if (error === undefined) return results;
    if (results.length === 0 || !failures.every((failure) => isModelFault(failure.error))) throw error;

    const roles = failures.map(({ role }) => role);
    const label = `Continue without ${listed(roles.map(({ title }) => title))}`;
    const choices = [
      { value: roles.map(({ id }) => id).join(' '), label, effect: 'The result will say so, at low confidence.' },
    ];
    const questions = [{ id: 'without', text: 'Or leave the speaker out?', choices, free: false }];
    throw new PauseSignal({ ...pauseFor(error), inquiry: { key: this.scoped(`${this.phaseKey}/absent`), questions } });
  }

  /** A what-if may be dropped, so it leaves nothing behind: no file, and no experiment to run. */
  private get isWhatIf(): boolean {
    return this.segment.amendment?.kind === 'what-if';
  }

  isPresent(role: Role): boolean {
    return !this.absent.some(({ id }) => id === role.id);
  }

  /** The user chose *Conclude now*. It never turns false again, so a protocol may use it to skip a pause. */
  get concluding(): boolean {
    return this.runContext.eventLog.state.segments.at(-1)?.concluding ?? false;
  }

  /** Writes the run's record into the workspace. A failure is a caveat: it must not cost the user the result. */
  async write(path: string, text: string): Promise<void> {
    if (this.isWhatIf) return;
    try {
      await writeRecord(this.runContext.eventLog, this.runContext.folder, path, text);
    } catch (error) {
      if (!(error instanceof Error)) throw error;
      const cause = error instanceof Fault ? error.message : `Could not write ${path}: ${error.message}.`;
      this.caveats.add(`${cause} The result is kept in the history.`);
    }
  }

  /** A judge's own rating, capped by the rules of confidence. */
  confidence(
    rating: Pick<Confidence, 'level' | 'reason'>,
    result: Pick<ConfidenceInputs, 'factors' | 'orderMattered' | 'simulated'>,
  ): Confidence {
    const absent = this.absent.map(({ title }) => title);
    return capConfidence(rating, { ...result, quotes: this.quotes, absent, contextCut: this.context.cut });
  }

  get weaknesses(): Weaknesses {
    return { caveats: [...this.caveats], quotes: [...this.quotes], absent: [...this.absent] };
  }

  restore({ caveats, quotes, absent }: Weaknesses): void {
    for (const caveat of caveats) this.caveats.add(caveat);
    this.quotes.splice(0, Infinity, ...quotes);
    this.absent.push(...absent);
  }

  /** Notes and evidence that came too late for any phase. */
  get unreadNotes(): number {
    const { notes, supplied } = this.runContext.eventLog.state;
    return notes.length - this.notesTaken + supplied.length - this.suppliedTaken;
  }
}

/** Whether the fault lies with one speaker's model, so that the run could continue without that speaker. */
export function isModelFault(error: unknown): error is Fault {
  return error instanceof Fault && error.kind !== 'storage' && error.kind !== 'stopped';
}
