import type { Context } from '../domain/context';
import { isTestMaterial } from '../domain/file-kinds';
import { IGNORED, type Gate, type Passed } from '../privacy/gate';
import { pacer } from '../util/pace';
import type { Candidate } from './budget';
import { wholeFile } from './chosen';
import type { ContextRequest } from './request';
import { relevance, type Ranking, type Relevance } from './terms';

const CODE_FILES = 40;
/** Code that scores under this part of the best is noise. */
const CODE_FLOOR = 0.15;
const TEST_WEIGHT = 0.6;

const weighed = (path: string, score: number): number => (isTestMaterial(path) ? score * TEST_WEIGHT : score);

/** Opens the files that a survey picks, through the gate. Each goes to the first kind that asks for it. */
export class Reader {
  readonly leftOut: Context['leftOut'] = [];
  private readonly taken: Set<string>;
  private readonly pace = pacer();

  /** @param chosen The paths that are in the context already. */
  constructor(
    private readonly gate: Gate,
    private readonly ticks: ContextRequest['ticks'],
    private readonly ranking: Ranking,
    chosen: readonly string[],
  ) {
    this.taken = new Set(chosen);
  }

  async take(
    paths: readonly string[],
    kind: Candidate['kind'],
    reason: (path: string) => string,
  ): Promise<Candidate[]> {
    const candidates: Candidate[] = [];
    for (const path of paths) {
      const file = await this.open(path);
      if (file) candidates.push(wholeFile(file, kind, reason(path), this.ticks));
    }
    return candidates;
  }

  async byRelevance(candidates: readonly Candidate[]): Promise<Candidate[]> {
    return (await this.scored(candidates)).map(({ candidate }) => candidate);
  }

  /** Scores come from the text that passed, so a file that matched only on a secret is not brought up. */
  async code(isOrdinary: (path: string) => boolean): Promise<Candidate[]> {
    const scored = await this.scored(await this.take(await this.shortlist(isOrdinary), 'code', () => ''));
    const floor = (scored[0]?.score ?? 0) * CODE_FLOOR;
    for (const { candidate, score } of scored) if (score <= floor) this.taken.delete(candidate.path);
    return scored
      .filter(({ score }) => score > floor)
      .map(({ candidate, words }) => ({ ...candidate, reason: `Mentions ${words.slice(0, 3).join(', ')}` }));
  }

  /** The best few of any number, without sorting them all. Denied files take no place. */
  private async shortlist(isOrdinary: (path: string) => boolean): Promise<string[]> {
    const best: { path: string; score: number }[] = [];
    for (const [path, guess] of this.ranking.scores) {
      const least = best[CODE_FILES - 1]?.score ?? 0;
      if (guess <= least || this.taken.has(path) || !isOrdinary(path)) continue;
      await this.pace();
      const score = weighed(path, guess);
      if (score <= least || (await this.gate.denial(path))) continue;
      best.splice(best.findLastIndex((other) => other.score >= score) + 1, 0, { path, score });
      best.length = Math.min(best.length, CODE_FILES);
    }
    return best.map(({ path }) => path);
  }

  private async scored(candidates: readonly Candidate[]): Promise<(Relevance & { candidate: Candidate })[]> {
    const scored = [];
    for (const candidate of candidates) {
      await this.pace();
      const { score, words } = relevance(candidate.path, candidate.text, this.ranking.terms);
      scored.push({ candidate, words, score: weighed(candidate.path, score) });
    }
    return scored.sort((a, b) => b.score - a.score);
  }

  private async open(path: string): Promise<Passed | undefined> {
    if (this.taken.has(path)) return undefined;
    this.taken.add(path);
    await this.pace();
    const file = await this.gate.open(path);
    if ('text' in file && !file.ignored) return file.text.trim() ? file : undefined;
    this.leftOut.push({ path, reason: 'refused' in file ? file.refused : IGNORED });
    return undefined;
  }
}
