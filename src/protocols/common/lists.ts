import type { List, Tone } from '../../domain/blocks';
import { nonBlank } from './claims';

/** A list block, or none when it would be empty. */
export const listOf = (title: string, tone: Tone, items: List['items']): List[] =>
  items.length > 0 ? [{ kind: 'list', title, tone, items }] : [];

export const plainItems = (texts: readonly string[]): List['items'] => nonBlank(texts).map((text) => ({ text }));
