import type { JournalEvent } from '../../domain/events';
import type { Model } from '../../engine/ports/model';

/**
 * Where a deliberation's text last went, if the terminal sent it and this model is somewhere else. What was kept on
 * a local model there must not reach the editor's provider unasked.
 */
export function terminalDestination(events: readonly JournalEvent[], { provider, origin }: Model): string | undefined {
  // Only the terminal journals its settings.
  const ranInTerminal = events.findLast((event) => event.type === 'running')?.settings !== undefined;
  const sent = events.findLast((event) => event.type === 'sent');
  if (!ranInTerminal || !sent || (sent.provider === provider && (sent.origin ?? origin) === origin)) return undefined;
  return sent.origin ?? sent.provider;
}
