import { isChosen, MASK, type ContextItem, type Excerpt } from '../domain/context';
import { pacer } from '../util/pace';
import { estimateTokens } from '../util/tokens';
import { relevantPart } from './excerpt';
import type { Term } from './terms';

/** Text that has passed the gate and asks for a place in the context. */
export interface Candidate
  extends Excerpt, Pick<ContextItem, 'id' | 'kind' | 'reason' | 'included' | 'partial' | 'unsaved'> {
  /** When it must be cut, keep its beginning and not the part that matches best. */
  readonly fromTop?: boolean;
}

/** Less than this of a file is not worth its heading. */
const LEAST_USEFUL = 180;
const HEADING_PUNCTUATION = 10;

const headingTokens = ({ path, reason }: Candidate): number => estimateTokens(path + reason) + HEADING_PUNCTUATION;

export const tokensOf = (candidate: Candidate): number => headingTokens(candidate) + estimateTokens(candidate.text);

export const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);

/** What was found keeps its room when it is unticked. Else another file would take its place, further down the list. */
const takesRoom = (candidate: Candidate): boolean => candidate.included || !isChosen(candidate);

/** The most that anyone may take, such that those who want less get all they want and the rest get the same. */
export function fairShare(wants: readonly number[], budget: number): number {
  let left = budget;
  for (const [index, want] of wants.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(left / (wants.length - index));
    if (want > share) return share;
    left -= want;
  }
  return Infinity;
}

export interface Fitted {
  readonly items: ContextItem[];
  readonly shortened: Candidate[];
  readonly dropped: Candidate[];
  /** The tokens of the budget that are gone. */
  spent: number;
}

/**
 * Fits candidates, the most wanted first, into a budget. It takes as many as can each have a useful share, and none
 * gets more than `most`. An unticked one is listed with the size that it would have, and with no text.
 */
export async function fit(
  candidates: readonly Candidate[],
  budget: number,
  terms: readonly Term[],
  most = budget,
): Promise<Fitted> {
  const least = Math.max(LEAST_USEFUL, budget / 8);
  const wants = new Map<Candidate, number>();
  let reserved = 0;
  for (const candidate of candidates.filter(takesRoom)) {
    const want = Math.min(tokensOf(candidate), most);
    const need = Math.min(want, most < budget ? least : LEAST_USEFUL);
    // The first is taken even into a tight budget, as long as some of its text fits.
    if (reserved + need > budget && (wants.size > 0 || budget < 2 * headingTokens(candidate))) continue;
    wants.set(candidate, want);
    reserved += need;
  }
  const share = Math.min(fairShare([...wants.values()], budget), most);

  const fitted: Fitted = { items: [], shortened: [], dropped: [], spent: 0 };
  const pace = pacer();
  for (const candidate of candidates) {
    await pace();
    const item = wants.has(candidate) ? cutTo(share, candidate, terms) : undefined;
    fitted.spent += item?.tokens ?? 0;
    if (!candidate.included) {
      const { fromTop: _, ...listed } = candidate;
      fitted.items.push({ ...listed, text: '', tokens: item?.tokens ?? Math.min(tokensOf(candidate), most), masks: 0 });
    } else if (item) {
      fitted.items.push(item);
      if (item.text.length < candidate.text.length) fitted.shortened.push(candidate);
    } else fitted.dropped.push(candidate);
  }
  return fitted;
}

/** Undefined when none of its text fits. */
function cutTo(tokens: number, { fromTop, ...whole }: Candidate, terms: readonly Term[]): ContextItem | undefined {
  const room = tokens - headingTokens(whole);
  if (room <= 0) return undefined;
  const { firstLine, text } = relevantPart(whole, room, fromTop ? [] : terms);
  if (whole.text && !text) return undefined;
  const part = { ...whole, firstLine, text, partial: whole.partial || text.length < whole.text.length };
  return { ...part, tokens: tokensOf(part), masks: text.split(MASK).length - 1 };
}
