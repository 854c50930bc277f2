import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { State } from '../../src/domain/journal/state';
import { tokensIn } from '../../src/domain/model-call';
import { amount, counted, dollars } from '../../src/util/text';
import { useRedraw, useView } from '../store';

/** The time, renewed every second while `ticking`. */
export function useNow(ticking: boolean): number {
  const redraw = useRedraw();
  useEffect(() => {
    if (!ticking) return undefined;
    const timer = setInterval(redraw, 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}

function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function Meter({ state: { meter, stage, updatedAt } }: { state: State }): VNode {
  const running = useView(({ status }) => status.active) && stage === 'running';
  const now = useNow(running);
  const { input, output, cacheWrite, cacheRead } = meter.usage;
  const tokens = tokensIn(meter.usage);
  const priced = meter.calls > meter.unpriced;
  const figures = [
    clock(meter.ms + (running ? now - updatedAt : 0)),
    // The editor's own models report no usage.
    (tokens > 0 || meter.calls === 0) && `${amount(tokens)} tokens`,
    priced && dollars(meter.usd),
    meter.unpriced > 0 && counted(meter.unpriced, priced ? 'unpriced call' : 'call'),
  ];
  const detail = `${counted(meter.calls, 'call')}. Tokens: ${amount(input)} in, ${amount(output)} out, ${amount(cacheWrite)} written to the cache, ${amount(cacheRead)} read from it.`;
  return (
    <p class="meter muted small figure" title={detail}>
      {figures.filter(Boolean).join(' · ')}
    </p>
  );
}
