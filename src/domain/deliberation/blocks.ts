import * as z from 'zod';
import { Source } from '../sources/context';

/** A quote after code has looked it up. A found one has the source's own words and lines. */
export const Quote = Source.extend({
  from: z.number(),
  to: z.number(),
  text: z.string(),
  /** Why it was struck. A quote without this was found. */
  struck: z.string().optional(),
  /** The model chose it from a menu of real lines, so finding it in the source proves nothing about the speaker. */
  picked: z.boolean().optional(),
  /** The lines around a found quote, for the judge. */
  around: z.string().optional(),
  /** A `problem` is text that the speaker wants changed. Any other quote is a premise, which should stay true. */
  role: z.enum(['problem', 'premise']).optional(),
});
export type Quote = z.infer<typeof Quote>;

export const Claim = z.object({ id: z.string(), headline: z.string(), text: z.string(), quotes: z.array(Quote) });
export type Claim = z.infer<typeof Claim>;

export const isFound = (quote: Quote): boolean => quote.struck === undefined;
export const isPicked = (quote: Quote): boolean => isFound(quote) && quote.picked === true;
export const isSourced = (claim: Claim): boolean => claim.quotes.some(isFound);

/** Picked quotes are counted apart from found ones, and only where there are any. */
export interface QuoteCounts {
  readonly found: number;
  readonly struck: number;
  readonly picked?: number;
}

export function countQuotes(quotes: readonly Quote[]): QuoteCounts {
  const [present, picked] = [quotes.filter(isFound).length, quotes.filter(isPicked).length];
  return { found: present - picked, struck: quotes.length - present, ...(picked > 0 && { picked }) };
}

/** `seat` is the place in the cast: it picks the speaker's column and colour. */
export const Speaker = z.object({ id: z.string(), title: z.string(), seat: z.number() });
export type Speaker = z.infer<typeof Speaker>;

/** How something is coloured. It is for display only. */
const Tone = z.enum(['neutral', 'good', 'warning', 'bad']);
export type Tone = z.infer<typeof Tone>;

export const Speech = z.object({
  kind: z.literal('speech'),
  speaker: Speaker,
  /** The point in a sentence. */
  lead: z.string(),
  claims: z.array(Claim),
  remarks: z.array(z.object({ label: z.string(), text: z.string() })),
  /** What the speaker looked up first. */
  research: z.array(z.string()),
});
export type Speech = z.infer<typeof Speech>;

/** A question with its answers. It is shown first without them. */
export const Examination = z.object({
  kind: z.literal('examination'),
  speaker: Speaker,
  question: z.string(),
  addressees: z.array(Speaker),
  answers: z.array(z.object({ speaker: Speaker, claim: Claim })),
});
export type Examination = z.infer<typeof Examination>;

export const Table = z.object({
  kind: z.literal('table'),
  title: z.string(),
  columns: z.array(z.string()),
  rows: z.array(z.object({ label: z.string(), cells: z.array(z.string()) })),
  /** The index of the recommended column. */
  favoured: z.number().optional(),
});
export type Table = z.infer<typeof Table>;

/** Numbered entries whose status changes as a run continues. */
export const Ledger = z.object({
  kind: z.literal('ledger'),
  title: z.string(),
  entries: z.array(
    z.object({
      id: z.string(),
      title: z.string(),
      kind: z.string(),
      status: z.string(),
      tone: Tone,
      detail: z.string(),
    }),
  ),
});
export type Ledger = z.infer<typeof Ledger>;

export const List = z.object({
  kind: z.literal('list'),
  title: z.string(),
  tone: Tone,
  /** What the items mean for the decision: `upheld` ones support it, and `unresolved` ones are still open. */
  role: z.enum(['upheld', 'unresolved']).optional(),
  /** A `url` comes from a web search and is unchecked. */
  items: z.array(
    z.object({
      text: z.string(),
      detail: z.string().optional(),
      by: z.string().optional(),
      quotes: z.array(Quote).optional(),
      url: z.string().optional(),
    }),
  ),
});
export type List = z.infer<typeof List>;

/** All that a protocol can show. Renderers know blocks and no protocol. */
export const Block = z.discriminatedUnion('kind', [Speech, Examination, Table, Ledger, List]);
export type Block = z.infer<typeof Block>;
