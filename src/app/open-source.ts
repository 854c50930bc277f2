import { isFound } from '../domain/deliberation/blocks';
import { InputError } from '../domain/fault';
import type { JournalEvent } from '../domain/journal/events';
import { blocksIn } from '../domain/journal/segments';
import type { State } from '../domain/journal/state';
import { isFile, lastLineOf, sameSource, type Excerpt, type Source } from '../domain/sources/context';
import { checkQuote } from '../domain/sources/quotes';
import type { Folder } from '../engine/ports/folder';

/** A quote or a link that was clicked. `text` is a quote's words. */
export interface SourceLink extends Source {
  readonly from?: number;
  readonly to?: number;
  readonly text?: string;
}

export interface LinkTarget {
  /** Text that is in no file, to be shown as it was sent. Without it, the file at the link's path is shown. */
  readonly asSent?: string;
  /** The lines to select, counted from 1. */
  readonly lines?: { readonly from: number; readonly to: number };
  /** Why nothing is selected. */
  readonly notice?: string;
}

/** All text that a deliberation's roles could quote. */
export function sentExcerpts(events: readonly JournalEvent[]): Excerpt[] {
  return events.flatMap((event) => {
    if ('context' in event && typeof event.context === 'object') return event.context.items;
    if (event.type === 'looked') return event.lookup.excerpts;
    return 'source' in event ? (event.source ?? []) : [];
  });
}

/** Where a link leads now. A file may have changed since it was quoted, so the words are looked up again. */
export async function targetOf(link: SourceLink, folder: Folder, sent: readonly Excerpt[]): Promise<LinkTarget> {
  const { path, from, to = from, text } = link;
  const lines = from === undefined || to === undefined ? undefined : { from, to };
  const file = isFile(link) ? await folder.read(path) : undefined;
  if (file && 'text' in file) {
    if (!text || !lines) return { lines };
    const now = checkQuote({ path, line: lines.from, text }, [{ path, firstLine: 1, text: file.text }]);
    return isFound(now) ? { lines: now } : { notice: `The quoted words are no longer in ${path}.` };
  }

  // A file that is too large or binary for us may still open in an editor.
  if (file && (file.problem === 'too-large' || file.problem === 'binary')) return { lines };

  const parts = sent.filter(
    (excerpt) => excerpt.text && (isFile(link) ? excerpt.path === path : sameSource(excerpt, link)),
  );
  const excerpt = parts.find((part) => !lines || (part.firstLine <= lines.from && lines.to <= lastLineOf(part)));
  if (!excerpt) throw new InputError(`There is no file ${path} in ${folder.name}. It may have been moved or deleted.`);
  const offset = excerpt.firstLine - 1;
  return {
    asSent: excerpt.text,
    lines: lines && { from: lines.from - offset, to: lines.to - offset },
    notice: isFile(excerpt) && text ? `There is no file ${path} now, so this is its text as it was sent.` : undefined,
  };
}

/** A link may open only a web address that this deliberation lists as a source. */
export function checkWebSource(url: string, { segments, verdict }: State): void {
  const isListed = [...segments.flatMap(blocksIn), ...(verdict?.blocks ?? [])].some(
    (block) => block.kind === 'list' && block.items.some((item) => item.url === url),
  );
  if (!isListed || !/^https?:\/\//i.test(url)) throw new InputError('That is not the web address of a source.');
}
