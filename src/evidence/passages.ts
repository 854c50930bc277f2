import { sumBy } from 'es-toolkit';
import { outlineOf } from '../adr/document/outline';
import type { Excerpt } from '../domain/sources/context';
import { isProse } from '../domain/sources/file-kinds';
import { estimateTokens } from '../util/tokens';
import { definedName, definitionsIn } from './definitions';
import { relevantPart } from './excerpt';
import { scoreOf } from './ranking/bm25';
import { isImport } from './ranking/links';
import type { Query } from './ranking/query';

/** Lines of a file, from 0. `to` is not included. */
interface LineRange {
  readonly from: number;
  readonly to: number;
}

const MOST_EXCERPTS = 4;
/** A longer definition or section is offered in parts. */
const LONGEST_BLOCK = 45;
/** A bare heading or a one-line definition is joined to what follows. */
const SHORTEST_BLOCK = 5;
/** Fewer lines than this say too little of a file to be worth sending. */
const FEWEST_LINES = 16;
/** An excerpt's heading costs about as much as this many lines, so a shorter gap is sent too. */
const SHORTEST_GAP = 4;
const USUAL_BLOCK_CHARACTERS = 800;
/** A block that scores under this part of the file's best is left out, even if there is room. */
const FLOOR = 0.35;
const FOLLOWED_BLOCKS = 3;
const FOLLOWED_NAMES = 5;

/**
 * The parts of a file that say most about the query and fit in `tokens`, cut at definitions or headings, in order.
 * @param headingTokens What each excerpt costs besides its text.
 */
export function bestPassages(whole: Excerpt, query: Query, tokens: number, headingTokens: number): Excerpt[] {
  if (estimateTokens(whole.text) + headingTokens <= tokens) return [whole];
  const lines = whole.text.split('\n');
  const blocks = blocksOf(whole, lines).map((block) => ({ ...block, score: scoreBlock(block, lines, query) }));
  const ranked = withUsers(blocks, lines, query).sort((a, b) => b.score - a.score);
  // If no block has any of the words, the one after the imports says most about the file.
  const lastImport = isProse(whole.path) ? -1 : lines.slice(0, 150).findLastIndex(isImport);
  const opening = blocks.find(({ from }) => from > lastImport);
  const best = ranked[0]?.score ? ranked[0] : (opening ?? blocks[0]);
  if (!best) return [];

  const fits = (spans: readonly LineRange[]): boolean =>
    spans.length <= MOST_EXCERPTS &&
    sumBy(spans, (span) => headingTokens + estimateTokens(excerptOf(whole, lines, span).text)) <= tokens;
  if (!fits([best])) {
    const part = relevantPart(excerptOf(whole, lines, best), tokens - headingTokens, query.terms);
    return part.text ? [part] : [];
  }
  let spans: LineRange[] = [best];
  const add = (span: LineRange | undefined): boolean => {
    const more = span && joined([...spans, span]);
    if (!more || !fits(more)) return false;
    spans = more;
    return true;
  };
  for (const block of ranked.slice(1, 30)) if (block.score > best.score * FLOOR) add(block);

  // While there are too few lines, add the neighbours of the best block: whole blocks, or single lines if those do not fit.
  const isShort = (): boolean => sumBy(spans, (span) => lineCount(lines, span)) < FEWEST_LINES;
  for (let grew = true; grew && isShort();) {
    const { from, to } = spans.find((span) => span.to >= best.to) ?? best;
    grew =
      add(blocks.find((block) => block.from <= to && block.to > to)) ||
      add(blocks.find((block) => block.from < from && block.to >= from)) ||
      (to < lines.length && add({ from: to, to: to + 1 })) ||
      (from > 0 && add({ from: from - 1, to: from }));
  }
  return spans.map((span) => excerptOf(whole, lines, span));
}

/** Without the blank lines at its end. */
export function excerptOf(whole: Excerpt, lines: readonly string[], span: LineRange): Excerpt {
  const text = lines.slice(span.from, span.from + lineCount(lines, span)).join('\n');
  return { ...whole, firstLine: whole.firstLine + span.from, text };
}

function lineCount(lines: readonly string[], { from, to }: LineRange): number {
  let end = to;
  while (end > from + 1 && !lines[end - 1]?.trim()) end--;
  return end - from;
}

interface FileBlock extends LineRange {
  /** The name that it defines, or its heading. */
  readonly title: string;
}

interface Scored extends FileBlock {
  readonly score: number;
}

/** Covers the whole file. A definition that is short enough stays in one block with all that it holds. */
function blocksOf({ path, text }: Excerpt, lines: readonly string[]): FileBlock[] {
  const titles = new Map([[0, '']]);
  if (isProse(path)) for (const { start, heading } of outlineOf(path, text).sections) titles.set(start, heading);
  else {
    let covered = 0;
    for (const { name, from, to } of definitionsIn(lines)) {
      if (from <= covered) continue;
      titles.set(from - 1, name);
      if (to - from < LONGEST_BLOCK) covered = to;
    }
  }
  const starts: number[] = [];
  for (const start of [...titles.keys()].sort((a, b) => a - b)) {
    const last = starts.at(-1) ?? -Infinity;
    if (start - last >= SHORTEST_BLOCK) starts.push(start);
    else titles.set(last, `${titles.get(last)} ${titles.get(start)}`);
  }
  return starts.flatMap((from, at) =>
    inParts({ from, to: starts[at + 1] ?? lines.length, title: titles.get(from) ?? '' }, lines),
  );
}

/** Cuts after a blank line where there is one. */
function inParts({ from, to, title }: FileBlock, lines: readonly string[]): FileBlock[] {
  const parts: FileBlock[] = [];
  for (let start = from; start < to;) {
    let end = Math.min(to, start + LONGEST_BLOCK);
    const blank = end < to ? lines.slice(start, end).findLastIndex((line) => !line.trim()) : -1;
    if (blank > LONGEST_BLOCK / 3) end = start + blank + 1;
    parts.push({ from: start, to: end, title: start === from ? title : '' });
    start = end;
  }
  return parts;
}

/** Imports name the subject without saying anything of it, so they do not count. A test counts half. */
function scoreBlock({ from, to, title }: FileBlock, lines: readonly string[], query: Query): number {
  const text = lines
    .slice(from, to)
    .filter((line) => !isImport(line))
    .join('\n');
  // A one-line block must not win by its shortness alone.
  const counted = { counts: query.countIn(text), length: Math.max(text.length, USUAL_BLOCK_CHARACTERS) };
  const score = scoreOf(counted, query.terms, USUAL_BLOCK_CHARACTERS) + query.weightIn(title);
  return /^\s*tests?(?:_|\b)/.test(title) ? score / 2 : score;
}

/**
 * Raises the blocks that use a name from the best ones. The question's words are often in an error's text or a
 * constant's comment, and what matters is where that is used.
 */
function withUsers(blocks: readonly Scored[], lines: readonly string[], query: Query): Scored[] {
  const top = blocks.toSorted((a, b) => b.score - a.score).slice(0, FOLLOWED_BLOCKS);
  const best = top[0]?.score ?? 0;
  const names = top
    .flatMap(({ from, to }) => lines.slice(from, to))
    .flatMap((line) => (query.weightIn(line) > 0 && definedName(line)) || []);
  const bonus = new Map<Scored, number>();
  for (const name of names.filter((each) => /^\w{5,}$/.test(each)).slice(0, FOLLOWED_NAMES)) {
    const word = new RegExp(String.raw`\b${name}\b`);
    const uses = (line: string): boolean => word.test(line) && definedName(line) !== name;
    const users = blocks.filter(({ from, to }) => lines.slice(from, to).some(uses));
    for (const user of users) bonus.set(user, Math.max(bonus.get(user) ?? 0, best / users.length));
  }
  return blocks.map((block) => ({ ...block, score: block.score + (bonus.get(block) ?? 0) }));
}

function joined(spans: readonly LineRange[]): LineRange[] {
  const result: { from: number; to: number }[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from - last.to < SHORTEST_GAP) last.to = Math.max(to, last.to);
    else result.push({ from, to });
  }
  return result;
}
