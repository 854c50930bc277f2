import type { Question } from '../../domain/deliberation/pause';
import { listed } from '../../util/text';
import { idsOf } from '../common/claims';
import type { Recheck } from './challenger';
import { reopened, unresolved, type ChallengeState } from './state';

/** How a challenge ends. `stopped` is the user's doing; the rest are the challenger's, where code allows them. */
export interface ChallengeEnding {
  readonly kind: 'sufficient' | 'needs user' | 'blocked' | 'stopped';
  readonly why: string;
}

export type Ruling =
  | ChallengeEnding
  | { readonly kind: 'continue'; readonly change: string }
  | { readonly kind: 'ask'; readonly questions: Question[] };

/** An answer as journals and `--answer` have it, whatever its button says. */
export const LEAVE_OPEN = 'Leave it open';

/** The challenger proposes how a pass ends. The ledger decides whether it may. */
export function ruleOn(recheck: Recheck, state: ChallengeState, changed: boolean): Ruling {
  const stale = idsOf(reopened(state));
  if (stale.length > 0) {
    return { kind: 'continue', change: `Answer ${listed(stale)} again from the changed resources.` };
  }
  if (recheck.ending === 'blocked') return { kind: 'blocked', why: recheck.why };

  const material = unresolved(state).filter((issue) => issue.material);
  const open = material.filter(({ status }) => status === 'open');
  const unchecked = state.topics.filter(({ status }) => status !== 'rechecked');
  if (recheck.ending === 'sufficient' && material.length === 0 && unchecked.length === 0) {
    return { kind: 'sufficient', why: recheck.why };
  }
  if (!changed) return { kind: 'blocked', why: 'A whole pass changed neither the answer nor the ledger.' };

  const forUser = material.filter(({ status }) => status === 'for the user');
  if (recheck.ending === 'needs user' || (forUser.length > 0 && open.length === 0)) {
    const questions = questionsOf(recheck);
    return questions.length > 0 ? { kind: 'ask', questions } : { kind: 'needs user', why: recheck.why };
  }

  if (recheck.ending === 'continue') {
    const { nextIssue, plannedChange } = recheck;
    return idsOf(open).includes(nextIssue) && plannedChange.trim()
      ? { kind: 'continue', change: `${nextIssue}: ${plannedChange}` }
      : { kind: 'blocked', why: 'It would have continued, but named no material open issue with a change to make.' };
  }

  // It called the answer sufficient, and the ledger says otherwise.
  const [next] = open;
  if (next) return { kind: 'continue', change: `${next.id}: ${next.wanted}` };
  const left =
    material.length > 0
      ? `${listed(idsOf(material))} could not be resolved`
      : `${listed(idsOf(unchecked))} went without a recheck`;
  return { kind: 'blocked', why: `The answer cannot count as sufficient: ${left}.` };
}

function questionsOf({ questions }: Recheck): Question[] {
  return questions
    .filter(({ question }) => question.trim())
    .map(({ question, options }, index) => {
      const offered = options.map(({ label, effect }, place) => {
        const value = label.trim() || `Option ${place + 1}`;
        return { label: value, effect, value };
      });
      const choices = [
        ...offered,
        { label: 'Leave it open', effect: 'It is listed among the open items.', value: LEAVE_OPEN },
      ];
      return { id: `Q${index + 1}`, text: question, choices, free: true, suggested: choices[0]?.value };
    });
}
