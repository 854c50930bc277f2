import { optionsOf } from '../../domain/brief';
import type { Verdict } from '../../domain/verdict';
import type { Run } from '../../engine/run';
import { NONE } from '../../engine/steps/reply';
import { capitalised } from '../../util/wording';
import { nonBlank } from '../common/claims';
import { assessment, choiceName, orderCaveat, recommendation, type Judgment } from '../common/judgment';
import { listOf } from '../common/lists';
import type { Case } from '../common/report';

export const JUDGMENT_TASK = `Choose the option that this project should take. Choose "${NONE}" only if the options are level, a key fact is missing, or it turns on the user's own values. Then give the reason as your summary, and what was learned as your factors.`;

/** A court gives judgment only when both readings choose the same option. */
export function ruling(run: Run, judgments: readonly [Judgment, Judgment], heard: Case): Verdict {
  const [first, second] = judgments;
  const differ = first.option !== second.option;
  if (!differ && first.option !== NONE) return recommendation(run, first, heard);

  const options = optionsOf(run.brief);
  const verdict = assessment(run, first, heard);
  const readings = judgments.map((judgment, index) => ({
    text: capitalised(choiceName(judgment, options)),
    detail: judgment.summary,
    by: index === 0 ? 'In the order given' : 'In reverse order',
  }));
  const hinges = new Set(nonBlank((differ ? judgments : [first]).map(({ hingesOn }) => hingesOn)));
  if (differ) run.caveats.add(orderCaveat(run, judgments));
  return {
    ...verdict,
    headline: 'No judgment',
    orderMattered: differ,
    summary: differ
      ? 'The judge read the same speeches twice and decided differently, so the arguments do not settle it.'
      : first.summary,
    blocks: [
      ...listOf('The two readings', 'neutral', differ ? readings : []),
      ...listOf(
        'What it hinges on',
        'neutral',
        Array.from(hinges, (text) => ({ text })),
      ),
      ...listOf(
        'Whom each option would suit',
        'neutral',
        options.map(({ id, name }) => ({ text: name, detail: first.options[id]?.suits })),
      ),
      ...verdict.blocks,
    ],
  };
}
