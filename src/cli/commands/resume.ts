import { terminalSettings } from '../../app/deliberate/resuming';
import { openDeliberation } from '../../app/history/stored';
import { InputError } from '../../domain/fault';
import { isReview } from '../../domain/jobs/review';
import { contextLines } from '../../render/context';
import { answersFrom, formatFrom, parseWith, RESUME_FLAGS } from '../flags';
import { Session } from '../session';
import { amend, amendmentsFrom, changesJournal, rewordsFollowUp, stepBack } from '../session/amendments';
import { addNotes, changesOnResuming } from '../session/brief';
import { checkFlags, checkJobAmendments } from '../session/check-flags';
import { settleByFlags } from '../session/items';
import { reviewOutput } from '../session/outcome';
import { say } from '../terminal';
import { otherDestination } from '../wiring/models';
import { pathOf } from '../wiring/paths';
import { portsFrom } from '../wiring/ports';
import { openFolder, historyOf } from '../wiring/storage';

export const resume = (args: string[]): Promise<number> =>
  Session.run(args, async (session) => {
    const [id, flags] = parseWith('id', args, RESUME_FLAGS);
    const { deliberation, ports, damaged, writer } = await openDeliberation(
      historyOf(flags),
      id,
      async (state, events) => {
        const folder = await openFolder(flags.workspace ?? pathOf(state.folder.uri));
        return portsFrom(flags, folder, session.interrupted, terminalSettings(events) ?? state.ask.settings);
      },
    );
    session.writer = writer;
    // Reading a result and deciding on it leave the journal alone, so they work beside an open panel.
    if (!writer && (deliberation.state.stage !== 'complete' || changesJournal(flags))) {
      throw new InputError(`Deliberation ${id} is open in another window or terminal. Close it there first.`);
    }
    if (damaged.length > 0) say(`Damaged lines of the journal were skipped: ${damaged.join(', ')}.`);
    say(deliberation.state.logged.problem);
    checkFlags(flags, deliberation.state.job ? 'job' : 'deliberation', deliberation.state.decision);
    if (deliberation.state.job) checkJobAmendments(flags);
    session.watch(deliberation);
    if (isReview(deliberation.state)) session.output = reviewOutput(formatFrom(flags), deliberation.folder);
    else if (flags.format !== undefined) throw new InputError('--format is for a review of changes.');
    await settleByFlags(deliberation, flags);

    if (flags.withdraw || rewordsFollowUp(flags, deliberation.state)) await deliberation.withdraw();
    await stepBack(deliberation, flags);
    const begun = deliberation.state.segments.length > 0;
    const changes = changesOnResuming(deliberation.state, flags, ports.settings());
    const amendments = amendmentsFrom(flags, deliberation.state);
    const willSend = deliberation.state.stage !== 'complete' || amendments.length > 0 || flags.file !== undefined;
    const elsewhere = willSend && otherDestination(flags, deliberation.events);
    if (elsewhere) throw new InputError(elsewhere);
    if (flags.conclude && !begun) throw new InputError('The run has not begun, so there is nothing to conclude.');

    if (deliberation.state.stage === 'asked') {
      say(...contextLines(deliberation.state.context));
      if (!(await session.mayBegin(deliberation, ports, flags))) return;
    }

    await addNotes(deliberation, flags);
    if (flags.conclude) await deliberation.conclude(answersFrom(flags));
    if (flags.question === undefined) await deliberation.resume(flags.conclude ? undefined : answersFrom(flags));
    else await deliberation.reword(flags.question);
    await amend(deliberation, amendments, flags, () => session.maySend(flags));
    await session.finish(deliberation, flags, changes);
  });
