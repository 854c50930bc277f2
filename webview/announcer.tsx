import type { VNode } from 'preact';
import { isFollowUp } from '../src/domain/journal/segments';
import type { State } from '../src/domain/journal/state';
import { useView } from './store';

/** Tells a screen reader when a run changes phase. Streamed text is never announced. */
export function Announcer(): VNode {
  const news = useView(({ state }) => (state ? newsOf(state) : ''));
  return (
    <div class="unseen" role="status" aria-label="Progress">
      {news}
    </div>
  );
}

function newsOf({ stage, segments, pause, verdict }: State): string {
  const segment = segments.at(-1);
  switch (stage) {
    case 'brief':
      return 'The brief is ready.';
    case 'paused':
      return `Paused. ${pause?.message ?? ''}`;
    case 'complete':
      if (segment && isFollowUp(segment)) return 'The follow-up is answered.';
      return verdict ? `Finished: ${verdict.headline}.` : 'Finished.';
    default:
      return segment ? (segment.phases.at(-1)?.title ?? 'Starting') : 'Framing the decision';
  }
}
