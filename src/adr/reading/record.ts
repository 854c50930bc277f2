import { fieldsOf, type Field } from '../document/fields';
import { outlineOf, titleSection, type Outline } from '../document/outline';
import { evidenceIn, type Evidence } from '../evidence/comment';
import { dateIn } from '../language/dates';
import { nameOf } from './name';
import { optionsOf } from './options';
import { statusOf, type Status } from './status';
import { titleOf } from './title';

export interface AdrRecord {
  readonly path: string;
  /** Without its number. */
  readonly title: string;
  /** From 0. */
  readonly titleLine: number;
  readonly status: Status;
  readonly options: readonly string[];
  /** YYYY-MM-DD, from the name or the metadata. */
  readonly date?: string;
  /** Only a record that Deliberate saved has any. */
  readonly evidence?: Evidence;
}

export const readRecord = (path: string, text: string): AdrRecord => recordOf(path, outlineOf(path, text));

export function recordOf(path: string, outline: Outline): AdrRecord {
  const name = nameOf(path);
  const fields = fieldsOf(outline);
  return {
    path,
    title: titleOf(name, outline, fields),
    titleLine: titleSection(outline)?.line ?? 0,
    status: statusOf(path, outline, fields),
    options: optionsOf(outline),
    date: name.date || dateOf(fields),
    evidence: evidenceIn(outline),
  };
}

const dateOf = (fields: readonly Field[]): string | undefined =>
  dateIn(fields.find(({ topic }) => topic === 'date')?.value ?? '')?.iso;
