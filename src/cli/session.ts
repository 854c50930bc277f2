import type { Deliberation } from '../app/deliberate/deliberation';
import type { JournalWriter } from '../engine/ports/journal';
import { InputError } from '../domain/fault';
import { decisionPredatesVerdict } from '../domain/decision-log-state';
import { isOpenWhatIf } from '../domain/segments';
import { agendaOf } from '../domain/state';
import { changeLine } from '../render/experiment';
import { checkDecisionIsCurrent, decideByFlags } from './decision';
import type { CliDependencies } from './dependencies';
import { otherDestination } from './destination';
import { decide, isYes, runToResult } from './dialogue';
import { exitCodeFor, messageOf } from './exit';
import { offerExperiments } from './experiments';
import { writeExport } from './export-file';
import type { Flags } from './flags';
import { printJson, printResult, sayTimeline, sayWhereItStands, type Output } from './outcome';
import { follow } from './progress';
import { saveAdr } from './save-adr';
import { Keyboard, say } from './terminal';

/** What one command has opened, so that however it ends, all is closed and its outcome is printed. */
export class Session {
  readonly keyboard = new Keyboard();
  writer?: JournalWriter;
  /** In place of a deliberation's own. */
  output?: Output;
  private deliberation?: Deliberation;
  private readonly interruption = new AbortController();
  readonly interrupted = this.interruption.signal;

  /** Gives the exit code. */
  static async hold(args: readonly string[], command: (session: Session) => Promise<void>): Promise<number> {
    const session = new Session();
    // Only once: a second signal ends the process, and the journal survives that too.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => session.interrupt(signal));
    const json = args.includes('--json');
    try {
      await command(session);
      const state = session.deliberation?.state;
      if (state) sayWhereItStands(state);
      if (session.output) return await session.output(state);
      if (json) printJson(state);
      return state?.stage === 'complete' ? 0 : 1;
    } catch (error) {
      say(messageOf(error));
      if (session.output) await session.output(session.deliberation?.state, messageOf(error));
      else if (json) printJson(session.deliberation?.state, messageOf(error));
      return exitCodeFor(error);
    } finally {
      session.keyboard.close();
      await session.writer?.close();
    }
  }

  attend(deliberation: Deliberation): void {
    this.deliberation = deliberation;
    follow(deliberation);
    // A signal that came between two runs must stop the next.
    deliberation.listen({ active: (active) => void (active && this.interrupted.aborted && deliberation.stop()) });
  }

  /** Nothing leaves the machine without a yes, typed or given as a flag. */
  async maySend(flags: Flags): Promise<boolean> {
    const answer = flags.yes ? 'yes' : await this.keyboard.ask('Send this? [Y/n]');
    if (answer === undefined) say('Nobody answered, so nothing was sent. --yes takes the defaults.');
    return isYes(answer, true);
  }

  /** Continues to the result, the user's decision, its ADR and the export. `options` are added to a brief that has yet to start. */
  async finish(
    deliberation: Deliberation,
    dependencies: CliDependencies,
    flags: Flags,
    options?: readonly string[],
  ): Promise<void> {
    const keyboard = flags.yes ? undefined : this.keyboard;
    await runToResult(deliberation, keyboard, options, flags.quick);
    if (deliberation.state.stage === 'complete') await this.afterResult(deliberation, dependencies, flags, keyboard);
    if (flags.export !== undefined) await writeExport(deliberation.state, flags.export);
  }

  private async afterResult(
    deliberation: Deliberation,
    dependencies: CliDependencies,
    flags: Flags,
    keyboard?: Keyboard,
  ): Promise<void> {
    const decided = await decideByFlags(deliberation, flags);
    const { verdict, decision } = deliberation.state;
    if (!flags.json && (verdict || agendaOf(deliberation.state))) printResult(deliberation.state);
    if (!verdict) return;
    sayTimeline(deliberation.state);
    // A result would be sent to the judge.
    const maySend = this.writer && !otherDestination(flags, deliberation.events);
    if (maySend && !decided && (await offerExperiments(deliberation, keyboard))) {
      await deliberation.weighEvidence();
      const { stage, verdict: now } = deliberation.state;
      if (stage === 'complete' && now) say('', changeLine(verdict, now));
      return this.finish(deliberation, dependencies, { ...flags, export: undefined });
    }

    // Just after a what-if, the question would seem to be about its verdict.
    const triedWhatIf = deliberation.state.setAside.some(
      (segment) => isOpenWhatIf(segment) && segment.number === deliberation.state.segmentsBegun,
    );
    const asks = keyboard && !decided && !triedWhatIf && (!decision || decisionPredatesVerdict(deliberation.state));
    const wanted = asks && (await decide(deliberation, verdict, keyboard));
    if (this.interrupted.aborted || (!flags['save-adr'] && !wanted)) return;
    if (!this.writer) throw new InputError('The deliberation is open in the editor, so save the ADR there.');
    checkDecisionIsCurrent(deliberation.state);
    await saveAdr(deliberation, dependencies, flags, this.interrupted);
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
