import * as z from 'zod';
import { Prices } from '../model-call';

/** A protocol's own choices, such as a preset or a number of rounds. Only that protocol gives them meaning. */
export const Setup = z.record(z.string(), z.string());
export type Setup = z.infer<typeof Setup>;

/** How one entry of a setup is drawn. A toggle's value is `true` or `false`. */
export const Field = z.object({
  id: z.string(),
  label: z.string(),
  kind: z.enum(['text', 'choice', 'toggle']),
  value: z.string(),
  hint: z.string().optional(),
  choices: z.array(z.object({ value: z.string(), label: z.string() })).optional(),
});
export type Field = z.infer<typeof Field>;

/** Settings that are journalled with a run, because the terminal has no stored settings to resume under. */
export const OwnSettings = z.object({
  spendCap: z.number(),
  length: z.enum(['full', 'short']),
  research: z.boolean(),
  prices: Prices.optional(),
});
export type OwnSettings = z.infer<typeof OwnSettings>;

/** What the user came with. */
export const Ask = z.object({
  /** May be blank: framing then proposes one. */
  question: z.string(),
  options: z.array(z.string()),
  protocol: z.string(),
  setup: Setup,
  /** The ADR draft to complete, with its Decision section, which the context leaves out. */
  draft: z.object({ path: z.string(), decision: z.string() }).optional(),
  webSearch: z.boolean().optional(),
  settings: OwnSettings.optional(),
  /** The accepted ADR whose evidence changed. */
  revisits: z.string().optional(),
  /** The item of a document that this deliberation settles. */
  parent: z.object({ id: z.string(), item: z.string() }).optional(),
});
export type Ask = z.infer<typeof Ask>;

export const SIGNALS = {
  cascading: 'Cascading',
  hardToReverse: 'Hard to reverse',
  uncertain: 'Uncertain',
  central: 'Central',
} as const;

const Signal = z.object({ yes: z.boolean(), why: z.string() });
export const Signals = z.object({ cascading: Signal, hardToReverse: Signal, uncertain: Signal, central: Signal });
export type Signals = z.infer<typeof Signals>;

/** Framing's advice to the user. No role sees it. */
export const Framing = z.object({
  quickAnswer: z.object({ option: z.string().nullable(), text: z.string() }),
  signals: Signals,
  /** Sentences on why this may not be worth deliberating, or not yet. Start works all the same. */
  advice: z.array(z.string()),
  /** The quick answer may well be enough. */
  easy: z.boolean().optional(),
  suggestion: z.object({ protocol: z.string(), why: z.string() }),
});
export type Framing = z.infer<typeof Framing>;

export const Option = z.object({
  /** Capital letters. It stays with the option through edits. */
  id: z.string(),
  name: z.string(),
  summary: z.string(),
  included: z.boolean(),
  /** It is what the draft's author had decided on. No role is told. */
  isDrafted: z.boolean().optional(),
  /** An accepted ADR that this option would go against. */
  contradicts: z.object({ path: z.string(), why: z.string() }).optional(),
});
export type Option = z.infer<typeof Option>;

/** What is to be deliberated. Framing proposes it and the user may change all of it. */
export const Brief = z.object({
  question: z.string(),
  stakes: z.string(),
  options: z.array(Option),
  mustHaves: z.array(z.string()),
  niceToHaves: z.array(z.string()),
  /** A blank answer is a skipped question. */
  questions: z.array(z.object({ text: z.string(), answer: z.string() })),
  /** The ids of the investigation's findings that the user struck, and the facts that the user added. */
  struck: z.array(z.string()).optional(),
  facts: z.array(z.string()).optional(),
  protocol: z.string(),
  setup: Setup,
  webSearch: z.boolean(),
  /** The user takes the quick answer as the result, with no debate. */
  quick: z.boolean().optional(),
});
export type Brief = z.infer<typeof Brief>;

/** The options that are to be argued. */
export const optionsOf = ({ options }: Brief): Option[] => options.filter(({ included }) => included);

export const answered = ({ questions }: Brief): Brief['questions'] => questions.filter(({ answer }) => answer.trim());

/** What the user has told the brief: each answer with its question, and each added fact. */
export const answerLines = (brief: Brief): string[] => [
  ...answered(brief).map(({ text, answer }) => `${text} ${answer}`),
  ...(brief.facts ?? []).filter((fact) => fact.trim()),
];

/** What the user adds during a run. It enters at the next phase. */
export const Note = z.object({ kind: z.enum(['fact', 'question']), text: z.string() });
export type Note = z.infer<typeof Note>;

/** What the user brings after a result. Each begins a new segment. A what-if is a constraint on trial. */
export const Amendment = z.object({
  kind: z.enum(['follow-up', 'what-if', 'option', 'constraint', 'evidence']),
  text: z.string(),
});
export type Amendment = z.infer<typeof Amendment>;

/** A, B, … Z, AA, AB, …: the first that is free. */
export function nextOptionId(taken: readonly Pick<Option, 'id'>[]): string {
  const letters = (n: number): string =>
    (n < 26 ? '' : letters(Math.floor(n / 26) - 1)) + String.fromCharCode(65 + (n % 26));
  let n = 0;
  while (taken.some(({ id }) => id === letters(n))) n++;
  return letters(n);
}
