import { takeWhile } from 'es-toolkit';
import { parseJsonObject } from '../../util/json';
import type { Format } from '../document/markup';
import type { Outline } from '../document/outline';

/** Words in the workspace that a decision rested on. Lines count from 1. */
export interface EvidenceQuote {
  readonly path: string;
  readonly from: number;
  readonly to: number;
  readonly quote: string;
  /** A premise must stay true. A problem is what the decision sets out to change, so it is not watched. */
  readonly role: 'premise' | 'problem';
  /** It was code, and not part of a comment. */
  readonly live: boolean;
  /** How many times its file held it. Version 1 did not count. */
  readonly copies?: number;
}

/** The comment in which a record carries its quotes. */
export interface Evidence {
  /** Paths start at the workspace folder in version 1, and at the repository's top from version 2. */
  readonly version: number;
  readonly quotes: readonly EvidenceQuote[];
  /** Why the comment cannot be used, and what to do about it. */
  readonly problem?: string;
  /** Its lines in the record, from 0, the end exclusive. */
  readonly start: number;
  readonly end: number;
}

const VERSION = 2;
const MARK = 'deliberate-evidence';
const OPENING = new RegExp(String.raw`^(?:<!--|\{/\*|//|\.\.) ${MARK} v(\d+)\s*$`);

interface Comment {
  readonly open: string;
  readonly indent: string;
  readonly close: readonly string[];
}

const COMMENTS: Readonly<Record<Format | 'mdx', Comment>> = {
  markdown: { open: '<!--', indent: '', close: ['-->'] },
  mdx: { open: '{/*', indent: '', close: ['*/}'] },
  asciidoc: { open: '//', indent: '// ', close: [] },
  rst: { open: '..', indent: '   ', close: [] },
};

export function evidenceLines({ path, format }: Outline, quotes: readonly EvidenceQuote[]): string[] {
  if (quotes.length === 0) return [];
  const { open, indent, close } = COMMENTS[/\.mdx$/i.test(path) ? 'mdx' : format];
  return [`${open} ${MARK} v${VERSION}`, ...quotes.map((quote) => indent + serialised(quote)), ...close];
}

/** JSON in which nothing can end the comment, or start a tag of a site generator's. */
function serialised({ path, from, to, quote, role, live, copies = 1 }: EvidenceQuote): string {
  const unusual = { ...(!live && { live }), ...(copies > 1 && { copies }) };
  return JSON.stringify({ path, from, to, quote, role, ...unusual }).replace(
    /<|(?<=-)-|(?<=\*)\/|(?<=\{)[{%]|[\u0085\u2028\u2029]/g,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function evidenceIn({ text, lines }: Outline): Evidence | undefined {
  const start = text.includes(MARK) ? lines.findLastIndex((line) => OPENING.test(line)) : -1;
  if (start < 0) return undefined;
  const opening = lines[start] ?? '';
  const { indent, close } = Object.values(COMMENTS).find(({ open }) => opening.startsWith(open)) ?? COMMENTS.markdown;
  const isInside = (line: string): boolean =>
    close.length > 0 ? !close.includes(line.trim()) : line.startsWith(indent.charAt(0));
  const inside = takeWhile(lines.slice(start + 1), isInside);
  const entries = inside.filter((line) => line.trim());
  const version = Number(OPENING.exec(opening)?.[1]);
  const place = { version, start, end: Math.min(start + 1 + inside.length + close.length, lines.length) };

  if (version > VERSION) {
    return { ...place, quotes: [], problem: 'Its evidence is from a newer Deliberate. Update to check it.' };
  }
  const quotes = entries.flatMap((line) => parsed(line.replace(/^\/\//, ''), version) ?? []);
  if (quotes.length === entries.length) return { ...place, quotes };
  const problem = `The evidence comment on line ${start + 1} is damaged. Restore it from version control, or delete it.`;
  return { ...place, quotes: [], problem };
}

function parsed(line: string, version: number): EvidenceQuote | undefined {
  const { path, from, to, quote, role = 'premise', live, copies } = parseJsonObject(line) ?? {};
  const isPlace = typeof path === 'string' && isLine(from) && isLine(to);
  if (!isPlace || typeof quote !== 'string' || (role !== 'premise' && role !== 'problem')) return undefined;
  if (version < 2) return { path, from, to, quote, role, live: !COMMENT_LIKE.test(quote) };
  return { path, from, to, quote, role, live: live !== false, copies: isLine(copies) ? copies : 1 };
}

const isLine = (value: unknown): value is number => Number.isSafeInteger(value) && Number(value) >= 1;

/** Version 1 does not say whether a quote was a comment. One that has a comment's mark, or reads as prose, was. */
const COMMENT_LIKE =
  /^\s*(?:\/\/|\/\*|\* |#(?![[\w])|-- |;|<!--|["]{3})|^(?![^]*(?:[={}]|;$|\b(?:SELECT|FROM|NULL|TABLE)\b))[^]{0,600}?(?:\b[\p{L}\d']{1,30},? ){3}\p{L}/u;
