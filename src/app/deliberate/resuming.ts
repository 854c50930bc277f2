import type { OwnSettings } from '../../domain/deliberation/brief';
import type { Pause } from '../../domain/deliberation/pause';
import type { EventOf, JournalEvent } from '../../domain/journal/events';
import { progressOf, type State } from '../../domain/journal/state';
import type { Settings } from '../../domain/settings';
import { changedCap } from '../../engine/cost/budget';
import type { Model } from '../../engine/ports/model';
import { dollars } from '../../util/text';

/** The last call, if it went to another provider or address. What was kept on a local model must not leave unasked. */
export function lastSentElsewhere(
  events: readonly JournalEvent[],
  { provider, origin }: Pick<Model, 'provider' | 'origin'>,
): EventOf<'sent'> | undefined {
  const sent = events.findLast((event) => event.type === 'sent');
  return sent?.provider === provider && (sent.origin ?? origin) === origin ? undefined : sent;
}

/** The settings of the last run, if that was in the terminal. The editor journals none. */
export const terminalSettings = (events: readonly JournalEvent[]): OwnSettings | undefined =>
  events.findLast((event) => event.type === 'running')?.settings;

/** Where the terminal last sent a deliberation's text, if the editor's model is somewhere else. */
export function terminalDestination(events: readonly JournalEvent[], model: Model): string | undefined {
  const sent = terminalSettings(events) && lastSentElsewhere(events, model);
  return sent?.origin ?? sent?.provider;
}

/** What to show in place of the journal's pause once the user has changed the cap, the key or the model that it names. */
export function updatedPause(state: State, settings: Settings, keyChanged: boolean): Pause | undefined {
  const { pause, meter } = state;
  const cap = pause && changedCap(pause, settings);
  if (cap) {
    const spent = meter.usd > 0 ? `, and ${dollars(meter.usd)} is spent` : '';
    return { cause: 'stopped', message: `The cap is now ${cap}${spent}.`, remedy: 'Resume to continue under it.' };
  }
  const isUnready = pause?.cause === 'question' && progressOf(state)?.cast.some(({ problem }) => problem);
  const isAboutModel = isUnready || (pause?.fault !== undefined && pause.fault !== 'storage');
  return isAboutModel && keyChanged
    ? { cause: 'stopped', message: 'The key or the model has been changed.', remedy: 'Resume to continue with it.' }
    : undefined;
}
