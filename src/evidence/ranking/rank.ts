import type { SearchProgress } from '../../domain/sources/context';
import type { RecordPlaces } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import type { Gate } from '../../privacy/gate';
import { eachPaced } from '../../util/pace';
import { fileType, type FileType } from '../file-types';
import { activity, byMessages, commitsIfAny } from './commits';
import { importedBy, namedIn, usersOf, type Focus } from './links';
import type { Query } from './query';
import { rankByText, type Scores, type TextRanking } from './text';

/**
 * How much each signal adds to a file's score. Each is first scaled so that the best source file has 1.
 * docs/evaluation.md says how these were chosen.
 */
const WEIGHTS = { text: 1, path: 0.5, messages: 0.5, named: 0.5, activity: 0.5, imported: 1, users: 1 };
type Signal = keyof typeof WEIGHTS;

const COMMITS_READ = 1000;
const DOCUMENTS_READ = 8;
const SLOW_MS = 1000;

export interface Searching {
  /** Stops the search. The context is then made of what was found so far. */
  readonly signal?: AbortSignal;
  /** Called only once the search has proved slow. */
  readonly onProgress?: (progress: SearchProgress) => void;
}

export interface Ranking extends Omit<TextRanking, 'scores'> {
  /** Every file of the workspace. */
  readonly types: ReadonlyMap<string, FileType>;
  /** Each file that has to do with the question. */
  readonly scores: Scores;
  /** The parts of those scores, from 0 to about 1 and before their weights. */
  readonly signals: Readonly<Record<Signal, Scores>>;
  /** For each file that uses names which the subject defines, those names. */
  readonly users: ReadonlyMap<string, readonly string[]>;
  readonly finished: boolean;
}

/** Ranks a whole workspace without a model. The result depends only on the files, their history and the question. */
export async function rankFiles(
  folder: Folder,
  gate: Gate,
  asked: Query,
  { subject, places, signal, onProgress }: Searching & { readonly subject?: Focus; readonly places?: RecordPlaces },
): Promise<Ranking> {
  const paths = await folder.list();
  const slowAt = performance.now() + SLOW_MS;
  const types = new Map<string, FileType>();
  const searched: string[] = [];
  await eachPaced(paths, (path) => {
    const type = fileType(path, places);
    types.set(path, type);
    if (type !== 'noise') searched.push(path);
  });
  const [scan, commits, users] = await Promise.all([
    folder.scan(asked.terms.length > 0 ? searched : [], asked.pattern, {
      signal,
      onProgress: (done) => {
        if (performance.now() > slowAt) onProgress?.({ done, total: searched.length });
      },
    }),
    folder.gitHistory().then((history) => commitsIfAny(history, { limit: COMMITS_READ, signal })),
    subject ? usersOf(subject, searched, folder, signal) : new Map<string, string[]>(),
  ]);
  const { scores: text, ...words } = await rankByText(asked, types, scan.files);
  const path: Scores = new Map();
  await eachPaced(searched, (each) => {
    const weight = words.query.weightIn(each);
    if (weight > 0) path.set(each, weight);
  });
  const documents = await best(text, DOCUMENTS_READ, gate, (each) => types.get(each) === 'prose');
  const opened = await Promise.all(documents.map((each) => gate.read(each)));
  const read = opened.flatMap((file) => ('text' in file ? { text: file.text, score: text.get(file.path) ?? 0 } : []));

  const signals = {
    text: await scaled(text, types),
    path: await scaled(path, types),
    messages: await scaled(await byMessages(commits, asked), types),
    named: await scaled(await namedIn(read, searched), types),
    activity: await scaled(activity(commits), types),
    imported: subject ? await importedBy(subject, searched) : new Map(),
    users: new Map([...users.keys()].map((each) => [each, 1])),
  };
  return { ...words, types, signals, users, scores: await summed(signals), finished: scan.finished };
}

/** The highest of any number of scores, without sorting them all. Files that the gate closes take no place. */
export async function best(
  scores: Scores,
  count: number,
  gate: Gate,
  isWanted: (path: string) => boolean,
): Promise<string[]> {
  const top: { path: string; score: number }[] = [];
  await eachPaced(scores, ([path, score]) => {
    if (score <= (top[count - 1]?.score ?? 0) || !isWanted(path)) return undefined;
    return gate.denial(path).then((denied) => {
      if (!denied) top.splice(top.findLastIndex((other) => other.score >= score) + 1, 0, { path, score });
      top.length = Math.min(top.length, count);
    });
  });
  return top.map(({ path }) => path);
}

/**
 * Scales the scores in place, so that the best source file has 1. If another kind of file scores over three times as
 * high, that source file matched only by chance, and gets less.
 */
async function scaled(scores: Scores, types: ReadonlyMap<string, FileType>): Promise<Scores> {
  let [ofCode, ofAny] = [0, 0];
  await eachPaced(scores, ([path, score]) => {
    ofAny = Math.max(ofAny, score);
    if (score > ofCode && types.get(path) === 'code') ofCode = score;
  });
  await eachPaced(scores, ([path, score]) => void scores.set(path, score / Math.max(ofCode, ofAny / 3)));
  return scores;
}

/** That a file changes often says nothing about the question, so it only adds to a file that another signal found. */
async function summed({ activity: busy, ...topical }: Record<Signal, Scores>): Promise<Scores> {
  const sums: Scores = new Map();
  for (const [signal, scores] of Object.entries(topical) as [Signal, Scores][]) {
    await eachPaced(scores, ([path, score]) => {
      sums.set(path, (sums.get(path) ?? WEIGHTS.activity * (busy.get(path) ?? 0)) + WEIGHTS[signal] * score);
    });
  }
  return sums;
}
