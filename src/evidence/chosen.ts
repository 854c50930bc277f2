import type { Context } from '../domain/sources/context';
import { IGNORED, linesOf, type Gate, type Passed, type Refused } from '../privacy/gate';
import { maskSecrets } from '../privacy/masking/secrets';
import { isPrivateFile, PRIVATE_FILE } from '../privacy/private-files';
import { hash } from '../util/hash';
import { baseOf, tidyPath } from '../util/paths';
import { estimateTokens } from '../util/tokens';
import type { Candidate } from './budget';
import type { Focus } from './ranking/links';
import { checkLimits, checkSelected, documentTooLarge, type ContextRequest, type Ticks } from './request';

type LeftOut = Context['leftOut'][number];
type Selection = NonNullable<ContextRequest['selection']>;
type Range = readonly [from: number, to: number];
type Added = NonNullable<ContextRequest['files']>[number];

export interface Chosen {
  readonly candidates: readonly Candidate[];
  readonly leftOut: readonly LeftOut[];
  /** The selected text without its surroundings. Blank if it is unticked, since its words are shown to roles. */
  readonly selected: string;
  readonly subject?: Focus;
}

const SURROUNDING_SHARE = 1 / 8;

export const fileId = (path: string): string => `file:${path}`;

/** Lifting a mask must not change the id, or the user's tick would be lost. */
export const pastedId = (cleaned: string): string => `pasted:${hash(maskSecrets(cleaned))}`;

export function wholeFile(
  { path, text, unsaved, ignored }: Passed,
  kind: Candidate['kind'],
  reason: string,
  ticks: Ticks | undefined,
  id = fileId(path),
): Candidate {
  return {
    id,
    kind,
    path,
    reason: ignored ? `${reason}; ${IGNORED}` : reason,
    firstLine: 1,
    text: text.replace(/\n$/, ''),
    included: ticks?.[id] ?? !ignored,
    partial: false,
    unsaved,
  };
}

/** The selection, the draft, and the files and sources that the user added. Throws an `InputError` past a limit. */
export async function readChosen(gate: Gate, request: ContextRequest): Promise<Chosen> {
  checkLimits(request);
  const { selection, draft, files = [], pasted = [], ticks } = request;
  const first = selection && (await readSelection(gate, selection, request));
  const sources = first ? [first.source] : [];
  // An untitled draft has no file to read, and arrives as the selection.
  const isFile = draft !== undefined && !(selection?.text !== undefined && selection.path === draft);
  for (const file of isFile ? [{ path: draft }, ...files] : files) {
    sources.push(await readAdded(gate, file, request));
  }
  sources.push(...pasted.flatMap((text, index) => (text.trim() ? readPasted(gate.clean(text), index, ticks) : [])));

  const byId = new Map(sources.filter((source) => 'id' in source).map((candidate) => [candidate.id, candidate]));
  const candidates = [...byId.values()];
  return {
    candidates,
    leftOut: sources.filter((source) => !('id' in source)),
    selected: first?.selected ?? '',
    subject: first?.subject ?? subjectAmong(candidates),
  };
}

function subjectAmong(candidates: readonly Candidate[]): Focus | undefined {
  const added = candidates.find(({ kind, included }) => kind === 'added' && included);
  const lines = added?.text.split('\n') ?? [];
  return added && { path: added.path, lines, from: 1, to: lines.length };
}

async function readSelection(
  gate: Gate,
  selection: Selection,
  { tokens, ticks }: ContextRequest,
): Promise<{ source: Candidate | LeftOut; selected?: string; subject?: Focus }> {
  const { path, from } = selection;
  const file = await openSelection(gate, selection);
  if ('refused' in file) {
    if (file.problem === 'too-large') throw documentTooLarge(path);
    return { source: { path, reason: file.refused } };
  }
  const lines = linesOf(file);
  if (from > lines.length) return { source: pastTheEnd(path, from, lines) };

  const to = Math.min(selection.to, lines.length);
  const selected = lines.slice(from - 1, to).join('\n');
  checkSelected(selected);
  const spare = Math.min(tokens * SURROUNDING_SHARE, tokens / 2 - estimateTokens(selected));
  const reason = `The selection, ${from === to ? `line ${from}` : `lines ${from}-${to}`}`;
  const whole = wholeFile(file, 'selection', reason, ticks, 'selection');
  const source = narrowed(whole, lines, widened(lines, from, to, spare));
  return whole.included ? { source, selected, subject: { path: file.path, lines, from, to } } : { source };
}

async function readAdded(
  gate: Gate,
  { path, from, to }: Added,
  { draft, ticks }: ContextRequest,
): Promise<Candidate | LeftOut> {
  const file = await gate.open(path);
  if ('refused' in file) return { path, reason: file.refused };
  const reason = path === draft ? 'The draft ADR, without its decision' : 'Added to the context';
  if (from === undefined && to === undefined) return wholeFile(file, 'added', reason, ticks);

  const lines = linesOf(file);
  const range: Range = [from ?? 1, to ?? lines.length];
  if (range[0] > lines.length) return pastTheEnd(path, range[0], lines);
  return narrowed(wholeFile(file, 'added', reason, ticks, `${fileId(file.path)}:${range.join('-')}`), lines, range);
}

function readPasted(text: string, index: number, ticks: Ticks | undefined): Candidate {
  const file = { path: `Pasted source ${index + 1}`, text, unsaved: true, ignored: false };
  return { ...wholeFile(file, 'pasted', 'Pasted, not from the workspace', ticks, pastedId(text)), origin: 'pasted' };
}

function pastTheEnd(path: string, line: number, lines: readonly string[]): LeftOut {
  return { path, reason: `it has no line ${line}: it ends at ${lines.length}` };
}

function narrowed(whole: Candidate, lines: readonly string[], [from, to]: Range): Candidate {
  const text = lines.slice(from - 1, to).join('\n');
  return { ...whole, firstLine: from, text, partial: from > 1 || to < lines.length, fromTop: true };
}

async function openSelection(gate: Gate, { path: given, text }: Selection): Promise<Passed | Refused> {
  if (text === undefined) return gate.open(given);
  // The document is outside the folder. Only its name is sent, since its path may reveal things about the user's machine.
  const path = baseOf(tidyPath(given));
  const refused = isPrivateFile(tidyPath(given)) ? PRIVATE_FILE : await gate.denial(path);
  return refused ? { refused } : { path, text: gate.clean(text, path), unsaved: true, ignored: false };
}

/** Grows a range of lines on both sides, as far as the tokens go. */
function widened(lines: readonly string[], from: number, to: number, tokens: number): Range {
  let range: Range = [from, to];
  for (let reach = 1, left = tokens; range[0] > 1 || range[1] < lines.length; reach++) {
    left -= estimateTokens(`${lines[from - 1 - reach] ?? ''}\n${lines[to - 1 + reach] ?? ''}\n`);
    if (left < 0) break;
    range = [Math.max(1, from - reach), Math.min(lines.length, to + reach)];
  }
  return range;
}
