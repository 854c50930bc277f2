import type { VNode } from 'preact';
import { SIGNALS, type Signals } from '../../src/domain/deliberation/brief';
import { Icon } from './icon';
import { Inline } from './prose';

const NAMES = Object.keys(SIGNALS) as (keyof Signals)[];

export function SignalList({ signals }: { signals: Signals }): VNode {
  return (
    <ul class="items columns signals" aria-label="Signals">
      {NAMES.map((name) => (
        <li key={name} class={signals[name].yes ? 'yes' : undefined}>
          <Icon name={signals[name].yes ? 'pass-filled' : 'dash'} />
          <div>
            <strong>{SIGNALS[name]}</strong>
            <span class="unseen">{signals[name].yes ? ': yes.' : ': no.'}</span>
            <p class="muted">
              <Inline text={signals[name].why} />
            </p>
          </div>
        </li>
      ))}
    </ul>
  );
}
