import * as z from 'zod';
import type { Examination, Speech } from '../../domain/blocks';
import { speakerOf, type Step } from '../../engine/protocol';
import { each, prose, ReplyKind, several, type Ids } from '../../engine/steps/reply';
import { bullets, oneLine, sections } from '../../util/markdown';
import { claim, numbered, type SaidClaim } from '../common/claims';
import type { Advocate } from '../common/report';
import { speechBy } from '../common/speech';
import { promptFor, type Round } from './round';

export const WORDS = { rebuttal: 250, answer: 120, lastWord: 120 };

interface Argument {
  readonly claims: SaidClaim[];
  readonly concession: string;
  readonly position: string;
}

export const ARGUMENT = new ReplyKind<{ most: number }, Argument>(
  'argument',
  "An advocate's rebuttal or last word.",
  ({ most = 4 }) =>
    z.object({
      claims: several(claim, [1, most], 'New points only.'),
      concession: prose(240, 'What you now grant to a rival. Empty if nothing.'),
      position: prose(200, 'Where your case now stands, in one sentence.'),
    }),
);

export const ANSWERS = new ReplyKind(
  'answers',
  "An advocate's answers to the judge.",
  ({ questions }: { questions?: Ids }) =>
    z.object({ answers: each(questions, () => claim, "By the question's id. The headline is the direct answer.") }),
);

const youAre = ({ option }: Advocate): string => `You are the advocate for "${option.name}".`;

export function rebuttal(round: Round, advocate: Advocate): Step<Argument, Speech> {
  return argument(
    round,
    advocate,
    4,
    `${youAre(advocate)} First meet the best point that has been made against your option, at its strongest. Then attack your rivals where this project's facts are against them: name the claim by its id, and say so when a quote does not prove what it was offered for. Repeat nothing, and concede what is true. Stay under ${WORDS.rebuttal} words.`,
  );
}

export function lastWord(round: Round, advocate: Advocate): Step<Argument, Speech> {
  return argument(
    round,
    advocate,
    2,
    `${youAre(advocate)} This is your last word. Speak to the judge's remaining doubts with the best evidence you have, or concede them. The final judge will not see the leaning, so make each point stand alone, and do not mention which way the judge leaned. Stay under ${WORDS.lastWord} words.`,
  );
}

function argument(round: Round, advocate: Advocate, most: number, task: string): Step<Argument, Speech> {
  const made = round.transcript.claims(advocate.id).length;
  return {
    role: advocate,
    reply: ARGUMENT.for({ most }),
    prompt: promptFor(round, task),
    read: (reply, stepContext) =>
      speechBy(advocate, {
        lead: reply.position,
        claims: numbered(reply.claims, advocate.id, made, stepContext),
        remarks: { Concedes: reply.concession },
        research: stepContext.research,
      }),
    show: (speech) => speech,
  };
}

/** By the question's place among those asked. */
type Answered = Map<number, Examination['answers'][number]>;

/** Undefined when no question is addressed to this advocate. */
export function answers(
  round: Round,
  advocate: Advocate,
  asked: readonly Examination[],
): Step<{ answers: Record<string, SaidClaim> }, Answered> | undefined {
  const own = [...asked.entries()].filter(([, { addressees }]) => addressees.some(({ id }) => id === advocate.id));
  if (own.length === 0) return undefined;
  const made = round.transcript.claims(advocate.id).length;
  return {
    role: advocate,
    reply: ANSWERS.for({ questions: own.map(([index]) => `Q${index + 1}`) }),
    prompt: promptFor(
      round,
      sections(
        `${youAre(advocate)} The judge asks you:`,
        bullets(own.map(([index, { question }]) => `Q${index + 1}: ${oneLine(question)}`)),
        `Answer what was asked, even where it hurts your case. If the files do not tell, say that you do not know. Stay under ${WORDS.answer} words for each.`,
      ),
    ),
    read(reply, stepContext) {
      const claims = numbered(Object.values(reply.answers), advocate.id, made, stepContext);
      return new Map(
        claims.map((answer, place) => [own[place]?.[0] ?? -1, { speaker: speakerOf(advocate), claim: answer }]),
      );
    },
  };
}
