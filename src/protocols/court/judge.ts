import * as z from 'zod';
import type { Examination, Speech } from '../../domain/deliberation/blocks';
import { optionsOf } from '../../domain/deliberation/brief';
import type { Proposal } from '../../domain/deliberation/experiment';
import type { Verdict } from '../../domain/deliberation/verdict';
import { speakerOf, type Step } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { each, NONE, oneOf, prose, ReplyKind, several, type Ids, type ReplyOf } from '../../engine/steps/reply';
import { capitalised } from '../../util/text';
import { idsOf, nonBlank } from '../common/claims';
import { mayPropose, proposals } from '../common/experiments';
import { choiceName, judgesOf, type Judgment } from '../common/judgment';
import type { Advocate } from '../common/report';
import { listOf } from '../common/result-fields';
import type { Transcript } from '../common/transcript';
import { assessedVerdict, recommendation } from '../common/verdict';
import { promptFor, type Round } from './round';

const question = prose(320, 'One question that can be answered from the files.');

const questionsShape = ({ probed, present, mayMeasure }: { probed?: Ids; present?: Ids; mayMeasure?: boolean }) =>
  z.object({
    probes: each(probed, () => question, "A question for each advocate, by its option's id."),
    further: several(
      z.object({ question, to: several(oneOf(present, "An option's id."), [1, 12], 'Who must answer.') }),
      [0, 2],
      'Other questions, only if the answer could change the verdict.',
    ),
    experiments: proposals(mayMeasure),
  });

export const QUESTIONS = new ReplyKind('questions', "The judge's questions to the advocates.", questionsShape);

export function questions(
  round: Round,
  present: readonly Advocate[],
): Step<ReplyOf<typeof QUESTIONS>, { asked: Examination[]; experiments: Proposal[] }> {
  const [judge] = judgesOf(round.run.brief);
  const ids = idsOf(present);
  const task =
    round.number === 1
      ? 'Put one question to each advocate who is still arguing, at the weakest point of their case or on an edge case that they have avoided. Ask for a fact or a mechanism, not for an opinion.'
      : 'Ask only what would settle the open point, and name who must answer. If that has been settled, ask nothing.';
  return {
    role: judge,
    reply: QUESTIONS.for({
      probed: round.number === 1 ? ids : [],
      present: ids,
      mayMeasure: mayPropose(round.run.settings),
    }),
    prompt: promptFor(round, `You are the judge. ${task} Give no hint of your own view.`, { judge: true }),
    read: ({ probes, further, experiments }) => ({
      experiments,
      asked: [...Object.entries(probes).map(([id, text]) => ({ question: text, to: [id] })), ...further]
        .filter((asked) => asked.question.trim())
        .map((asked) => ({
          kind: 'examination',
          speaker: speakerOf(judge),
          question: asked.question,
          addressees: present.filter(({ id }) => asked.to.includes(id)).map(speakerOf),
          answers: [],
        })),
    }),
  };
}

const leaningShape = ({ options, arguing, isLast }: { options?: Ids; arguing?: Ids; isLast?: boolean }) =>
  z.object({
    grounds: prose(400, 'The facts that weigh most so far.'),
    favourite: oneOf(options && [...options, NONE], "An option's id."),
    doubts: each(
      arguing,
      () => prose(300, 'What this advocate could still answer that might change your mind. Empty if nothing.'),
      "By the option's id. Only an advocate with a doubt to answer has a last word.",
    ),
    openPoint: prose(240, 'The point that another round could settle. Empty if there is none.'),
    next: oneOf(
      isLast ? ['judgment'] : ['judgment', 'questions', 'rebuttals'],
      'Go to judgment, or where another round begins.',
    ),
  });

export const LEANING = new ReplyKind('leaning', 'Where the judge stands so far.', leaningShape);

interface Leaning {
  readonly speech: Speech;
  /** The advocates who have something to answer. */
  readonly doubts: readonly { readonly advocate: Advocate; readonly doubt: string }[];
  readonly next?: Pick<Round, 'from' | 'openPoint'>;
}

export function leaning(round: Round, arguing: readonly Advocate[]): Step<ReplyOf<typeof LEANING>, Leaning> {
  const [judge] = judgesOf(round.run.brief);
  const options = optionsOf(round.run.brief);
  const mayContinue = round.number < Number(round.run.brief.setup.rounds);
  const onward = mayContinue
    ? 'Call another round only for a point that you can name, that could change the verdict, and that the advocates could settle from the files. Most cases need none.'
    : 'This is the last round.';
  return {
    role: judge,
    reply: LEANING.for({ options: idsOf(options), arguing: idsOf(arguing), isLast: !mayContinue }),
    prompt: promptFor(
      round,
      `You are the judge. Tell the advocates which option you favour so far, and on what grounds. Give an advocate a doubt if it has not yet had the chance to answer a point that counts against it, and the answer could change your mind. Give none for the sake of balance. ${onward}`,
      { judge: true },
    ),
    read({ favourite, grounds, doubts: said, openPoint, next }, { say }) {
      const name = options.find(({ id }) => id === favourite)?.name;
      const continues = (next === 'questions' || next === 'rebuttals') && openPoint.trim() !== '';
      const doubts = arguing
        .map((advocate) => ({ advocate, doubt: said[advocate.id]?.trim() ?? '' }))
        .filter(({ doubt }) => doubt);
      const speech = say({
        lead: name ? `Leaning towards ${name}.` : 'No favourite so far.',
        remarks: {
          Grounds: grounds,
          ...Object.fromEntries(doubts.map(({ advocate, doubt }) => [`Doubt about ${advocate.option.name}`, doubt])),
          'Another round, to settle': continues ? openPoint : '',
        },
      });
      return { speech, doubts, next: continues ? { from: next, openPoint } : undefined };
    },
  };
}

export const JUDGMENT_TASK = `Choose the option that this project should take. Choose "${NONE}" only if the options are level, a key fact is missing, or it turns on the user's own values. In that case, give the reason as your summary, what was learned as your factors, and no steps.`;

/** A court gives judgment only when both readings choose the same option. */
export function ruling(run: Run, judgments: readonly [Judgment, Judgment], transcript: Transcript): Verdict {
  const [first, second] = judgments;
  const differ = first.option !== second.option;
  if (!differ && first.option !== NONE) return recommendation(run, first, transcript);

  const verdict = assessedVerdict(run, first, transcript);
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
