import { readRecord } from '../../adr/reading/record';
import type { AdrSave, State } from '../../domain/journal/state';
import type { Folder } from '../../engine/ports/folder';
import { oneLine } from '../../util/text';

const MARKS = 8;
const MARK_CHARACTERS = 60;
/** A shorter line, such as a heading or a status, says too little about who wrote it. */
const SHORTEST_MARK = 20;

/** A few lines by which to tell later whether a save into an existing file, such as a draft, has been undone. */
export async function marksFor(
  { adrs }: State,
  folder: Folder,
  path: string,
  text: string,
): Promise<string[] | undefined> {
  const before = await folder.read(path);
  if ('problem' in before) return undefined;
  const known = oneLine(before.text);
  const starts = text.split('\n').map((line) => oneLine(line).slice(0, MARK_CHARACTERS));
  const marks = starts.filter((start) => start.length >= SHORTEST_MARK && !known.includes(start)).slice(0, MARKS);
  return marks.length > 0 ? marks : adrs.findLast((earlier) => earlier.path === path)?.marks;
}

/** The user may edit an ADR, so it counts as saved while any of its marks is left. */
export async function isStillSaved(
  folder: Folder,
  { path, marks = [] }: Pick<AdrSave, 'path' | 'marks'>,
): Promise<boolean> {
  const file = await folder.read(path);
  if ('problem' in file) return file.problem !== 'missing';
  const text = oneLine(file.text);
  return marks.length > 0 ? marks.some((mark) => text.includes(mark)) : text !== '';
}

export async function isAccepted(folder: Folder, path: string): Promise<boolean> {
  const file = await folder.read(path);
  return 'text' in file && readRecord(path, file.text).status === 'accepted';
}
