import { askFromDraft } from '../app/adrs/ask-from-draft';
import { revisit } from '../app/check/start-revisit';
import type { ContextChoices } from '../app/deliberate/first-call';
import { valuesToLift } from '../app/deliberate/masks';
import type { StartRequest } from '../app/deliberate/preparation';
import type { Ask } from '../domain/deliberation/brief';
import { InputError } from '../domain/fault';
import type { Folder } from '../engine/ports/folder';
import type { CONTEXT_FLAGS, RunFlags } from './flags';
import { existingPath, pathBelow } from './wiring/paths';

type AskingFlags = Pick<RunFlags, keyof typeof CONTEXT_FLAGS>;

/** What the question and the flags ask about, with every named file checked. */
export async function askedIn(
  folder: Folder,
  typed: string,
  flags: AskingFlags,
): Promise<{ ask: Pick<Ask, 'question' | 'options' | 'draft' | 'revisits'>; wanted: ContextChoices }> {
  const exclude = excludeFrom(folder, flags);
  const { ask, wanted } = await startFrom(folder, { ...flags, exclude });
  const named = await Promise.all((flags.file ?? []).map((file) => fileFrom(folder, file)));
  const files = [...(wanted?.files ?? []), ...named];
  if (!typed.trim() && files.length === 0) {
    throw new InputError('Give a question, or a --file or --draft that raises one.');
  }
  const lifted = await valuesToLift(folder, flags.unmask?.map((given) => pathBelow(folder, given) ?? given) ?? []);
  return {
    ask: { ...ask, question: typed || (ask.question ?? ''), options: flags.option ?? ask.options ?? [] },
    wanted: { ...wanted, files, lifted, exclude },
  };
}

async function startFrom(folder: Folder, { draft, revisit: adr, exclude }: AskingFlags): Promise<StartRequest> {
  if (adr !== undefined && draft !== undefined) throw new InputError('Give --draft or --revisit, not both.');
  if (adr !== undefined) return revisit(folder, await existingPath(folder, adr), { exclude });
  if (draft === undefined) return { ask: {} };
  const path = await existingPath(folder, draft);
  return { ask: await askFromDraft(folder, path, { exclude }), wanted: { files: [{ path }] } };
}

/** The rules of `--exclude`. A shell completes a path in full, but a rule starts at the workspace. */
export function excludeFrom(folder: Folder, { exclude }: Pick<RunFlags, 'exclude'>): string[] | undefined {
  return exclude?.map((glob) => {
    if (!glob.trim()) throw new InputError('--exclude needs a path or a glob, such as "docs/private" or "*.sql".');
    const path = pathBelow(folder, glob);
    return path === undefined ? glob : `/${path}`;
  });
}

/** `PATH`, `PATH:LINE` or `PATH:FROM-TO`, relative to the workspace. */
async function fileFrom(folder: Folder, given: string): Promise<NonNullable<ContextChoices['files']>[number]> {
  const [, name = given, first, last = first] = /^(.+):(\d+)(?:-(\d+))?$/.exec(given) ?? [];
  const path = await existingPath(folder, name);
  if (first === undefined) return { path };
  const [from, to] = [Number(first), Number(last)];
  if (from < 1 || to < from) throw new InputError(`${given} names no lines. They count from 1, as in ${name}:10-40.`);
  return { path, from, to };
}
