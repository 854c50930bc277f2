import { explained, Fault, InputError } from '../domain/fault';

const isWrongCall = (error: unknown): boolean =>
  error instanceof InputError ||
  (error instanceof Error && 'code' in error && String(error.code).startsWith('ERR_PARSE_ARGS'));

export const exitCodeFor = (error: unknown): number => (isWrongCall(error) ? 2 : 1);

export function messageOf(error: unknown): string {
  if (error instanceof Fault) return explained('terminal', error);
  return error instanceof Error ? error.message : String(error);
}
