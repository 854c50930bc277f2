import { partition } from 'es-toolkit';
import * as z from 'zod';
import { isFound, type Claim, type List } from '../../domain/deliberation/blocks';
import type { Verdict } from '../../domain/deliberation/verdict';
import type { Role } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { each, oneOf, prose, ReplyKind, several, type Ids } from '../../engine/steps/reply';
import { section, sections } from '../../util/markdown';
import { briefText, bulleted, proposalText } from '../common/brief-text';
import { idsOf, nonBlank, rating } from '../common/claims';
import { mayPropose, proposals } from '../common/experiments';
import { JUDGE } from '../common/judgment';
import { actions, factors, listOf, plainItems, problem, readResult, uncertainties } from '../common/result-fields';
import type { Transcript } from '../common/transcript';
import type { Angle } from './setup';
import type { Position } from './speaker-steps';

export const SYNTHESIS_WORDS = 900;
export const SYNTHESIZER: Role = { ...JUDGE, id: 'synthesizer', title: 'Synthesizer', seat: 4 };

const RELEVANT = ['relevant', 'partly relevant'];
const IRRELEVANT = ['does not apply', 'already decided by an ADR', 'off the subject'];

interface Choices {
  /** The claims that were made without sight of the project. */
  readonly fresh: Ids;
  readonly claims: Ids;
  readonly findings: Ids;
  readonly speakers: Ids;
  readonly mayMeasure: boolean;
}

const shape = ({ fresh, claims, findings = [], speakers, mayMeasure }: Partial<Choices>) =>
  z.object({
    relevance: each(
      fresh,
      () =>
        z.object({
          note: prose(200, 'If partly relevant, the argument restated for this project. Otherwise the reason.'),
          rating: oneOf([...RELEVANT, ...IRRELEVANT], 'How it bears on this project.'),
        }),
      'Each argument made without sight of the project, by id.',
    ),
    fates: each(
      claims,
      () =>
        z.object({
          objection: prose(200, 'The strongest thing said against it.'),
          by: oneOf(speakers, 'The letter of the speaker who said that.'),
          fate: z.enum(['survived', 'contested', 'dismissed']),
          turnsOn: prose(160, 'If contested, what depends on who is right. Otherwise empty.'),
        }),
      'Each argument, by id.',
    ),
    agreement: several(prose(200, 'A point.'), [0, 4], 'What all accept.'),
    tensions: several(prose(200, 'A tension.'), [0, 3], "What only the user's values can settle."),
    problem,
    factors: factors(claims && [...claims, ...findings]),
    recommendation: prose(120, 'What to do, in under twelve words.'),
    summary: prose(500, 'Why, in two or three sentences about this project. Use no ids.'),
    questions: several(
      prose(200, 'A question.'),
      [1, 4],
      "The questions whose answers should tip the user's decision.",
    ),
    ...uncertainties,
    experiments: proposals(mayMeasure),
    ...actions,
    confidence: rating,
  });

type Synthesis = z.infer<ReturnType<typeof shape>>;

export const SYNTHESIS = new ReplyKind('synthesis', 'The synthesis of a debate.', shape);

/** An argument, where the synthesis has put it. */
interface Placed {
  readonly angle: Angle;
  readonly claim: Claim;
  readonly fate: Synthesis['fates'][string]['fate'];
  readonly details: readonly string[];
}

export async function synthesize(run: Run, positions: readonly Position[], transcript: Transcript): Promise<Verdict> {
  const claimIds = (some: readonly Position[]): string[] => some.flatMap(({ speech }) => idsOf(speech.claims));
  const speakerLine = ({ angle }: Position): string =>
    `${angle.id}: ${angle.title}${angle.sees === 'nothing' ? ', who has not seen the project' : ''}`;
  const { reply, placed, verdict } = await run.runStep({
    role: SYNTHESIZER,
    reply: SYNTHESIS.for({
      fresh: claimIds(positions.filter(({ angle }) => angle.sees === 'nothing')),
      claims: claimIds(positions),
      findings: idsOf(run.findings),
      speakers: positions.map(({ angle }) => angle.id),
      mayMeasure: mayPropose(run.settings),
    }),
    prompt: sections(
      briefText(run),
      proposalText(run),
      section('## The speakers', bulleted(positions.map(speakerLine))),
      transcript.text({ judge: true }),
      '## Your task',
      `You write the synthesis. First check each argument made without sight of the project against the files: an outsider may see what insiders miss, or may argue about a project that is not this one. Then give every argument its fate. What was refuted stays refuted, however good it sounds, and where speakers still disagree, call it contested rather than split the difference. Recommend only from what survived, in sentences that make sense to someone who saw no debate. Stay under ${SYNTHESIS_WORDS} words.`,
    ),
    read(reply, { check }) {
      const placed = positions.flatMap(({ angle, speech }) =>
        speech.claims.map((claim) => place(angle, claim, reply, positions)),
      );
      // Refuted stays refuted: a factor gains nothing from an argument that was dismissed.
      const standing = placed.filter(({ fate }) => fate !== 'dismissed').map(({ claim }) => claim);
      return { reply, placed, verdict: readResult(reply, [...run.findings, ...standing], check) };
    },
  });
  await run.propose(SYNTHESIZER, reply.experiments);

  const name = reply.recommendation.trim() || 'See the summary';
  const confidence = run.confidence(reply.confidence, { factors: verdict.factors });
  return { ...verdict, headline: name, recommendation: { name }, confidence, blocks: listsOf(reply, placed) };
}

/** Puts an argument in exactly one place. One that is irrelevant is dismissed, whatever else was said of it. */
function place(angle: Angle, claim: Claim, reply: Synthesis, positions: readonly Position[]): Placed {
  const relevance = reply.relevance[claim.id];
  if (relevance && IRRELEVANT.includes(relevance.rating)) {
    const details = [`Dismissed by the relevance check (${relevance.rating}):`, relevance.note];
    return { angle, claim, fate: 'dismissed', details };
  }

  const { fate = 'contested', objection = '', by, turnsOn = '' } = reply.fates[claim.id] ?? {};
  const rival = positions.find((other) => other.angle.id === by && other.angle !== angle);
  const opponent = (rival?.angle ?? SYNTHESIZER).title;
  const restated = relevance?.rating === 'partly relevant' ? `For this project: ${relevance.note}` : '';
  const detailsByFate = {
    survived: [restated, objection && `It withstood this objection from ${opponent}: ${objection}`],
    dismissed: [`Dismissed by ${opponent}:`, objection],
    contested: [
      restated || claim.text,
      `Against it, ${opponent}: ${objection}`,
      turnsOn && `What turns on it: ${turnsOn}`,
    ],
  };
  return { angle, claim, fate, details: detailsByFate[fate] };
}

function listsOf(reply: Synthesis, placed: readonly Placed[]): List[] {
  const itemOf = ({ angle, claim, details }: Placed): List['items'][number] => ({
    text: claim.headline,
    by: angle.title,
    detail: nonBlank(details).join(' '),
    quotes: claim.quotes.filter(isFound),
  });
  const having = (wanted: Placed['fate']): Placed[] => placed.filter(({ fate }) => fate === wanted);
  const [wolfs, others] = partition(having('survived'), ({ angle }) => angle.isWolf);
  return [
    ...listOf("The lone wolf's surviving insights", 'upheld', wolfs.map(itemOf)),
    ...listOf('Survived', 'upheld', others.map(itemOf)),
    ...listOf('Contested', 'unresolved', having('contested').map(itemOf)),
    ...listOf('Dismissed', 'dismissed', having('dismissed').map(itemOf)),
    ...listOf('Points of agreement', 'neutral', plainItems(reply.agreement)),
    ...listOf('Tensions that need a value judgment', 'unresolved', plainItems(reply.tensions)),
    ...listOf('Questions that should tip your decision', 'neutral', plainItems(reply.questions)),
  ];
}
