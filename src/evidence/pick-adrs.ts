import { bodySections, outlineOf } from '../adr/document/outline';
import type { AdrRecord } from '../adr/reading/record';
import type { Excerpt } from '../domain/sources/context';
import { eachPaced } from '../util/pace';
import { counted } from '../util/text';
import { estimateTokens } from '../util/tokens';
import type { Found } from './budget';
import { relevantPart } from './excerpt';
import { excerptOf } from './passages';
import { allowanceAt, type Picker } from './picker';

const RELEVANT_ADRS = 4;
const TOKENS_OF_BEST = 1000;
/** Where there are more, the others are only counted. */
const LISTED_ADRS = 25;
const LIST_TOKENS = 1200;

const STANDING: Record<AdrRecord['status'], string> = {
  accepted: 'accepted',
  proposed: 'proposed, not yet binding',
  draft: 'draft, not yet binding',
  superseded: 'superseded, no longer binding',
  rejected: 'rejected, no longer binding',
  deprecated: 'deprecated, no longer binding',
  unknown: 'status unknown',
};

/** A record that roles may be told of. */
interface RankedAdr {
  readonly path: string;
  /** Masked. */
  readonly title: string;
  readonly standing: string;
  readonly score: number;
}

/** The most relevant first, and then the latest. The records have not passed the gate yet, so they do here. */
export async function rankAdrs({ gate, ranking }: Picker, oldestFirst: readonly AdrRecord[]): Promise<RankedAdr[]> {
  const { query, signals } = ranking;
  const allWords = query.terms.reduce((sum, { weight }) => sum + weight, 0) || 1;
  const ranked: RankedAdr[] = [];
  await eachPaced(oldestFirst.toReversed(), async ({ path, title, status, binds }) => {
    if (await gate.denial(path)) return;
    const standing = binds && status === 'unknown' ? 'binding' : STANDING[status];
    const score = (signals.text.get(path) ?? 0) * (1 + query.weightIn(title) / allWords);
    ranked.push({ path, title: gate.mask(title), standing, score });
  });
  return ranked.sort((a, b) => b.score - a.score);
}

/** The relevant ADRs and the active one, each by its decision and consequences. */
export async function pickAdrs(picker: Picker, adrs: readonly RankedAdr[], active?: string): Promise<Found[]> {
  const floor = await picker.proseFloor();
  const wanted = adrs.filter(({ path, score }, rank) => (rank < RELEVANT_ADRS && score > floor) || path === active);
  const found: Found[] = [];
  for (const { path, title, standing } of wanted) {
    const file = await picker.open(path);
    if (!file) continue;
    const adr = picker.take(file, 'adr', `ADR, ${standing}: ${title}`, allowanceAt(found.length, TOKENS_OF_BEST));
    found.push({ ...adr, cut: (...room) => decisionAndConsequences(...room) ?? adr.cut(...room) });
  }
  return found;
}

/** One line for each of the ADRs that have no item of their own. */
export function adrList(picker: Picker, others: readonly RankedAdr[]): Found[] {
  const lines = others.slice(0, LISTED_ADRS).map(({ path, title, standing }) => `${path}: ${title} (${standing})`);
  const which = others.length > LISTED_ADRS ? 'with a line for the closest' : 'one line each';
  const reason = `${counted(others.length, 'more ADR')}, ${which}`;
  return picker.listing('adr-list', 'Other ADRs', reason, lines.join('\n'), LIST_TOKENS);
}

/** Undefined where the whole record fits, or it has no such sections. */
function decisionAndConsequences(whole: Excerpt, tokens: number, headingTokens: number): Excerpt[] | undefined {
  if (estimateTokens(whole.text) + headingTokens <= tokens) return undefined;
  const outline = outlineOf(whole.path, whole.text);
  const [decision, consequences] = ['decision', 'consequences'].map((wanted) =>
    bodySections(outline).find(({ topic }) => topic === wanted),
  );
  if (!decision) return undefined;
  const top = (from: number, to: number, room: number): Excerpt =>
    relevantPart(excerptOf(whole, outline.lines, { from, to }), Math.max(0, room - headingTokens), []);
  if (!consequences || consequences.start < decision.start) return [top(decision.start, decision.end, tokens)];
  const first = top(decision.start, Math.min(decision.end, consequences.start), Math.floor(tokens * 0.65));
  return [first, top(consequences.start, consequences.end, tokens - headingTokens - estimateTokens(first.text))];
}
