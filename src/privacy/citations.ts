import { MASK } from '../domain/sources/context';

// Text about a file can carry part of it: an ADR's evidence comment, a quote in a debate's record, a line from grep.

const COMMENT = /^.{0,8} deliberate-evidence v\d+[ \t]*(?:\n(?!-->|\*\/\})[^\n]+)*(?:\n(?:-->|\*\/\}))?/gm;
/** An entry by itself, as a diff shows it, or one that a blank line has parted from the comment's opening. */
const ENTRY = /^[ \t/]{0,8}\{ ?"path": ?"(?=.*"quote":).*/gm;

/** Blanks an ADR's evidence comment. It is there for `check`, and the files that it quotes may since have been closed. */
export function withoutEvidenceComment(text: string): string {
  const blanked = (lines: string): string => lines.replace(/.+/g, '');
  return (text.includes('deliberate-evidence') ? text.replace(COMMENT, blanked) : text).replace(ENTRY, '');
}

const PATH = /(?<![\p{L}\p{N}_./\\@+-])([\p{L}\p{N}_./\\@+-]{0,300}[\p{L}\p{N}_])(:\d|:(?=\S)|#L\d)?/gu;
const CODE_SPAN = /`([^`\n]{1,300}?)(:\d)[\d-]*`/g;

/**
 * Masks each line that cites a place in a closed file, since such a line usually quotes it.
 * @param names Also mask a closed file's name where it is only mentioned.
 */
export async function withoutCitations(
  text: string,
  isClosed: (path: string) => Promise<boolean>,
  { names = false } = {},
): Promise<string> {
  const lines = text.split('\n');
  for (const [at, line] of lines.entries()) {
    if (!names && !/:\d|#L\d/.test(line)) continue;
    const closed = new Set<string>();
    for (const { 1: path = '', 2: place, index } of [...line.matchAll(CODE_SPAN), ...line.matchAll(PATH)]) {
      const cites = place === ':' ? index === 0 : place !== undefined;
      if ((cites || (names && /[./]/.test(path))) && (await isClosed(path))) closed.add(cites ? line : path);
    }
    const hidden = (all: string, path: string): string => (closed.has(path) ? MASK + all.slice(path.length) : all);
    if (closed.size > 0) lines[at] = closed.has(line) ? MASK : line.replace(PATH, hidden);
  }
  return lines.join('\n');
}
