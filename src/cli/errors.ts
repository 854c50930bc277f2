import { errorMessage, explained, Fault, InputError } from '../domain/fault';

/** For how a check or a review came out. */
export const EXIT_CODES = { passed: 0, failed: 1, incomplete: 2 } as const;

const isWrongCall = (error: unknown): boolean =>
  error instanceof InputError ||
  (error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS'));

export const exitCodeFor = (error: unknown): number => (isWrongCall(error) ? 2 : 1);

export function messageOf(error: unknown): string {
  if (error instanceof Fault) return explained('terminal', error);
  return errorMessage(error);
}
