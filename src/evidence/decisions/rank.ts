import { labelOf } from '../../adr/citations';
import type { AdrRecord } from '../../adr/reading/record';
import type { Commit } from '../../engine/ports/git';
import type { DecisionIndex } from './decision-index';
import {
  editSignals,
  evidenceSignals,
  fileSignals,
  historySignals,
  versionSignals,
  type DecisionSignal,
} from './signals';
import type { DecisionSubject } from './subject';
import type { WordMatch } from './word-index';

export interface Ranked {
  readonly record: AdrRecord;
  readonly score: number;
  /** The strongest first, one of each kind. Shared words are not among them. */
  readonly reasons: readonly string[];
  readonly sharesWords: boolean;
}

/** Of the best match among the records. They add up to 1. */
const WORDING = { words: 0.3, pairs: 0.35, title: 0.35 };
/** Shared words are a reason from this strength on, or if they are this much of a topic. */
const LEAST_STRENGTH = 0.75;
const LEAST_COVERAGE = 1 / 3;
/** A record that scores under this share of the best one is left out, unless a person tied it to the code. */
const LEAST_SHARE = 0.2;
const ALWAYS_LISTED: ReadonlySet<DecisionSignal['kind']> = new Set([
  'evidence',
  'version',
  'citedHere',
  'cited',
  'scope',
]);

/**
 * The records that bear on a subject, the most relevant first. A superseded record gives its place to its successor.
 * @param matches How each record's words match the subject's.
 * @param commits Those that changed the subject's files, the newest first.
 * @param paths Every file of the workspace.
 */
export function rankDecisions(
  index: DecisionIndex,
  subject: DecisionSubject,
  matches: ReadonlyMap<AdrRecord, WordMatch>,
  commits: readonly Commit[],
  paths: readonly string[],
): Ranked[] {
  const { records } = index.collection;
  // A record matches its own text so well that it would push out all others.
  const own = new Set(subject.files.map(({ path }) => path));
  const others = new Map([...matches].filter(([{ path }]) => !own.has(path)));
  const wording = wordingScores(others);
  const signals = new Map(records.map((record): [AdrRecord, DecisionSignal[]] => [record, []]));
  for (const signal of [
    ...editSignals(index, subject),
    ...evidenceSignals(index, subject),
    ...versionSignals(index, subject),
    ...fileSignals(index, subject, paths),
    ...historySignals(index, subject, commits),
  ]) {
    signals.get(signal.record)?.push(signal);
  }

  const scored = records.flatMap((record) => {
    const found = (signals.get(record) ?? []).sort((a, b) => b.score - a.score);
    const stated = found.filter(({ reason }) => reason);
    const reasons = stated.filter(({ kind }, place) => stated.findIndex((other) => other.kind === kind) === place);
    const { strength = 0, coverage = 0 } = others.get(record) ?? {};
    const sharesWords = strength >= LEAST_STRENGTH || (subject.topic !== '' && coverage >= LEAST_COVERAGE);
    if (!sharesWords && reasons.length === 0) return [];
    const score = found.reduce((sum, signal) => sum + signal.score, wording.get(record) ?? 0);
    const isTied = reasons.some(({ kind }) => ALWAYS_LISTED.has(kind));
    return inForce(
      index,
      { record, score, sharesWords, reasons: reasons.flatMap(({ reason }) => reason ?? []) },
      isTied,
    ).map((ranked) => ({ ranked, isTied }));
  });

  scored.sort((a, b) => b.ranked.score - a.ranked.score);
  const least = (scored[0]?.ranked.score ?? 0) * LEAST_SHARE;
  const merged = new Map<AdrRecord, Ranked>();
  for (const { ranked, isTied } of scored) {
    if (ranked.score < least && !isTied) continue;
    const first = merged.get(ranked.record);
    merged.set(
      ranked.record,
      first
        ? {
            ...first,
            reasons: [...first.reasons, ...ranked.reasons],
            sharesWords: first.sharesWords || ranked.sharesWords,
          }
        : ranked,
    );
  }
  return [...merged.values()];
}

function wordingScores(matches: ReadonlyMap<AdrRecord, WordMatch>): Map<AdrRecord, number> {
  const parts = (['words', 'pairs', 'title'] as const).map((part) => {
    const best = [...matches.values()].reduce((most, match) => Math.max(most, match[part]), 0);
    return (match: WordMatch): number => (best > 0 ? (WORDING[part] * match[part]) / best : 0);
  });
  return new Map([...matches].map(([record, match]) => [record, parts.reduce((sum, part) => sum + part(match), 0)]));
}

/** A record that no longer holds, and has no successor, is worth showing only where the code still points at it. */
function inForce(index: DecisionIndex, ranked: Ranked, isTied: boolean): Ranked[] {
  const { record, score, reasons } = ranked;
  if (!['superseded', 'deprecated', 'rejected'].includes(record.status)) return [ranked];
  const successors = index.citations.successorsOf(record);
  if (successors.length === 0) return isTied ? [ranked] : [];
  const reason = `replaces ${labelOf(record)} (${reasons[0] ?? 'similar wording'})`;
  return successors.map((successor) => ({ record: successor, score, reasons: [reason], sharesWords: false }));
}
