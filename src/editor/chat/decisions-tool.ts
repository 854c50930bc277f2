import { isAbsolute } from 'node:path';
import * as vscode from 'vscode';
import * as z from 'zod';
import { findDecisions } from '../../app/find-decisions';
import { InputError } from '../../domain/fault';
import type { FoundDecisions } from '../../domain/found-decisions';
import { decisionsForAgent } from '../../render/decisions';
import { EditorFolder } from '../folder';
import { obstacle } from '../preconditions';
import { pathIn } from '../workspace-paths';

const MOST_RECORDS = 5;

// The editor does not hold an agent to the schema in the manifest.
const Text = z.string().trim().max(2000).optional();
const Input = z
  .strictObject({ file: Text, topic: Text, change: z.boolean().optional(), proposed: z.boolean().optional() })
  .refine(({ file, topic, change }) => file || topic || change);

/** The ADRs of all the window's folders that bear on a file or a topic, as they look through the gate. */
export async function acceptedDecisions(input: unknown): Promise<string> {
  const blocked = obstacle();
  if (blocked) throw new InputError(blocked.text);
  const asked = Input.safeParse(input).data;
  if (!asked) {
    throw new InputError('Give "file", "topic" or both, as strings of at most 2,000 characters, and no more.');
  }

  const answers = await Promise.all(EditorFolder.all().map((folder) => answerOf(folder, asked)));
  const decisions = answers.flatMap((answer) => answer.decisions).sort((a, b) => b.score - a.score);
  const total = (count: 'more' | 'withheld' | 'records'): number =>
    answers.reduce((sum, answer) => sum + answer[count], 0);
  return decisionsForAgent({
    decisions: decisions.slice(0, MOST_RECORDS),
    more: total('more') + Math.max(0, decisions.length - MOST_RECORDS),
    withheld: total('withheld'),
    records: total('records'),
    unread: answers.flatMap(({ unread }) => unread),
  });
}

async function answerOf(
  folder: EditorFolder,
  { file, topic, change, proposed }: z.infer<typeof Input>,
): Promise<FoundDecisions> {
  const path = file && isAbsolute(file) ? pathIn(folder.root, vscode.Uri.file(file)) : file;
  const query = { files: path ? [path] : [], topic, only: proposed ? undefined : ('binding' as const) };
  const found = await findDecisions(folder, {
    ...query,
    change: change ? { kind: 'uncommitted' } : undefined,
    outgoing: true,
    limit: MOST_RECORDS,
  });
  return { ...found, decisions: found.decisions.map((each) => ({ ...each, path: `${folder.name}/${each.path}` })) };
}
