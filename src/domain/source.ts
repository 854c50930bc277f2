import * as z from 'zod';

/** Where quotable text came from, if not from a file. A `listing` is made by code, such as a line for each ADR. */
export const Origin = z.enum(['pasted', 'commit', 'diff', 'experiment', 'listing']);
export type Origin = z.infer<typeof Origin>;

/** What a quote cites. Without an origin it is a file. With one, `path` is only the name that roles cite it by. */
export const Source = z.object({ path: z.string(), origin: Origin.optional() });
export type Source = z.infer<typeof Source>;

/** Only a file may be opened, watched or named in an ADR's evidence. */
export const isFile = ({ origin }: Source): boolean => origin === undefined;

export const sameSource = (a: Source, b: Source): boolean => a.path === b.path && a.origin === b.origin;
