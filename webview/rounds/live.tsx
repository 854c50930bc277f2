import type { VNode } from 'preact';
import type { Live } from '../../src/domain/journal/events';
import { activityLine, silenceNotice, silentCalls } from '../../src/render/waiting';
import { Column, Research } from '../blocks/speech';
import { Icon } from '../parts/icon';
import { Remark } from '../parts/layout';
import { useNow } from '../parts/meter';
import { useView } from '../store';

/** The only component that a streamed word redraws. */
export function LiveColumn({ step }: { step: string }): VNode | null {
  const live = useView((view) => view.live.get(step));
  if (!live) return null;
  return (
    <Column speaker={live.speaker} busy corner={<Icon name="loading" />}>
      <Research calls={live.research} />
      {live.retry && <Retry retry={live.retry} />}
      {live.text ? (
        <div class="stream" role="group" aria-label="So far" tabIndex={0}>
          <p>{live.text}</p>
        </div>
      ) : (
        !live.retry && <Activity call={live.call} />
      )}
    </Column>
  );
}

function Activity({ call }: Pick<Live, 'call'>): VNode {
  const now = useNow(call?.isLocal === true && call.doing === 'waiting');
  return <p class="muted">{call ? activityLine(call, now) : 'Thinking…'}</p>;
}

/** One notice, however many speakers wait. */
export function SilenceNotice(): VNode {
  // Selects the finished sentence, which a streamed word does not change, so that this is not redrawn for each.
  const notice = useView(({ live }) => {
    const calls = silentCalls(live.values());
    return calls.length > 0 && silenceNotice(calls, 'editor');
  });
  return (
    <div role="status">
      {notice && (
        <Remark tone="warning" icon="watch">
          {notice}
        </Remark>
      )}
    </div>
  );
}

function Retry({ retry: { reason, attempt, of, at } }: { retry: NonNullable<Live['retry']> }): VNode {
  const seconds = Math.ceil((at - useNow(true)) / 1000);
  return (
    <Remark tone="warning" icon="sync">
      {reason} Trying again{seconds > 0 && ` in ${seconds} s`} (attempt {attempt} of {of}).
    </Remark>
  );
}
