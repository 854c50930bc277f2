import * as z from 'zod';
import type { Signals } from '../../domain/brief';
import type { Protocol } from '../../engine/protocol';
import {
  each,
  NONE,
  oneOf,
  prose,
  ReplyKind,
  several,
  yesOrNo,
  type Ids,
  type ReplySchema,
} from '../../engine/steps/reply';
import { signals } from '../common/signals';

export const POOR_FITS: Readonly<Record<string, string>> = {
  'one right answer': 'This question has one right answer: look it up rather than deliberate.',
  taste: 'This is a matter of taste, which no argument will settle.',
  measurement: 'Only a measurement can settle this: measure first.',
  ethics: 'This is an ethical question, which is for people to settle.',
};

export interface SaidOption {
  readonly summary: string;
  readonly contradicts?: { readonly adr: string; readonly why: string };
}

export interface Framed {
  readonly question: string;
  readonly stakes: string;
  readonly given: Record<string, SaidOption>;
  readonly drafted?: SaidOption & { readonly name: string; readonly sameAs: string };
  readonly others: (SaidOption & { readonly name: string })[];
  readonly mustHaves: string[];
  readonly niceToHaves: string[];
  readonly questions: string[];
  readonly tooEarly: boolean;
  readonly quickAnswer: { readonly text: string; readonly option: string };
  readonly obviousWinner: boolean;
  readonly signals: Signals;
  readonly fit: string;
  readonly suggestion: { readonly why: string; readonly protocol: string };
  readonly setups: Record<string, unknown>;
}

interface Bounds {
  readonly given: Ids;
  readonly hasDraft: boolean;
  readonly acceptedAdrs: Ids;
  readonly asksQuestions: boolean;
  readonly protocols: readonly Protocol[];
}

/** Framing has a prefix of its own, so its tool is the exact one. */
export function framingReply({ given, hasDraft, acceptedAdrs, asksQuestions, protocols }: Bounds): ReplySchema<Framed> {
  const name = prose(80, 'A few words, as a heading.');
  const contradicts = z.object({
    adr: oneOf([NONE, ...acceptedAdrs], 'An accepted ADR that taking this option would go against.'),
    why: prose(160, 'How. Empty if none.'),
  });
  const option = {
    summary: prose(200, 'What it would mean here, in one neutral line.'),
    ...(acceptedAdrs.length > 0 && { contradicts }),
  };
  const drafted = z.object({
    name,
    ...option,
    sameAs: oneOf([...given, NONE], "The id of the user's option that it repeats."),
  });
  const setups = protocols.flatMap((protocol) =>
    protocol.preparation ? [[protocol.name, protocol.preparation.schema] as const] : [],
  );

  const schema = z.object({
    question: prose(240, 'The decision, as one question.'),
    stakes: prose(320, 'What depends on it in this project. Favour no option.'),
    given: each(given, () => z.object(option), "The user's options, by id."),
    ...(hasDraft && { drafted: drafted.meta({ description: "The draft's decision, as an option." }) }),
    others: several(z.object({ name, ...option }), [0, 5], 'Further options that really differ.'),
    mustHaves: several(prose(160, 'A criterion.'), [0, 5], 'What any acceptable option must do.'),
    niceToHaves: several(prose(160, 'A criterion.'), [0, 5], 'What would merely be good.'),
    questions: several(prose(200, 'A question.'), [0, asksQuestions ? 5 : 0], 'For the user, most useful first.'),
    tooEarly: yesOrNo('Whether more than ten such questions would be needed.'),
    quickAnswer: z.object({
      text: prose(300, 'What you would say with a minute to answer.'),
      option: prose(80, 'The exact name of the option that this favours. Empty if none.'),
    }),
    obviousWinner: yesOrNo('Whether one option plainly wins.'),
    signals,
    fit: oneOf(['good', ...Object.keys(POOR_FITS)], 'good, or the kind of question that debate cannot help with.'),
    suggestion: z.object({
      why: prose(160, 'One line.'),
      protocol: oneOf(
        protocols.map((protocol) => protocol.name),
        `The way to deliberate that fits. ${protocols.map((protocol) => `${protocol.name}: ${protocol.purpose}`).join(' ')}`,
      ),
    }),
    setups: z.object(Object.fromEntries(setups)),
  });
  // Spreading the optional parts hides from the compiler that the shape is `Framed`.
  return new ReplyKind('framing', 'The decision, framed.', () => schema as z.ZodType as z.ZodType<Framed>).for({});
}
