import * as z from 'zod';
import { Ask } from '../../domain/brief';
import { roots } from '../places';
import type { Start } from '../start';

const VERSION = 1;

/** The first screen has no journal yet, so its page keeps what the user has typed and chosen. */
const KeptStart = z.object({
  version: z.literal(VERSION),
  root: z.string(),
  ask: Ask.partial(),
  origin: z.string().optional(),
  wanted: z.object({
    selection: z.object({ path: z.string(), from: z.int(), to: z.int(), text: z.string().optional() }).optional(),
    files: z.array(z.object({ path: z.string(), from: z.int().optional(), to: z.int().optional() })).optional(),
    pasted: z.array(z.string()).optional(),
    ticks: z.record(z.string(), z.boolean()).optional(),
  }),
});

export function keepStart({ root, ask, origin, wanted = {} }: Start): unknown {
  return { version: VERSION, root: root.toString(), ask, origin, wanted };
}

/** Undefined unless it is whole and its folder is still open. */
export function restoreStart(kept: unknown): Start | undefined {
  const start = KeptStart.safeParse(kept).data;
  const root = roots().find(({ uri }) => uri.toString() === start?.root)?.uri;
  return start && root && { root, ask: start.ask, origin: start.origin, wanted: start.wanted };
}
