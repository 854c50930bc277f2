import type { Excerpt } from '../domain/sources/context';
import { estimateTokens } from '../util/tokens';
import type { Term } from './ranking/query';

/** A slice that splits no character: half of a surrogate pair is not valid in a request. */
export function clip(text: string, start: number, end: number): string {
  return text.slice(start, end).replace(/^\p{Cs}|\p{Cs}$/gu, '');
}

/** The consecutive lines that fit in `tokens` and say most about the terms; the beginning, where none occurs. */
export function relevantPart(whole: Excerpt, tokens: number, terms: readonly Term[]): Excerpt {
  let cost = estimateTokens(whole.text);
  if (cost <= tokens) return whole;
  const lines = whole.text.split('\n');
  const scores = lineScores(whole.text, terms);
  let part = whole;
  // Characters stand in for tokens, and a part can be denser than the whole, so the estimate is checked.
  for (; cost > tokens; cost = estimateTokens(part.text)) {
    const characters = Math.floor((part.text.length * tokens) / cost);
    const [from, to] = bestLines(lines, scores, characters);
    part = { ...whole, firstLine: whole.firstLine + from, text: clip(lines.slice(from, to).join('\n'), 0, characters) };
  }
  return part;
}

/** A score for each line. A term that is on many lines says little, so its weight is spread. */
function lineScores(text: string, terms: readonly Term[]): Int32Array {
  const lower = `${text}\n`.toLowerCase();
  const ends: number[] = [];
  for (let at = lower.indexOf('\n'); at >= 0; at = lower.indexOf('\n', at + 1)) ends.push(at);
  // Whole numbers keep the running sum exact, so that equal windows tie and the first wins.
  const scores = new Int32Array(ends.length);
  // Two letters turn up inside other words by chance.
  for (const { stem, weight } of terms.filter((term) => !/^[a-z]{2}$/.test(term.stem))) {
    const holders = linesHolding(lower, ends, stem);
    const share = Math.ceil((1000 * weight) / holders.length ** 0.8);
    for (const line of holders) scores[line] = (scores[line] ?? 0) + share;
  }
  return scores;
}

function linesHolding(text: string, ends: readonly number[], word: string): number[] {
  const holders: number[] = [];
  for (let line = 0, at = text.indexOf(word); at >= 0; at = text.indexOf(word, ends[line])) {
    while ((ends[line] ?? at) < at) line++;
    holders.push(line);
  }
  return holders;
}

/** The start and end of the best run of lines, with as much before its matches as after. At least one line. */
function bestLines(lines: readonly string[], scores: Int32Array, characters: number): [number, number] {
  const size = (index: number): number => (lines[index]?.length ?? Infinity) + 1;
  let best = { from: 0, to: 1, score: 0 };
  for (let from = 0, to = 0, used = 0, score = 0; to < lines.length;) {
    used += size(to);
    score += scores[to++] ?? 0;
    while (from < to - 1 && (used > characters || !scores[from])) {
      used -= size(from);
      score -= scores[from++] ?? 0;
    }
    if (score > best.score) best = { from, to, score };
  }

  let { from, to } = best;
  let room = characters - lines.slice(from, to).join('\n').length;
  for (let before = Infinity; room < before;) {
    before = room;
    if (size(to) <= room) room -= size(to++);
    if (size(from - 1) <= room) room -= size(--from);
  }
  return [from, to];
}
