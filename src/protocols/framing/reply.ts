import * as z from 'zod';
import { FindingKind } from '../../domain/deliberation/investigation';
import type { Protocol } from '../../engine/protocol';
import { each, NONE, oneOf, prose, ReplyKind, several, yesOrNo, type Ids } from '../../engine/steps/reply';
import { PROTOCOLS } from '..';
import { citations, headline } from '../common/claims';
import { proposals } from '../common/experiments';
import { signals } from '../common/signals';

export const POOR_FITS: Readonly<Record<string, string>> = {
  'one right answer': 'This question has one right answer: look it up rather than deliberate.',
  taste: 'This is a matter of taste, which no argument will settle.',
  measurement: 'Only a measurement can settle this: measure first.',
  ethics: 'This is an ethical question, which is for people to settle.',
};

export type Framed = z.infer<ReturnType<typeof shape>>;
export type SaidOption = NonNullable<Framed['given']>[string];

/** What stays the same when the user frames again, and so can be in the cached prefix. */
interface Needs {
  readonly protocol: Protocol;
  readonly investigates: boolean;
  readonly hasDraft: boolean;
  readonly bindingAdrs: Ids;
}

interface Bounds {
  readonly given: Ids;
  readonly mostFindings?: number;
}

export const framingReply = (needs: Needs): ReplyKind<Bounds, Framed> =>
  new ReplyKind('framing', 'The decision, framed.', (bounds) => shape(needs, bounds));

/** Fields that are asked for only where there is a use for them. They are then required, though the type cannot say so. */
function when<Fields extends z.ZodRawShape>(needed: unknown, fields: Fields) {
  return (needed ? fields : {}) as { [Name in keyof Fields]: z.ZodOptional<Fields[Name]> };
}

function shape(needs: Needs, { given, mostFindings }: Partial<Bounds>) {
  const { protocol, investigates } = needs;
  return z.object({
    ...when(investigates, investigationFields(mostFindings)),
    question: prose(240, 'The decision, as one question.'),
    stakes: prose(320, 'What depends on it in this project. Favour no option.'),
    ...when(protocol.options, optionFields(needs, given)),
    mustHaves: several(prose(160, 'A criterion.'), [0, 5], 'What any acceptable option must do.'),
    niceToHaves: several(prose(160, 'A criterion.'), [0, 5], 'What would merely be good.'),
    ...when(protocol.asksQuestions, {
      questions: several(prose(200, 'A question.'), [0, 5], 'For the user, most useful first.'),
      tooEarly: yesOrNo('Whether more than ten such questions would be needed.'),
    }),
    quickAnswer: z.object({
      text: prose(400, 'What you would do and why, with a minute to answer. Only the user sees it.'),
      ...when(protocol.options, {
        option: prose(80, 'The exact name of the option that this favours. Empty if none.'),
      }),
    }),
    obviousWinner: yesOrNo('Whether one answer plainly wins.'),
    signals,
    fit: oneOf(['good', ...Object.keys(POOR_FITS)], 'good, or the kind of question that debate cannot help with.'),
    suggestion: z.object({
      why: prose(160, 'One line.'),
      protocol: oneOf(
        PROTOCOLS.map(({ name }) => name),
        `The way to deliberate that fits. ${PROTOCOLS.map(({ name, purpose }) => `${name}: ${purpose}`).join(' ')}`,
      ),
    }),
    ...when(protocol.preparation, { setup: protocol.preparation?.schema ?? z.unknown() }),
  });
}

function investigationFields(most = 10) {
  const line = z.number().int().min(1).max(999_999);
  return {
    findings: several(
      z.object({
        kind: FindingKind.meta({
          description:
            'today: how it works now. constraint: a limit, rule or number. history: what was tried or decided before. absent: looked for and not found.',
        }),
        headline,
        text: prose(400, 'The fact, with its names and numbers, in one to three sentences.'),
        quotes: citations(),
      }),
      [0, most],
      'What anyone deciding this must know, the most important first.',
    ),
    central: several(
      z.object({ path: prose(200, 'As in the lookup.'), from: line, to: line }),
      [0, 8],
      'The passages from your lookups that every speaker should read, the most important first: about 400 lines in all. They see nothing else of what you looked up.',
    ),
    experiments: proposals(),
  };
}

function optionFields({ hasDraft, bindingAdrs }: Needs, given: Ids | undefined) {
  const name = prose(80, 'A few words, as a heading.');
  const contradicts = z.object({
    adr: oneOf([NONE, ...bindingAdrs], 'An accepted ADR that taking this option would go against.'),
    why: prose(160, 'How. Empty if none.'),
  });
  const option = {
    summary: prose(200, 'What it would mean here, in one neutral line.'),
    ...when(bindingAdrs.length > 0, { contradicts }),
  };
  const sameAs = oneOf(given && [...given, NONE], `The id of the user's option that it repeats, or "${NONE}".`);
  return {
    given: each(given, () => z.object(option), "The user's options, by id."),
    ...when(hasDraft, {
      drafted: z.object({ name, ...option, sameAs }).meta({ description: "The draft's decision, as an option." }),
    }),
    others: several(z.object({ name, ...option }), [0, 5], 'Further options that really differ.'),
  };
}
