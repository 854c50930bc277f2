import * as z from 'zod';

/** Where quotable text came from, if not from a file. A `listing` is made by code, such as a line for each ADR. */
export const Origin = z.enum(['pasted', 'commit', 'diff', 'experiment', 'listing']);
export type Origin = z.infer<typeof Origin>;

/** What a quote cites. Without an origin it is a file. With one, `path` is only the name that roles cite it by. */
export const Source = z.object({ path: z.string(), origin: Origin.optional() });
export type Source = z.infer<typeof Source>;

/** Only a file may be opened, watched or named in an ADR's evidence. */
export const isFile = ({ origin }: Source): boolean => origin === undefined;

export const sourceOf = ({ path, origin }: Source): Source => ({ path, ...(origin && { origin }) });
export const sameSource = (a: Source, b: Source): boolean => a.path === b.path && a.origin === b.origin;

/** Stands where the gate took out a secret. */
export const MASK = '[masked]';

export const masksIn = (text: string): number => text.split(MASK).length - 1;

/** Consecutive lines of a source, with LF line ends. Lines count from 1. */
export const Excerpt = Source.extend({ firstLine: z.number(), text: z.string() });
export type Excerpt = z.infer<typeof Excerpt>;

export const lastLineOf = ({ firstLine, text }: Excerpt): number => firstLine + text.split('\n').length - 1;

export const ContextItem = Excerpt.extend({
  /** Stable across gatherings, so that the user's ticks survive a change of question. A file's excerpts share one. */
  id: z.string(),
  kind: z.enum(['selection', 'added', 'pasted', 'open', 'adr', 'adr-list', 'document', 'code', 'map', 'diff']),
  /** Why it is here, for the user and the roles alike. For an ADR this gives its status and whether it binds. */
  reason: z.string(),
  tokens: z.number(),
  included: z.boolean(),
  /** Only part of the file is here. */
  partial: z.boolean(),
  unsaved: z.boolean(),
  /** How many secrets were masked. */
  masks: z.number(),
  /** A record's name and title, where a result must name it. */
  title: z.string().optional(),
  /** In a job that is split into calls: those that get this item in their prompts. It is then not in the shared prefix. */
  parts: z.array(z.number()).optional(),
});
export type ContextItem = z.infer<typeof ContextItem>;

/** Among the ticks, this one stands for all items of the kind `code`, also those that are found later. */
export const RELATED_FILES = 'related';

/** Whether the user added it. The other items are found by a search. */
export const isChosen = ({ kind }: Pick<ContextItem, 'kind'>): boolean =>
  kind === 'selection' || kind === 'added' || kind === 'pasted';

export const Context = z.object({
  items: z.array(ContextItem),
  /** For the user alone: even the name of a private file is kept from the models. */
  leftOut: z.array(z.object({ path: z.string(), reason: z.string() })),
  /** What was not found or was cut, for the user and the roles. */
  notices: z.array(z.string()),
  /** Something that the user chose did not fit, or the search was cut short. This lowers confidence. */
  cut: z.boolean(),
  /** How many files the workspace has. Unknown until it has been searched. */
  fileCount: z.number().optional(),
  /** The user's rules for what stays closed throughout the deliberation, in the format of `.gitignore`. */
  exclude: z.array(z.string()).optional(),
  /** The values that the user says are no secrets. They are sent as they are throughout the deliberation. */
  lifted: z.array(z.string()).optional(),
});
export type Context = z.infer<typeof Context>;

/** How many files a slow search for the context has been through. */
export interface SearchProgress {
  readonly done: number;
  readonly total: number;
}

/** The outcome of one research call. */
export const Lookup = z.object({
  /** For the user, such as `Searched for "retry": 4 matches`. */
  summary: z.string(),
  /** For the model. */
  text: z.string(),
  isError: z.boolean(),
  /** The file text within `text`, which may now be quoted. */
  excerpts: z.array(Excerpt),
});
export type Lookup = z.infer<typeof Lookup>;

export const includedItems = (context: Context): ContextItem[] => context.items.filter(({ included }) => included);

/** A value that the gate takes for a secret. It is shown to the user, and never journalled or sent. */
export interface Mask extends Source {
  readonly line: number;
  /** The end of what stands before it on its line, itself masked. */
  readonly before: string;
  readonly value: string;
  /** The user says that it is no secret, so it is sent as it is. */
  readonly lifted: boolean;
}
