import { parseDiffText, type DiffLine } from '../../domain/sources/change';
import type { ContextItem } from '../../domain/sources/context';
import { citedPath, type Citation } from '../../domain/sources/quotes';

/** A shorter quote counts only if it is a whole line. */
const SHORTEST = 12;
/** A model may copy a line with its sign, or with its number and sign. */
const GUTTER = /^\s*(?:\d+ (?:[+-] |  )|[+-])/;

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** The added or removed line that a citation quotes. All that it quotes must be in the diff, as it was sent. */
export function changedLine(
  citation: Citation,
  diffs: readonly ContextItem[],
): (DiffLine & { path: string }) | undefined {
  const path = citedPath(citation);
  const lines = diffs.filter((diff) => diff.path === path).flatMap(({ text }) => parseDiffText(text));
  const shown = squeezed(lines.map(({ text }) => text).join(''));
  const quoted = citation.text
    .split('\n')
    .map((text) => (shown.includes(squeezed(text)) ? squeezed(text) : squeezed(text.replace(GUTTER, ''))));
  if (!quoted.every((words) => shown.includes(words))) return undefined;

  const isQuoted = ({ sign, text }: DiffLine): boolean => {
    const own = squeezed(text);
    const holds = (words: string): boolean =>
      words === own ||
      (words.length >= SHORTEST && own.includes(words)) ||
      (own.length >= SHORTEST && words.includes(own));
    return sign !== ' ' && /[\p{L}\p{N}]/u.test(own) && quoted.some(holds);
  };
  // An added line is better than a removed one, since it is there to be marked and fixed.
  const distance = ({ sign, line }: DiffLine): number => Math.abs(line - citation.line) + (sign === '-' ? 3 : 0);
  const [nearest] = lines.filter(isQuoted).sort((a, b) => distance(a) - distance(b));
  return nearest && { ...nearest, path };
}
