import { labelOf } from '../../adr/citations';
import type { FoundDecision, FoundDecisions, UnreadFile } from '../../domain/decisions/found';
import { InputError } from '../../domain/fault';
import type { ChangedFile, ChangeScope } from '../../domain/sources/change';
import { isGeneratedRecord, isMachineMade, isProse, type RecordPlaces } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { DecisionIndex } from '../../evidence/decisions/decision-index';
import { rankDecisions, type Ranked } from '../../evidence/decisions/rank';
import { signalsFor } from '../../evidence/decisions/signals';
import { subjectOfChange, subjectOfFile, wordingOf, type SubjectFile } from '../../evidence/decisions/subject';
import type { WordSearch } from '../../evidence/decisions/word-index';
import { commitsIfAny } from '../../evidence/ranking/commits';
import { Gate } from '../../privacy/gate';
import { isAbove, tidyPath } from '../../util/paths';
import { listed } from '../../util/text';

/** Any mix of files, a topic and a change. */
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
  /** Where debates and challenges write their records, which are no part of a change. */
  readonly places?: RecordPlaces;
}

const GENERATED = /^\W*(?:@generated\b|Code generated .*DO NOT EDIT)/;
const MOST_DECISIONS = 8;
const MOST_WORDS = 5;
const COMMITS = 50;
const MOST_LOGGED_PATHS = 200;

/** Which decisions bear on files, a topic or a change. It uses no model. */
export async function findDecisions(
  folder: Folder,
  query: DecisionQuery,
  gate = new Gate(folder),
): Promise<FoundDecisions> {
  const listing = folder.list();
  const [change, index, paths, history] = await Promise.all([
    query.change && 'kind' in query.change ? folder.change(query.change) : query.change,
    DecisionIndex.of(folder, listing),
    listing,
    query.change || query.files ? folder.gitHistory() : undefined,
  ]);
  const { records, unreadable } = index.collection;
  const { readable, unread } = await sortFiles(gate, change ?? [], query.places);
  const touched = subjectOfChange(readable, index.words);
  const files: SubjectFile[] = [];
  for (const path of new Set(query.files?.map(tidyPath))) {
    const { text = '', why } = await readAsked(folder, gate, path);
    files.push(subjectOfFile(path, text));
    if (why) unread.push({ path, why });
  }
  const subject = { topic: query.topic?.trim() ?? '', versions: touched.versions, files: [...files, ...touched.files] };
  const logged = subject.files.flatMap(({ names }) => names).slice(0, MOST_LOGGED_PATHS);
  const commits = records.length > 0 ? await commitsIfAny(history, { paths: logged, limit: COMMITS }) : [];
  const words = index.words.search(wordingOf(subject));
  const all = rankDecisions(index, subject, words.matches, signalsFor(index, subject, commits, paths));
  const ranked = all.filter(({ record }) => record.binds || !query.only);

  const decisions: FoundDecision[] = [];
  let withheld = 0;
  for (const entry of ranked) {
    if (decisions.length >= (query.limit ?? MOST_DECISIONS)) break;
    const { path, status, binds, titleLine, title, decision } = entry.record;
    const file = await gate.read(path);
    if ('refused' in file && query.outgoing) {
      withheld++;
      continue;
    }
    const text = 'text' in file ? file.text : gate.clean(index.textOf(path), path);
    decisions.push({
      path,
      label: labelOf(entry.record),
      line: titleLine + 1,
      title: gate.mask(title),
      status,
      binds,
      decision: gate.mask(decision),
      reasons: reasonsFor(entry, text, index, words),
      text,
      score: entry.score,
    });
  }
  return {
    decisions,
    more: ranked.length - decisions.length - withheld,
    withheld,
    records: records.length,
    changed: change?.length,
    unread: [...unread, ...unreadable.map(({ path }): UnreadFile => ({ path, why: 'unreadable' }))],
  };
}

/** A file's text, or why it was not read. One that does not exist yet has neither. */
async function readAsked(
  folder: Folder,
  gate: Gate,
  path: string,
): Promise<{ text?: string; why?: UnreadFile['why'] }> {
  if (!path || path.startsWith('/') || isAbove(path)) {
    throw new InputError(`"${path}" is not a file of ${folder.name}. Give a path inside that folder.`);
  }
  if (await gate.denial(path, (await folder.resolve(path)) ?? path)) return { why: 'private' };
  const file = await folder.read(path);
  if ('text' in file) return file;
  if (file.problem === 'missing') return {};
  return { why: file.problem === 'outside' ? 'unreadable' : file.problem };
}

/** @param masked The record's text. The shared words are taken from it, so that none of them is part of a secret. */
function reasonsFor(
  { record, reasons, sharesWords }: Ranked,
  masked: string,
  index: DecisionIndex,
  words: WordSearch,
): string[] {
  const shared = sharesWords ? words.sharedWords(record, masked).slice(0, MOST_WORDS) : [];
  const amenders = index.citations.amendersOf(record).map(labelOf);
  return [
    ...reasons,
    ...(shared.length > 0 ? [`mentions ${listed(shared)}`] : []),
    ...(amenders.length > 0 ? [`superseded in part by ${listed(amenders)}`] : []),
  ];
}

/** A file whose lines are unknown still counts by its name. A private or generated one does not count at all. */
export async function sortFiles(
  gate: Gate,
  change: readonly ChangedFile[],
  places?: RecordPlaces,
): Promise<{ readable: ChangedFile[]; unread: UnreadFile[] }> {
  const readable: ChangedFile[] = [];
  const unread: UnreadFile[] = [];
  for (const file of change) {
    const { path, oldPath = path, problem } = file;
    if (await gate.denial(path, oldPath)) unread.push({ path, why: 'private' });
    else if (isMachineMade(path) || (isProse(path) && isGeneratedRecord(path, places)) || wasGenerated(file)) {
      unread.push({ path, why: 'generated' });
    } else {
      readable.push(file);
      if (problem) unread.push({ path, why: problem });
    }
  }
  return { readable, unread };
}

/** Only a mark that was there before counts, or adding one would hide any edit. */
function wasGenerated({ lines }: ChangedFile): boolean {
  return lines.slice(0, 5).some(({ sign, text }) => sign !== '+' && GENERATED.test(text));
}
