import { errorMessage, Fault } from '../../domain/fault';

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export const isMissing = (error: unknown): boolean => ['ENOENT', 'ENOTDIR'].includes(codeOf(error) ?? '');

/** Says why `what` could not be written, and what to do about it. */
export function storageFault(what: string, error: unknown): Fault {
  if (error instanceof Fault) return error;
  const code = codeOf(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new Fault('storage', `Could not write ${what}: the disk is full.`, 'Free some space, then try again.');
  }
  const cause = errorMessage(error);
  return new Fault('storage', `Could not write ${what}: ${cause}`, 'Check that you may write there, then try again.');
}
