import { sortBy } from 'es-toolkit';
import pLimit from 'p-limit';
import type { FileProblem, Folder } from '../../engine/ports/folder';
import { groupBy } from '../../util/group';
import { isWithin, parentOf } from '../../util/paths';
import { formatOf } from '../document/markup';
import { outlineOf } from '../document/outline';
import { listedPath, withoutRepeats, type AdrLink } from './links';
import { nameOf, RECORD_PREFIX } from './name';
import { adrFolderIn, isForeign, kindOf } from './recognise';
import { decisionSections, recordOf, type AdrRecord } from './record';
import { configuredFolders, submodules } from './settings';
import { isYaml, withStatusFile, type YamlFiles } from './status-file';

/** All that a workspace folder keeps by way of ADRs. */
export interface AdrCollection {
  /** Oldest first. */
  readonly records: readonly AdrRecord[];
  readonly templates: readonly string[];
  /** The directories that a tool's configuration names, the main one first. */
  readonly configured: readonly string[];
  /** The records that could not be read. They are listed all the same. */
  readonly unreadable: readonly { readonly path: string; readonly problem: FileProblem }[];
  /** Every file of the folder, except those of submodules. */
  readonly paths: readonly string[];
  /** The folder's path in its repository. It is blank or ends in `/`. */
  readonly prefix: string;
}

/** Where records without a number may stand among other documents. */
const MIXED = /(?:^|\/)(?:architecture|arch|design|rfcs?|records)$|^$/i;
const SAMPLE = 3;
const MOST_PROBED = 12;

export const findRecords = async (folder: Folder): Promise<AdrRecord[]> => [...(await findAdrs(folder)).records];

export async function findAdrs(folder: Folder): Promise<AdrCollection> {
  const listed = await folder.list();
  const foreign = await submodules(folder, listed);
  const paths = listed.filter((path) => !foreign.some((submodule) => isWithin(path, submodule)));
  const configured = await configuredFolders(folder, paths);
  const yamlIn = groupBy(paths.filter(isYaml), parentOf);
  const limit = pLimit(8);
  const inspect: Inspect = (path, inAdrFolder) => limit(() => inspectFile(folder, path, inAdrFolder, yamlIn));

  const directories = [...groupBy(paths.filter(formatOf), (path) => nameOf(path).directory)];
  const found = await Promise.all(
    directories.map(async ([directory, files]) => {
      // A setting that names the top folder does not take in every folder below it.
      const isConfigured = configured.some((named) => (named ? isWithin(directory, named) : directory === ''));
      const adrFolder = adrFolderIn(`${directory}/`);
      if (!isConfigured && isForeign(adrFolder ?? directory)) return [];
      if (!isConfigured && adrFolder === undefined) return inspectElsewhere(directory, files, inspect);
      return Promise.all(files.map((path) => inspect(path, true)));
    }),
  );
  if (!found.flat().some(isRecord)) found.push(...(await inspectFullest(directories, inspect)));
  const prefix = (await folder.repository())?.prefix ?? '';
  const kept = found.map((inspected) => inspected.filter(isRecord));
  return {
    records: withLinksResolved(oldestFirst(kept.map(withBinding)), prefix),
    templates: found.flat().flatMap(({ kind, record }) => (kind === 'template' ? [record.path] : [])),
    unreadable: kept.flat().flatMap(({ record: { path }, problem }) => (problem ? [{ path, problem }] : [])),
    configured,
    paths,
    prefix,
  };
}

interface Inspected {
  readonly record: AdrRecord;
  readonly kind: ReturnType<typeof kindOf>;
  readonly problem?: FileProblem;
  /** It has a Decision section with nothing in it yet. */
  readonly isUndecided: boolean;
}

type LinkResolver = (link: AdrLink, from: string) => string | undefined;

const isRecord = ({ kind }: Inspected): boolean => kind === 'record';

type Inspect = (path: string, inAdrFolder: boolean) => Promise<Inspected>;

async function inspectFile(folder: Folder, path: string, inAdrFolder: boolean, yamlIn: YamlFiles): Promise<Inspected> {
  const file = await folder.read(path);
  const problem = 'problem' in file ? file.problem : undefined;
  const outline = outlineOf(path, 'text' in file ? file.text : '');
  const record = await withStatusFile(folder, recordOf(outline), yamlIn);
  const kind = problem === 'missing' ? 'other' : kindOf(record, outline, inAdrFolder);
  return { record, kind, problem, isUndecided: !record.decision && decisionSections(outline).length > 0 };
}

/** Whether most records have no status. Superseded and deprecated ones don't count, since any team marks those. */
export function writesNoStatus(records: readonly AdrRecord[]): boolean {
  const current = records.filter(({ status }) => status !== 'superseded' && status !== 'deprecated');
  return current.filter(({ status }) => status === 'unknown').length > current.length / 2;
}

/** The records of one directory. Where the team writes no status, every decision that it has written down binds. */
function withBinding(found: readonly Inspected[]): AdrRecord[] {
  const noStatus = writesNoStatus(found.flatMap(({ record, problem }) => (problem ? [] : record)));
  return found.map(({ record, isUndecided }) =>
    noStatus && record.status === 'unknown' && !isUndecided ? { ...record, binds: true } : record,
  );
}

/** Gives a path to each link by number, and drops the "related" links that lead to no record. */
function withLinksResolved(records: readonly AdrRecord[], prefix: string): AdrRecord[] {
  const paths = new Set(records.map(({ path }) => path));
  const targetOf = linkResolver({ records, prefix });
  return records.map((record) => {
    const links = record.links
      .map((link) => ({ ...link, path: targetOf(link, record.path) }))
      .filter(({ kind, path = '' }) => kind !== 'related' || paths.has(path));
    return { ...record, links: withoutRepeats(links) };
  });
}

/** Where a link in the file `from` leads. A number leads to the one record that has it, or else the one in that folder. */
export function linkResolver({ records, prefix }: Pick<AdrCollection, 'records' | 'prefix'>): LinkResolver {
  const byNumber = groupBy(records, ({ path }) => String(nameOf(path).number));
  return (link, from) => {
    if (link.path) return listedPath(link.path, prefix);
    const all = link.number === undefined ? [] : (byNumber.get(String(link.number)) ?? []);
    const near = all.length > 1 ? all.filter(({ path }) => nameOf(path).directory === nameOf(from).directory) : all;
    return near.length === 1 ? near[0]?.path : undefined;
  };
}

/**
 * A directory with an unrelated name holds ADRs if a sample of its numbered files are decisions. So a blog or a manual
 * costs a few reads, however long it is.
 */
async function inspectElsewhere(directory: string, files: readonly string[], inspect: Inspect): Promise<Inspected[]> {
  const numbered = files.filter((path) => nameOf(path).id);
  const step = Math.ceil(numbered.length / SAMPLE);
  const sample = await Promise.all(numbered.filter((_, at) => at % step === 0).map((path) => inspect(path, false)));
  const isAdrFolder = sample.filter(isRecord).length > sample.length / 2;
  const worthReading = files.filter(
    (path) => isAdrFolder || MIXED.test(directory) || RECORD_PREFIX.test(nameOf(path).prefix),
  );
  return Promise.all(worthReading.map((path) => inspect(path, isAdrFolder && nameOf(path).id !== '')));
}

/** The last resort, for records with neither a number nor an ADR folder: tries one file of each of the fullest folders. */
function inspectFullest(directories: readonly [string, string[]][], inspect: Inspect): Promise<Inspected[][]> {
  const fullest = directories
    .filter(([directory]) => !isForeign(directory) && !MIXED.test(directory) && !adrFolderIn(`${directory}/`))
    .map(([, files]) => files.filter((path) => !nameOf(path).id))
    .filter((files) => files.length >= SAMPLE)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_PROBED);
  return Promise.all(
    fullest.map(async (files) => {
      if (!isRecord(await inspect(files[Math.floor(files.length / 2)] ?? '', false))) return [];
      return (await Promise.all(files.map((path) => inspect(path, false)))).filter(isRecord);
    }),
  );
}

/** Within a directory the names give the order. Dates merge the directories; an undated record follows the one before. */
function oldestFirst(directories: readonly (readonly AdrRecord[])[]): AdrRecord[] {
  const timed = directories.flatMap((records) => {
    const keyed = records.map((record) => {
      const { number, id } = nameOf(record.path);
      const rank = number === undefined ? `${id ? 1 : 2}${record.date ?? ''}` : `0${String(number).padStart(14, '0')}`;
      return { record, key: `${rank} ${record.path}` };
    });
    let time = '';
    return sortBy(keyed, ['key']).map(({ record }) => {
      if (record.date && record.date > time) time = record.date;
      return { record, time };
    });
  });
  return sortBy(timed, ['time']).map(({ record }) => record);
}
