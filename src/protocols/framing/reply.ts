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
import { investigationFields, type Investigated } from './investigation';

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

/** The optional parts are asked for only where the chosen protocol has a use for them. */
export interface Framed extends Partial<Investigated> {
  readonly question: string;
  readonly stakes: string;
  readonly given?: Record<string, SaidOption>;
  readonly drafted?: SaidOption & { readonly name: string; readonly sameAs: string };
  readonly others?: (SaidOption & { readonly name: string })[];
  readonly mustHaves: string[];
  readonly niceToHaves: string[];
  readonly questions?: string[];
  readonly tooEarly?: boolean;
  readonly quickAnswer: { readonly text: string; readonly option?: string };
  readonly obviousWinner: boolean;
  readonly signals: Signals;
  readonly fit: string;
  readonly suggestion: { readonly why: string; readonly protocol: string };
  readonly setup?: unknown;
}

/** What stays the same when the user frames again, and so can be in the cached prefix. */
interface Needs {
  readonly protocol: Protocol;
  readonly protocols: readonly Protocol[];
  readonly investigates: boolean;
  readonly hasDraft: boolean;
  readonly bindingAdrs: Ids;
}

interface Bounds {
  readonly given: Ids;
  readonly mostFindings?: number;
}

export function framingReply(needs: Needs, bounds: Bounds): ReplySchema<Framed> {
  // Spreading the optional parts hides from the compiler that the shape is `Framed`.
  const shapeFor = (within: Partial<Bounds>) => shape(needs, within) as z.ZodType<Framed>;
  return new ReplyKind<Bounds, Framed>('framing', 'The decision, framed.', shapeFor).for(bounds);
}

function shape(needs: Needs, { given, mostFindings }: Partial<Bounds>): z.ZodType {
  const { protocol, protocols, investigates } = needs;
  return z.object({
    ...(investigates && investigationFields(mostFindings)),
    question: prose(240, 'The decision, as one question.'),
    stakes: prose(320, 'What depends on it in this project. Favour no option.'),
    ...(protocol.options && optionFields(needs, given)),
    mustHaves: several(prose(160, 'A criterion.'), [0, 5], 'What any acceptable option must do.'),
    niceToHaves: several(prose(160, 'A criterion.'), [0, 5], 'What would merely be good.'),
    ...(protocol.asksQuestions && {
      questions: several(prose(200, 'A question.'), [0, 5], 'For the user, most useful first.'),
      tooEarly: yesOrNo('Whether more than ten such questions would be needed.'),
    }),
    quickAnswer: z.object({
      text: prose(400, 'What you would do and why, with a minute to answer. Only the user sees it.'),
      ...(protocol.options && { option: prose(80, 'The exact name of the option that this favours. Empty if none.') }),
    }),
    obviousWinner: yesOrNo('Whether one answer plainly wins.'),
    signals,
    fit: oneOf(['good', ...Object.keys(POOR_FITS)], 'good, or the kind of question that debate cannot help with.'),
    suggestion: z.object({
      why: prose(160, 'One line.'),
      protocol: oneOf(
        protocols.map(({ name }) => name),
        `The way to deliberate that fits. ${protocols.map(({ name, purpose }) => `${name}: ${purpose}`).join(' ')}`,
      ),
    }),
    ...(protocol.preparation && { setup: protocol.preparation.schema }),
  });
}

function optionFields({ hasDraft, bindingAdrs }: Needs, given: Ids | undefined): z.ZodRawShape {
  const name = prose(80, 'A few words, as a heading.');
  const contradicts = z.object({
    adr: oneOf([NONE, ...bindingAdrs], 'An accepted ADR that taking this option would go against.'),
    why: prose(160, 'How. Empty if none.'),
  });
  const option = {
    summary: prose(200, 'What it would mean here, in one neutral line.'),
    ...(bindingAdrs.length > 0 && { contradicts }),
  };
  const sameAs = oneOf(given && [...given, NONE], `The id of the user's option that it repeats, or "${NONE}".`);
  return {
    given: each(given, () => z.object(option), "The user's options, by id."),
    ...(hasDraft && {
      drafted: z.object({ name, ...option, sameAs }).meta({ description: "The draft's decision, as an option." }),
    }),
    others: several(z.object({ name, ...option }), [0, 5], 'Further options that really differ.'),
  };
}
