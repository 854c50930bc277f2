import type { Folder } from '../../engine/ports/folder';
import { parentOf } from '../../util/paths';
import { readText } from '../document/file';
import { nameOf } from './name';
import { readRecord, type AdrRecord } from './record';

/** The YAML files of each directory. */
export type YamlFiles = ReadonlyMap<string, readonly string[]>;

/** A proposal's folder may hold examples in YAML too. */
const MOST_TRIED = 4;

/** A YAML file as the front matter of an empty record, so that it is read and changed by the same code. */
export const asFrontMatter = (yaml: string): string => `---\n${yaml.replace(/^(?:\uFEFF|---(?=\s))/, '#$&')}\n---`;

export const fromFrontMatter = (text: string): string => text.slice(4, -4).replace(/^#(?=\uFEFF|---\s)/, '');

export const isYaml = (path: string): boolean => /\.ya?ml$/i.test(path);

/**
 * A record that states no status may have it in a YAML file beside it: one of the same name or, if the record has a
 * folder of its own, any in that folder.
 */
export async function withStatusFile(folder: Folder, record: AdrRecord, yamlIn: YamlFiles): Promise<AdrRecord> {
  const { path } = record;
  const hasOwnFolder = nameOf(path).tail.includes('/');
  const stem = (file: string): string => file.replace(/\.\w+$/, '');
  const beside = record.status === 'unknown' ? (yamlIn.get(parentOf(path)) ?? []) : [];
  const candidates = beside.filter((file) => hasOwnFolder || stem(file) === stem(path));
  for (const statusFile of candidates.sort((a, b) => a.length - b.length).slice(0, MOST_TRIED)) {
    const { status, binds, links } = readRecord(path, asFrontMatter(await readText(folder, statusFile)));
    if (status === 'unknown') continue;
    const atTitle = links.map((link) => ({ ...link, line: record.titleLine }));
    return { ...record, status, statusFile, binds, links: [...atTitle, ...record.links] };
  }
  return record;
}
