import * as z from 'zod';
import type { SectionTopic } from '../../../adr/language/languages';
import type { AdrContent } from '../../../adr/writing/content';
import { each, prose, ReplyKind, several, type ReplySchema } from '../../../engine/steps/reply';
import { bullets, fenced, section, sections } from '../../../util/markdown';
import { oneLine } from '../../../util/text';
import { letterOf, type NoteKind, type WordingNote } from './notes';

/** What the team's own records show. */
export interface Voice {
  /** The newest first. */
  readonly samples: readonly string[];
  readonly titles: readonly string[];
  /** What their sections are about. */
  readonly topics: ReadonlySet<SectionTopic | undefined>;
}

const passage = (length: number, description: string) =>
  z.object({
    text: prose(length, description),
    from: several(prose(5, 'An id.'), [0, 8], 'The notes that it rests on.'),
  });

export type WordedPassage = z.infer<ReturnType<typeof passage>>;

function wordingShape({ options }: AdrContent, notes: readonly WordingNote[], { topics }: Voice) {
  /** How many passages a part may have: none if there is no note that it could rest on. */
  const room = (most: number, ...kinds: NoteKind[]): [number, number] =>
    notes.some(({ kind }) => kinds.includes(kind)) ? [0, most] : [0, 0];
  return z.object({
    language: prose(5, 'The two-letter code of the language that you write in.'),
    title: passage(90, 'The subject and the choice, with no number, in under 60 characters if it can be.'),
    summary: several(
      passage(300, 'A sentence or two.'),
      room(topics.has('summary') ? 1 : 0, 'choice'),
      'What was decided, for the top of the record.',
    ),
    context: several(passage(800, 'A paragraph.'), room(4, 'problem'), 'The problem.'),
    drivers: several(passage(160, 'A criterion.'), room(topics.has('drivers') ? 6 : 0, 'driver'), 'The criteria.'),
    decision: several(passage(800, 'A paragraph.'), room(3, 'choice'), 'What will be done, without the reasons.'),
    why: several(passage(500, 'A paragraph.'), room(2, 'reason', 'ownReason'), 'The main reason first.'),
    factors: several(passage(320, 'A reason.'), room(3, 'reason'), 'Further reasons that `why` does not give.'),
    options: each(
      options.map((_, index) => letterOf(index)),
      () =>
        z.object({
          name: prose(80, 'Its name.'),
          summary: prose(320, 'What it is, in a sentence.'),
          pros: several(passage(240, 'A sentence.'), room(4, 'pro'), 'For it.'),
          cons: several(passage(240, 'A sentence.'), room(4, 'con'), 'Against it.'),
        }),
      'Each option.',
    ),
    benefits: several(passage(280, 'A sentence.'), room(3, 'choice'), 'What gets better or becomes possible.'),
    costs: several(passage(320, 'A sentence.'), room(4, 'choice'), 'What is given up, and what may go wrong.'),
    untested: several(
      passage(360, 'What is assumed, and how to check it.'),
      room(6, 'untested'),
      'What nobody has tested.',
    ),
    revisit: several(passage(240, 'A condition.'), room(4, 'revisit'), 'When to decide again.'),
    passedOver: several(passage(400, 'What, and why.'), room(1, 'passedOver'), 'What had been recommended.'),
    related: several(
      passage(240, 'How it bears on this decision. The link and its title are added.'),
      room(4, 'record'),
      "One for each earlier record that matters here, with that record's note first in `from`.",
    ),
  });
}

export type Wording = z.infer<ReturnType<typeof wordingShape>>;

export function wordingReply(content: AdrContent, notes: readonly WordingNote[], voice: Voice): ReplySchema<Wording> {
  const shape = wordingShape(content, notes, voice);
  return new ReplyKind('adr', 'Submit the wording of the record.', () => shape).for({});
}

const noteLine = ({ id, kind, label, text }: WordingNote): string =>
  `[${id}] ${oneLine(label)}: ${kind === 'draft' ? `\n${fenced(text)}` : oneLine(text)}`;

export function wordingPrompt(
  { choice }: AdrContent,
  notes: readonly WordingNote[],
  { samples, titles }: Voice,
): string {
  const has = (kind: NoteKind): boolean => notes.some((note) => note.kind === kind);
  const rules = [
    samples.length > 0
      ? "Write as the team's records do: in their language, even if the notes are in another, and with their spelling, person, tense and length. Take only the manner from them, and no fact."
      : 'Write in the language of the notes, in full, plain sentences, as "we".',
    choice === undefined
      ? 'Nothing has been decided yet. The title names the subject, and no passage says that an option was chosen.'
      : 'The title names the subject and the choice, as in "Recover corrupt databases at the next open".',
    has('draft')
      ? "The author's draft stays, and your text is added to it. Give as context only what the draft does not say, which may be nothing."
      : 'The context states the problem: how things are today, what goes wrong or is about to, and why it must be decided now. It asks no question, and gives away no choice.',
    notes.some(({ change }) => change) &&
      '`decision` states all of what was decided, and each note that is also part of the decision.',
    has('given') && "Work the team's answers and statements into the context as plain facts.",
    !has('reason') && !has('ownReason') && 'No reason was given for this choice. Give none, anywhere.',
    has('ownReason') && "Put the decider's own reason first, and keep close to their words.",
    'The reader saw no debate. Never mention one, or a judge, an advocate, a note or an option by its letter.',
    'Say each thing once. Pros and cons compare the options; benefits and costs say what the team now has to live with or do.',
    'Name the main files and symbols where they matter, in backticks. Headings, the number, the status, links and labels are added for you.',
    "Add no fact and no reason. Every passage lists the notes that it rests on, and keeps their key terms. Code checks it against them, and throws out one with a number, a path, a symbol or a claim that they do not have. Don't calculate new numbers.",
  ];
  return sections(
    'You write up an architecture decision record (ADR) from the notes below. Your reader is a colleague who finds it in two years, and wants to know in two minutes what was decided, why, and at what cost.',
    section("## The team's latest records", sections(...samples.map(fenced))),
    section('## Their recent titles', bullets(titles.map(oneLine))),
    section('## Notes', notes.map(noteLine).join('\n')),
    section('## How to write', bullets(rules.filter((rule) => rule !== false))),
  );
}
