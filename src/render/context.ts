import { sumBy } from 'es-toolkit';
import {
  isFile,
  lastLineOf,
  MASK,
  type Context,
  type ContextItem,
  type Mask,
  type SearchProgress,
} from '../domain/sources/context';
import { counted, oneLine } from '../util/text';

/** A file or another source in the context, with all its excerpts. */
export interface ContextEntry extends ContextItem {
  /** The lines that are sent. Empty if that is all of it, or none. */
  readonly ranges: readonly { readonly from: number; readonly to: number }[];
  readonly excerpts: readonly ContextItem[];
}

export const tokensSent = (items: readonly ContextItem[]): number =>
  sumBy(items, ({ included, tokens }) => (included ? tokens : 0));

export function entriesOf(items: readonly ContextItem[]): ContextEntry[] {
  const firsts = items.filter(({ id }, at) => items[at - 1]?.id !== id);
  return firsts.map((first) => {
    const excerpts = items.filter(({ id }) => id === first.id);
    const cut = excerpts.filter((item) => item.partial && item.included && isFile(item));
    return {
      ...first,
      excerpts,
      ranges: cut.map((item) => ({ from: item.firstLine, to: lastLineOf(item) })),
      tokens: sumBy(excerpts, ({ tokens }) => tokens),
      masks: sumBy(excerpts, ({ masks }) => masks),
    };
  });
}

export const searchedSoFar = ({ done, total }: SearchProgress): string =>
  `Searched ${done.toLocaleString('en')} of ${counted(total, 'file')}…`;

/** For a terminal: a line for each source, and then what is not sent. */
export function contextLines({ items, leftOut, notices }: Context): string[] {
  const entries = entriesOf(items);
  const sent = entries
    .filter(({ included }) => included)
    .map(({ path, ranges, tokens, reason }) => {
      const lines = ranges.map(({ from, to }) => `${from}-${to}`).join(',');
      return `${path}${lines && `:${lines}`} (${counted(tokens, 'token')}): ${reason}`;
    });
  const lines = [
    ...sent,
    ...entries.filter(({ included }) => !included).map(({ path, reason }) => `Not sent: ${path}: ${reason}`),
    ...leftOut.map(({ path, reason }) => `Left out: ${path}: ${reason}`),
    ...notices,
  ];
  return [`Context, ${counted(tokensSent(items), 'token')}`, ...lines.map((line) => `  ${oneLine(line)}`)];
}

/** For a terminal, whose output may end up in a log: where each mask is, and no value that is still masked. */
export function maskLines(masks: readonly Mask[]): string[] {
  if (masks.length === 0) return [];
  const lines = masks.map((mask) => {
    const { path, line, before, value, lifted } = mask;
    return `  ${oneLine(`${isFile(mask) ? `${path}:${line}` : path}: ${before}${lifted ? `${value} (lifted)` : MASK}`)}`;
  });
  return ['Masked. To send a value that is no secret, add --unmask PATH:LINE or --unmask VALUE.', ...lines];
}
