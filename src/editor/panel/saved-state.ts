import * as z from 'zod';
import { Ask } from '../../domain/deliberation/brief';
import { JobRequest } from '../../domain/jobs/job';
import type { Start } from '../start';
import { roots } from '../workspace/paths';

/** Version 1 has no `job`: a document command is an ask with a `document`. */
const VERSION = 2;

/** The first screen has no journal yet, so its page keeps what the user has typed and chosen. */
const KeptStart = z.object({
  version: z.literal([1, VERSION]),
  root: z.string(),
  ask: Ask.partial().extend({ document: z.string().optional() }),
  job: JobRequest.optional(),
  origin: z.string().optional(),
  replaces: z.string().optional(),
  wanted: z.object({
    selection: z.object({ path: z.string(), from: z.int(), to: z.int(), text: z.string().optional() }).optional(),
    files: z.array(z.object({ path: z.string(), from: z.int().optional(), to: z.int().optional() })).optional(),
    pasted: z.array(z.string()).optional(),
    exclude: z.array(z.string()).optional(),
    lifted: z.array(z.string()).optional(),
    ticks: z.record(z.string(), z.boolean()).optional(),
  }),
});

export function savedStateOf({ root, ask, job, origin, replaces, wanted = {} }: Start): unknown {
  return { version: VERSION, root: root.toString(), ask, job, origin, replaces, wanted };
}

/** Undefined unless it is whole and its folder is still open. */
export function restoreStart(kept: unknown): Start | undefined {
  const start = KeptStart.safeParse(kept).data;
  const root = roots().find(({ uri }) => uri.toString() === start?.root)?.uri;
  if (!start || !root) return undefined;
  const { ask, job, origin, replaces, wanted } = start;
  if (ask.document === undefined) return { root, ask, job, origin, replaces, wanted };
  const named = ask.protocol === 'review' ? 'review-document' : 'open-questions';
  return { root, ask: {}, job: { job: named, document: ask.document }, origin, wanted };
}
