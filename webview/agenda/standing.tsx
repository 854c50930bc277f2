import type { VNode } from 'preact';
import type { AgendaItem, Settlement } from '../../src/domain/agenda';
import type { Tone } from '../../src/domain/blocks';
import { Button } from '../parts/controls';
import { Diff } from '../parts/diff';
import { Notice, Tag } from '../parts/layout';
import { send } from '../store';

/** An item of the agenda, and where it stands. */
export interface Entry extends Settlement {
  readonly item: AgendaItem;
  readonly status: NonNullable<Settlement['status']>;
}

const STATUSES: Record<Exclude<Entry['status'], 'open'>, [label: string, tone: Tone]> = {
  dismissed: ['dismissed', 'neutral'],
  deliberating: ['in deliberation', 'warning'],
  chosen: ['edit to review', 'warning'],
  applied: ['applied', 'good'],
};

export function Tags({ entry: { item, status } }: { entry: Entry }): VNode {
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

/** The edit that a choice would make, to be seen before it is applied. */
export function EditPreview({ entry, focus }: { entry: Entry; focus?: unknown }): VNode | null {
  const { item, status, choice, problem } = entry;
  if (status !== 'chosen' || !choice) return null;
  return (
    <div class="stack">
      {problem && (
        <div role="alert">
          <Notice tone="warning">{problem}</Notice>
        </div>
      )}
      <Diff before={item.quote.text} after={choice.rewrite} />
      <div class="row">
        <Button primary onClick={() => send({ type: 'apply', item: item.id })} focus={focus}>
          Apply edit
        </Button>
        <span class="muted small">You can undo it in the document.</span>
      </div>
    </div>
  );
}
