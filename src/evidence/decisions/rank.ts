import { labelOf } from '../../adr/citations';
import type { AdrRecord } from '../../adr/reading/record';
import { isRetired } from '../../adr/reading/status';
import { groupBy } from '../../util/group';
import type { DecisionIndex } from './decision-index';
import type { DecisionSignal } from './signals';
import type { DecisionSubject } from './subject';
import type { WordMatch } from './word-index';

export interface Ranked {
  readonly record: AdrRecord;
  readonly score: number;
  /** The strongest first, one of each kind. Shared words are not among them. */
  readonly reasons: readonly string[];
  readonly sharesWords: boolean;
  /** A person linked it to the code, as with a citation or a scope. */
  readonly isTied: boolean;
}

/** What the best record gets for each part of a `WordMatch`. They add up to 1. */
const WORDING = { words: 0.3, pairs: 0.35, title: 0.35 };
/** Shared words are a reason from this strength on, or if they are this much of a topic. */
const LEAST_STRENGTH = 0.75;
const LEAST_COVERAGE = 1 / 3;
/** A record that scores under this share of the best one is left out, unless a person tied it to the code. */
const LEAST_SHARE = 0.2;
const TIES: readonly DecisionSignal['kind'][] = ['evidence', 'version', 'citedHere', 'cited', 'scope'];

/** The records that bear on a subject, the most relevant first. A superseded record gives its place to its successor. */
export function rankDecisions(
  index: DecisionIndex,
  { topic, files }: DecisionSubject,
  matches: ReadonlyMap<AdrRecord, WordMatch>,
  signals: readonly DecisionSignal[],
): Ranked[] {
  // A record matches its own text so well that it would push out all others.
  const own = new Set(files.map(({ path }) => path));
  const others = new Map([...matches].filter(([{ path }]) => !own.has(path)));
  const wording = wordingScores(others);
  const signalsByPath = groupBy(signals, ({ record }) => record.path);

  const scored = index.collection.records.flatMap((record) => {
    const found = (signalsByPath.get(record.path) ?? []).sort((a, b) => b.score - a.score);
    const reasons = new Map<DecisionSignal['kind'], string>();
    for (const { kind, reason } of found) if (reason && !reasons.has(kind)) reasons.set(kind, reason);
    const { strength = 0, coverage = 0 } = others.get(record) ?? {};
    const sharesWords = strength >= LEAST_STRENGTH || (topic !== '' && coverage >= LEAST_COVERAGE);
    if (!sharesWords && reasons.size === 0) return [];
    const score = found.reduce((sum, signal) => sum + signal.score, wording.get(record) ?? 0);
    const isTied = TIES.some((kind) => reasons.has(kind));
    return inForce(index, { record, score, reasons: [...reasons.values()], sharesWords, isTied });
  });

  scored.sort((a, b) => b.score - a.score);
  const least = (scored[0]?.score ?? 0) * LEAST_SHARE;
  const listed = scored.filter(({ score, isTied }) => score >= least || isTied);
  return [...groupBy(listed, ({ record }) => record.path).values()].map((entries) => entries.reduce(merged));
}

/** A record is found more than once if it also stands in for those that it superseded. */
const merged = (best: Ranked, other: Ranked): Ranked => ({
  ...best,
  reasons: [...best.reasons, ...other.reasons],
  sharesWords: best.sharesWords || other.sharesWords,
});

function wordingScores(matches: ReadonlyMap<AdrRecord, WordMatch>): Map<AdrRecord, number> {
  const parts = (['words', 'pairs', 'title'] as const).map((part) => {
    const best = [...matches.values()].reduce((most, match) => Math.max(most, match[part]), 0);
    return (match: WordMatch): number => (best > 0 ? (WORDING[part] * match[part]) / best : 0);
  });
  return new Map([...matches].map(([record, match]) => [record, parts.reduce((sum, part) => sum + part(match), 0)]));
}

/** A record that no longer holds, and has no successor, is worth showing only where the code still points at it. */
function inForce(index: DecisionIndex, ranked: Ranked): Ranked[] {
  const { record, reasons, isTied } = ranked;
  if (!isRetired(record.status)) return [ranked];
  const successors = index.citations.successorsOf(record);
  if (successors.length === 0) return isTied ? [ranked] : [];
  const reason = `replaces ${labelOf(record)} (${reasons[0] ?? 'similar wording'})`;
  return successors.map((successor) => ({ ...ranked, record: successor, reasons: [reason], sharesWords: false }));
}
