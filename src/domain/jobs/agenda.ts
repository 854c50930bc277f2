import * as z from 'zod';
import { Quote } from '../deliberation/blocks';
import { Signals } from '../deliberation/brief';

/** Asks for a document's open questions, or for a review of it. */
export const DocumentRequest = z.object({ job: z.enum(['open-questions', 'review-document']), document: z.string() });
export type DocumentRequest = z.infer<typeof DocumentRequest>;

export const AgendaItem = z.object({
  id: z.string(),
  title: z.string(),
  detail: z.string(),
  /** Its place in the document. */
  quote: Quote,
  /** Such as `P1` and `confirmed`. */
  tags: z.array(z.string()),
  signals: Signals,
  /** `rewrite` is the text that would replace the quote. */
  options: z.array(z.object({ name: z.string(), summary: z.string(), rewrite: z.string() })),
  recommended: z.number(),
  why: z.string(),
  /** Set when the item deserves a deliberation. An `automatic` one goes there unless the user objects. */
  escalation: z.object({ protocol: z.string(), why: z.string(), automatic: z.boolean() }).optional(),
});
export type AgendaItem = z.infer<typeof AgendaItem>;

/** The items of a document, for the user to go through. */
export const Agenda = z.object({
  kind: z.literal('agenda'),
  title: z.string(),
  path: z.string(),
  items: z.array(AgendaItem),
  /** Such as "3 findings". */
  headline: z.string(),
  /** What going through the items would cost, or that none was found. */
  summary: z.string(),
  caveats: z.array(z.string()),
});
export type Agenda = z.infer<typeof Agenda>;

/** What the journal notes on an item. A later one is merged over the earlier. `agenda-items.ts` adds what was decided. */
export const Settlement = z.object({
  status: z.enum(['open', 'dismissed', 'deliberating', 'chosen', 'applied']).optional(),
  comment: z.string().optional(),
  /** Only journals of versions 1 and 2 have this, and the statuses `chosen` and `applied`. */
  choice: z.object({ name: z.string(), rewrite: z.string(), deliberated: z.boolean().optional() }).optional(),
  /** The deliberation that the item went to. */
  deliberation: z.string().optional(),
  /** Why the edit could not be applied, such as that its place has changed. Blank clears it. */
  problem: z.string().optional(),
});
export type Settlement = z.infer<typeof Settlement>;
