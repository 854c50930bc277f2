import { readFiles, type AdrFile } from '../../adr/document/file';
import { formatOf, isPlaceholder } from '../../adr/document/markup';
import type { AdrCollection } from '../../adr/reading/find';
import { nameOf } from '../../adr/reading/name';
import { readRecord } from '../../adr/reading/record';
import type { Status } from '../../adr/reading/status';
import type { DraftFile } from '../../adr/writing/complete';
import { lineHash } from '../../adr/writing/earlier-text';
import { savedAdr } from '../../domain/decisions/logged';
import type { JournalEvent } from '../../domain/journal/events';
import type { State } from '../../domain/journal/state';
import type { Folder } from '../../engine/ports/folder';
import { baseOf, parentOf } from '../../util/paths';
import { LINE_END } from '../../util/text';
import { decidedIn } from './content';

const MOST_COMPARED = 200;

const isClosed = (status: Status): boolean => status !== 'draft' && status !== 'proposed' && status !== 'unknown';

/**
 * The draft that saving completes. There is none once it is accepted or turned down, or has this very decision already:
 * saving then makes a record of its own.
 */
export async function draftToComplete(
  folder: Folder,
  collection: AdrCollection,
  state: State,
  events: readonly JournalEvent[],
): Promise<{ draft?: DraftFile; notice?: string }> {
  const asked = state.ask.draft?.path;
  if (asked === undefined || !formatOf(asked)) return {};
  const completions = events.filter((event) => event.type === 'completing');
  const paths = [...completions.map(({ path }) => path).reverse(), asked];
  const file = (await readFiles(folder, paths))[0] ?? (await renamedDraft(folder, collection, state, asked));
  if (!file) return { notice: `The draft ${asked} is gone, so this is a new record.` };

  const { status, decision } = readRecord(file.path, file.text);
  if (isClosed(status)) {
    return { notice: `${file.path} is ${status}, so it stays as it is and this is a new record.` };
  }
  const ours = new Set(completions.flatMap(({ lines }) => lines));
  const present = file.text.split(LINE_END).map(lineHash);
  const added = new Set(present.filter((line) => ours.has(line)));
  if (added.size > 0 && savedAdr(state).current !== undefined) return {};
  return { draft: { ...file, added, choiceLost: choiceLost(state, decision) } };
}

/** Whether the author had chosen one of the options, and the user has taken another. */
function choiceLost(state: State, written: string): boolean {
  const { verdict, choice, chosen } = decidedIn(state);
  if (choice === undefined || !written) return false;
  const drafted = state.brief?.options.find(({ isDrafted }) => isDrafted);
  if (drafted && state.ask.draft?.decision) return drafted.id !== chosen?.id;
  const named = verdict.options.filter(({ name }) => written.toLowerCase().includes(name.toLowerCase()));
  return named.length > 0 && named.every((option) => option !== chosen);
}

/** Finds a draft that was renamed: the one document that has most of its lines, or else the one with its number. */
async function renamedDraft(
  folder: Folder,
  collection: AdrCollection,
  { context }: State,
  old: string,
): Promise<AdrFile | undefined> {
  const known = new Set([...context.items.map(({ path }) => path), ...collection.templates]);
  const settled = new Set(collection.records.flatMap(({ path, status }) => (isClosed(status) ? path : [])));
  const isNear = (path: string): boolean => parentOf(path) === parentOf(old) || baseOf(path) === baseOf(old);
  const paths = [
    ...folder.openPaths(),
    ...collection.paths.filter(isNear).reverse(),
    ...collection.records.map(({ path }) => path).reverse(),
  ];
  const candidates = [...new Set(paths)].filter(
    (path) => formatOf(path) === formatOf(old) && !known.has(path) && !settled.has(path),
  );
  const files = await readFiles(folder, candidates.slice(0, MOST_COMPARED));

  const templates = await readFiles(folder, collection.templates);
  const seen = context.items.filter(({ path }) => path === old).flatMap(({ text }) => text.split('\n'));
  const lines = seen
    .map((line) => line.trim())
    .filter(
      (line) =>
        /\S+\s+\S+\s+\S|.{20}/.test(line) && !isPlaceholder(line) && !templates.some(({ text }) => text.includes(line)),
    );
  const alike = files.filter(({ text }) => lines.filter((line) => text.includes(line)).length > lines.length / 2);
  const { id, directory } = nameOf(old);
  const sameNumber = ({ path }: AdrFile): boolean =>
    id !== '' && nameOf(path).id === id && nameOf(path).directory === directory;
  const found = alike.length === 1 ? alike : (lines.length > 0 ? alike : files).filter(sameNumber);
  return found.length === 1 ? found[0] : undefined;
}
