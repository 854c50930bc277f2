import { partition } from 'es-toolkit';
import { outlineOf } from '../../adr/document/outline';
import { decisionSections, readRecord, type AdrRecord } from '../../adr/reading/record';
import { missesText, UNREAD, type FoundDecision, type UnreadFile } from '../../domain/decisions/found';
import { InputError } from '../../domain/fault';
import { diffLines, diffText, type ChangedFile, type ChangeScope, type DiffLine } from '../../domain/sources/change';
import { masksIn, type Context, type ContextItem } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { fairShare } from '../../evidence/budget';
import { editsOf, isDocument } from '../../evidence/decisions/classify-edits';
import { DecisionIndex } from '../../evidence/decisions/decision-index';
import type { ContextRequest } from '../../evidence/request';
import { Gate } from '../../privacy/gate';
import { isRulesFile } from '../../privacy/rules';
import { partsOf } from '../../protocols/review-changes';
import { parentOf } from '../../util/paths';
import { counted, listed } from '../../util/text';
import { estimateTokens } from '../../util/tokens';
import { findDecisions, sortFiles } from '../find-decisions';
import { LONGEST_LINE, splitChange, type Piece } from './split';

/** Past these, a review lists what it did not read. */
const MOST_PARTS = 10;
const MOST_PARTS_RANKED = 40;
/** A model overlooks more in a longer prompt. Half of a call is for the change, and half for its records. */
const MOST_TOKENS_A_CALL = 40_000;
const LEAST_TOKENS_A_RECORD = 250;
const MOST_RECORDS = 8;

interface RankedPart {
  readonly pieces: readonly Piece[];
  readonly decisions: readonly FoundDecision[];
}

/**
 * All that a review would send: the change in parts, and the binding records that bear on each. A part that no record
 * bears on is not sent. With no items, the first notice says why. `cut` means that something that matters is missing.
 */
export async function gatherReview(
  folder: Folder,
  scope: ChangeScope,
  { tokens, ticks, exclude, settings }: Pick<ContextRequest, 'tokens' | 'ticks' | 'exclude' | 'settings'>,
): Promise<Context> {
  const gate = new Gate(folder, { exclude });
  const [change, index] = await Promise.all([folder.change(scope), DecisionIndex.of(folder)]);
  const { records, unreadable } = index.collection;
  const recordPaths = new Set(records.map(({ path }) => path));
  const { readable, unread } = await sortFiles(gate, change, settings);
  if (change.length > 0) unread.push(...unreadable.map(({ path }): UnreadFile => ({ path, why: 'unreadable' })));
  const [ofRecords, others] = partition(readable, ({ path }) => recordPaths.has(path));
  const edited = ofRecords.filter(({ status }) => status === 'modified');
  const deleted = readable.filter((file) => deletesBinding(file, records));
  const isKnown = (word: string): boolean => index.words.has(word);
  const [files, cosmetic] = partition(others, (file) => editsOf(file, isKnown).some(({ kind }) => kind !== 'cosmetic'));
  const moved = cosmetic.filter(({ oldPath, problem }) => oldPath && !problem);
  unread.push(...moved.map(({ path }): UnreadFile => ({ path, why: 'renamed' })));
  // A change could otherwise pass by making its own files private.
  const closed = unread.filter(({ why }) => why === 'private').map(({ path }) => path);
  const hidesFiles = closed.some(isRulesFile) && !closed.every(isRulesFile);

  const half = Math.min(tokens, MOST_TOKENS_A_CALL) / 2;
  const limit = Math.min(MOST_RECORDS, Math.ceil(half / LEAST_TOKENS_A_RECORD));
  const parts: RankedPart[] = [];
  const passedOver = { more: 0, withheld: 0, files: 0 };
  for (const [at, pieces] of (records.length > 0 ? splitChange(files, half) : []).entries()) {
    if (parts.length === MOST_PARTS || at >= MOST_PARTS_RANKED) {
      unread.push(...pieces.map(({ file }): UnreadFile => ({ path: file.path, why: 'past-limit' })));
      continue;
    }
    const query = { change: pieces.map(asChange), only: 'binding', outgoing: true, limit } as const;
    const found = await findDecisions(folder, query, gate);
    if (found.decisions.length > 0) parts.push({ pieces, decisions: found.decisions });
    else passedOver.files += pieces.length;
    passedOver.more = Math.max(passedOver.more, found.more);
    passedOver.withheld = Math.max(passedOver.withheld, found.withheld);
  }

  const diffs = await diffItems(gate, parts, unread);
  // The reason why a record was found names changed files and their words, so it would give away an unticked file.
  const holdsBack = diffs.some(({ id }) => ticks?.[id] === false);
  const adrs = recordItems(parts, diffs, half).map((item) =>
    holdsBack ? { ...item, reason: 'a search on the change' } : item,
  );
  const items = [...diffs, ...adrs].map((item) =>
    ticks?.[item.id] === false ? { ...item, included: false, text: '' } : item,
  );
  const notices = [
    items.length === 0 && whyNothing(change.length, records.length, unread.length + passedOver.withheld > 0),
    edited.length > 0 &&
      `The change also edits ${listed(edited.map(({ path }) => path))}. It is judged by the new text.`,
    hidesFiles && 'The change edits the rules for what is private, so it may hide files that would have been read.',
    deleted.length > 0 &&
      `The change deletes ${listed(deleted.map(({ path }) => path))}, and is not judged by what is deleted.`,
    items.length > 0 &&
      passedOver.files > 0 &&
      `No decision matched ${counted(passedOver.files, 'other changed file')}.`,
    passedOver.more > 0 && `Left out: ${counted(passedOver.more, 'ADR')} that matched less well.`,
    passedOver.withheld > 0 && `Left out: ${counted(passedOver.withheld, 'matching ADR')} that may not be sent.`,
  ];
  const leftOut = new Map(unread.map(({ path, why }) => [path, { path, reason: UNREAD[why] }]));
  return {
    items,
    exclude: exclude && [...exclude],
    leftOut: [...leftOut.values()],
    notices: notices.filter((notice) => notice !== false),
    cut: records.length > 0 && (missesText(unread) || hidesFiles || passedOver.withheld > 0),
  };
}

export function checkReviewable(context: Context): void {
  if (partsOf(context).length > 0) return;
  throw new InputError(
    'There is nothing to review. It takes at least one changed file and one decision that bears on it.',
  );
}

/** A deleted record with no status counts as binding if the others without one in its folder do. */
function deletesBinding({ path, status, lines }: ChangedFile, records: readonly AdrRecord[]): boolean {
  if (status !== 'deleted' || !isDocument(path)) return false;
  const gone = readRecord(path, lines.map(({ text }) => text).join('\n'));
  const isLikeIt = (other: AdrRecord): boolean =>
    other.status === gone.status && parentOf(other.path) === parentOf(path);
  return gone.binds || (gone.decision !== '' && records.some((other) => other.binds && isLikeIt(other)));
}

function whyNothing(changed: number, records: number, isPartial: boolean): string {
  if (changed === 0) return 'Nothing has changed, so there is nothing to review.';
  if (records === 0) return 'This folder has no ADRs, so there is nothing to review the change against.';
  return `No decision in force matches ${isPartial ? 'what could be read of ' : ''}this change, so no model was asked.`;
}

/** A file that is split is ranked piece by piece, since each piece may be about something else. */
const asChange = ({ file, rows, whole }: Piece): ChangedFile =>
  whole ? file : { ...file, lines: rows.flatMap((row) => file.lines[row] ?? []) };

function withText(text: string): Pick<ContextItem, 'text' | 'tokens' | 'masks' | 'included' | 'unsaved'> {
  return { text, tokens: estimateTokens(text), masks: masksIn(text), included: true, unsaved: false };
}

/** Adds to `unread` the files that the gate refuses, and those with a line that had to be cut. */
async function diffItems(gate: Gate, parts: readonly RankedPart[], unread: UnreadFile[]): Promise<ContextItem[]> {
  const masked = new Map<ChangedFile, readonly DiffLine[] | undefined>();
  const items: ContextItem[] = [];
  for (const [at, { pieces }] of parts.entries()) {
    for (const { file, rows, whole } of pieces) {
      const { path, oldPath, status } = file;
      if (!masked.has(file)) masked.set(file, await maskedLines(gate, file));
      const lines = rows.flatMap((row) => masked.get(file)?.[row] ?? []);
      if (lines.length === 0) {
        unread.push({ path, why: 'private' });
        continue;
      }
      if (lines.some(({ sign, text }) => sign !== ' ' && text.length > LONGEST_LINE)) {
        unread.push({ path, why: 'long-lines' });
      }
      const text = diffText(lines.map((line) => ({ ...line, text: line.text.slice(0, LONGEST_LINE).toWellFormed() })));
      const count = (sign: string): number => lines.filter((line) => line.sign === sign).length;
      const what = oldPath
        ? `renamed from ${oldPath}`
        : { added: 'new', deleted: 'deleted', modified: 'changed' }[status];
      items.push({
        id: `diff:${path}:${whole ? 0 : rows[0]}`,
        kind: 'diff',
        origin: 'diff',
        path,
        firstLine: 1,
        ...withText(text),
        reason: `${what}, +${count('+')} −${count('-')}${whole ? '' : `, from line ${lines[0]?.line}`}`,
        partial: false,
        parts: [at + 1],
      });
    }
  }
  return items;
}

/** The gate gets both versions whole, since a cut could part a secret from what gives it away. */
async function maskedLines(gate: Gate, { path, oldPath = path, lines }: ChangedFile): Promise<DiffLine[] | undefined> {
  const hunks = ['@@ -1 +1 @@', ...lines.map(({ sign, text }) => sign + text)].join('\n');
  const passed = await gate.diff({ names: [path, oldPath], hunks });
  return 'text' in passed ? diffLines(passed.text.split('\n')) : undefined;
}

/** A part whose files the gate has all refused needs no records. */
function recordItems(parts: readonly RankedPart[], diffs: readonly ContextItem[], tokens: number): ContextItem[] {
  const items = new Map<string, ContextItem>();
  for (const [at, { decisions }] of parts.entries()) {
    if (!diffs.some((diff) => diff.parts?.includes(at + 1))) continue;
    const sizes = decisions.map(({ text }) => estimateTokens(text));
    const share = fairShare(sizes, tokens);
    for (const decision of decisions) {
      const known = items.get(decision.path);
      const item = known && known.tokens <= share ? known : recordItem(decision, share);
      items.set(decision.path, { ...item, parts: [...(known?.parts ?? []), at + 1] });
    }
  }
  return [...items.values()];
}

/** A record that is too long is sent from its Decision section on. */
function recordItem({ path, label, title, reasons, text: whole }: FoundDecision, tokens: number): ContextItem {
  const partial = estimateTokens(whole) > tokens;
  const start = partial ? (decisionSections(outlineOf(path, whole))[0]?.start ?? 0) : 0;
  const rest = whole.split('\n').slice(start).join('\n').trimEnd();
  const fits = Math.floor(rest.length * Math.min(1, tokens / estimateTokens(rest)));
  return {
    id: `adr:${path}`,
    kind: 'adr',
    path,
    title: `${label}: ${title}`,
    firstLine: start + 1,
    ...withText(rest.slice(0, fits).toWellFormed()),
    reason: reasons.join('; '),
    partial,
  };
}
