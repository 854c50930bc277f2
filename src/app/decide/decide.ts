import {
  choiceIn,
  choiceOf,
  decisionFor,
  LEFT_OPEN,
  loggedReason,
  reasonOf,
  type Decision,
  type LoggedDecision,
} from '../../domain/decisions/decision';
import { adrFor, currentEntry, decisionKey } from '../../domain/decisions/logged';
import { recommendedName, type Verdict } from '../../domain/deliberation/verdict';
import { InputError } from '../../domain/fault';
import { isFollowUp, lastFinished } from '../../domain/journal/segments';
import { titleOf, type Segment, type State } from '../../domain/journal/state';
import type { Folder } from '../../engine/ports/folder';
import type { DecisionLog } from '../../engine/ports/journal';
import { protocolNamed } from '../../protocols';
import { listed, sameName } from '../../util/text';

/** Deciding writes to the log and never to the journal, so it needs no lock on the deliberation. */
export interface DecisionPorts {
  readonly folder: Folder;
  readonly log: DecisionLog;
}

/** Records a decision on the present verdict. Its words must have passed the gate. */
export async function decide(state: State, ports: DecisionPorts, decision: Decision): Promise<void> {
  const segment = lastFinished(state);
  if (!segment?.verdict) throw new InputError('There is no result to decide on yet. Let the run finish first.');
  const choice = choiceOf(decision, segment.verdict)?.trim();
  if (!choice && decision.kind !== 'open') {
    throw new InputError('Choose one of the options, or write your own direction.');
  }
  await recordEntry(state, ports, entryFor(state, segment, choice, reasonOf(decision).trim()));
}

/** The entry for a choice made now, on a segment's verdict. Without a choice, it is left open. */
export function entryFor(
  state: State,
  { number, verdict }: Segment,
  words: string | undefined,
  reason: string,
): LoggedDecision {
  // Words that name an option are stored as its name.
  const decision = words !== undefined && verdict ? decisionFor(words, reason, verdict) : undefined;
  const choice = decision && verdict && choiceOf(decision, verdict);
  const { path, marks } = adrFor(state, choice) ?? {};
  return {
    id: currentEntry(state)?.id ?? decisionKey(state),
    deliberation: state.id,
    at: Date.now(),
    question: titleOf(state),
    choice: choice ?? LEFT_OPEN,
    ...loggedReason(decision, verdict, reason),
    deliberated: !state.brief?.quick,
    path,
    marks,
    open: choice === undefined,
    segment: number,
    recommended: recommendedName(verdict),
  };
}

/** A debate's record in the workspace has a line for the decision, which follows the log. */
export async function recordEntry(state: State, { folder, log }: DecisionPorts, entry: LoggedDecision): Promise<void> {
  await log.record(entry);
  const { protocol, record } = state.segments.findLast((segment) => segment.verdict && !isFollowUp(segment)) ?? {};
  if (protocol === undefined || record === undefined) return;
  const file = await folder.read(record);
  if ('problem' in file) return;
  const text = protocolNamed(protocol).fillDecision?.(file.text, choiceIn(entry));
  if (text !== undefined) await folder.replace(record, file.text, text);
}

/** An option by its name or letter, `recommendation` or `open`. Anything else is refused, as it may be a typo. */
export function namedChoice(verdict: Verdict, name: string, reason: string): Decision {
  const lettered = verdict.options.find(({ id }) => sameName(id, name));
  const named = decisionFor(name, reason, verdict);
  if (named.kind !== 'direction') return named;
  if (lettered) return decisionFor(lettered.name, reason, verdict);
  if (sameName(name, 'open')) {
    if (reason) throw new InputError('A decision that is left open has no reason. Leave the reason out.');
    return { kind: 'open' };
  }
  if (sameName(name, 'recommendation') && verdict.recommendation) return { kind: 'recommendation', reason };
  const choices = [
    ...(verdict.recommendation ? ['recommendation'] : []),
    ...verdict.options.map((option) => option.name),
    'open',
  ];
  throw new InputError(
    `"${name}" is no choice here. The choices are ${listed(choices.map((choice) => `"${choice}"`))}.`,
  );
}
