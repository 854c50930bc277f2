import { askedAlready } from '../../app/deliberate/amendment';
import type { Deliberation } from '../../app/deliberate/deliberation';
import type { Amendment } from '../../domain/deliberation/brief';
import { Fault, ignoring, InputError } from '../../domain/fault';
import { isFollowUp, isOpenWhatIf } from '../../domain/journal/segments';
import type { State } from '../../domain/journal/state';
import { AMENDMENT_LABELS } from '../../render/timeline';
import type { ResumeFlags } from '../flags';
import { say } from '../terminal';
import { workspacePath } from '../wiring/paths';
import { estimateLine } from './progress';

const JOURNAL_FLAGS = [
  'option',
  'constraint',
  'evidence',
  'file',
  'what-if',
  'follow-up',
  'keep',
  'keep-as',
  'drop',
  'back-to',
  'save-adr',
  'preview-adr',
  'dismiss',
  'reopen',
  'choose',
  'apply',
  'comment',
] as const;

/** For a finished deliberation. */
export const changesJournal = (flags: ResumeFlags): boolean => JOURNAL_FLAGS.some((flag) => flags[flag] !== undefined);

export function amendmentsFrom(flags: ResumeFlags, state: State): Amendment[] {
  const options = state.segments.length > 0 ? (flags.option ?? []) : [];
  const given = [
    ...options.map((text): Amendment => ({ kind: 'option', text })),
    ...(['constraint', 'evidence', 'follow-up', 'what-if'] as const).flatMap((kind) => {
      const text = flags[kind];
      return text === undefined ? [] : { kind, text };
    }),
  ];
  // The same command may be given again after a pause, and must not pay for an amendment twice.
  return given.filter((amendment) => !askedAlready(state, amendment));
}

/** A follow-up that a model refused would be paid for on every resume, so a new one takes its place. */
export function rewordsFollowUp({ 'follow-up': text }: ResumeFlags, { segments }: State): boolean {
  const last = segments.at(-1);
  return text !== undefined && last !== undefined && isFollowUp(last) && last.amendment?.text !== text;
}

const keeps = (flags: ResumeFlags): boolean => flags.keep === true || flags['keep-as'] !== undefined;

export async function stepBack(deliberation: Deliberation, flags: ResumeFlags): Promise<void> {
  const step = flags['back-to'];
  if (keeps(flags) && flags.drop) throw new InputError('Give --keep or --drop, not both.');
  if (step === undefined) return;
  if (!/^\d+$/.test(step)) throw new InputError(`--back-to takes the number of a step in the timeline, not "${step}".`);
  await deliberation.returnTo(Number(step));
}

/** Runs each amendment after showing its price, and then keeps or drops the what-if. */
export async function amend(
  deliberation: Deliberation,
  amendments: readonly Amendment[],
  flags: ResumeFlags,
  maySend: () => Promise<boolean>,
): Promise<void> {
  const files = flags.file
    ?.map((given) => workspacePath(deliberation.folder, given))
    .filter((path) => !deliberation.state.supplied.some(({ source }) => source.path === path));
  if (files?.length) {
    await deliberation.addFiles(files);
    await deliberation.weighEvidence();
  }
  for (const amendment of amendments) {
    if (deliberation.state.stage !== 'complete') {
      say(`There is no result yet, so this was not added: ${amendment.text}`);
      continue;
    }
    // The run meets the same fault, and pauses on it.
    const prices = await deliberation.amendmentPrices().catch(ignoring(Fault));
    const estimate = prices?.[amendment.kind];
    if (estimate) say(`${AMENDMENT_LABELS[amendment.kind]}: ${estimateLine(estimate)}`);
    if (amendment.kind === 'what-if' && !(await maySend())) return;
    await deliberation.amend(amendment);
  }

  const { state } = deliberation;
  if ((!keeps(flags) && !flags.drop) || state.stage !== 'complete') return;
  const text = flags['what-if'];
  const named = text === undefined ? undefined : askedAlready(state, { kind: 'what-if', text });
  const whatIf = named ?? state.setAside.findLast(isOpenWhatIf);
  if (!whatIf) throw new InputError('There is no what-if to keep or drop. Try one with --what-if.');
  await (keeps(flags)
    ? deliberation.returnTo(whatIf.number, flags['keep-as'])
    : deliberation.dropWhatIf(whatIf.number));
}
