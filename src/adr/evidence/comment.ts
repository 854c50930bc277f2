import type { Format } from '../document/markup';
import type { Outline } from '../document/outline';
import type { Status } from '../reading/status';

/** Words in the workspace that a decision rested on. Lines count from 1. */
export interface EvidenceQuote {
  readonly path: string;
  readonly from: number;
  readonly to: number;
  readonly quote: string;
}

/** The comment in which a record carries its exhibits. */
export interface Evidence {
  readonly exhibits: readonly EvidenceQuote[];
  /** Why the comment cannot be used, and what to do about it. */
  readonly problem?: string;
  /** Its lines in the record, from 0, the end exclusive. */
  readonly start: number;
  readonly end: number;
}

const VERSION = 1;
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

export function evidenceLines(path: string, format: Format, exhibits: readonly EvidenceQuote[]): string[] {
  if (exhibits.length === 0) return [];
  const { open, indent, close } = COMMENTS[/\.mdx$/i.test(path) ? 'mdx' : format];
  return [`${open} ${MARK} v${VERSION}`, ...exhibits.map((exhibit) => indent + serialised(exhibit)), ...close];
}

/** JSON in which nothing can end the comment, or start a tag of a site generator's. */
function serialised({ path, from, to, quote }: EvidenceQuote): string {
  return JSON.stringify({ path, from, to, quote }).replace(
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
  const stop = lines.findIndex((line, at) => at > start && !isInside(line));
  const entries = lines.slice(start + 1, stop < 0 ? undefined : stop).filter((line) => line.trim());
  const place = { start, end: stop < 0 ? lines.length : stop + close.length };

  if (Number(OPENING.exec(opening)?.[1]) > VERSION) {
    return { ...place, exhibits: [], problem: 'Its evidence is from a newer Deliberate. Update to check it.' };
  }
  const exhibits = entries.flatMap((line) => parsed(line.replace(/^\/\//, '')) ?? []);
  if (exhibits.length === entries.length) return { ...place, exhibits };
  const problem = `The evidence comment on line ${start + 1} is damaged. Restore it from version control, or delete it.`;
  return { ...place, exhibits: [], problem };
}

function parsed(line: string): EvidenceQuote | undefined {
  try {
    const { path, from, to, quote } = JSON.parse(line) as Record<string, unknown>;
    const isPlace = typeof path === 'string' && typeof from === 'number' && from >= 1 && typeof to === 'number';
    return isPlace && typeof quote === 'string' ? { path, from, to, quote } : undefined;
  } catch {
    return undefined;
  }
}

/** Only an accepted record binds anyone, so only its evidence is watched. */
export const isWatched = (record: { status: Status; evidence?: Evidence }): boolean =>
  record.status === 'accepted' && record.evidence !== undefined;
