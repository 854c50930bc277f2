import * as z from 'zod';
import { optionsOf, type Brief } from '../../domain/deliberation/brief';
import type { Verdict } from '../../domain/deliberation/verdict';
import type { Role, Step } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { each, NONE, oneOf, prose, ReplyKind, several, yesOrNo, type Ids } from '../../engine/steps/reply';
import { sections } from '../../util/markdown';
import { briefText, optionsText } from './brief-text';
import { idsOf, rating } from './claims';
import { mayPropose, proposals } from './experiments';
import { reversal } from './report';
import { actions, factors, JUDGES_OWN, problem, readResult, uncertainties } from './result-fields';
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

interface Choices {
  readonly options: Ids;
  readonly claims: Ids;
  readonly findings: Ids;
  readonly mayAbstain: boolean;
  readonly mayMeasure: boolean;
}

// The assessment comes before the choice, so that a model that writes in order has weighed before it picks.
const shape = ({ options, claims, findings = [], mayAbstain, mayMeasure }: Partial<Choices>) =>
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

/** One reading of the case. `verdict` has the parts of the reply that any result has, with their quotes looked up. */
export type Judgment = Reply & { readonly verdict: Verdict };

export const JUDGMENT = new ReplyKind('judgment', "The judge's final decision.", shape);

export const JUDGE: Role = {
  id: 'judge',
  title: 'Judge',
  seat: 0,
  tier: 'judge',
  sees: 'research',
  lookups: { full: 3, short: 1 },
};

/** The judge, and the same judge reading in reverse. They are seated after the advocates. */
export function judgesOf(brief: Brief): [Role, Role] {
  const seat = optionsOf(brief).length;
  return [
    { ...JUDGE, seat },
    { ...JUDGE, id: 'second-judge', title: 'Judge, in reverse order', seat: seat + 1 },
  ];
}

/** Judges favour what they read first, so the judgment is asked for twice, the second time with everything reversed. */
export async function judgeTwice(
  run: Run,
  transcript: Transcript,
  task: string,
  mayAbstain: boolean,
): Promise<[Judgment, Judgment]> {
  const steps = judgesOf(run.brief).map((role, reading): Step<Reply, Judgment> => {
    const reversed = reading === 1;
    const options = reversed ? optionsOf(run.brief).toReversed() : optionsOf(run.brief);
    const claims = options.flatMap(({ id }) => transcript.standing(id));
    return {
      role,
      afresh: true,
      reply: JUDGMENT.for({
        options: idsOf(options),
        claims: idsOf(claims),
        findings: idsOf(run.findings),
        mayAbstain,
        mayMeasure: mayPropose(run.settings),
      }),
      prompt: sections(
        briefText(run),
        optionsText(options),
        transcript.text({ judge: true, afresh: true, reversed }),
        '## Your task',
        `You are the judge. Decide on what the evidence shows, not on who spoke first, longest or most surely. An option that fails a must-have is out. Read the lines around each quote to see whether it proves what is claimed, and treat an unsourced claim as a guess. ${task}`,
        `Judge and describe each option as it stands at the end: with its amendments, and without anything that was withdrawn or refuted. Your sentences go into a record for people who saw no debate. So each must make sense alone, with no ids and no mention of advocates or rounds. Stay under ${judgmentWords(run.brief)} words.`,
      ),
      read(reply, { check, say }) {
        const verdict = readResult(reply, [...run.findings, ...claims], check);
        say({
          lead: reply.option === NONE ? 'No judgment.' : `For ${choiceName(run, reply)}.`,
          remarks: { Why: reply.summary, 'Hinges on': reply.hingesOn },
          claims: [
            ...verdict.factors.flatMap((factor) => factor.claims.filter(({ id }) => id === JUDGES_OWN)),
            ...verdict.sideFindings.map(({ text, quotes }) => ({ id: JUDGES_OWN, headline: text, text: '', quotes })),
          ],
        });
        return { ...reply, verdict };
      },
    };
  });
  const [first, second] = (await run.runSteps(steps)) as [Judgment, Judgment];
  await run.propose(JUDGE, first.experiments.length > 0 ? first.experiments : second.experiments);
  if (first.option !== second.option) {
    run.caveats.add(
      `The order of the speeches changed the verdict: "${choiceName(run, first)}" as given, and "${choiceName(run, second)}" in reverse.`,
    );
  }
  return [first, second];
}

export function choiceName({ brief }: Run, { option }: Reply): string {
  return optionsOf(brief).find(({ id }) => id === option)?.name ?? 'no judgment';
}
