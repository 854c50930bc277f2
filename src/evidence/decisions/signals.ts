import { citationsIn } from '../../adr/citations';
import type { AdrRecord } from '../../adr/reading/record';
import type { DiffLine } from '../../domain/sources/change';
import type { Commit } from '../../engine/ports/git';
import { oneLine } from '../../util/text';
import { majorVersionsLeft, type Edit } from './classify-edits';
import type { DecisionIndex } from './decision-index';
import type { DecisionSubject, SubjectFile } from './subject';

/** Something other than shared words that ties a record to what was asked about. */
export interface DecisionSignal {
  readonly record: AdrRecord;
  readonly kind: keyof typeof WEIGHTS;
  readonly score: number;
  /** A phrase about the record that a person can check. Without one, the signal only changes the order. */
  readonly reason?: string;
}

/** For comparison, the record with the best match of words gets up to 1 for that. */
const WEIGHTS = {
  evidence: 1.5,
  version: 1.5,
  edited: 1,
  history: 0.8,
  citedHere: 0.5,
  cited: 0.5,
  scope: 0.5,
  named: 0.5,
};
/** A citation this few lines from an edit is taken to be about it. */
const NEAR_LINES = 3;

/** A file's share of a signal. It is larger for a whole file than for an edit, so that a tie outranks shared words. */
const shareOf = ({ edits }: SubjectFile, files: readonly SubjectFile[]): number => (edits ? 1 : 2.5) / files.length;

/**
 * All that ties records to a subject, other than shared words.
 * @param commits Those that changed the subject's files, the newest first.
 * @param paths Every file of the workspace.
 */
export function signalsFor(
  index: DecisionIndex,
  { files, versions }: DecisionSubject,
  commits: readonly Commit[],
  paths: readonly string[],
): DecisionSignal[] {
  const edited = new Set(files.flatMap(({ path, edits }) => (edits ? path : [])));
  const editedRecords = index.collection.records.filter(({ path }) => edited.has(path));
  return [
    ...signalsOn('edited', editedRecords, 1, 'is part of this change'),
    ...evidenceSignals(index, files),
    ...versions.flatMap(({ path, edit }) => versionSignals(index, path, edit)),
    ...files.flatMap((file) => [
      ...citationSignals(index, file, shareOf(file, files)),
      ...pathSignals(index, file, shareOf(file, files), paths),
    ]),
    ...historySignals(index, files, commits),
  ];
}

/** A signal for each record. The more records it points at, the less it counts for each. */
function signalsOn(
  kind: DecisionSignal['kind'],
  records: readonly AdrRecord[],
  share: number,
  reason?: string,
): DecisionSignal[] {
  const score = (WEIGHTS[kind] * share) / Math.sqrt(records.length);
  return records.map((record) => ({ record, kind, score, reason }));
}

/** Records that name the file in their text, or cover it with a scope. */
function pathSignals(
  index: DecisionIndex,
  { names, isProse }: SubjectFile,
  share: number,
  paths: readonly string[],
): DecisionSignal[] {
  const stated = (reason: string): string | undefined => (isProse ? undefined : reason);
  const named = names
    .flatMap((name) => index.paths.naming(name, paths))
    .flatMap(({ mention, isFolder, records }) =>
      signalsOn('named', records, isFolder ? share / 3 : share, stated(`names ${mention}${isFolder ? '/' : ''}`)),
    );
  const scoped = names.flatMap((name) =>
    index.paths
      .covering(name)
      .flatMap(({ scope, records }) => signalsOn('scope', records, share, stated(`its scope ${scope} covers ${name}`))),
  );
  return [...named, ...scoped];
}

function citationSignals(
  index: DecisionIndex,
  { path, lines, edits, isProse }: SubjectFile,
  share: number,
): DecisionSignal[] {
  const edited = new Set(edits?.flatMap((edit) => edit.lines));
  const reach = isProse ? 0 : NEAR_LINES;
  const places = new Map<AdrRecord, { at: DiffLine; isNear: boolean }>();
  for (const citation of citationsIn(lines.map(({ text }) => text.replaceAll('\r', ' ')).join('\n'))) {
    const at = lines[citation.line];
    const around = lines.slice(Math.max(0, citation.line - reach), citation.line + reach + 1);
    const isNear = around.some((line) => edited.has(line));
    for (const record of index.citations.resolve(citation, path)) {
      if (at && record.path !== path && (!places.has(record) || (isNear && !places.get(record)?.isNear))) {
        places.set(record, { at, isNear });
      }
    }
  }
  const near = [...places.values()].filter(({ isNear }) => isNear).length;
  return [...places].flatMap(([record, { at, isNear }]) => {
    const reason = at.sign === '-' ? `cited in a line removed from ${path}` : `cited at ${path}:${at.line}`;
    return isNear
      ? signalsOn('citedHere', [record], Math.sqrt(share / near), reason)
      : signalsOn('cited', [record], share / Math.sqrt(places.size), isProse ? undefined : reason);
  });
}

/** Records whose evidence quotes one of the files. It counts most when the change removes the very words. */
function evidenceSignals({ collection }: DecisionIndex, files: readonly SubjectFile[]): DecisionSignal[] {
  // A quote's path starts at the repository's top, or in an old comment at the folder that was open.
  const spellings = (name: string): string[] => [name, collection.prefix + name];
  const byName = new Map(files.flatMap((file) => file.names.flatMap(spellings).map((name) => [name, file] as const)));
  return collection.records.flatMap((record) =>
    (record.evidence?.quotes ?? []).flatMap(({ path, quote }) => {
      const file = byName.get(path);
      if (!file) return [];
      if (removes(file, quote)) return signalsOn('evidence', [record], 1, `rests on lines of ${path} that change`);
      return file.isProse
        ? []
        : signalsOn('evidence', [record], shareOf(file, files) / 2, `quotes ${path} as evidence`);
    }),
  );
}

/** Whether the file had these words before the change, and does not have them after it. */
function removes({ lines }: SubjectFile, words: string): boolean {
  const without = (sign: string): string =>
    oneLine(lines.flatMap((line) => (line.sign === sign ? [] : line.text)).join(' '));
  return without('+').includes(oneLine(words)) && !without('-').includes(oneLine(words));
}

/** A new major version matters to a record that says "React 17". */
function versionSignals(index: DecisionIndex, path: string, edit: Edit): DecisionSignal[] {
  return majorVersionsLeft(edit)
    .filter(({ name }) => index.words.has(name))
    .flatMap(({ name, major }) => {
      const mention = new RegExp(String.raw`\b${name}(?:[ @:]| version )v?${major.replace('.', '\\.')}\b`, 'i');
      const records = index.collection.records.filter(({ title, decision }) => mention.test(`${title}\n${decision}`));
      return signalsOn('version', records, 1, `decides on ${name} ${major}, which ${path} leaves`);
    });
}

/** Records that the messages of earlier commits to the files cite. */
function historySignals(
  index: DecisionIndex,
  files: readonly SubjectFile[],
  commits: readonly Commit[],
): DecisionSignal[] {
  const byName = new Map(files.flatMap((file) => file.names.map((name) => [name, file] as const)));
  return commits.flatMap(({ id, message, paths }, age) => {
    const touched = paths.flatMap((path) => byName.get(path) ?? []);
    const cited = new Set(citationsIn(message).flatMap((citation) => index.citations.resolve(citation, paths[0])));
    const code = touched.find(({ isProse }) => !isProse);
    const reason = code && `cited by commit ${id.slice(0, 7)}, which changed ${code.path}`;
    return signalsOn('history', [...cited], Math.sqrt(touched.length / files.length / cited.size) / (age + 1), reason);
  });
}
