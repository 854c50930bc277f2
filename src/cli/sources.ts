import { stat } from 'node:fs/promises';
import { isAbsolute, posix, relative, resolve, sep } from 'node:path';
import { DiskFolder } from '../adapters/disk/folder';
import { readDraft } from '../adr/reading/draft';
import { checkRewritable } from '../adr/writing/save';
import { InputError } from '../domain/fault';
import type { Folder } from '../engine/ports/folder';
import type { ContextRequest } from '../evidence/gather';
import { gate } from '../evidence/workspace';

export async function folderAt(dir: string): Promise<Folder> {
  const found = await stat(dir).catch(() => undefined);
  if (!found?.isDirectory()) {
    throw new InputError(`${resolve(dir)} is not a folder. Give the project's folder with --workspace.`);
  }
  return new DiskFolder(dir);
}

/** `PATH`, `PATH:LINE` or `PATH:FROM-TO`, relative to the workspace. */
export async function fileFrom(
  folder: Folder,
  root: string,
  given: string,
): Promise<NonNullable<ContextRequest['files']>[number]> {
  const [, name = given, first, last = first] = /^(.+):(\d+)(?:-(\d+))?$/.exec(given) ?? [];
  const path = await pathIn(folder, root, name);
  if (first === undefined) return { path };
  const [from, to] = [Number(first), Number(last)];
  if (from < 1 || to < from) throw new InputError(`${given} names no lines. They count from 1, as in ${name}:10-40.`);
  return { path, from, to };
}

export async function draftFrom(
  folder: Folder,
  root: string,
  given: string,
): Promise<ReturnType<typeof readDraft> & { path: string }> {
  const path = await pathIn(folder, root, given);
  const file = await gate(folder).read(path);
  if ('refused' in file) throw new InputError(`${given} cannot be used: ${file.refused}`);
  checkRewritable(path, file.text);
  return { ...readDraft(path, file.text), path };
}

async function pathIn(folder: Folder, root: string, name: string): Promise<string> {
  const path = posix.normalize((isAbsolute(name) ? relative(root, name) : name).replaceAll(sep, '/'));
  const file = await folder.read(path);
  if ('problem' in file && file.problem === 'missing') {
    throw new InputError(`There is no file ${name} in ${resolve(root)}. Paths are relative to the workspace.`);
  }
  if ('problem' in file && file.problem === 'outside') {
    throw new InputError(
      `${name} leads out of the workspace, so it is never sent. Copy it into ${resolve(root)} first.`,
    );
  }
  return path;
}
