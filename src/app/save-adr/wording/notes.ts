import type { AdrRecord } from '../../../adr/reading/record';
import { sentence, type AdrContent } from '../../../adr/writing/content';
import type { Quote } from '../../../domain/deliberation/blocks';
import { answerLines } from '../../../domain/deliberation/brief';
import { keptFindings } from '../../../domain/deliberation/investigation';
import { titleOf, type State } from '../../../domain/journal/state';
import { decidedIn } from '../content';

/** What a note is, which decides where in the ADR it may be used. */
export type NoteKind =
  | 'problem'
  | 'given'
  | 'driver'
  | 'evidence'
  | 'draft'
  | 'record'
  | 'choice'
  | 'step'
  | 'ownReason'
  | 'reason'
  | 'measurement'
  | 'option'
  | 'pro'
  | 'con'
  | 'cost'
  | 'dissent'
  | 'untested'
  | 'revisit'
  | 'passedOver';

/** One part of the result or of the user's decision. The ADR may say nothing that is not in a note. */
export interface WordingNote {
  readonly id: string;
  readonly kind: NoteKind;
  /** What the writer is told that it is. */
  readonly label: string;
  readonly text: string;
  /** For a note on one option, that option's letter. */
  readonly option?: string;
  /** For a note on another record. */
  readonly path?: string;
  /** For a note on how the choice differs from its option in the brief. The record must state it. */
  readonly change?: 'amended' | 'borrowed';
}

/** Text from the workspace that has passed the gate. */
export interface Sources {
  readonly draft?: string;
  /** The records that may bear on this one. */
  readonly records: readonly Pick<AdrRecord, 'path' | 'title' | 'status' | 'decision'>[];
}

const MOST_QUOTES = 8;
const LONGEST_EXCERPT = 400;

export const letterOf = (index: number): string =>
  String.fromCharCode(65 + (index % 26)).repeat(1 + Math.floor(index / 26));

export function notesOf(state: State, content: AdrContent, { draft, records }: Sources): WordingNote[] {
  const { verdict, chosen, follows, ownReason } = decidedIn(state);
  const notes: WordingNote[] = [];
  const add = (
    kind: NoteKind,
    label: string,
    texts: readonly (string | undefined)[],
    more: Partial<WordingNote> = {},
  ): void => {
    for (const text of texts) if (text?.trim()) notes.push({ id: `N${notes.length + 1}`, kind, label, text, ...more });
  };
  const quoted = ({ path, text }: Quote): string => `\`${path}\` has: ${text.slice(0, LONGEST_EXCERPT)}`;
  const claims = follows ? verdict.factors.flatMap((factor) => factor.claims) : [];
  const answers = new Set(state.brief && answerLines({ ...state.brief, facts: [] }));

  const asked = titleOf(state);
  const problem = content.context.filter((text) => text !== asked);
  const findings = keptFindings(state.investigation, state.brief).map(
    ({ headline, text }) => `${sentence(headline)} ${text}`,
  );
  add('problem', 'the question that was asked', [asked]);
  add('problem', 'the problem', problem);
  add('evidence', 'found in the project', [...findings, ...new Set(claims.map(({ text }) => text))]);
  add('evidence', 'quoted from the project', content.quotes.slice(0, MOST_QUOTES).map(quoted));
  for (const given of content.givens) {
    add('given', answers.has(given) ? "a question, and the team's answer" : 'stated by the team', [given]);
  }
  add('driver', 'a requirement', content.drivers);
  add('draft', "the author's draft", [draft]);
  for (const { path, title, status, decision } of records) {
    const why = content.conflicts.find((conflict) => conflict.path === path)?.why;
    const text = `\`${path}\`, "${title}": ${decision.slice(0, LONGEST_EXCERPT)}${why ? `\nThe choice goes against it: ${why}` : ''}`;
    add('record', `an earlier record, ${status}`, [text], { path });
  }

  for (const [index, { name, summary, pros, cons }] of content.options.entries()) {
    const option = letterOf(index);
    add('option', `option ${option}`, [`${name}. ${summary}`], { option });
    add('pro', `for option ${option}`, pros, { option });
    add('con', `against option ${option}`, cons, { option });
  }

  const choice = content.choice && `${content.choice}. ${chosen?.summary ?? ''}`.trim();
  add('choice', 'what was decided', [choice], { change: chosen?.amended && 'amended' });
  if (follows) {
    const borrowed = verdict.borrowed.map(({ text }) => text);
    const steps = verdict.steps.map(({ text, files }) => [text, ...files.map(({ path }) => `\`${path}\``)].join(' '));
    add('choice', 'also part of the decision', borrowed, { change: 'borrowed' });
    add('step', 'a step to carry it out', steps);
  }
  add('ownReason', "the decider's own reason", [ownReason]);
  if (follows) add('reason', 'a reason', [verdict.summary, ...verdict.factors.map(({ text }) => text)]);
  else if (!ownReason) add('reason', 'why it is still open', [content.reason]);
  for (const { question, command, figures } of content.measurements) {
    add('measurement', 'measured, and printed in the record as it is', [[question, command, figures].join('\n')]);
  }
  add('cost', 'given up', [content.givenUp]);
  add('cost', 'a risk of the choice', [content.risk]);
  add('dissent', 'the strongest objection', [content.dissent]);
  for (const { title, points } of content.unresolved) add('untested', title, points);
  add('untested', 'not tested', content.untested);
  add('revisit', 'a reason to revisit', content.revisit);
  const advice = content.passedOver && `${content.passedOver.name}. ${content.passedOver.reason}`;
  add('passedOver', 'had been recommended, and was not taken', [advice]);
  return notes;
}
