import type { BriefChanges } from '../../app/deliberate/change-brief';
import type { Deliberation } from '../../app/deliberate/deliberation';
import { Preparation, type StartRequest } from '../../app/deliberate/preparation';
import { reportToParent, type StoredDeliberations } from '../../app/document/deliberate-item';
import { beginDeliberation, changeStored, readState, type HostPorts } from '../../app/history/stored';
import { decisionPredatesVerdict } from '../../domain/decisions/logged';
import type { Ask } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import { isJob, type JobRequest } from '../../domain/jobs/job';
import { isOpenWhatIf } from '../../domain/journal/segments';
import { agendaOf } from '../../domain/journal/state';
import type { Context } from '../../domain/sources/context';
import type { JournalWriter } from '../../engine/ports/journal';
import { contextLines, maskLines } from '../../render/context';
import { exportMarkdown } from '../../render/deliberation';
import { changeLine } from '../../render/experiment';
import { exitCodeFor, messageOf } from '../errors';
import type { Flags } from '../flags';
import { isYes, Keyboard, say } from '../terminal';
import { otherDestination } from '../wiring/models';
import { historyOf, storedFolder, writeNewFile } from '../wiring/storage';
import { askForDecision, decideByFlags } from './decision';
import { runToResult } from './dialogue';
import { offerExperiments } from './experiments';
import { checkItemIsFree, sayItems } from './items';
import { deliberationOutput, printResult, sayTimeline, sayWhereItStands, type Output } from './outcome';
import { estimateLine, printProgress, searchProgress } from './progress';
import { saveAdr } from './save-adr';

/** What one command has opened, so that however it ends, all is closed and its outcome is printed. */
export class Session {
  readonly keyboard = new Keyboard();
  /** To be closed at the end. Without one, the deliberation is open elsewhere. */
  writer?: JournalWriter;
  private deliberation?: Deliberation;
  private readonly interruption = new AbortController();
  readonly interrupted = this.interruption.signal;

  /** @param output A review replaces it with its own. */
  private constructor(public output: Output) {}

  /** Runs a command, and gives its exit code. */
  static async run(args: readonly string[], command: (session: Session) => Promise<void>): Promise<number> {
    const session = new Session(deliberationOutput(args.includes('--json')));
    // Only once: a second signal ends the process, and the journal survives that too.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => session.interrupt(signal));
    try {
      await command(session);
      const state = session.deliberation?.state;
      if (state) sayWhereItStands(state);
      return await session.output(state);
    } catch (error) {
      say(messageOf(error));
      await session.output(session.deliberation?.state, messageOf(error));
      return exitCodeFor(error);
    } finally {
      session.keyboard.close();
      await session.writer?.close();
    }
  }

  /** Gathers the context, shows it with the price of the first call, and begins. */
  async prepare(ports: HostPorts, flags: Flags, start: StartRequest, changes?: BriefChanges): Promise<void> {
    const showProgress = searchProgress();
    const preparation: Preparation = await Preparation.open(ports.folder, start, ports.settings(), () =>
      showProgress(preparation.preview.progress),
    );
    await preparation.fitTo(() => ports.models(), ports.settings());
    say(...contextLines(preparation.view.context), ...maskLines(preparation.preview.masks));
    const { request, context } = await preparation.approve();
    const { firstCall } = preparation.view;
    if (firstCall) say(`${start.job ? 'Reading' : 'Framing'}: ${estimateLine(firstCall.estimate)}`);
    await this.begin(ports, flags, request, context, changes);
  }

  /** Journals a new deliberation or job, and carries it as far as it can go. */
  async begin(
    ports: HostPorts,
    flags: Flags,
    request: Ask | JobRequest,
    context: Context,
    changes: BriefChanges = {},
  ): Promise<void> {
    const { deliberation, writer } = await beginDeliberation(historyOf(flags), ports, request, context);
    this.writer = writer;
    this.watch(deliberation);
    if (!isJob(request)) say(`Deliberation ${deliberation.state.id}`);
    try {
      if (!(await this.mayBegin(deliberation, ports, flags))) return;
      await deliberation.resume();
      await this.finish(deliberation, flags, changes);
    } finally {
      const areLost =
        [...Object.values(changes), flags.quick].some(Boolean) &&
        !deliberation.events.some(({ type }) => type === 'revised');
      say(areLost && '--quick and changes to the brief are not stored yet, so give those flags to resume too.');
    }
  }

  /** Asks before the first call. If the question is a document's item, that is then told where it went. */
  async mayBegin({ state }: Deliberation, ports: HostPorts, flags: Flags): Promise<boolean> {
    const history = historyOf(flags);
    const { parent } = state.ask;
    if (parent && (await history.has(parent.id))) {
      await checkItemIsFree(await readState(history, parent.id, storedFolder), parent.item, history, state.id);
    }
    if (!(await this.maySend(flags))) return false;
    const stored: StoredDeliberations = {
      has: (id) => history.has(id),
      change: (id, work) => changeStored(history, id, ports, work),
    };
    await reportToParent(state, stored, (what, error) => say(`${what} ${messageOf(error)}`));
    return true;
  }

  /** From now on its progress is printed, and a signal stops it. */
  watch(deliberation: Deliberation): void {
    this.deliberation = deliberation;
    printProgress(deliberation);
    // A signal that came between two runs must stop the next.
    deliberation.listen({ active: (active) => void (active && this.interrupted.aborted && deliberation.stop()) });
  }

  /** Nothing leaves the machine without a yes, typed or given as a flag. */
  async maySend(flags: Flags): Promise<boolean> {
    const answer = flags.yes ? 'yes' : await this.keyboard.ask('Send this? [Y/n]');
    if (answer === undefined) say('Nobody answered, so nothing was sent. --yes takes the defaults.');
    return isYes(answer, true);
  }

  /** Continues to the result, the user's decision, its ADR and the export. `changes` are for a brief that has yet to start. */
  async finish(deliberation: Deliberation, flags: Flags, changes?: BriefChanges): Promise<void> {
    const keyboard = flags.yes ? undefined : this.keyboard;
    await runToResult(deliberation, keyboard, changes, flags.quick);
    if (deliberation.state.stage === 'complete') await this.afterResult(deliberation, flags, keyboard);
    if (flags.export === undefined) return;
    await writeNewFile(flags.export, exportMarkdown(deliberation.state));
    say(`Exported to ${flags.export}`);
  }

  private async afterResult(deliberation: Deliberation, flags: Flags, keyboard?: Keyboard): Promise<void> {
    const decided = await decideByFlags(deliberation, flags);
    const { verdict, decision } = deliberation.state;
    if (!flags.json && (verdict || agendaOf(deliberation.state))) printResult(deliberation.state);
    if (!verdict) return sayItems(deliberation.state);
    sayTimeline(deliberation.state);
    // A result would be sent to the judge.
    const maySend = this.writer && !otherDestination(flags, deliberation.events);
    if (maySend && !decided && (await offerExperiments(deliberation, keyboard))) {
      await deliberation.weighEvidence();
      const { stage, verdict: now } = deliberation.state;
      if (stage === 'complete' && now) say('', changeLine(verdict, now));
      return this.finish(deliberation, { ...flags, export: undefined });
    }

    // Just after a what-if, the question would seem to be about its verdict.
    const triedWhatIf = deliberation.state.setAside.some(
      (segment) => isOpenWhatIf(segment) && segment.number === deliberation.state.segmentsBegun,
    );
    const asks = keyboard && !decided && !triedWhatIf && (!decision || decisionPredatesVerdict(deliberation.state));
    const wanted = asks && (await askForDecision(deliberation, verdict, keyboard));
    if (this.interrupted.aborted || !(flags['save-adr'] || flags['preview-adr'] || wanted)) return;
    if (!this.writer) throw new InputError('The deliberation is open in the editor, so save the ADR there.');
    await saveAdr(deliberation, flags, this.interrupted);
  }

  private interrupt(signal: string): void {
    const experiments = this.deliberation?.experiments;
    // Ctrl+C during an experiment is meant for the experiment.
    if (signal === 'SIGINT' && experiments?.trial && !experiments.trial.ending) {
      process.once(signal, () => this.interrupt(signal));
      return void experiments.stop();
    }
    this.interruption.abort();
    this.keyboard.close();
    void this.deliberation?.stop();
  }
}
