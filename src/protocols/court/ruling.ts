import { optionsOf } from '../../domain/deliberation/brief';
import type { Verdict } from '../../domain/deliberation/verdict';
import type { Run } from '../../engine/run';
import { NONE } from '../../engine/steps/reply';
import { capitalised } from '../../util/text';
import { nonBlank } from '../common/claims';
import { choiceName, type Judgment } from '../common/judgment';
import { listOf } from '../common/lists';
import type { Transcript } from '../common/transcript';
import { assessment, recommendation } from '../common/verdict';

export const JUDGMENT_TASK = `Choose the option that this project should take. Choose "${NONE}" only if the options are level, a key fact is missing, or it turns on the user's own values. In that case, give the reason as your summary, what was learned as your factors, and no steps.`;

/** A court gives judgment only when both readings choose the same option. */
export function ruling(run: Run, judgments: readonly [Judgment, Judgment], transcript: Transcript): Verdict {
  const [first, second] = judgments;
  const differ = first.option !== second.option;
  if (!differ && first.option !== NONE) return recommendation(run, first, transcript);

  const verdict = assessment(run, first, transcript);
  const readings = judgments.map((judgment, index) => ({
    text: capitalised(choiceName(run, judgment)),
    detail: judgment.summary,
    by: index === 0 ? 'In the order given' : 'In reverse order',
  }));
  const suited = optionsOf(run.brief).map(({ id, name }) => ({ text: name, detail: first.options[id]?.suits }));
  const hinges = new Set(nonBlank((differ ? judgments : [first]).map(({ hingesOn }) => hingesOn)));
  return {
    ...verdict,
    headline: 'No judgment',
    orderMattered: differ,
    hingesOn: [...hinges].join(' '),
    summary: differ
      ? 'The judge read the same speeches twice and decided differently, so the arguments do not settle it.'
      : first.summary,
    blocks: [
      ...listOf('The two readings', 'neutral', differ ? readings : []),
      ...listOf('Whom each option would suit', 'neutral', suited),
      ...verdict.blocks,
    ],
  };
}
