import { sumBy } from 'es-toolkit';
import { masksIn, type ContextItem, type Excerpt } from '../domain/sources/context';
import { eachPaced } from '../util/pace';
import { estimateTokens } from '../util/tokens';
import { relevantPart } from './excerpt';
import type { Term } from './ranking/query';

/** Text that has passed the gate, and goes into the context if there is room. */
export interface Candidate
  extends Excerpt, Pick<ContextItem, 'id' | 'kind' | 'reason' | 'included' | 'partial' | 'unsaved'> {
  /** When it must be cut, keep its beginning and not the part that matches best. */
  readonly fromTop?: boolean;
}

/** A candidate that was found for the user. */
export interface Found {
  readonly candidate: Candidate;
  /** The tokens that it is worth. */
  readonly allowance: number;
  /** The parts to send, if it has this many tokens and each part has a heading. */
  cut(this: void, whole: Excerpt, tokens: number, headingTokens: number): Excerpt[];
}

/** Less than this of a file is not worth its heading. */
const LEAST_USEFUL = 180;
const HEADING_PUNCTUATION = 10;
/** Below this, a few useful excerpts are better than a scrap of each file. */
const SMALLEST_SCALE = 0.25;

const headingTokens = ({ path, reason }: Candidate): number => estimateTokens(path + reason) + HEADING_PUNCTUATION;

const tokensOf = (candidate: Candidate): number => headingTokens(candidate) + estimateTokens(candidate.text);

/** The most that anyone may take, such that those who want less get all they want and the rest get the same. */
export function fairShare(wants: readonly number[], budget: number): number {
  let left = budget;
  for (const [index, want] of wants.toSorted((a, b) => a - b).entries()) {
    const share = left / (wants.length - index);
    if (want > share) return share;
    left -= want;
  }
  return budget;
}

/** Fits what the user chose into a budget, the most wanted first. It takes as many as can each have a useful share. */
export async function fitChosen(
  candidates: readonly Candidate[],
  budget: number,
  terms: readonly Term[],
): Promise<{ items: ContextItem[]; shortened: Candidate[]; dropped: Candidate[] }> {
  const wants = new Map<Candidate, number>();
  let reserved = 0;
  for (const candidate of candidates.filter(({ included }) => included)) {
    const want = tokensOf(candidate);
    const need = Math.min(want, LEAST_USEFUL);
    // The first is taken even into a tight budget, as long as some of its text fits.
    if (reserved + need > budget && (wants.size > 0 || budget < 2 * headingTokens(candidate))) continue;
    wants.set(candidate, want);
    reserved += need;
  }
  const share = Math.floor(fairShare([...wants.values()], budget));

  const items: ContextItem[] = [];
  const shortened: Candidate[] = [];
  const dropped: Candidate[] = [];
  await eachPaced(candidates, (candidate) => {
    const room = share - headingTokens(candidate);
    const part = wants.has(candidate) && room > 0 && relevantPart(candidate, room, candidate.fromTop ? [] : terms);
    if (!candidate.included) items.push(unticked(candidate, Math.min(tokensOf(candidate), budget)));
    else if (!part || (candidate.text && !part.text)) dropped.push(candidate);
    else {
      items.push(contextItem(candidate, part));
      if (part.text.length < candidate.text.length) shortened.push(candidate);
    }
  });
  return { items, shortened, dropped };
}

/**
 * Gives each its allowance, and keeps their order. In a tight budget all allowances shrink alike, and those that are
 * worth least go first. An unticked one keeps its room, or another file would take its place unseen.
 */
export async function fitFound(
  found: readonly Found[],
  budget: number,
): Promise<{ items: ContextItem[]; dropped: Candidate[]; spent: number }> {
  const wanted = sumBy(found, ({ candidate, allowance }) => Math.min(tokensOf(candidate), allowance));
  const scale = Math.max(SMALLEST_SCALE, Math.min(1, budget / wanted));
  const parts = new Map<Candidate, ContextItem[]>();
  let spent = 0;
  await eachPaced(
    found.toSorted((a, b) => b.allowance - a.allowance),
    ({ candidate, allowance, cut }) => {
      const tokens = Math.min(Math.max(Math.floor(allowance * scale), LEAST_USEFUL), budget - spent);
      const heading = headingTokens(candidate);
      const isUseful = tokens >= Math.min(tokensOf(candidate), Math.max(LEAST_USEFUL, 2 * heading));
      const excerpts = isUseful ? cut(candidate, tokens, heading).filter(({ text }) => text.trim()) : [];
      const items = excerpts.map((excerpt) => contextItem(candidate, excerpt));
      const size = sumBy(items, (item) => item.tokens);
      spent += size;
      parts.set(candidate, candidate.included ? items : [unticked(candidate, size)]);
    },
  );
  const candidates = found.map(({ candidate }) => candidate);
  return {
    items: candidates.flatMap((candidate) => parts.get(candidate) ?? []),
    dropped: candidates.filter((candidate) => !parts.get(candidate)?.length),
    spent,
  };
}

function contextItem({ fromTop: _fromTop, ...whole }: Candidate, { firstLine, text }: Excerpt): ContextItem {
  const part = { ...whole, firstLine, text, partial: whole.partial || text.length < whole.text.length };
  return { ...part, tokens: tokensOf(part), masks: masksIn(text) };
}

/** Listed with the size that it would have, and with no text. */
function unticked({ fromTop: _fromTop, ...listed }: Candidate, tokens: number): ContextItem {
  return { ...listed, text: '', tokens, masks: 0 };
}
