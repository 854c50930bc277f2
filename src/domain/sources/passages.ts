import { estimateTokens } from '../../util/tokens';
import { sourceOf, type Excerpt } from './context';

/** The parts of the excerpts that fall within a range of one source's lines. */
export function linesWithin(
  excerpts: readonly Excerpt[],
  range: { path: string; from: number; to: number },
): Excerpt[] {
  return excerpts.flatMap((excerpt) => {
    if (excerpt.path !== range.path) return [];
    const firstLine = Math.max(excerpt.firstLine, range.from);
    const end = Math.max(0, range.to - excerpt.firstLine + 1);
    const lines = excerpt.text.split('\n').slice(firstLine - excerpt.firstLine, end);
    return lines.length > 0 ? { ...sourceOf(excerpt), firstLine, text: lines.join('\n') } : [];
  });
}

/**
 * Joins excerpts into as few passages as their lines allow. It leaves out the lines that `known` has, and stops at
 * `tokens`, so the most wanted excerpts must come first.
 */
export function joinPassages(excerpts: readonly Excerpt[], known: readonly Excerpt[], tokens: number): Excerpt[] {
  const paths = new Set(excerpts.map(({ path }) => path));
  const knownLines = new Map(
    known
      .filter(({ path }) => paths.has(path))
      .flatMap(linesOf)
      .map(entryOf),
  );
  const taken = new Map<string, Excerpt>();
  let left = tokens;
  for (const [key, line] of excerpts.flatMap(linesOf).map(entryOf)) {
    // A search may have shown only part of a long line, so the longer text wins.
    const had = taken.get(key) ?? knownLines.get(key);
    if (had && had.text.length >= line.text.length) continue;
    left -= estimateTokens(line.text);
    if (left < 0) break;
    taken.set(key, line);
  }

  const order = [...paths];
  const lines = [...taken.values()].sort(
    (a, b) => order.indexOf(a.path) - order.indexOf(b.path) || a.firstLine - b.firstLine,
  );
  const passages: Excerpt[] = [];
  for (const [index, line] of lines.entries()) {
    const [before, passage] = [lines[index - 1], passages.at(-1)];
    if (passage && before?.path === line.path && before.firstLine + 1 === line.firstLine) {
      passage.text += `\n${line.text}`;
    } else passages.push(line);
  }
  return passages.filter(({ text }) => text.trim());
}

const linesOf = (excerpt: Excerpt): Excerpt[] =>
  excerpt.text.split('\n').map((text, index) => ({ ...sourceOf(excerpt), firstLine: excerpt.firstLine + index, text }));

const entryOf = (line: Excerpt): [string, Excerpt] => [`${line.firstLine} ${line.path}`, line];
