import { maxBy } from 'es-toolkit';
import { groupBy } from '../../util/group';
import { baseOf, isAbove, isWithin, parentOf } from '../../util/paths';
import { pathSegment, slug } from '../../util/slug';
import { capitalised } from '../../util/text';
import { formatOf } from '../document/markup';
import { dateIn } from '../language/dates';
import type { StatedStatus } from '../language/languages';
import type { AdrCollection } from '../reading/find';
import { nameOf, type Name } from '../reading/name';
import { adrFolderIn, isForeign } from '../reading/recognise';
import type { AdrRecord } from '../reading/record';
import { statusOfFolder } from '../reading/status';

const DEFAULT_FOLDER = 'docs/adr';
const RECENT = 5;

/** The records that are kept, and numbered, together. */
export interface Series {
  readonly directory: string;
  /** Oldest first. */
  readonly records: readonly AdrRecord[];
}

export interface NewRecord {
  readonly title: string;
  /** YYYY-MM-DD */
  readonly date: string;
  /** Undefined for a team that writes none. */
  readonly status?: StatedStatus;
}

/** What a record says about itself, once it has a path. */
export interface AdrMetadata extends NewRecord {
  readonly path: string;
}

const directoryOf = ({ path }: AdrRecord): string => nameOf(path).directory;

/** The series that a new record joins: that of the package with the file `near`, or else the main one. */
export function seriesFor(collection: AdrCollection, near = ''): Series {
  const directories = new Set(collection.records.map(directoryOf));
  const namedFolder = (directory: string): string | undefined =>
    collection.configured.find((named) => named && isWithin(directory, named)) ?? adrFolderIn(`${directory}/`);
  const siblings = groupBy(
    [...directories].filter((directory) => directory && !namedFolder(directory)),
    parentOf,
  );
  // Folders such as `security` and `billing`, side by side or beside records, are the subjects of one ADR folder.
  const isSubject = (directory: string): boolean => {
    const parent = parentOf(directory);
    return (parent !== '' && directories.has(parent)) || (siblings.get(parent)?.length ?? 0) > 1;
  };
  const adrFolderOf = (directory: string): string =>
    namedFolder(directory) ?? (isSubject(directory) ? parentOf(directory) : directory);
  const adrFolders = groupBy(collection.records, (record) => adrFolderOf(directoryOf(record)));
  const size = (adrFolder: string): number => adrFolders.get(adrFolder)?.length ?? 0;
  const ranked = [...adrFolders.keys()].sort(
    (a, b) => Number(!!packageOf(a)) - Number(!!packageOf(b)) || size(b) - size(a),
  );
  // The workspace folder's own records come before those of the repository around it.
  const all = [...collection.configured, ...ranked].sort((a, b) => Number(isAbove(a)) - Number(isAbove(b)));
  const around = all.filter((adrFolder) => packageOf(adrFolder) && isWithin(near, packageOf(adrFolder)));
  const nearest = maxBy(around, (adrFolder) => packageOf(adrFolder).length);
  const adrFolder = nearest ?? all[0] ?? emptyAdrFolder(collection);
  return seriesIn(adrFolder, adrFolders.get(adrFolder) ?? []);
}

/** `packages/web` for `packages/web/docs/adr`; blank for an ADR folder that serves the whole folder. */
function packageOf(adrFolder: string): string {
  const folders = adrFolder.split('/').slice(0, -1);
  const docs = folders.findIndex((folder) =>
    /^[._]?(?:docs?|documentation|architecture|site|website|wiki)$/i.test(folder),
  );
  return folders.slice(0, docs < 0 ? undefined : docs).join('/');
}

function emptyAdrFolder({ templates, paths }: AdrCollection): string {
  const adrFolders = [...templates, ...paths.filter(formatOf)].flatMap((path) => adrFolderIn(path) ?? []);
  return (
    adrFolders.find((adrFolder) => !isForeign(adrFolder) && /^[./]*$/.test(packageOf(adrFolder))) ?? DEFAULT_FOLDER
  );
}

/** Subfolders share their ADR folder's numbers, unless each starts again or has a prefix of its own. */
function seriesIn(adrFolder: string, records: readonly AdrRecord[]): Series {
  const groups = groupBy(records, directoryOf);
  const newest = records.at(-1);
  const directory = groups.has(adrFolder) || !newest ? adrFolder : directoryOf(newest);
  const own = groups.get(directory) ?? [];
  const numbers = new Set(own.map(({ path }) => nameOf(path).number).filter((number) => number !== undefined));
  const prefixes = new Set(own.map(({ path }) => nameOf(path).prefix));
  const apart = new Set(
    [...groups].flatMap(([other, group]) => {
      const names = group.map(({ path }) => nameOf(path));
      const clashes = names.filter(({ number, prefix }) => !prefixes.has(prefix) || numbers.has(number ?? -1));
      return other !== directory && !statusOfFolder(baseOf(other)) && clashes.length > names.length / 2 ? [other] : [];
    }),
  );
  return { directory, records: records.filter((record) => !apart.has(directoryOf(record))) };
}

/** The path of the next record, named as the latest ones are. It is free, in any letter case. */
export function nextPath(
  collection: AdrCollection,
  series: Series,
  { title, date, status = 'proposed' }: NewRecord,
): string {
  const names = series.records.map(({ path }) => nameOf(path));
  const peers = usualNames(names);
  const example = peers.at(-1) ?? firstName(collection, series.directory);
  const id = example.date === undefined ? nextNumber(example, names) : nextDateId(example, names, date);
  const joiner =
    peers.map((peer) => /[-_ ]/.exec(peer.slug)?.[0]).findLast(Boolean) ?? (example.gap === '_' ? '_' : '-');
  const words = example.slug || !id ? example.gap + spelledLike(example, title, joiner) : '';
  const stem = [directoryFor(series, status), example.prefix + id + words].filter(Boolean).join('/');
  const taken = new Set(collection.paths.map((path) => path.toLowerCase()));
  const pathOf = (own: string): string => own + example.tail.replace('*', baseOf(own));
  let path = pathOf(stem);
  for (let copy = 2; taken.has(path.toLowerCase()); copy++) path = pathOf(stem + joiner + copy);
  return path;
}

/** A title as a name's words: in lower case, unless the example is like `0007 Queue work` or `0007QueueWork`. */
function spelledLike(example: Name, title: string, joiner: string): string {
  const isCapitalised = /^\p{Lu}\p{Ll}/u.test(example.slug);
  const isRunTogether = isCapitalised && example.id !== '' && !/[-_ ]/.test(example.gap + example.slug);
  if (isRunTogether) return pathSegment(title).split('-').map(capitalised).join('');
  return (isCapitalised && joiner === ' ' ? pathSegment : slug)(title).replaceAll('-', joiner);
}

/** The names in the scheme that most of the latest follow, the newest last. */
function usualNames(names: readonly Name[]): Name[] {
  const identified = names.filter(({ id }) => id);
  const candidates = identified.length >= names.length / 3 ? identified : names.filter(({ id }) => !id);
  const schemeOf = ({ prefix, date, tail }: Name): string => `${prefix} ${date === undefined} ${tail.includes('/')}`;
  const recent = candidates.slice(-RECENT).map(schemeOf);
  const votes = (scheme: string): number => recent.filter((other) => other === scheme).length;
  const winner = recent.toSorted((a, b) => votes(a) - votes(b)).at(-1);
  return candidates.filter((name) => schemeOf(name) === winner).sort((a, b) => (a.number ?? 0) - (b.number ?? 0));
}

/** With no record to follow, a template may still show the format, and with `000-template.md` the numbering. */
function firstName({ templates }: AdrCollection, directory: string): Name {
  const template = nameOf(templates.find((path) => isWithin(path, directory)) ?? 'template.md');
  return template.number === 0 ? template : { ...template, prefix: '', id: '0000', number: 0, gap: '-' };
}

function nextNumber(example: Name, names: readonly Name[]): string {
  if (!example.id) return '';
  const highest = names.reduce((most, { number = 0 }) => Math.max(most, number), 0);
  return String(highest + 1).padStart(example.id.length, '0');
}

function nextDateId({ id }: Name, names: readonly Name[], date: string): string {
  const [, day = '', time = '', mark = '', counter = ''] = /^(\d{8}|.{10})(\d*)(\D?)(\d*)$/.exec(id) ?? [];
  const spelled = /\D/.test(day) ? (dateIn(day)?.respell(date) ?? date) : date.replaceAll('-', '');
  const today = names.filter((name) => name.date === date).map((name) => Number(name.id.slice(day.length + 1)));
  const count = String(today.reduce((most, used) => Math.max(most, used), 0) + 1).padStart(counter.length, '0');
  return spelled + '0'.repeat(time.length) + (counter && mark + count);
}

/** Where all records are sorted into folders by status, the new one goes with its like. */
function directoryFor({ directory, records }: Series, status: StatedStatus): string {
  if (!statusOfFolder(baseOf(directory))) return directory;
  const folders = records.map(directoryOf);
  const alike = folders.find((folder) => statusOfFolder(baseOf(folder)) === status);
  return alike ?? [parentOf(directory), status].filter(Boolean).join('/');
}
