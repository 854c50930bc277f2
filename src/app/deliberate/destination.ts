import type { EventOf, JournalEvent } from '../../domain/journal/events';
import type { Model } from '../../engine/ports/model';

/** The last call, if it went to another provider or address. What was kept on a local model must not leave unasked. */
export function lastSentElsewhere(
  events: readonly JournalEvent[],
  { provider, origin }: Pick<Model, 'provider' | 'origin'>,
): EventOf<'sent'> | undefined {
  const sent = events.findLast((event) => event.type === 'sent');
  return sent?.provider === provider && (sent.origin ?? origin) === origin ? undefined : sent;
}

/** Where the terminal last sent a deliberation's text, if the editor's model is somewhere else. */
export function terminalDestination(events: readonly JournalEvent[], model: Model): string | undefined {
  // Only the terminal journals its settings.
  const ranInTerminal = events.findLast((event) => event.type === 'running')?.settings !== undefined;
  const sent = ranInTerminal ? lastSentElsewhere(events, model) : undefined;
  return sent?.origin ?? sent?.provider;
}
