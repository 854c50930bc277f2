import { askFromDraft } from '../app/adrs/ask-from-draft';
import { revisit } from '../app/check/start-revisit';
import { ticksFor, type ContextChoices } from '../app/deliberate/first-call';
import { valuesToLift } from '../app/deliberate/masks';
import type { StartRequest } from '../app/deliberate/preparation';
import { escalationStart } from '../app/document/deliberate-item';
import { readState } from '../app/history/stored';
import { supersedingStart } from '../app/review-changes/conflicts';
import type { Ask } from '../domain/deliberation/brief';
import { InputError } from '../domain/fault';
import { reviewOf } from '../domain/jobs/review';
import { agendaOf } from '../domain/journal/state';
import type { Folder } from '../engine/ports/folder';
import { parsePlace } from '../util/paths';
import type { CONTEXT_FLAGS, RunFlags, SOURCE_FLAGS } from './flags';
import { conflictsAt } from './session/conflicts';
import { checkItemIsFree } from './session/items';
import { existingPath, isFolder, pathBelow, pathOf } from './wiring/paths';
import { historyOf, storedFolder } from './wiring/storage';

type AskingFlags = Pick<RunFlags, keyof typeof CONTEXT_FLAGS>;
type SourceFlags = Pick<RunFlags, keyof typeof SOURCE_FLAGS>;

/** What the question and the flags ask about, with every named file checked. */
export async function askedIn(
  folder: Folder,
  typed: string,
  flags: AskingFlags,
): Promise<{ ask: Partial<Ask> & Pick<Ask, 'question' | 'options'>; wanted: ContextChoices }> {
  const { ask, wanted: given } = await startFrom(folder, { ...flags, exclude: excludeFrom(folder, flags) });
  const wanted = await wantedIn(folder, flags, given);
  if (!typed.trim() && !wanted.files?.length && !wanted.pasted?.length) {
    throw new InputError('Give a question, or a --file or --draft that raises one.');
  }
  return {
    ask: { ...ask, question: typed || (ask.question ?? ''), options: flags.option ?? ask.options ?? [] },
    wanted,
  };
}

/** Adds the sources that the flags name to those that the command begins with. */
export async function wantedIn(folder: Folder, flags: SourceFlags, own: ContextChoices = {}): Promise<ContextChoices> {
  const named = await Promise.all((flags.file ?? []).map((file) => fileFrom(folder, file)));
  const included = await Promise.all((flags.include ?? []).map((file) => existingPath(folder, file)));
  if (flags.paste?.some((text) => !text.trim())) throw new InputError('--paste is empty. Give it some text.');
  const files = [...(own.files ?? []), ...named];
  return {
    files: [...files.filter(({ path }) => !included.includes(path)), ...included.map((path) => ({ path }))],
    pasted: [...(own.pasted ?? []), ...(flags.paste ?? [])],
    ticks: { ...own.ticks, ...ticksFor(included) },
    lifted: await valuesToLift(folder, flags.unmask?.map((given) => pathBelow(folder, given) ?? given) ?? []),
    exclude: [...(own.exclude ?? []), ...(excludeFrom(folder, flags) ?? [])],
  };
}

async function startFrom(folder: Folder, flags: AskingFlags): Promise<StartRequest> {
  const { draft, revisit: adr, from, exclude } = flags;
  const [first, second] = (['draft', 'revisit', 'from'] as const).filter((name) => flags[name] !== undefined);
  if (second) throw new InputError(`Give --${first} or --${second}, not both.`);
  if (from !== undefined) return startFromJob(folder, from, flags);
  if (adr !== undefined) return revisit(folder, await existingPath(folder, adr), { exclude });
  if (draft === undefined) return { ask: {} };
  const path = await existingPath(folder, draft);
  // Scripts rely on getting the default protocol, whichever the draft suggests.
  const ask = { ...(await askFromDraft(folder, path, { exclude })), protocol: undefined };
  return { ask, wanted: { files: [{ path }] } };
}

/** `ID:ITEM` for an item of a document, or `ID:PATH:LINE` for a conflict of a review. */
async function startFromJob(folder: Folder, given: string, flags: AskingFlags): Promise<StartRequest> {
  const [, id, name] = /^(.+?):(.+)$/s.exec(given) ?? [];
  if (!id || !name) throw new InputError(`--from takes ID:ITEM or ID:PATH:LINE, not "${given}".`);
  const history = historyOf(flags);
  const state = await readState(history, id, storedFolder);
  if (!isFolder(folder, state.folder.uri)) {
    throw new InputError(`${id} belongs to another folder. Add --workspace ${pathOf(state.folder.uri)}.`);
  }
  if (agendaOf(state)) {
    await checkItemIsFree(state, name, history);
    return escalationStart(folder, state, name, flags);
  }
  const review = reviewOf(state);
  if (!review) throw new InputError(`${id} has no items or conflicts. It must be a finished review or document.`);
  const [conflict, ...others] = conflictsAt(folder, review, name).filter((each) => review.open.includes(each));
  if (!conflict) throw new InputError(`You dismissed that conflict. Take it back first: resume ${id} --reopen ${name}`);
  if (others.some(({ rule }) => rule.path !== conflict.rule.path)) {
    throw new InputError(`${name} goes against several ADRs. Name one, as in --from ${id}:${conflict.rule.path}`);
  }
  return supersedingStart(folder, state, conflict.id, flags);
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
  const { path: name, lines } = parsePlace(given);
  const path = await existingPath(folder, name);
  if (!lines) return { path };
  const { from, to } = lines;
  if (from < 1 || to < from) throw new InputError(`${given} names no lines. They count from 1, as in ${name}:10-40.`);
  return { path, from, to };
}
