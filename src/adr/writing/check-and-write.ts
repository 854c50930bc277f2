import { changedError, InputError } from '../../domain/fault';
import type { FileChanges, Folder } from '../../engine/ports/folder';
import { baseOf, follow, isAbove, isWindowsDevice, parentOf } from '../../util/paths';
import { formatOf } from '../document/markup';

/** A path as the user typed it, made relative to the folder. */
export async function checkedPath(folder: Folder, typed: string): Promise<string> {
  const path = follow('', typed.trim());
  if (path === undefined || /(?:^|\/)\.git\//i.test(path)) throw notInFolderError(typed);
  if (!formatOf(path)) throw new InputError(`"${typed}" cannot name an ADR. End it with .md, .adoc or .rst.`);
  if (/[<>:"|?*\p{Cc}]/u.test(path)) {
    throw new InputError(`${typed} has a character that Windows refuses in a file name. Leave out < > : " | ? and *.`);
  }
  const refused = path.split('/').find((name) => name !== '..' && (isWindowsDevice(name) || /[. ]$/.test(name)));
  if (refused) throw new InputError(`Windows cannot have a file or folder named "${refused}". Choose another name.`);

  // Any directory on the path may be a symbolic link that leads out. Above the workspace folder only the file itself
  // is checked, since the directories there cannot be read even where their ADRs can.
  for (let step = path; step && baseOf(step) !== '..'; step = isAbove(step) ? '' : parentOf(step)) {
    const found = await folder.read(step);
    if ('problem' in found && found.problem === 'outside') throw notInFolderError(path);
  }
  return path;
}

const notInFolderError = (path: string): InputError =>
  new InputError(
    `${path} is not among the workspace folder's files. Give a path inside it, such as docs/adr/0001-title.md.`,
  );

const takenError = (path: string): InputError =>
  new InputError(`${path} already exists, and was left as it is. Choose another name or number.`);

/** Whether a file's bytes survived being read as UTF-8, so that it can be written back. */
export const isRewritable = (text: string): boolean => !text.includes('\uFFFD');

export function checkRewritable(path: string, text: string): void {
  if (!isRewritable(text)) throw new InputError(`${path} is not UTF-8 text. Save it as UTF-8, and try again.`);
}

export async function checkFree(folder: Folder, path: string): Promise<void> {
  if ((await folder.resolve(await checkedPath(folder, path))) !== undefined) throw takenError(path);
}

/** Refuses changes unless every file is as it was read, and every new path is free. */
export async function checkChanges(folder: Folder, { created, edits, moved }: FileChanges): Promise<void> {
  for (const { path, before } of edits) {
    const file = await folder.read(path);
    if ('problem' in file || file.text !== before) throw changedError(path);
    checkRewritable(path, before);
  }
  for (const path of [created?.path, moved?.to]) if (path !== undefined) await checkFree(folder, path);
}

/** Makes checked changes: in one step where the folder can, or else one by one. */
export async function writeChanges(folder: Folder, changes: FileChanges): Promise<void> {
  if (folder.apply) return folder.apply(changes);
  const { created, edits, moved } = changes;
  if (created && !(await folder.create(created.path, created.text))) throw takenError(created.path);
  for (const { path, before, after } of edits) {
    if (path === moved?.from) {
      if (!(await folder.create(moved.to, after))) throw takenError(moved.to);
      if (!(await folder.remove(path, before))) throw changedError(path);
    } else if (!(await folder.replace(path, before, after))) {
      throw changedError(path);
    }
  }
}

export async function checkAndWrite(folder: Folder, changes: Pick<FileChanges, 'subject' | 'edits'>): Promise<void> {
  await checkChanges(folder, changes);
  if (changes.edits.length > 0) await writeChanges(folder, changes);
}
