import { InputError } from '../domain/fault';
import { FORMATS, type OutputFormat } from '../render/findings';
import { oneOf } from './flags';

/** The flags of every command that prints findings. */
export const FORMAT_FLAGS = { json: { type: 'boolean' }, format: { type: 'string' } } as const;

export function formatFrom({
  json,
  format,
}: {
  readonly json?: boolean;
  readonly format?: string;
}): OutputFormat | 'json' {
  if (json && format !== undefined) throw new InputError('Give --json or --format, not both.');
  return json ? 'json' : oneOf('format', format, FORMATS);
}
