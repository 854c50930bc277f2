import { uniq } from 'es-toolkit';
import { isFound, type Quote } from '../../domain/deliberation/blocks';
import { includedItems, isFile } from '../../domain/sources/context';
import type { Run } from '../../engine/run';
import { hash } from '../../util/hash';
import { Hashes, type ChallengeState } from './state';

const pathsOf = (quotes: readonly Quote[]): string[] =>
  quotes.filter((quote) => isFound(quote) && isFile(quote)).map(({ path }) => path);

/** The files that the answer and the issues rest on. */
export function resourcesOf({ topics, issues }: ChallengeState): string[] {
  return uniq([...topics, ...issues].flatMap(({ quotes }) => pathsOf(quotes)));
}

/**
 * Reopens what rested on a resource that has changed or cannot be read. The first check takes every file of the
 * context, since one may change before it is first quoted.
 */
export async function recheckResources(run: Run, key: string, state: ChallengeState): Promise<ChallengeState> {
  const unhashed = includedItems(run.context).filter((item) => isFile(item) && !Object.hasOwn(state.hashes, item.path));
  const paths = new Set([...unhashed.map(({ path }) => path), ...resourcesOf(state)]);
  const hashes = await run.observe(key, Hashes, async () => {
    const hashOf = async (path: string): Promise<[string, string]> => {
      const file = await run.workspace.read(path);
      const sent = unhashed.filter((item) => item.path === path && !item.unsaved);
      // No file has this hash, so one that has changed already is found to differ once it is quoted.
      if (sent.some((item) => !('text' in file && file.text.includes(item.text.trim())))) return [path, 'as sent'];
      return [path, 'text' in file ? hash(file.text) : 'unreadable'];
    };
    return Object.fromEntries(await Promise.all(Array.from(paths, hashOf)));
  });

  const changed = Object.keys(hashes).filter(
    (path) => Object.hasOwn(state.hashes, path) && state.hashes[path] !== hashes[path],
  );
  const quotesChangedFile = ({ quotes }: { quotes: readonly Quote[] }): boolean =>
    pathsOf(quotes).some((path) => changed.includes(path));
  const reopened = state.topics.filter(quotesChangedFile).map(({ id }) => id);
  return {
    ...state,
    hashes: { ...state.hashes, ...hashes },
    changed: uniq([...state.changed, ...changed]),
    topics: state.topics.map((topic) => (reopened.includes(topic.id) ? { ...topic, status: 'reopened' } : topic)),
    issues: state.issues.map((issue) =>
      issue.status === 'resolved' && (quotesChangedFile(issue) || issue.topics.some((id) => reopened.includes(id)))
        ? { ...issue, status: 'open', remark: 'Reopened because a resource changed.' }
        : issue,
    ),
  };
}
