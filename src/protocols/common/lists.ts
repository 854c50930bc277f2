import type { List } from '../../domain/deliberation/blocks';
import { nonBlank } from './claims';

type ListKind = NonNullable<List['role']> | 'dismissed' | 'neutral';

const STYLES: Record<ListKind, Pick<List, 'tone' | 'role'>> = {
  upheld: { role: 'upheld', tone: 'good' },
  unresolved: { role: 'unresolved', tone: 'warning' },
  dismissed: { tone: 'bad' },
  neutral: { tone: 'neutral' },
};

/** A list block, or none when it would be empty. */
export const listOf = (title: string, kind: ListKind, items: List['items']): List[] =>
  items.length > 0 ? [{ kind: 'list', title, ...STYLES[kind], items }] : [];

export const plainItems = (texts: readonly string[]): List['items'] => nonBlank(texts).map((text) => ({ text }));
