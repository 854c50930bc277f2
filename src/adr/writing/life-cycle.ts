import { partition, uniq } from 'es-toolkit';
import { InputError } from '../../domain/fault';
import type { FileEdit, Folder } from '../../engine/ports/folder';
import type { AdrFile } from '../document/file';
import { outlineOf, titleSection } from '../document/outline';
import { syntaxOf } from '../document/syntax';
import type { StatedStatus } from '../language/languages';
import { linkResolver, writesNoStatus, type AdrCollection } from '../reading/find';
import { linkTarget } from '../reading/links';
import { readRecord } from '../reading/record';
import { asFrontMatter, fromFrontMatter } from '../reading/status-file';
import { isRewritable } from './check-and-write';
import { indexEdits } from './index-page';
import { seriesFor, type Series } from './naming';
import { withRelation, withStatus, withStatusAlone, withSuccessor } from './status-edits';

/** A record's title as its heading has it, with the number if there is one. */
export function fullTitle({ path, text }: AdrFile): string {
  const outline = outlineOf(path, text);
  const { title } = readRecord(path, text);
  const heading = titleSection(outline)?.heading;
  return heading?.endsWith(title) ? heading : title;
}

const linkTo = (from: AdrFile, to: AdrFile, prefix: string): string =>
  syntaxOf(outlineOf(from.path, from.text)).link(fullTitle(to), linkTarget(from.path, to.path, prefix));

/** The records that this one says it supersedes. Until it is accepted, its link is the only trace of that. */
export function predecessorsOf({ path, text }: AdrFile, collection: AdrCollection): string[] {
  const superseding = readRecord(path, text).links.filter(({ kind, inPart }) => kind === 'supersedes' && !inPart);
  const targetOf = linkResolver(collection);
  return uniq(superseding.flatMap((link) => targetOf(link, path) ?? []));
}

/** Notes in a record that it supersedes another. That one changes only when this one is accepted. */
export function withPredecessor(record: AdrFile, old: AdrFile, collection: AdrCollection): string {
  if (predecessorsOf(record, collection).includes(old.path)) return record.text;
  return withRelation(record.path, record.text, 'supersedes', linkTo(record, old, collection.prefix));
}

/** Marks each record that this one supersedes, unless it names this one already. Other linked documents stay as they are. */
async function supersedingEdits(
  folder: Folder,
  { records, prefix }: AdrCollection,
  record: AdrFile,
  predecessors: readonly string[],
): Promise<FileEdit[]> {
  const edits = predecessors.map(async (path) => {
    const file = await folder.read(path);
    if ('problem' in file) {
      throw new InputError(
        `${record.path} supersedes ${path}, which cannot be read (${file.problem}). Fix or remove that link, and try again.`,
      );
    }
    const old = records.find((other) => other.path === path);
    const isMarked = old?.links.some((link) => link.kind === 'supersededBy' && link.path === record.path);
    if (!old || (isMarked && old.status === 'superseded')) return [];
    const link = linkTo({ path, text: file.text }, record, prefix);
    if (!old.statusFile) return [{ path, before: file.text, after: withSuccessor(path, file.text, link) }];
    return [
      { path, before: file.text, after: withRelation(path, file.text, 'supersededBy', link) },
      ...(await statusFileEdits(folder, path, old.statusFile, 'superseded')),
    ];
  });
  return (await Promise.all(edits)).flat();
}

async function statusFileEdits(
  folder: Folder,
  record: string,
  path: string,
  status: StatedStatus,
): Promise<FileEdit[]> {
  const file = await folder.read(path);
  if ('problem' in file) return [];
  const after = fromFrontMatter(withStatus(record, asFrontMatter(file.text), status));
  return after === file.text ? [] : [{ path, before: file.text, after }];
}

/** The changes to other files that go with a record. */
interface FollowingChanges {
  readonly edits: readonly FileEdit[];
  /** The records that those edits mark as superseded. */
  readonly superseded: readonly string[];
  readonly notices: readonly string[];
}

/** Brings other files in line with a record: its entry in the index and, if it binds, the records that it supersedes. */
export async function followingChanges(
  folder: Folder,
  collection: AdrCollection,
  file: AdrFile,
  known: {
    readonly date: string;
    readonly series?: Series;
    readonly movedFrom?: string;
    readonly status?: StatedStatus;
  },
): Promise<FollowingChanges> {
  const { path, text } = file;
  const record = readRecord(path, text);
  const status = known.status ?? (record.status === 'unknown' ? undefined : record.status);
  const series = known.series ?? seriesFor(collection, path);
  const binds = status ? status === 'accepted' : writesNoStatus(series.records);
  const predecessors = binds ? predecessorsOf(file, collection) : [];
  const marks = await supersedingEdits(folder, collection, file, predecessors);
  const superseded = predecessors.filter((old) => marks.some((edit) => edit.path === old));
  const update = { ...known, path, title: record.title, status, date: record.date ?? known.date, superseded };
  const indexes = await indexEdits(folder, collection, series, update);
  const [rewritable, others] = partition(indexes, ({ before }) => isRewritable(before));
  const notices = others.map((index) => `${index.path} is not UTF-8 text, so update it yourself.`);
  return { edits: [...marks, ...rewritable], superseded, notices };
}

/** The changes that accept a record, its own first. If it was turned down, the reason for that is removed. */
export async function acceptance(
  folder: Folder,
  collection: AdrCollection,
  file: AdrFile,
  date: string,
): Promise<FollowingChanges> {
  const { path, text } = file;
  const { status, binds, statusFile } =
    collection.records.find((other) => other.path === path) ?? readRecord(path, text);
  if (status === 'superseded') {
    throw new InputError(
      `${path} is superseded. To return to its decision, write a new ADR that supersedes its successor.`,
    );
  }
  const following = await followingChanges(folder, collection, file, { date, status: 'accepted' });
  if (binds) return following;
  const after = isTurnedDown(status)
    ? withStatusAlone(path, text, 'accepted', date)
    : withStatus(path, text, 'accepted');
  const own = statusFile
    ? await statusFileEdits(folder, path, statusFile, 'accepted')
    : [{ path, before: text, after }];
  return { ...following, edits: [...own, ...following.edits] };
}

export const isTurnedDown = (status: string): boolean => status === 'rejected' || status === 'deprecated';
