import { namedChoice } from '../app/decide/named-choice';
import type { Deliberation } from '../app/deliberate/deliberation';
import type { Decision } from '../domain/decision';
import { InputError } from '../domain/fault';
import { choiceToRecord, decisionPredatesVerdict } from '../domain/decision-log-state';
import type { State } from '../domain/state';
import type { Flags } from './flags';
import { say } from './terminal';

/** Checked before the run, so that a wrong flag costs nothing. */
export function checkDecisionFlags(
  { decide, direction, reason }: Flags,
  { decision }: Pick<State, 'decision'> = {},
): void {
  if (decide !== undefined && direction !== undefined) throw new InputError('Give --decide or --direction, not both.');
  if ((decide ?? direction)?.trim() === '') throw new InputError('Say what you decide.');
  if (reason !== undefined && (decide ?? direction) === undefined && (!decision || decision.kind === 'open')) {
    throw new InputError('--reason needs a decision. Add --decide or --direction.');
  }
}

/** A review or a document's agenda has no verdict. Checked before the run, too. */
export function checkJobFlags(flags: Flags): void {
  if ((flags.decide ?? flags.direction ?? flags.reason) !== undefined) {
    throw new InputError(
      "There is no verdict to decide on here. Dismiss a review's conflict with --dismiss, and decide a document's items in the editor.",
    );
  }
  const idle = (['option', 'quick', 'save-adr'] as const).filter((flag) => flags[flag] !== undefined);
  if (idle.length > 0) say(`There is no verdict here, so no use for: ${idle.map((flag) => `--${flag}`).join(', ')}.`);
}

/** Records what the flags decide. `--reason` alone corrects the reason of the decision that stands. */
export async function decideByFlags(
  deliberation: Deliberation,
  { decide, direction, reason }: Flags,
): Promise<boolean> {
  const { verdict, decision: standing } = deliberation.state;
  const decision = ((): Decision | undefined => {
    if (direction !== undefined) return { kind: 'direction', text: direction, reason: reason ?? '' };
    if (decide !== undefined && verdict) return namedChoice(verdict, decide, reason ?? '');
    return reason !== undefined && standing && standing.kind !== 'open' ? { ...standing, reason } : undefined;
  })();
  if (decision) await deliberation.decide(decision);
  return decision !== undefined;
}

/** With a decision and a verdict that disagree, a flag cannot say which of them the ADR is to record. */
export function checkDecisionIsCurrent(state: State): void {
  if (!decisionPredatesVerdict(state)) return;
  throw new InputError(
    `No ADR was saved: you decided on "${choiceToRecord(state)}" before the verdict became "${state.verdict?.headline}". Add --decide to confirm or change your decision.`,
  );
}
