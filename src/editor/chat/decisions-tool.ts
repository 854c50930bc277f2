import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import * as z from 'zod';
import { decisionsIn } from '../../app/agents/decisions';
import { InputError } from '../../domain/fault';
import { EditorFolder } from '../folder';
import { obstacle } from '../preconditions';
import { pathIn } from '../workspace-paths';

// The editor does not hold an agent to the schema in the manifest.
const Text = z.string().trim().max(2000).optional();
const Input = z
  .strictObject({ file: Text, topic: Text, change: z.boolean().optional(), proposed: z.boolean().optional() })
  .refine(({ file, topic, change }) => file || topic || change);

/** The ADRs of all the window's folders that bear on a file or a topic. */
export async function acceptedDecisions(input: unknown): Promise<string> {
  const blocked = obstacle();
  if (blocked) throw new InputError(blocked.text);
  const asked = Input.safeParse(input).data;
  if (!asked) {
    throw new InputError('Give "file", "topic" or both, as strings of at most 2,000 characters, and no more.');
  }

  const { file } = asked;
  const folders = EditorFolder.all().map((folder) => {
    const path = file && isAbsolute(file) ? pathIn(folder.root, vscode.Uri.file(file)) : file;
    return { folder, files: path ? [path] : [], prefix: `${folder.name}/` };
  });
  return decisionsIn(folders, asked);
}
