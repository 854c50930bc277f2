import type { Folder, SearchResult } from '../../engine/ports/folder';

/** Looks for literal terms, in any letter case, in a folder's listed files. */
export async function searchFor(
  folder: Pick<Folder, 'list' | 'scan'>,
  wanted: readonly string[],
  deadlineMs: number,
): Promise<SearchResult> {
  const terms = wanted.filter(Boolean);
  // The longest first, so that a term which is part of another is found within that one's match.
  const literals = terms
    .toSorted((a, b) => b.length - a.length)
    .map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const paths = terms.length > 0 ? await folder.list() : [];
  const signal = deadlineMs < Infinity ? AbortSignal.timeout(deadlineMs) : undefined;
  const { files, finished } = await folder.scan(paths, new RegExp(literals.join('|'), 'gi'), { signal });
  const matches = files.map(({ path, words }) => {
    const found = words.map(([word]) => word.toLowerCase()).join('\0');
    return { path, terms: terms.filter((term) => found.includes(term.toLowerCase())) };
  });
  return { matches, cut: !finished };
}
