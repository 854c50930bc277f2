import { useEffect } from 'preact/hooks';
import type { Amendment } from '../../src/domain/deliberation/brief';
import type { State } from '../../src/domain/journal/state';
import { price } from '../../src/render/estimate';
import { send, useView } from '../store';

/** What an amendment of this kind would cost. Pricing may ask the model's server about itself, so it waits until wanted. */
export function usePrice({ segmentsBegun }: State, kind: Amendment['kind'], wanted: boolean): string | undefined {
  useEffect(() => {
    if (wanted) send({ type: 'price' });
  }, [wanted, segmentsBegun]);
  const estimate = useView(({ prices }) => prices?.[kind]);
  return wanted && estimate ? price(estimate) : undefined;
}
