import { fileURLToPath } from 'node:url';
import { parseAddress } from '../../adapters/models/address';
import { Deliberation } from '../../app/deliberate/deliberation';
import type { Amendment } from '../../domain/brief';
import { isReview, reviewOf } from '../../domain/current-review';
import type { JournalEvent } from '../../domain/events';
import { InputError } from '../../domain/fault';
import { foldAll, isFollowUp, type State } from '../../domain/state';
import { connectionFrom } from '../connection';
import { dependenciesOf, historyOf } from '../dependencies';
import { answersFrom, parseResume, type ResumeFlags } from '../flags';
import { formatFrom } from '../format';
import { showContext } from '../progress';
import { reviewOutput } from '../review-output';
import { Session } from '../session';
import { folderAt } from '../sources';
import { say } from '../terminal';

export const resume = (args: string[]): Promise<number> =>
  Session.hold(args, async (session) => {
    const { id, flags } = parseResume(args);
    const { events, damaged, writer: journal } = await historyOf(flags).open(id);
    session.writer = journal;
    if (!journal) {
      throw new InputError(`Deliberation ${id} is open in another window or terminal. Close it there first.`);
    }
    if (damaged.length > 0) say(`Damaged lines of the journal were skipped: ${damaged.join(', ')}.`);

    const { folder: home, ask } = foldAll(events);
    const folder = await folderAt(flags.workspace ?? (home.uri.startsWith('file:') ? fileURLToPath(home.uri) : '.'));
    const latest = events.findLast((event) => event.type === 'running');
    const dependencies = dependenciesOf(flags, folder, session.interrupted, latest?.settings ?? ask.settings);
    const deliberation = await Deliberation.reopen({ ...dependencies, journal }, events);
    session.attend(deliberation);
    if (isReview(deliberation.state)) session.output = reviewOutput(formatFrom(flags), folder);
    else if (flags.format !== undefined) throw new InputError('--format is for a review of changes.');
    for (const given of flags.dismiss ?? []) await dismiss(deliberation, given);

    if (flags.withdraw || rewordsFollowUp(flags, deliberation.state)) await deliberation.withdraw();
    const begun = deliberation.state.segments.length > 0;
    const amendments = amendmentsFrom(flags, deliberation.state);
    if (deliberation.state.stage !== 'complete' || amendments.length > 0) checkDestination(flags, events);
    if (flags.conclude && !begun) throw new InputError('The run has not begun, so there is nothing to conclude.');

    if (deliberation.state.stage === 'asked') {
      showContext(deliberation.state.context);
      if (!(await session.maySend(flags))) return;
    }

    if (flags.conclude) await deliberation.conclude();
    await deliberation.resume(answersFrom(flags));
    for (const amendment of amendments) {
      if (deliberation.state.stage === 'complete') await deliberation.amend(amendment);
      else say(`There is no result yet, so this was not added: ${amendment.text}`);
    }
    await session.finish(deliberation, dependencies, flags, begun ? [] : flags.option);
  });

function amendmentsFrom({ option = [], 'follow-up': followUp, constraint }: ResumeFlags, state: State): Amendment[] {
  const given: Amendment[] = [
    ...(state.segments.length > 0 ? option : []).map((text) => ({ kind: 'option' as const, text })),
    ...(constraint === undefined ? [] : [{ kind: 'constraint' as const, text: constraint }]),
    ...(followUp === undefined ? [] : [{ kind: 'follow-up' as const, text: followUp }]),
  ];
  // The same command may be given again after a pause, and must not pay for an amendment twice.
  return given.filter(
    ({ kind, text }) => !state.segments.some(({ amendment }) => amendment?.kind === kind && amendment.text === text),
  );
}

/** A follow-up that a model refused would be paid for on every resume, so a new one takes its place. */
function rewordsFollowUp({ 'follow-up': text }: ResumeFlags, { segments }: State): boolean {
  const last = segments.at(-1);
  return text !== undefined && last !== undefined && isFollowUp(last) && last.amendment?.text !== text;
}

/** Text and a key that went to a local model or a gateway must not go elsewhere because a flag was forgotten. */
function checkDestination(flags: ResumeFlags, events: readonly JournalEvent[]): void {
  const sent = events.findLast((event) => event.type === 'sent');
  const { provider, baseUrl } = connectionFrom(flags);
  if (!flags.provider && sent && sent.provider !== provider) {
    throw new InputError(`This deliberation ran on ${sent.provider}. Say with --provider where its text may go now.`);
  }
  const moved =
    sent?.provider === provider && sent.origin !== undefined && sent.origin !== parseAddress(baseUrl).origin;
  if (!flags['base-url'] && moved) {
    throw new InputError(`This deliberation ran at ${sent.origin}. Say with --base-url where its text may go now.`);
  }
}

async function dismiss(deliberation: Deliberation, given: string): Promise<void> {
  const [, place, reason = ''] = /^(.+?:\d+)=(.*)$/s.exec(given) ?? [];
  const conflicts = reviewOf(deliberation.state)?.open.filter(({ path, line }) => `${path}:${line}` === place) ?? [];
  if (conflicts.length === 0) {
    throw new InputError(`--dismiss takes PATH:LINE=REASON for an open conflict of this review, not "${given}".`);
  }
  for (const { id } of conflicts) await deliberation.dismissConflict(id, reason);
}
