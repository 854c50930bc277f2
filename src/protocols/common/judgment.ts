import * as z from 'zod';
import type { Speech } from '../../domain/blocks';
import { optionsOf, type Brief, type Option } from '../../domain/brief';
import type { Verdict } from '../../domain/verdict';
import { JUDGE_LOOKUPS, type Role, type StepContext } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { each, NONE, oneOf, prose, ReplyKind, several, yesOrNo, type Ids } from '../../engine/steps/reply';
import { bullets, section, sections } from '../../util/markdown';
import { briefText, optionLine } from './brief-text';
import { idsOf, rating } from './claims';
import { mayPropose, proposals } from './experiments';
import { factors, JUDGES_OWN, readFactors } from './factors';
import { reversal } from './report';
import { actions, problem, readActions, uncertainties } from './result-fields';
import { speechBy } from './speech';
import type { Transcript } from './transcript';

export const judgmentWords = (brief: Brief): number => 450 + 110 * optionsOf(brief).length;

const assessment = z.object({
  position: prose(280, 'What taking it would mean here, as it stands at the end.'),
  amended: several(
    z.object({
      name: prose(80, 'Its name, changed only if the old one no longer fits.'),
      change: prose(240, 'What was added or dropped, and why.'),
    }),
    [0, 1],
    'Only if its advocate changed it from its line under "The options".',
  ).default([]),
  pros: several(prose(160, 'A sentence.'), [1, 3], 'What still counts for it here, strongest first.'),
  cons: several(prose(160, 'A sentence.'), [1, 3], 'What still counts against it here, strongest first.'),
  knockOn: prose(200, 'Which open questions of this project it settles or complicates.'),
  risk: prose(200, 'The likeliest way for it to go wrong, as it stands.'),
  reversal,
  suits: prose(160, 'Whose priorities it would suit.'),
  puzzling: yesOrNo('Whether a newcomer to the project would be surprised to find it chosen.'),
});

// The assessment comes before the choice, so that a model that writes in order has weighed before it picks.
const shape = ({
  options,
  claims,
  findings = [],
  mayAbstain,
  mayMeasure,
}: Partial<Record<'options' | 'claims' | 'findings', Ids> & Record<'mayAbstain' | 'mayMeasure', boolean>>) =>
  z.object({
    problem,
    options: each(options, () => assessment, 'Each option, by id.'),
    factors: factors(claims && [...claims, ...findings]),
    option: oneOf(options && (mayAbstain ? [...options, NONE] : options), 'The id of the option that you choose.'),
    borrowed: several(
      z.object({
        from: oneOf(options, "A rival's id."),
        text: prose(200, 'The part and what it adds, as a full sentence.'),
      }),
      [0, 2],
      'Parts of rival options that your choice should take over, if any.',
    ).default([]),
    summary: prose(400, 'Why, in two or three sentences about this project.'),
    givenUp: prose(300, 'What this choice gives up.'),
    dissent: oneOf(
      claims && [...claims, NONE],
      "The id of a rival's strongest claim that nobody refuted, and that still applies to your choice as amended.",
    ),
    ...uncertainties,
    experiments: proposals(mayMeasure),
    ...actions,
    revisit: several(prose(200, 'Something that one could observe.'), [1, 3], 'When to reopen the decision.'),
    confidence: rating,
  });

type Reply = z.infer<ReturnType<typeof shape>>;
type Checked = Pick<Verdict, 'factors' | 'steps' | 'sideFindings'>;

/** One reading of the case, with its quotes looked up. */
export type Judgment = Omit<Reply, keyof Checked> & Checked & Pick<Speech, 'research'>;

export const JUDGMENT = new ReplyKind('judgment', "The judge's final decision.", shape);

/** The judge, and the same judge reading in reverse. */
export function judgesOf(brief: Brief): [Role, Role] {
  const judge = {
    id: 'judge',
    title: 'Judge',
    seat: optionsOf(brief).length,
    tier: 'judge',
    sees: 'research',
    lookups: JUDGE_LOOKUPS,
  } as const;
  return [judge, { ...judge, id: 'second-judge', title: 'Judge, in reverse order', seat: judge.seat + 1 }];
}

/** Judges favour what they read first, so the judgment is asked for twice, the second time with everything reversed. */
export async function judgeTwice(
  run: Run,
  transcript: Transcript,
  task: string,
  mayAbstain: boolean,
): Promise<[Judgment, Judgment]> {
  const steps = judgesOf(run.brief).map((role, reading) => {
    const reversed = reading === 1;
    const options = reversed ? optionsOf(run.brief).toReversed() : optionsOf(run.brief);
    const ids = options.map(({ id }) => id);
    const claims = ids.flatMap((id) => transcript.standing(id));
    return {
      role,
      afresh: true,
      reply: JUDGMENT.for({
        options: ids,
        claims: idsOf(claims),
        findings: idsOf(run.findings),
        mayAbstain,
        mayMeasure: mayPropose(run.settings),
      }),
      prompt: sections(
        briefText(run),
        section('## The options', bullets(options.map(optionLine))),
        transcript.text({ judge: true, afresh: true, reversed }),
        '## Your task',
        `You are the judge. Decide on what the evidence shows, not on who spoke first, longest or most surely. An option that fails a must-have is out. Read the lines around each quote to see whether it proves what is claimed, and treat an unsourced claim as a guess. ${task}`,
        `Judge and describe each option as it stands at the end: with its amendments, and without anything that was withdrawn or refuted. Your sentences go into a record for people who saw no debate. So each must make sense alone, with no ids and no mention of advocates or rounds. Stay under ${judgmentWords(run.brief)} words.`,
      ),
      read: (reply: Reply, stepContext: StepContext): Judgment => ({
        ...reply,
        ...readActions(reply, stepContext),
        factors: readFactors(reply.factors, [...run.findings, ...claims], stepContext),
        research: stepContext.research,
      }),
      show: (judgment: Judgment) => asSpeech(role, judgment, options),
    };
  });
  const [first, second] = (await run.runSteps(steps)) as [Judgment, Judgment];
  await run.propose(judgesOf(run.brief)[0], first.experiments.length > 0 ? first.experiments : second.experiments);
  return [first, second];
}

export function choiceName({ option }: Judgment, options: readonly Option[]): string {
  return options.find(({ id }) => id === option)?.name ?? 'no judgment';
}

export function orderCaveat(run: Run, [first, second]: readonly [Judgment, Judgment]): string {
  const options = optionsOf(run.brief);
  return `The order of the speeches changed the verdict: "${choiceName(first, options)}" as given, and "${choiceName(second, options)}" in reverse.`;
}

function asSpeech(role: Role, judgment: Judgment, options: readonly Option[]): Speech {
  return speechBy(role, {
    lead: judgment.option === NONE ? 'No judgment.' : `For ${choiceName(judgment, options)}.`,
    remarks: { Why: judgment.summary, 'Hinges on': judgment.hingesOn },
    claims: [
      ...judgment.factors.flatMap(({ claims }) => claims.filter(({ id }) => id === JUDGES_OWN)),
      ...judgment.sideFindings.map(({ text, quotes }) => ({
        id: JUDGES_OWN,
        headline: text,
        text: '',
        quotes,
      })),
    ],
    research: judgment.research,
  });
}
