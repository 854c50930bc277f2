import * as z from 'zod';
import type { Examination, Speech } from '../../domain/deliberation/blocks';
import { speakerOf, speechBy, type Step } from '../../engine/roles';
import { each, prose, ReplyKind, several, someOf, type Ids, type ReplyOf } from '../../engine/steps/reply';
import { bullets, sections } from '../../util/markdown';
import { oneLine } from '../../util/text';
import { claim, idsOf, numbered } from '../common/claims';
import type { Advocate } from '../common/report';
import { promptFor, type Round } from './round';

export const WORDS = { rebuttal: 250, answer: 120, lastWord: 120 };

/** What an advocate may do to its own case whenever it speaks. */
const changes = (own: Ids | undefined) => ({
  withdraws: someOf(own, 5, 'The ids of your own claims that you no longer stand by.').default([]),
  amendments: several(
    prose(300, 'What you add to your option or drop from it, and why.'),
    [0, 1],
    'Only if a flaw has been shown that a change to your option would fix.',
  ).default([]),
  stance: z
    .enum(['argue', 'concede'])
    .meta({ description: 'concede: your option should not be taken. You will not be asked again.' })
    .default('argue'),
});
type Changes = z.infer<z.ZodObject<ReturnType<typeof changes>>>;

/** A speech, and what it takes back. */
export interface Statement extends Changes {
  readonly speech: Speech;
}

const argumentShape = ({ most = 4, own }: { most?: number; own?: Ids }) =>
  z.object({
    claims: several(claim, [0, most], 'New points only. With none, you rest.'),
    concession: prose(240, 'What you now grant to a rival. Empty if nothing.'),
    ...changes(own),
    position: prose(200, 'Where your case now stands, in one sentence.'),
  });

export const ARGUMENT = new ReplyKind('argument', "An advocate's rebuttal or last word.", argumentShape);

const answersShape = ({ questions, own }: { questions?: Ids; own?: Ids }) =>
  z.object({
    answers: each(questions, () => claim, "By the question's id. The headline is the direct answer."),
    ...changes(own),
  });

export const ANSWERS = new ReplyKind('answers', "An advocate's answers to the judge.", answersShape);

const youAre = ({ option }: Advocate): string => `You are the advocate for "${option.name}".`;

const standingIds = ({ transcript }: Round, { id }: Advocate): Ids => idsOf(transcript.standing(id));

export function rebuttal(round: Round, advocate: Advocate): Step<ReplyOf<typeof ARGUMENT>, Statement> {
  const task = `${youAre(advocate)} First meet the best point that has been made against your option, at its strongest. Then attack your rivals where this project's facts are against them, and say so when a quote does not prove what it was offered for. Name what you answer in words, not by its id: your points may be shown alone. Where a rival is right, withdraw your claim or amend your option. Repeat nothing: if you have nothing new, rest. Stay under ${WORDS.rebuttal} words.`;
  return argument(round, advocate, 4, task);
}

export function lastWord(round: Round, advocate: Advocate, doubt: string): Step<ReplyOf<typeof ARGUMENT>, Statement> {
  const task = sections(
    `${youAre(advocate)} This is your last word. The judge's doubt for you to answer:`,
    oneLine(doubt),
    `Meet it with the best evidence you have, grant it, or rest. The final judge will not see the leaning, so make each point stand alone, and do not mention which way the judge leaned. Stay under ${WORDS.lastWord} words.`,
  );
  return argument(round, advocate, 2, task);
}

function argument(
  round: Round,
  advocate: Advocate,
  most: number,
  task: string,
): Step<ReplyOf<typeof ARGUMENT>, Statement> {
  const made = round.transcript.claims(advocate.id).length;
  return {
    role: advocate,
    reply: ARGUMENT.for({ most, own: standingIds(round, advocate) }),
    prompt: promptFor(round, task),
    read: (reply, { check, say }) => ({
      ...reply,
      speech: say({
        lead: `${moveOf(reply, reply.claims.length)} ${reply.position}`.trim(),
        claims: numbered(reply.claims, advocate.id, made, check),
        remarks: { Grants: reply.concession, Amendment: reply.amendments.join(' '), ...withdrawals(reply, round) },
      }),
    }),
  };
}

/** Said first, so that it shows while the speech is folded. */
function moveOf({ stance, amendments, withdraws }: Changes, newClaims: number): string {
  if (stance === 'concede') return 'Concedes the case.';
  if (amendments.some((text) => text.trim())) return 'Amends the option.';
  if (withdraws.length > 0) return 'Takes back part of the case.';
  return newClaims === 0 ? 'Rests.' : '';
}

const withdrawals = ({ withdraws }: Changes, { transcript }: Round): Record<string, string> => ({
  Withdraws: transcript
    .claims()
    .flatMap(({ id, headline }) => (withdraws.includes(id) ? `${id} (${headline})` : []))
    .join(', '),
});

export interface Answered {
  /** By the question's place among those asked. */
  readonly answers: ReadonlyMap<number, Examination['answers'][number]>;
  /** Set if the questions made the advocate change its case. */
  readonly statement?: Statement;
}

/** Undefined when no question is addressed to this advocate. */
export function answers(
  round: Round,
  advocate: Advocate,
  asked: readonly Examination[],
): Step<ReplyOf<typeof ANSWERS>, Answered> | undefined {
  const own = [...asked.entries()].filter(([, { addressees }]) => addressees.some(({ id }) => id === advocate.id));
  if (own.length === 0) return undefined;
  const made = round.transcript.claims(advocate.id).length;
  return {
    role: advocate,
    reply: ANSWERS.for({ questions: own.map(([index]) => `Q${index + 1}`), own: standingIds(round, advocate) }),
    prompt: promptFor(
      round,
      sections(
        `${youAre(advocate)} The judge asks you:`,
        bullets(own.map(([index, { question }]) => `Q${index + 1}: ${oneLine(question)}`)),
        `Answer what was asked, even where it hurts your case. If the files do not tell, say that you do not know. If your answer undoes a claim of yours or changes your option, withdraw or amend it. Stay under ${WORDS.answer} words for each.`,
      ),
    ),
    read(reply, { check }) {
      const claims = numbered(Object.values(reply.answers), advocate.id, made, check);
      const move = moveOf(reply, claims.length);
      const lead = [move, ...reply.amendments].join(' ');
      return {
        answers: new Map(
          claims.map((answer, place) => [own[place]?.[0] ?? -1, { speaker: speakerOf(advocate), claim: answer }]),
        ),
        statement: move
          ? { ...reply, speech: speechBy(advocate, { lead, remarks: withdrawals(reply, round) }) }
          : undefined,
      };
    },
  };
}
