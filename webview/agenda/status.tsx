import type { VNode } from 'preact';
import type { Tone } from '../../src/domain/deliberation/blocks';
import { textToReplace, type ItemState } from '../../src/domain/jobs/agenda-items';
import { Button } from '../parts/controls';
import { Diff } from '../parts/diff';
import { Notice, Remark, Tag } from '../parts/layout';
import { send } from '../store';

const STATUSES: Record<Exclude<ItemState['status'], 'open'>, [label: string, tone: Tone]> = {
  dismissed: ['dismissed', 'neutral'],
  deliberating: ['in deliberation', 'warning'],
  chosen: ['edit to review', 'warning'],
  applied: ['applied', 'good'],
};

export function Tags({ entry: { item, status } }: { entry: ItemState }): VNode {
  return (
    <span class="chips">
      {item.tags.map((tag) => (
        <Tag>{tag}</Tag>
      ))}
      {status !== 'open' && <Tag tone={STATUSES[status][1]}>{STATUSES[status][0]}</Tag>}
      {status === 'open' && item.escalation && <Tag tone="warning">worth deliberating</Tag>}
    </span>
  );
}

/** Why an edit was not made, and where the log or the document says more than the item's choice. */
export function Remarks({ entry: { problem, stale, reason } }: { entry: ItemState }): VNode {
  return (
    <>
      {reason && <Remark icon="account">Reason: {reason}</Remark>}
      {stale && <Remark tone="warning">The document still has the edit for: {stale}</Remark>}
      {problem && (
        <div role="alert">
          <Notice tone="warning">{problem}</Notice>
        </div>
      )}
    </>
  );
}

/** The edit that a choice would make, to be seen before it is applied. */
export function EditPreview({ entry, focus }: { entry: ItemState; focus?: unknown }): VNode | null {
  const { item, status, choice } = entry;
  if (status !== 'chosen' || !choice) return null;
  return (
    <div class="stack">
      <Diff before={textToReplace(entry)} after={choice.rewrite} />
      <div class="row">
        <Button primary onClick={() => send({ type: 'apply', item: item.id })} focus={focus}>
          Apply edit
        </Button>
        <span class="muted small">You can undo it in the document.</span>
      </div>
    </div>
  );
}
