import type { Folder } from '../../engine/ports/folder';
import { parentOf, pathBetween, tidyPath } from '../../util/paths';
import type { Evidence, EvidenceQuote } from './comment';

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
