import type { Quote } from '../../domain/deliberation/blocks';
import { isFile, MASK } from '../../domain/sources/context';
import { isGeneratedRecord } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { Gate } from '../../privacy/gate';
import { parentOf, pathBetween, tidyPath } from '../../util/paths';
import { edited, paragraphAfter } from '../document/edit';
import { outlineOf } from '../document/outline';
import { evidenceIn, evidenceLines, type Evidence, type EvidenceQuote } from './comment';
import { LONGEST_QUOTE, QuotedFile } from './matching';

const MOST = { premise: 5, problem: 3 };

/** A file as it may be quoted in a record that will be committed: saved, not private, not ignored, secrets masked. */
export async function quotable(gate: Gate, path: string): Promise<QuotedFile | undefined> {
  const file = await gate.read(path, { saved: true });
  return 'text' in file ? new QuotedFile(path, file.text) : undefined;
}

/** The key quotes that stand in the saved files. A quote of another record is no evidence of the code. */
export async function evidenceFrom(
  folder: Folder,
  quotes: readonly Quote[],
  records: ReadonlySet<string>,
): Promise<EvidenceQuote[]> {
  const gate = new Gate(folder);
  const kept: EvidenceQuote[] = [];
  for (const { path, from, text, role = 'premise' } of quotes.filter(isFile)) {
    if (kept.filter((other) => other.role === role).length === MOST[role]) continue;
    const file = records.has(path) || isGeneratedRecord(path) ? undefined : await quotable(gate, path);
    const found = file?.quoteOfWords(text.slice(0, LONGEST_QUOTE), from, role);
    if (!found || found.quote.includes(MASK)) continue;
    const overlap = kept.findIndex((other) => other.path === path && other.from <= found.to && found.from <= other.to);
    if (overlap < 0) kept.push(found);
    // Lines that the decision sets out to change cannot also be expected to stay.
    else if (role === 'problem') kept[overlap] = found;
  }
  const root = await evidenceRoot(folder);
  return kept.map((quote) => ({ ...quote, path: root.fromWorkspace(quote.path) }));
}

/** A record with these quotes in place of any that it had. A damaged or newer comment is kept, since we cannot read it. */
export function withEvidence(path: string, text: string, quotes: readonly EvidenceQuote[]): string {
  const outline = outlineOf(path, text);
  const lines = evidenceLines(outline, quotes);
  const old = evidenceIn(outline);
  if (!old || old.problem) {
    return lines.length > 0 ? edited(outline, [paragraphAfter(outline, 0, outline.lines.length, lines)]) : text;
  }
  const takesItsBlankLine = lines.length === 0 && outline.lines[old.start - 1] === '';
  return edited(outline, [{ from: old.start - Number(takesItsBlankLine), to: old.end, lines }]);
}

/** The folder that quotes' paths start at: the top of the repository, so that they mean the same from any subfolder. */
export interface EvidenceRoot {
  readonly folder: Folder;
  /** Leads down to the workspace folder. It is blank or ends in `/`. */
  readonly prefix: string;
  fromWorkspace(path: string): string;
  toWorkspace(path: string): string;
}

export async function evidenceRoot(workspace: Folder): Promise<EvidenceRoot> {
  const repository = await workspace.repository();
  // An ignored folder is not part of the repository. A dotfiles repository, for one, ignores most of a home directory.
  const isPart = repository && !(await repository.top.isIgnored(repository.prefix));
  const { top, prefix } = isPart ? repository : { top: workspace, prefix: '' };
  return {
    folder: top,
    prefix,
    fromWorkspace: (path) => tidyPath(prefix + path),
    toWorkspace: (path) => (path.startsWith(prefix) ? path.slice(prefix.length) : pathBetween(`${prefix}.`, path)),
  };
}

/**
 * A record's quotes with paths from the root. Version 1 wrote them from whichever folder was open, and so does version 2
 * without Git. That was some folder above the record, so we take the one in which most of the quoted files exist.
 */
export async function rootedQuotes(
  root: EvidenceRoot,
  record: string,
  { version, quotes }: Evidence,
): Promise<EvidenceQuote[]> {
  const above: string[] = [];
  for (let folder = root.fromWorkspace(record); folder !== '';) above.push((folder = parentOf(folder)));
  const workspace = root.prefix.slice(0, -1);
  const likeliest = version < 2 && above.includes(workspace) ? workspace : '';
  let best = { base: likeliest, count: 0 };
  for (const base of new Set([likeliest, ...above])) {
    let count = 0;
    for (const { path } of quotes) {
      if ((await root.folder.resolve(tidyPath(`./${base}/${path}`))) !== undefined) count++;
    }
    if (count > best.count) best = { base, count };
    if (count === quotes.length) break;
  }
  return quotes.map((quote) => ({ ...quote, path: tidyPath(best.base ? `${best.base}/${quote.path}` : quote.path) }));
}
