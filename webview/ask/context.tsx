import type { VNode } from 'preact';
import { lastLineOf, type ContextItem } from '../../src/domain/context';
import { placeOf } from '../../src/domain/quotes';
import type { Asking } from '../../src/render/messages';
import { amount, counted } from '../../src/util/wording';
import { splitPath } from '../format';
import { FileLink } from '../parts/action';
import { Checkbox } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Fold, Remark, Section, Tag } from '../parts/layout';
import { send } from '../store';
import { Additions } from './additions';

const ICONS: Record<ContextItem['kind'], string> = {
  selection: 'selection',
  added: 'file-add',
  pasted: 'clippy',
  open: 'go-to-file',
  adr: 'law',
  'adr-list': 'list-unordered',
  document: 'book',
  code: 'file-code',
};

export function ContextList({ asking: { context, gathering, tokenBudget, research } }: { asking: Asking }): VNode {
  const { items, leftOut, notices } = context;
  const related = items.filter(({ kind }) => kind === 'code');
  const size = (
    <span class="muted small figure">
      {amount(tokensSent(items))} of {amount(tokenBudget)} tokens
    </span>
  );
  return (
    <Section title="Context" aside={size}>
      {research && (
        <p class="muted small">Speakers may also look up other files. Unticked and private ones stay closed.</p>
      )}
      <Additions pasted={items.filter(({ kind }) => kind === 'pasted').length} />
      <div class="context" aria-busy={gathering}>
        <Items items={items.filter((item) => item.kind !== 'code')} />
        {related.length > 0 && <Related items={related} />}
      </div>
      {gathering && <Remark icon="loading">Looking through the workspace…</Remark>}
      {!gathering && items.length === 0 && (
        <Remark>
          Nothing here bears on the question yet. Add files or paste a source, so that there is evidence to quote.
        </Remark>
      )}
      {notices.map((notice) => (
        <Remark>{notice}</Remark>
      ))}
      {leftOut.length > 0 && (
        <Fold title="Left out" detail={counted(leftOut.length, 'file')} startsOpen={leftOut.length <= 3}>
          <ul class="left-out">
            {leftOut.map(({ path, reason }) => (
              <li>
                {path} <span class="muted">{reason}</span>
              </li>
            ))}
          </ul>
        </Fold>
      )}
    </Section>
  );
}

const tokensSent = (items: readonly ContextItem[]): number =>
  items.reduce((sum, { included, tokens }) => sum + (included ? tokens : 0), 0);

const tick = (items: readonly ContextItem[], included: boolean): void =>
  send({ type: 'tick', items: items.map(({ id }) => id), included });

/** In a large project this is dozens of files, so they are ticked together and can be folded away. */
function Related({ items }: { items: readonly ContextItem[] }): VNode {
  const sent = items.filter(({ included }) => included);
  const detail = `${sent.length} of ${counted(items.length, 'file')}, ${amount(tokensSent(items))} tokens`;
  return (
    <div class="related">
      <Checkbox label="Send the related files" checked={sent.length > 0} onChange={(ticked) => tick(items, ticked)} />
      <Fold title="Related files" detail={detail} startsOpen>
        <Items items={items} />
      </Fold>
    </div>
  );
}

function Items({ items }: { items: readonly ContextItem[] }): VNode {
  return (
    <ul class="context-items">
      {items.map((item) => (
        <Item key={item.id} item={item} />
      ))}
    </ul>
  );
}

function Item({ item }: { item: ContextItem }): VNode {
  const { kind, path, firstLine, reason, included, partial, unsaved, masks } = item;
  const [folder, name] = splitPath(path);
  // An unticked item has no text, and so no last line.
  const lines = partial && included ? { from: firstLine, to: lastLineOf(item) } : undefined;
  const isFile = kind !== 'pasted' && kind !== 'adr-list';
  return (
    <li class={included ? undefined : 'excluded'}>
      <Checkbox label={`Send ${path}`} checked={included} onChange={(ticked) => tick([item], ticked)} />
      <Icon name={ICONS[kind]} />
      <div class="context-item">
        {isFile ? (
          <FileLink path={path} {...lines}>
            {lines ? placeOf({ path: name, ...lines }) : name}
          </FileLink>
        ) : (
          <span>{path}</span>
        )}
        <span class="muted small">{[isFile && folder.slice(0, -1), reason].filter(Boolean).join(' · ')}</span>
        {unsaved && <Tag>unsaved</Tag>}
        {masks > 0 && <Tag tone="warning">{counted(masks, 'secret')} masked</Tag>}
      </div>
      <span class="muted small figure">
        {amount(item.tokens)}
        <span class="unseen"> tokens</span>
      </span>
    </li>
  );
}
