import { parseAddress } from '../adapters/models/address';
import type { JournalEvent } from '../domain/events';
import { connectionFrom } from './connection';
import type { Flags } from './flags';

/**
 * Text and a key that went to a local model or a gateway must not go elsewhere because a flag was forgotten. If they
 * would, this says which flag is missing.
 */
export function otherDestination(flags: Flags, events: readonly JournalEvent[]): string | undefined {
  const sent = events.findLast((event) => event.type === 'sent');
  const { provider, baseUrl } = connectionFrom(flags);
  if (!flags.provider && sent && sent.provider !== provider) {
    return `This deliberation ran on ${sent.provider}. Say with --provider where its text may go now.`;
  }
  const moved =
    sent?.provider === provider && sent.origin !== undefined && sent.origin !== parseAddress(baseUrl).origin;
  if (!flags['base-url'] && moved) {
    return `This deliberation ran at ${sent.origin}. Say with --base-url where its text may go now.`;
  }
  return undefined;
}
