import { RELATED_FILES, type Context } from '../domain/sources/context';
import { IGNORED, type Gate, type Passed } from '../privacy/gate';
import { pacer } from '../util/pace';
import type { Candidate, Found } from './budget';
import { wholeFile } from './chosen';
import { relevantPart } from './excerpt';
import { bestPassages } from './passages';
import { best, type Ranking } from './ranking/rank';
import type { Scores } from './ranking/text';
import type { Ticks } from './request';

/** Below this many characters, all that matches the question is cheaper to send than to choose from. */
const SMALL_WORKSPACE = 24_000;
/** A document or an ADR is relevant if it scores this share of the best document or source file. */
const PROSE_FLOOR = 0.6;

/** Opens the files that are picked for the context, through the gate. A file can be taken only once. */
export class Picker {
  readonly leftOut: Context['leftOut'] = [];
  private readonly taken: Set<string>;
  private readonly pace = pacer();

  /** @param chosen The paths that are in the context already. */
  constructor(
    readonly gate: Gate,
    readonly ranking: Ranking,
    readonly ticks: Ticks,
    readonly chosen: readonly string[],
  ) {
    this.taken = new Set(chosen);
  }

  /** The best files that are not taken yet. */
  best(scores: Scores, count: number, isWanted: (path: string) => boolean): Promise<string[]> {
    return best(scores, count, this.gate, (path) => isWanted(path) && !this.taken.has(path));
  }

  /** The score that a file must pass: this share of the best, except in a small workspace. */
  floor(bestScore: number, share: number): number {
    return this.ranking.matchedLength <= SMALL_WORKSPACE ? 0 : bestScore * share;
  }

  /** The text score that a document or an ADR must pass. The best source file's text score is 1. */
  async proseFloor(): Promise<number> {
    const { signals, types } = this.ranking;
    const [top = ''] = await this.best(signals.text, 1, (path) => types.get(path) === 'prose');
    return this.floor(Math.max(1, signals.text.get(top) ?? 0), PROSE_FLOOR);
  }

  /** Undefined if it is taken, empty or closed. */
  async open(path: string): Promise<Passed | undefined> {
    if (this.taken.has(path)) return undefined;
    await this.pace();
    const file = await this.gate.open(path);
    if ('text' in file && !file.ignored) return file.text.trim() ? file : undefined;
    this.taken.add(path);
    this.leftOut.push({ path, reason: 'refused' in file ? file.refused : IGNORED });
    return undefined;
  }

  /** @param query What its excerpts should be about, if not the question alone. */
  take(file: Passed, kind: Candidate['kind'], reason: string, allowance: number, query = this.ranking.query): Found {
    this.taken.add(file.path);
    const cut: Found['cut'] = (whole, tokens, heading) => bestPassages(whole, query, tokens, heading);
    const candidate = wholeFile(file, kind, reason, this.ticks);
    const included = candidate.included && (kind !== 'code' || this.ticks[RELATED_FILES] !== false);
    return { candidate: { ...candidate, included }, allowance, cut };
  }

  /** An item of lines that were written here, such as one for each ADR. Nothing, if there are none. */
  listing(kind: Candidate['kind'], title: string, reason: string, text: string, allowance: number): Found[] {
    const whole = wholeFile({ path: title, text, unsaved: false, ignored: false }, kind, reason, this.ticks, kind);
    const cut: Found['cut'] = (all, tokens, heading) => [relevantPart(all, tokens - heading, [])];
    return text ? [{ candidate: { ...whole, origin: 'listing' }, allowance, cut }] : [];
  }
}

/** The best file gets `most` tokens, the fourth half of that, and the sixteenth a quarter. */
export const allowanceAt = (rank: number, most: number): number => Math.round(most / Math.sqrt(rank + 1));
