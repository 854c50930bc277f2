import { compact, difference, intersection, uniq, uniqBy } from 'es-toolkit';
import type { PlannedAdr, StockStyle, Supersession } from '../../domain/decisions/planned-adr';
import { InputError } from '../../domain/fault';
import type { FileChanges, Folder } from '../../engine/ports/folder';
import { parentOf } from '../../util/paths';
import { LINE_END } from '../../util/text';
import { lineEndOf, sameLines } from '../document/edit';
import { readText, type AdrFile } from '../document/file';
import { formatOf } from '../document/markup';
import { evidenceFrom, withEvidence } from '../drift/quotes';
import type { AdrCollection } from '../reading/find';
import { linkTarget, listedPath } from '../reading/links';
import { nameOf, type Name } from '../reading/name';
import { readRecord, type AdrRecord } from '../reading/record';
import { checkedPath } from './check-and-write';
import { complete, type DraftFile } from './complete';
import { compose } from './compose';
import type { AdrContent, RelatedRecord } from './content';
import { addedLines, withoutEarlierText } from './earlier-text';
import { withNumberOf } from './head';
import type { LinkedContent } from './layout';
import { followingChanges, fullTitle, withPredecessor } from './life-cycle';
import { nextPath, seriesFor, type Series } from './naming';
import { withStatus } from './status-edits';
import { styleFor, type Style } from './style';

/** What is to be recorded, and where it comes from. */
export interface AdrSubject {
  readonly content: AdrContent;
  /** Records that it may supersede, beside those that the content goes against. */
  readonly replaces: readonly RelatedRecord[];
  /** The draft to complete, if there is one. */
  readonly draft?: DraftFile;
  /** A file that the decision is about. In a monorepo it picks the package whose records the new one joins. */
  readonly near?: string;
}

export interface AdrChoices {
  /** YYYY-MM-DD */
  readonly date: string;
  /** For a folder with no records and no template. */
  readonly style: StockStyle;
  readonly status: 'proposed' | 'accepted';
  /** The user's own path. A draft moves there. */
  readonly path?: string;
  /** The ids of the changes to a draft that the user takes. Absent for the defaults. */
  readonly sections?: readonly string[];
  /** The paths of the records to supersede. None unless the user says so. */
  readonly supersedes?: readonly string[];
  /** The text as the user left it. Its title, status and links then decide what else changes. */
  readonly text?: string;
}

/** Planning itself writes nothing. */
export interface AdrPlan extends PlannedAdr {
  /** The draft as it stands, if one is completed. */
  readonly draft?: AdrFile;
  /** The hashes of the lines that this adds to the draft. */
  readonly added: readonly string[];
}

/** Where the record goes, and what it is modelled on there. */
export async function placeFor(
  folder: Folder,
  collection: AdrCollection,
  { content, draft, near }: AdrSubject,
  choices: AdrChoices,
): Promise<{ path: string; series: Series; style: Style }> {
  const given = choices.path === undefined ? draft?.path : await checkedPath(folder, choices.path);
  const series = seriesFor(collection, given ?? near);
  const path =
    given ?? nextPath(collection, series, { title: content.title, date: choices.date, status: choices.status });
  if (draft && formatOf(draft.path) !== formatOf(path)) {
    throw new InputError(`The draft ${draft.path} cannot become ${path}, which is another format. Keep its extension.`);
  }
  return { path, series, style: await styleFor(folder, collection, series, path, choices.style, draft?.path) };
}

export async function planAdr(
  folder: Folder,
  collection: AdrCollection,
  subject: AdrSubject,
  choices: AdrChoices,
): Promise<AdrPlan> {
  const { content, replaces, draft } = subject;
  const { date, status } = choices;
  const { prefix } = collection;
  const { path, series, style } = await placeFor(folder, collection, subject, choices);
  const draftHasStatus = draft !== undefined && readRecord(draft.path, draft.text).status !== 'unknown';
  // Without a status, an open decision would look like one that binds.
  const hasStatus = style.hasStatus || draftHasStatus || content.choice === undefined;
  const metadata = { path, title: content.title, status: hasStatus ? status : undefined, date };

  const own = new Set([path, draft?.path ?? path]);
  const others = collection.records.filter((record) => !own.has(record.path));
  const supersedes = conflictsAmong(others, [...replaces, ...content.conflicts], choices.supersedes);
  const superseded = supersedes.filter(({ taken }) => taken).map((other) => other.path);
  const otherPaths = others.map((record) => record.path);
  const quotes = await evidenceFrom(folder, content.quotes, new Set([...own, ...otherPaths]));
  const bare = draft && bareDraft(draft, path);
  const authorsLinks = bare ? readRecord(bare.path, bare.text).links : [];
  const linkedAlready = authorsLinks.flatMap((link) => (link.path ? listedPath(link.path, prefix) : []));
  const linkable = difference(otherPaths, [...superseded, ...linkedAlready]);
  const linked = {
    ...content,
    links: await relatedLinks(folder, content, path, linkable, prefix),
    places: uniqBy(quotes, (quote) => quote.path).map((quote) => `${quote.path}:${quote.from}`),
  };

  const completed = bare && complete(bare, linked, style, metadata, choices.sections);
  let text = completed?.text ?? compose(linked, style, metadata);
  if (hasStatus) text = withStatus(path, text, status);
  for (const old of superseded) {
    text = withPredecessor({ path, text }, { path: old, text: await readText(folder, old) }, collection);
  }
  const added = bare && completed ? addedLines(bare.text, text, completed.leads) : [];
  text = withEvidence(path, text, quotes);

  // A text box hands back LF, whatever it was given.
  const typed = choices.text ?? text;
  if (!sameLines(typed, text)) text = typed.split(LINE_END).join(lineEndOf(text));

  const known = { date, series, movedFrom: draft?.path };
  const following = await followingChanges(folder, collection, { path, text }, known);
  return {
    path,
    status,
    hasStatus,
    text,
    draft,
    sections: completed?.sections,
    added,
    supersedes,
    alsoEdits: following.edits,
    notices: [...pathNotices(path, series, draft), ...following.notices],
  };
}

export function changesOf({ path, text, draft, alsoEdits }: AdrPlan): FileChanges {
  if (!draft) return { subject: path, created: { path, text }, edits: alsoEdits };
  const edits = [{ path: draft.path, before: draft.text, after: text }, ...alsoEdits];
  return { subject: path, edits, moved: draft.path === path ? undefined : { from: draft.path, to: path } };
}

/** The draft under the number of its new path, without anything that an earlier save added. */
function bareDraft(draft: DraftFile, path: string): DraftFile {
  const text = withoutEarlierText(draft.path, withEvidence(path, draft.text, []), draft.added);
  return { ...draft, text: withNumberOf(path, draft.path, text) };
}

/** The records that can be superseded, of those that the choice goes against and those that the user has `named`. */
function conflictsAmong(
  records: readonly AdrRecord[],
  conflicts: readonly RelatedRecord[],
  named: readonly string[] = [],
): Supersession[] {
  return records.flatMap(({ path, title, status, binds }) => {
    const taken = named.includes(path);
    const why = conflicts.findLast((conflict) => conflict.path === path)?.why ?? (taken ? 'You named it.' : undefined);
    return why !== undefined && (binds || status === 'proposed') ? [{ path, title, why, taken }] : [];
  });
}

/** Links from the file `from` to those of the related records that are `linkable`. */
function relatedLinks(
  folder: Folder,
  { related, conflicts }: AdrContent,
  from: string,
  linkable: readonly string[],
  prefix: string,
): Promise<LinkedContent['links']> {
  const paths = uniq([...conflicts, ...related].map(({ path }) => path));
  const links = intersection(paths, linkable).map(async (path) => ({
    title: fullTitle({ path, text: await readText(folder, path) }),
    target: linkTarget(from, path, prefix),
    why: related.find((other) => other.path === path)?.why ?? '',
    conflicts: conflicts.some((other) => other.path === path),
  }));
  return Promise.all(links);
}

function pathNotices(path: string, { records }: Series, draft: DraftFile | undefined): string[] {
  const { number, prefix } = nameOf(path);
  const hasSameNumber = (other: Name): boolean =>
    number !== undefined && other.number === number && other.prefix === prefix;
  const twin = records.find((other) => hasSameNumber(nameOf(other.path)) && ![path, draft?.path].includes(other.path));
  const advice = draft && parentOf(draft.path) !== parentOf(path) ? ' Check its relative links.' : '';
  return compact([
    twin && `${twin.path} has the same number.`,
    draft && draft.path !== path && `The draft moves here from ${draft.path}.${advice}`,
    draft?.added.size &&
      'This replaces what was saved for your earlier decision. Lines that you have edited since stay.',
  ]);
}
