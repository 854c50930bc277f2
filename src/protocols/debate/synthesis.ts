import * as z from 'zod';
import { isFound, type Claim, type List } from '../../domain/blocks';
import { capConfidence } from '../../domain/confidence';
import { BLANK_VERDICT, type Verdict } from '../../domain/verdict';
import { JUDGE_LOOKUPS, type Role, type StepContext } from '../../engine/roles';
import type { Run } from '../../engine/run';
import { each, oneOf, prose, ReplyKind, several, type Ids } from '../../engine/steps/reply';
import { section, sections } from '../../util/markdown';
import { briefText, list, proposalText } from '../common/brief-text';
import { idsOf, nonBlank, rating } from '../common/claims';
import { mayPropose, proposals } from '../common/experiments';
import { factors, readFactors } from '../common/factors';
import { listOf, plainItems, type ListKind } from '../common/lists';
import { actions, problem, readActions, readUncertainties, uncertainties } from '../common/result-fields';
import type { Transcript } from '../common/transcript';
import type { Angle } from './setup';
import type { Position } from './speakers';

export const SYNTHESIS_WORDS = 900;
export const SYNTHESIZER: Role = {
  id: 'synthesizer',
  title: 'Synthesizer',
  seat: 4,
  tier: 'judge',
  sees: 'research',
  lookups: JUDGE_LOOKUPS,
};

const RELEVANT = ['relevant', 'partly relevant'];
const IRRELEVANT = ['does not apply', 'already decided by an ADR', 'off the subject'];

const shape = ({
  fresh,
  claims,
  findings = [],
  speakers,
  mayMeasure,
}: Partial<Record<'fresh' | 'claims' | 'findings' | 'speakers', Ids> & { mayMeasure: boolean }>) =>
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

interface Argument {
  readonly angle: Angle;
  readonly claim: Claim;
}

const argumentsOf = (positions: readonly Position[]): Argument[] =>
  positions.flatMap(({ angle, speech }) => speech.claims.map((claim) => ({ angle, claim })));

export async function synthesize(run: Run, positions: readonly Position[], transcript: Transcript): Promise<Verdict> {
  const all = argumentsOf(positions);
  const ids = (some: readonly Argument[]): string[] => some.map(({ claim }) => claim.id);
  const speakerLine = ({ angle }: Position): string =>
    `${angle.id}: ${angle.title}${angle.sees === 'nothing' ? ', who has not seen the project' : ''}`;
  const { reply, verdict } = await run.runStep({
    role: SYNTHESIZER,
    reply: SYNTHESIS.for({
      fresh: ids(all.filter(({ angle }) => angle.sees === 'nothing')),
      claims: ids(all),
      findings: idsOf(run.findings),
      speakers: positions.map(({ angle }) => angle.id),
      mayMeasure: mayPropose(run.settings),
    }),
    prompt: sections(
      briefText(run),
      proposalText(run),
      section('## The speakers', list(positions.map(speakerLine))),
      transcript.text({ judge: true }),
      '## Your task',
      `You write the synthesis. First check each argument made without sight of the project against the files: an outsider may see what insiders miss, or may argue about a project that is not this one. Then give every argument its fate. What was refuted stays refuted, however good it sounds, and where speakers still disagree, call it contested rather than split the difference. Recommend only from what survived, in sentences that make sense to someone who saw no debate. Stay under ${SYNTHESIS_WORDS} words.`,
    ),
    read: (reply, stepContext) => ({ reply, verdict: verdictOf(run, reply, all, stepContext) }),
  });
  await run.propose(SYNTHESIZER, reply.experiments);
  // Only now are the synthesizer's own quotes among the run's.
  return {
    ...verdict,
    confidence: capConfidence(reply.confidence, { ...run.confidenceInputs, factors: verdict.factors }),
  };
}

function verdictOf(run: Run, reply: Synthesis, all: readonly Argument[], stepContext: StepContext): Verdict {
  const placed = all.map((argument) => place(argument, reply, all));
  const having = (fate: string): List['items'] => placed.flatMap((entry) => (entry.fate === fate ? entry.item : []));
  const lists: [string, ListKind, List['items']][] = [
    [
      "The lone wolf's surviving insights",
      'upheld',
      placed.flatMap(({ fate, angle, item }) => (fate === 'survived' && angle.isWolf ? item : [])),
    ],
    [
      'Survived',
      'upheld',
      placed.flatMap(({ fate, angle, item }) => (fate === 'survived' && !angle.isWolf ? item : [])),
    ],
    ['Contested', 'unresolved', having('contested')],
    ['Dismissed', 'dismissed', having('dismissed')],
    ['Points of agreement', 'neutral', plainItems(reply.agreement)],
    ['Tensions that need a value judgment', 'unresolved', plainItems(reply.tensions)],
    ['Questions that should tip your decision', 'neutral', plainItems(reply.questions)],
  ];
  // Refuted stays refuted: a factor gains nothing from an argument that was dismissed.
  const standing = all.filter((_, index) => placed[index]?.fate !== 'dismissed');
  const deciding = readFactors(reply.factors, [...run.findings, ...standing.map(({ claim }) => claim)], stepContext);
  const name = reply.recommendation.trim() || 'See the summary';
  return {
    ...BLANK_VERDICT,
    ...readUncertainties(reply),
    ...readActions(reply, stepContext),
    problem: reply.problem,
    factors: deciding,
    headline: name,
    summary: reply.summary,
    recommendation: { name },
    blocks: lists.flatMap(([title, kind, items]) => listOf(title, kind, items)),
  };
}

/** Puts an argument in exactly one place. One that is irrelevant is dismissed, whatever else was said of it. */
function place(
  { angle, claim }: Argument,
  reply: Synthesis,
  all: readonly Argument[],
): { fate: string; angle: Angle; item: List['items'][number] } {
  const relevance = reply.relevance[claim.id];
  const { fate = 'contested', objection = '', by, turnsOn = '' } = reply.fates[claim.id] ?? {};
  const opponent =
    all.find((other) => other.angle.id === by && other.angle !== angle)?.angle.title ?? SYNTHESIZER.title;
  const entry = (landed: string, ...detail: string[]): ReturnType<typeof place> => ({
    fate: landed,
    angle,
    item: {
      text: claim.headline,
      by: angle.title,
      detail: nonBlank(detail).join(' '),
      quotes: claim.quotes.filter(isFound),
    },
  });
  if (relevance && IRRELEVANT.includes(relevance.rating)) {
    return entry('dismissed', `Dismissed by the relevance check (${relevance.rating}):`, relevance.note);
  }

  const restated = relevance?.rating === 'partly relevant' ? `For this project: ${relevance.note}` : '';
  if (fate === 'survived') {
    return entry(fate, restated, objection && `It withstood this objection from ${opponent}: ${objection}`);
  }
  if (fate === 'dismissed') return entry(fate, `Dismissed by ${opponent}:`, objection);
  return entry(
    fate,
    restated || claim.text,
    `Against it, ${opponent}: ${objection}`,
    turnsOn && `What turns on it: ${turnsOn}`,
  );
}
