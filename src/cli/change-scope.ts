import type { ChangeScope } from '../domain/change';
import { InputError } from '../domain/fault';

/** The flags of every command that reads a change. */
export const SCOPE_FLAGS = { base: { type: 'string' }, staged: { type: 'boolean' } } as const;

export function scopeFrom({
  base,
  staged,
}: {
  readonly base?: string;
  readonly staged?: boolean;
}): ChangeScope | undefined {
  if (base === undefined) return staged ? { kind: 'staged' } : undefined;
  if (staged) throw new InputError('Give --base or --staged, not both.');
  if (!base.trim()) throw new InputError('--base is empty. Give a branch or a commit, such as origin/main.');
  return { kind: 'branch', base };
}
