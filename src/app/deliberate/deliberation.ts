import pLimit from 'p-limit';
import type { Decision, LoggedDecision } from '../../domain/decisions/decision';
import { choiceToRecord } from '../../domain/decisions/logged';
import type { Amendment, Ask, Brief, Note } from '../../domain/deliberation/brief';
import { checkAnswers, type Answers, type Question } from '../../domain/deliberation/pause';
import type { AmendmentPrices, Plan } from '../../domain/deliberation/plan';
import { checkLength, InputError } from '../../domain/fault';
import type { Settlement } from '../../domain/jobs/agenda';
import { isJob, JobRequest } from '../../domain/jobs/job';
import type { JournalEvent, Live, NewEvent } from '../../domain/journal/events';
import { isOpenWhatIf, segmentNumbered } from '../../domain/journal/segments';
import { ADR_KEY, mayWithdraw, type State } from '../../domain/journal/state';
import type { Context } from '../../domain/sources/context';
import { meterLost } from '../../engine/cost/metering';
import { journalWrite, reconcile } from '../../engine/effects';
import { EventLog, type Listener } from '../../engine/event-log';
import type { Folder } from '../../engine/ports/folder';
import type { RunContext } from '../../engine/run-context';
import { gateFor } from '../../evidence/workspace';
import type { Gate } from '../../privacy/gate';
import { jobFor, protocolNamed } from '../../protocols';
import { listed } from '../../util/text';
import { marksFor } from '../decide/adr-save-status';
import { decide } from '../decide/decide';
import { readLogged } from '../decide/read-logged';
import { Experiments } from '../experiments';
import { dismissalEntry } from '../review-changes/conflicts';
import { amended, amendmentPrices, returnEvent, segmentEvent } from './amendment';
import { admitted, admittedAsk, fileSource, typedSource } from './check-input';
import { withoutUnticked } from './masks';
import { planRun } from './plan';
import type { Ports } from './ports';
import { gateOptions, Runner } from './runner';

/**
 * One deliberation, as the editor and the terminal drive it. A method that runs models resolves when the run has its
 * result or has paused: `state.stage` says which. It throws only for bad input, or when the journal cannot be written.
 */
export class Deliberation {
  readonly experiments: Experiments;
  private readonly runner: Runner;
  /** Readings of the decision log take turns, so that an older one cannot replace a newer. */
  private readonly readings = pLimit(1);

  private constructor(
    private readonly ports: Ports,
    private readonly eventLog: EventLog,
  ) {
    this.runner = new Runner(ports, eventLog);
    this.experiments = new Experiments(
      eventLog,
      () => this.gate,
      () => ports.shell?.(),
    );
  }

  /** Journals what was asked. Nothing is sent until `resume`. */
  static async begin(ports: Ports, id: string, request: Ask | JobRequest, approved: Context): Promise<Deliberation> {
    const context = await withoutUnticked(ports.folder, approved);
    const opening: NewEvent = isJob(request)
      ? { type: 'requested', request: JobRequest.parse(request), title: jobFor(request, context).title, context }
      : { type: 'asked', ask: admittedAsk(request, context, ports.settings()), context };
    return new Deliberation(ports, await EventLog.begin(ports.journal, id, ports.folder, opening)).refresh();
  }

  static async reopen(ports: Ports, events: readonly JournalEvent[]): Promise<Deliberation> {
    const eventLog = new EventLog(ports.journal, events);
    await reconcile(eventLog, ports.folder, ADR_KEY);
    return new Deliberation(ports, eventLog).refresh();
  }

  get state(): State {
    return this.eventLog.state;
  }

  get folder(): Folder {
    return this.ports.folder;
  }

  get events(): readonly JournalEvent[] {
    return this.eventLog.events;
  }

  get live(): Live[] {
    return [...this.eventLog.live.values()];
  }

  get active(): boolean {
    return this.runner.active;
  }

  listen(listener: Listener): () => void {
    this.eventLog.listeners.add(listener);
    return () => this.eventLog.listeners.delete(listener);
  }

  /** Reads again what the decision log and the workspace's files say of it. Either may change from outside. */
  async refresh(): Promise<this> {
    await this.readings(async () => this.eventLog.setLogged(await readLogged(this.state, this.ports)));
    return this;
  }

  /** Does whatever is next: the first framing, a retry, or continuing with the answers to a pause's questions. */
  async resume(answers?: Answers): Promise<void> {
    const { stage, job, pause, segments } = this.state;
    if (this.active || stage === 'brief' || stage === 'complete') return;
    if (!job && !this.eventLog.last('asked')) {
      throw new InputError('This journal has lost its question, so it cannot continue. Ask it again.');
    }
    const segment = segments.at(-1);
    await this.runner.run(async () => {
      if (answers && pause?.inquiry) await this.answer(answers, pause.inquiry.questions);
      if (segment && segment.version !== protocolNamed(segment.protocol).version) {
        await this.beginSegment(segment.brief, segment.amendment);
      }
    });
  }

  /** Keeps the user's edits to the brief. */
  async revise(brief: Brief): Promise<void> {
    if (this.state.segments.length > 0) {
      throw new InputError('The run has begun, so its brief stands. Add a fact, or amend the result.');
    }
    checkLength('The question', brief.question);
    await this.eventLog.append({ type: 'revised', brief: this.admitted('A field of the brief', brief) });
  }

  async plan(brief: Brief): Promise<Plan> {
    return planRun(this.eventLog, brief, await this.ports.models(), this.ports.settings());
  }

  frameAgain(brief: Brief): Promise<void> {
    return this.runner.run(() => this.revise(brief));
  }

  start(brief: Brief): Promise<void> {
    return this.runner.run(async () => {
      await this.revise(brief);
      await this.beginSegment(this.state.brief ?? brief);
    });
  }

  amend(typed: Amendment): Promise<void> {
    return this.runner.run(async () => {
      const { stage, brief } = this.state;
      if (stage !== 'complete' || !brief) {
        throw new InputError('Only a finished deliberation can be followed up.');
      }
      if (!typed.text.trim()) throw new InputError('Type something first.');
      const amendment = this.admitted('This', typed);
      // This may be refused, so it is worked out before anything is journalled.
      const segment = segmentEvent(amended(brief, amendment), this.ports.settings(), amendment);
      if (amendment.kind === 'evidence') {
        const source = typedSource(this.state, amendment.text);
        await this.eventLog.append({ type: 'supplied', source, segment: this.state.segmentsBegun + 1 });
      }
      await this.eventLog.append(segment);
    });
  }

  /** Adds files as evidence. They enter at the next phase, or with `weighEvidence`. */
  async addFiles(paths: readonly string[]): Promise<void> {
    const sources = await Promise.all(paths.map((path) => fileSource(this.gate, path)));
    for (const source of sources) await this.eventLog.append({ type: 'supplied', source });
  }

  /** Continues a run that waits for an experiment, or has the judge rule again on what was supplied since the verdict. */
  async weighEvidence(): Promise<void> {
    const { stage, pause, brief, supplied } = this.state;
    if (pause?.cause === 'experiment') return this.resume();
    const weighed = this.eventLog.presentResult?.supplied;
    const fresh = supplied.slice(weighed).filter(({ segment }) => segment === undefined);
    if (this.active || stage !== 'complete' || !brief || fresh.length === 0) return;
    const text = listed(fresh.map(({ source }) => source.path));
    await this.runner.run(() => this.beginSegment(brief, { kind: 'evidence', text }));
  }

  async amendmentPrices(): Promise<AmendmentPrices> {
    return amendmentPrices(this.eventLog, { models: await this.ports.models(), settings: this.ports.settings() });
  }

  /** Makes a segment's result the present one: an earlier verdict, or a what-if, which `keptAs` may word as a fact. */
  async returnTo(segment: number, keptAs = ''): Promise<void> {
    this.runner.checkIdle();
    await this.eventLog.append(returnEvent(this.state, segment, this.admitted('This', keptAs)));
  }

  async dropWhatIf(number: number): Promise<void> {
    const segment = segmentNumbered(this.state, number);
    if (segment && isOpenWhatIf(segment)) await this.eventLog.append({ type: 'dropped', segment: number });
  }

  /** Frames another question over the same context, as after a refusal. */
  reword(question: string): Promise<void> {
    return this.runner.run(async () => {
      const { ask, context, brief, segments, job } = this.state;
      if (job || segments.length > 0) throw new InputError('The run has begun, so its question stands.');
      if (!question.trim()) throw new InputError('Type something first.');
      const reworded = { ...ask, question: this.admitted('The question', question.trim()) };
      await this.eventLog.append({ type: 'asked', ask: reworded, context });
      if (brief) await this.revise({ ...brief, question: reworded.question });
    });
  }

  /** Resolves once the run has paused and any experiment has ended. */
  async stop(): Promise<void> {
    await Promise.all([this.runner.stop(), this.experiments.stop()]);
  }

  /** Gives up an unfinished run, or framing again, and goes back to what was there. */
  async withdraw(): Promise<void> {
    if (!this.active && mayWithdraw(this.state)) await this.eventLog.append({ type: 'withdrawn' });
  }

  /** Skips the phases that are not needed for a result. The present one ends first. `answers` may be some of a pause's. */
  async conclude(answers: Answers = {}): Promise<void> {
    const { inquiry } = this.state.pause ?? {};
    const answered = inquiry?.questions.filter(({ id }) => answers[id]?.trim()) ?? [];
    if (answered.length > 0) await this.answer(answers, answered);
    const segment = this.state.segments.at(-1);
    if (segment && !segment.verdict && !segment.concluding) await this.eventLog.append({ type: 'concluding' });
  }

  async note(note: Note): Promise<void> {
    if (!note.text.trim()) throw new InputError('Type something first.');
    const passed = this.admitted('This note', note);
    const source = note.kind === 'fact' ? typedSource(this.state, passed.text) : undefined;
    await this.eventLog.append({ type: 'noted', note: passed, source });
  }

  async decide(typed: Decision): Promise<void> {
    await decide(this.state, this.ports, this.admitted('This', typed));
    await this.refresh();
  }

  /** Runs steps that belong to no run, such as wording the ADR. They are journalled and capped, and change no stage. */
  async aside<Result>(signal: AbortSignal, work: (runContext: RunContext) => Promise<Result>): Promise<Result> {
    if (!this.active) await meterLost(this.eventLog);
    return work(await this.runner.runContext(signal));
  }

  /** Remembers which lines of a draft are ours, so that a later save can replace them. */
  async noteCompletion(path: string, lines: readonly string[]): Promise<void> {
    await this.eventLog.append({ type: 'completing', path, lines: [...lines] });
  }

  async saveAdr(path: string, text: string, write: () => Promise<void>): Promise<void> {
    const adr = {
      choice: choiceToRecord(this.state),
      marks: await marksFor(this.state, this.folder, path, text),
    };
    await journalWrite(this.eventLog, { key: ADR_KEY, path, text, adr }, () => write().then(() => true));
    await this.refresh();
  }

  /** Notes something on an item of a document. What was chosen goes to `record`. */
  async settle(item: string, settlement: Omit<Settlement, 'choice'>): Promise<void> {
    const { comment } = settlement;
    const typed = comment === undefined ? {} : { comment: this.admitted('This comment', comment) };
    await this.eventLog.append({ type: 'settled', item, settlement: { ...settlement, ...typed } });
  }

  async record(entry: LoggedDecision): Promise<void> {
    await this.ports.log.record(entry);
    await this.refresh();
  }

  /** Sets a review's conflict aside for this reason. Without one, it is open again. */
  async dismissConflict(id: string, reason: string | undefined): Promise<void> {
    await this.record(dismissalEntry(this.state, id, this.admitted('This reason', reason)));
  }

  private get gate(): Gate {
    return gateFor(this.folder, gateOptions(this.state));
  }

  private async answer(answers: Answers, questions: readonly Question[]): Promise<void> {
    const key = this.state.pause?.inquiry?.key;
    checkAnswers(questions, answers);
    if (key !== undefined) {
      await this.eventLog.append({ type: 'answered', key, answers: this.admitted('An answer', answers) });
    }
  }

  private admitted<Typed>(what: string, typed: Typed): Typed {
    return admitted(what, typed, this.state.context.lifted);
  }

  private async beginSegment(brief: Brief, amendment?: Amendment): Promise<void> {
    await this.eventLog.append(segmentEvent(brief, this.ports.settings(), amendment));
  }
}
