import type { Pause } from '../../domain/deliberation/pause';
import { progressOf, type State } from '../../domain/journal/state';
import type { Settings } from '../../domain/settings';
import { changedCap } from '../../engine/cost/budget';
import { dollars } from '../../util/text';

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
