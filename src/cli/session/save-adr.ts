import type { Deliberation } from '../../app/deliberate/deliberation';
import { AdrSaver, checkNamed, type SaveChoices, type SavePorts } from '../../app/save-adr';
import { choiceToRecord, decisionPredatesVerdict } from '../../domain/decisions/logged';
import { STOCK_STYLES } from '../../domain/decisions/planned-adr';
import { InputError } from '../../domain/fault';
import type { AdrPreview } from '../../render/messages';
import { messageOf } from '../errors';
import { flagChoice, type Flags } from '../flags';
import { say } from '../terminal';
import { otherDestination } from '../wiring/models';
import { workspacePath } from '../wiring/paths';
import { estimateLine } from './progress';

export function adrChoicesFrom(flags: Flags): Pick<SaveChoices, 'status'> & Pick<SavePorts, 'style'> {
  const { 'adr-style': style, 'adr-status': status, 'adr-path': path, 'adr-section': sections, supersede } = flags;
  if (flags['save-adr'] && flags['preview-adr']) throw new InputError('Give --save-adr or --preview-adr, not both.');
  if (!flags['save-adr'] && !flags['preview-adr'] && (status ?? path ?? sections ?? supersede) !== undefined) {
    throw new InputError('--adr-status, --adr-path, --adr-section and --supersede need --save-adr.');
  }
  return {
    style: flagChoice('adr-style', style, STOCK_STYLES),
    status: flagChoice('adr-status', status, ['proposed', 'accepted']),
  };
}

/** Saves the ADR as the flags say, or only shows it. */
export async function saveAdr(deliberation: Deliberation, flags: Flags, interrupted: AbortSignal): Promise<void> {
  const { state, folder } = deliberation;
  const { style, status } = adrChoicesFrom(flags);
  // With a decision and a verdict that disagree, a flag cannot say which of them the ADR is to record.
  if (decisionPredatesVerdict(state)) {
    throw new InputError(
      `No ADR was saved: you decided on "${choiceToRecord(state)}" before the verdict became "${state.verdict?.headline}". Add --decide to confirm or change your decision.`,
    );
  }
  // Wording it is a call like any other, and must not go to another service because a flag was forgotten.
  const elsewhere = otherDestination(flags, deliberation.events);
  const choices = {
    status,
    path: flags['adr-path'] && workspacePath(folder, flags['adr-path']),
    supersedes: flags.supersede?.map((given) => workspacePath(folder, given)),
    sections: flags['adr-section'],
    plain: flags['plain-adr'] || elsewhere !== undefined,
  };
  if (elsewhere && !flags['plain-adr']) say(`No model words the ADR. ${elsewhere}`);
  const saver = new AdrSaver(deliberation, {
    style,
    showPrice: (estimate) => say(`Wording the ADR: ${estimateLine(estimate)}`),
  });
  if (flags['preview-adr']) {
    interrupted.addEventListener('abort', () => saver.stop());
    const preview = await saver.preview(choices);
    if (!preview) return;
    checkNamed(preview, choices);
    return sayPreview(preview);
  }
  const { path, notices, failure } = await saver.save(choices, interrupted);
  say(...notices);
  if (failure) {
    throw new Error(
      `${path} is saved, but not all that goes with it. ${messageOf(failure)} Then resume with --save-adr.`,
    );
  }
}

function sayPreview({ path, text, sections = [], supersedes, alsoEdits, notices }: AdrPreview): void {
  const box = (taken: boolean): string => (taken ? '[x]' : '[ ]');
  say(
    '',
    `Nothing is saved. --save-adr in place of --preview-adr would write ${path}:`,
    '',
    text,
    ...sections.map(({ id, heading, taken }) => `${box(taken)} --adr-section ${id}: ${heading}`),
    ...supersedes.map((old) => `${box(old.taken)} --supersede ${old.path}: ${old.why}`),
    ...alsoEdits.map((edit) => `It would also edit ${edit.path}.`),
    ...notices,
  );
}
