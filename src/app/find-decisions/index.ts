import { labelOf } from '../../adr/citations';
import type { ChangedFile, ChangeScope } from '../../domain/change';
import { InputError } from '../../domain/fault';
import { isGeneratedRecord, isMachineMade } from '../../domain/file-kinds';
import type { FoundDecision, FoundDecisions, UnreadFile } from '../../domain/found-decisions';
import type { FileProblem, Folder } from '../../engine/ports/folder';
import { GitError, type Commit, type GitHistory } from '../../engine/ports/git';
import { DecisionIndex } from '../../evidence/decisions/decision-index';
import { rankDecisions, type Ranked } from '../../evidence/decisions/rank';
import {
  subjectOfChange,
  wholeFile,
  wordingOf,
  type DecisionSubject,
  type SubjectFile,
} from '../../evidence/decisions/subject';
import { Gate } from '../../privacy/gate';
import { isAbove, tidyPath } from '../../util/paths';
import { listed } from '../../util/wording';

/** Any mix of the three. */
export interface DecisionQuery {
  /** Relative to the folder. A file need not exist yet. */
  readonly files?: readonly string[];
  readonly topic?: string;
  /** Which change to read from Git, or its files if they have been read. */
  readonly change?: ChangeScope | readonly ChangedFile[];
  /** `binding` leaves out proposed records, and those that no longer hold. */
  readonly only?: 'binding';
  /** The answer goes to a model or an agent, so a record that may not be sent is left out and counted. */
  readonly outgoing?: boolean;
  readonly limit?: number;
}

const GENERATED = /^\W*(?:@generated\b|Code generated .*DO NOT EDIT)/;
const MOST_DECISIONS = 8;
const MOST_WORDS = 5;
const COMMITS = 50;
const MOST_LOGGED_PATHS = 200;

/** By folder. An index is checked against the files before each use, so this only saves time. */
const indexes = new Map<string, DecisionIndex>();

export async function indexOf(folder: Folder, listing = folder.list()): Promise<DecisionIndex> {
  const paths = await listing;
  const known = indexes.get(folder.uri);
  if (known && (await known.isCurrent(folder, paths))) return known;
  const index = await DecisionIndex.build(folder, paths);
  indexes.set(folder.uri, index);
  return index;
}

/** Which decisions bear on files, a topic or a change. It uses no model. */
export async function findDecisions(
  folder: Folder,
  query: DecisionQuery,
  gate = new Gate(folder),
): Promise<FoundDecisions> {
  const listing = folder.list();
  const [change, index, paths, history] = await Promise.all([
    query.change && 'kind' in query.change ? folder.change(query.change) : query.change,
    indexOf(folder, listing),
    listing,
    query.change || query.files ? folder.gitHistory() : undefined,
  ]);
  const { readable, unread } = await sortFiles(gate, change ?? []);
  const touched = subjectOfChange(readable, index.words);
  const asked: SubjectFile[] = [];
  for (const path of new Set(query.files?.map(tidyPath))) {
    if (!path || path.startsWith('/') || isAbove(path)) {
      throw new InputError(`"${path}" is not a file of ${folder.name}. Give a path inside that folder.`);
    }
    const isClosed = (await gate.denial(path, (await folder.resolve(path)) ?? path)) !== undefined;
    const file = isClosed ? undefined : await folder.read(path);
    asked.push(wholeFile(path, file && 'text' in file ? file.text : ''));
    const why = !file
      ? 'private'
      : 'problem' in file && file.problem !== 'missing'
        ? whyUnread(file.problem)
        : undefined;
    if (why) unread.push({ path, why });
  }
  const subject = { topic: query.topic?.trim() ?? '', versions: touched.versions, files: [...asked, ...touched.files] };
  const commits = index.collection.records.length > 0 ? await commitsTo(history, subject) : [];
  const words = index.words.search(wordingOf(subject));
  const all = rankDecisions(index, subject, words.matches, commits, paths);
  const ranked = all.filter(({ record }) => record.binds || !query.only);

  const decisions: FoundDecision[] = [];
  let withheld = 0;
  for (const entry of ranked) {
    if (decisions.length >= (query.limit ?? MOST_DECISIONS)) break;
    const { path } = entry.record;
    const file = await gate.read(path);
    if ('refused' in file && query.outgoing) withheld++;
    else {
      const text = 'text' in file ? file.text : gate.clean(index.textOf(path), path);
      // The words are taken from the masked text, so that none of them is part of a secret.
      const shared = entry.sharesWords ? words.sharedWords(entry.record, text).slice(0, MOST_WORDS) : [];
      const amenders = index.citations.amendersOf(entry.record).map(labelOf);
      const reasons = [
        ...entry.reasons,
        ...(shared.length > 0 ? [`mentions ${listed(shared)}`] : []),
        ...(amenders.length > 0 ? [`superseded in part by ${listed(amenders)}`] : []),
      ];
      decisions.push(shown({ ...entry, reasons }, text, gate));
    }
  }
  const unreadable = index.collection.unreadable.map(({ path }): UnreadFile => ({ path, why: 'unreadable' }));
  return {
    decisions,
    more: ranked.length - decisions.length - withheld,
    withheld,
    records: index.collection.records.length,
    changed: change?.length,
    unread: [...unread, ...unreadable],
  };
}

const whyUnread = (problem: FileProblem): UnreadFile['why'] =>
  problem === 'binary' || problem === 'too-large' ? problem : 'unreadable';

/** A file whose lines are unknown still counts by its name. A private or generated one does not count at all. */
export async function sortFiles(
  gate: Gate,
  change: readonly ChangedFile[],
): Promise<{ readable: ChangedFile[]; unread: UnreadFile[] }> {
  const readable: ChangedFile[] = [];
  const unread: UnreadFile[] = [];
  for (const file of change) {
    const { path, oldPath = path, problem } = file;
    if (await gate.denial(path, oldPath)) unread.push({ path, why: 'private' });
    else if (isMachineMade(path) || isGeneratedRecord(path) || saysGenerated(file)) {
      unread.push({ path, why: 'generated' });
    } else {
      readable.push(file);
      if (problem) unread.push({ path, why: problem });
    }
  }
  return { readable, unread };
}

/** Only a mark that was there before counts, or adding one would hide any edit. */
function saysGenerated({ lines }: ChangedFile): boolean {
  return lines.slice(0, 5).some(({ sign, text }) => sign !== '+' && GENERATED.test(text));
}

/** History is one signal among several, so a Git that fails here costs only that. */
async function commitsTo(history: GitHistory | undefined, { files }: DecisionSubject): Promise<readonly Commit[]> {
  const paths = files.flatMap(({ names }) => names).slice(0, MOST_LOGGED_PATHS);
  try {
    return (await history?.log({ paths, limit: COMMITS })) ?? [];
  } catch (error) {
    if (error instanceof GitError) return [];
    throw error;
  }
}

function shown({ record, score, reasons }: Ranked, text: string, gate: Gate): FoundDecision {
  const { path, status, binds } = record;
  return {
    path,
    label: labelOf(record),
    line: record.titleLine + 1,
    title: gate.mask(record.title),
    status,
    binds,
    decision: gate.mask(record.decision),
    reasons,
    text,
    score,
  };
}
