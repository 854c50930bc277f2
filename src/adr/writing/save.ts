import { InputError } from '../../domain/fault';
import { savedAdr, type State } from '../../domain/state';
import type { Folder } from '../../engine/ports/folder';
import { lineEndOf, type FileEdit } from '../document/edit';
import { formatOf } from '../document/markup';
import { LINE_END } from '../document/outline';
import { exhibitsFrom, withExhibits } from '../evidence/quotes';
import { baseOf, follow, isAbove, parentOf } from '../paths';
import { findAdrs, type AdrCollection } from '../reading/find';
import { nameOf } from '../reading/name';
import { readRecord } from '../reading/record';
import { complete, type SectionChange } from './complete';
import { compose } from './compose';
import { contentOf, type AdrContent } from './content';
import { indexEdits } from './index-page';
import { supersedingEdits, withPredecessor } from './life-cycle';
import { nextPath, seriesFor } from './next';
import { withStatus } from './restate';
import { styleFor, type StockStyle } from './style';

export interface AdrChoices {
  /** YYYY-MM-DD */
  readonly date: string;
  /** For a folder with no records and no template. */
  readonly style: StockStyle;
  readonly status: 'proposed' | 'accepted';
  /** The user's own path. A draft is left alone when this is another. */
  readonly path?: string;
  /** The ids of the changes to a draft that the user takes. Absent for the defaults. */
  readonly sections?: readonly string[];
  /** The paths of the records to supersede. None unless the user says so. */
  readonly supersedes?: readonly string[];
  /** The text as the user left it. Its title, status and links then decide what else changes. */
  readonly text?: string;
}

/** An accepted record that the choice goes against. */
interface Conflict {
  readonly path: string;
  readonly title: string;
  readonly why: string;
  readonly taken: boolean;
}

/** All that saving would write. Nothing is written to make it. */
export interface AdrPlan {
  readonly path: string;
  readonly status: AdrChoices['status'];
  readonly text: string;
  /** The draft's text, when it is completed in place. */
  readonly before?: string;
  readonly sections?: readonly SectionChange[];
  readonly supersedes: readonly Conflict[];
  readonly alsoEdits: readonly FileEdit[];
  /** What saving leaves for the user to do. */
  readonly notices: readonly string[];
}

export async function planAdr(folder: Folder, state: State, choices: AdrChoices): Promise<AdrPlan> {
  const { date, status } = choices;
  const content = contentOf(state);
  const collection = await findAdrs(folder);
  const asked = choices.path === undefined ? undefined : checkedPath(choices.path);
  if (asked !== undefined) await checkInside(folder, asked);
  const draft = await draftOf(folder, state, asked);
  const selection = state.context.items.find(({ kind }) => kind === 'selection')?.path;
  const series = seriesFor(collection, asked ?? draft?.path ?? state.ask.revisits ?? selection);
  const path = asked ?? draft?.path ?? nextPath(collection, series, { title: content.title, date, status });

  const style = await styleFor(folder, collection, series, path, choices.style);
  const metadata = { name: nameOf(path), title: content.title, status, date };
  const completed =
    draft && complete(path, withExhibits(path, draft.text, []), content, style, metadata, choices.sections);
  let text = completed ? withStatus(path, completed.text, status) : compose(path, content, style, metadata);

  const supersedes = conflictsOf(state, content, collection, choices.supersedes ?? []).filter(
    (conflict) => conflict.path !== path,
  );
  for (const conflict of supersedes.filter(({ taken }) => taken)) {
    const old = await folder.read(conflict.path);
    text = withPredecessor({ path, text }, { path: conflict.path, text: 'text' in old ? old.text : '' });
  }
  const exhibits = await exhibitsFrom(
    folder,
    content.quotes,
    new Set([path, ...collection.records.map((record) => record.path)]),
  );
  text = withExhibits(path, text, exhibits);

  const own = choices.text?.split(LINE_END) ?? [];
  const isEdited = own.length > 0 && own.join('\n') !== text.split(LINE_END).join('\n');
  // A text box hands back LF, whatever it was given.
  if (isEdited) text = own.join(lineEndOf(text));
  const stated = isEdited ? readRecord(path, text) : metadata;
  const entry = { ...metadata, title: stated.title, status: stated.status === 'unknown' ? status : stated.status };

  const indexes = draft ? [] : await indexEdits(folder, collection, series, path, entry);
  const alsoEdits = [
    ...(stated.status === 'accepted' ? await supersedingEdits(folder, { path, text }) : []),
    ...indexes.filter(({ before }) => isRewritable(before)),
  ];
  const notices = indexes.flatMap((index) =>
    isRewritable(index.before) ? [] : `${index.path} is not UTF-8 text, so add the record to it yourself.`,
  );
  return { path, status, text, before: draft?.text, sections: completed?.sections, supersedes, alsoEdits, notices };
}

/** A draft that has since been deleted leaves a new record to write. */
async function draftOf(
  folder: Folder,
  { ask }: State,
  asked: string | undefined,
): Promise<{ path: string; text: string } | undefined> {
  const path = ask.draft?.path;
  if (path === undefined || !formatOf(path) || (asked ?? path) !== path) return undefined;
  const file = await folder.read(path);
  return 'text' in file ? { path, text: file.text } : undefined;
}

function conflictsOf(
  state: State,
  { chosen, choice }: AdrContent,
  { records }: AdrCollection,
  taken: readonly string[],
): Conflict[] {
  const { ask, brief } = state;
  const { outdated } = savedAdr(state);
  const contradicted = brief?.options.find(({ id }) => id === chosen?.id)?.contradicts;
  const reasons = new Map<string, string>();
  if (ask.revisits && choice !== undefined) reasons.set(ask.revisits, 'This deliberation revisited it.');
  if (outdated && choice !== undefined) reasons.set(outdated, 'It records your earlier choice.');
  if (contradicted) reasons.set(contradicted.path, contradicted.why);
  return records.flatMap(({ path, title, status }) => {
    const why = reasons.get(path);
    return why !== undefined && status === 'accepted' ? [{ path, title, why, taken: taken.includes(path) }] : [];
  });
}

/** A path as the user typed it, made relative to the folder. */
function checkedPath(typed: string): string {
  const path = follow('', typed.trim());
  if (path === undefined || /(?:^|\/)\.git\//i.test(path)) throw outsideError(typed);
  if (!formatOf(path)) throw new InputError(`"${typed}" is no name for an ADR. End it with .md, .adoc or .rst.`);
  if (/[<>:"|?*\p{Cc}]/u.test(path)) {
    throw new InputError(`${typed} has a character that Windows refuses in a file name. Leave out < > : " | ? and *.`);
  }
  const refused = path
    .split('/')
    .find((name) => name !== '..' && /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|[. ]$/i.test(name));
  if (refused) throw new InputError(`Windows cannot have a file or folder named "${refused}". Choose another name.`);
  return path;
}

/** The changes that a plan makes to files that exist, the draft first. */
export const editsOf = ({ path, before, text, alsoEdits }: AdrPlan): FileEdit[] =>
  before === undefined ? [...alsoEdits] : [{ path, before, after: text }, ...alsoEdits];

const outsideError = (path: string): InputError =>
  new InputError(
    `${path} is not among the workspace folder's files. Give a path inside it, such as docs/adr/0001-title.md.`,
  );

const takenError = (path: string): InputError =>
  new InputError(`${path} already exists, and was left as it is. Choose another name or number.`);

export const changedError = (path: string): InputError =>
  new InputError(`${path} has changed in the meantime, and was left as it is. Try again.`);

/** Whether a file's bytes survived being read as UTF-8, so that it can be written back. */
const isRewritable = (text: string): boolean => !text.includes('\uFFFD');

export function checkRewritable(path: string, text: string): void {
  if (!isRewritable(text)) throw new InputError(`${path} is not UTF-8 text. Save it as UTF-8, and try again.`);
}

/** Refuses edits to files that are no longer as they were read, or that could not be written back. */
export async function checkUnchanged(folder: Folder, edits: readonly FileEdit[]): Promise<void> {
  for (const { path, before } of edits) {
    const file = await folder.read(path);
    if ('problem' in file || file.text !== before) throw changedError(path);
    checkRewritable(path, before);
  }
}

/** Refuses a path for a new file that is taken, or that a linked directory would lead out of the folder. */
export async function checkFree(folder: Folder, path: string): Promise<void> {
  if ((await folder.resolve(checkedPath(path))) !== undefined) throw takenError(path);
  await checkInside(folder, path);
}

async function checkInside(folder: Folder, path: string): Promise<void> {
  // The directories above the workspace folder are closed, though the repository's ADR folder may be open.
  for (let step = path; step && baseOf(step) !== '..'; step = parentOf(step)) {
    const found = await folder.read(step);
    if ('problem' in found && found.problem === 'outside') throw outsideError(path);
    if (isAbove(path)) return;
  }
}

/** Writes nothing unless every file is as it was when the plan was made. */
export async function writeAdr(folder: Folder, plan: AdrPlan): Promise<void> {
  const edits = editsOf(plan);
  await checkUnchanged(folder, edits);
  if (plan.before === undefined) {
    await checkFree(folder, plan.path);
    if (!(await folder.create(plan.path, plan.text))) throw takenError(plan.path);
  }
  for (const { path, before, after } of edits) {
    if (!(await folder.replace(path, before, after))) throw changedError(path);
  }
}
