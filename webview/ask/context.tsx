import type { VNode } from 'preact';
import type { Asking } from '../../src/editor/panel/messages';
import { lastLineOf, type ContextItem } from '../../src/engine/context';
import { placeOf } from '../../src/engine/quotes';
import { amount, counted } from '../../src/engine/wording';
import { useDraft } from '../draft';
import { useChanged } from '../focus';
import { splitPath } from '../format';
import { Action, FileLink } from '../parts/action';
import { Button, Checkbox, TextBox } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Fold, Remark, Section, Tag } from '../parts/layout';
import { send } from '../store';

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

export function ContextList({ asking: { context, gathering, tokenBudget } }: { asking: Asking }): VNode {
  const { items, leftOut, notices } = context;
  const tokens = items.reduce((sum, item) => sum + (item.included ? item.tokens : 0), 0);
  const size = (
    <span class="muted small figure">
      {amount(tokens)} of {amount(tokenBudget)} tokens
    </span>
  );
  return (
    <Section title="Context" aside={size}>
      <ul class="context" aria-busy={gathering}>
        {items.map((item) => (
          <Item key={item.id} item={item} />
        ))}
      </ul>
      {gathering && <Remark icon="loading">Looking through the workspace…</Remark>}
      {!gathering && items.length === 0 && (
        <Remark>
          Nothing here bears on the question yet. Add files or paste a source, so that there is evidence to quote.
        </Remark>
      )}
      <Additions pasted={items.filter(({ kind }) => kind === 'pasted').length} />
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

function Item({ item }: { item: ContextItem }): VNode {
  const { id, kind, path, firstLine, reason, included, partial, unsaved, masks } = item;
  const [folder, name] = splitPath(path);
  const lastLine = lastLineOf(item);
  const isFile = kind !== 'pasted' && kind !== 'adr-list';
  return (
    <li class={included ? undefined : 'excluded'}>
      <Checkbox
        label={`Send ${path}`}
        checked={included}
        onChange={(ticked) => send({ type: 'tick', item: id, included: ticked })}
      />
      <Icon name={ICONS[kind]} />
      <div class="context-item">
        {isFile ? (
          <FileLink path={path} {...(partial && { from: firstLine, to: lastLine })}>
            {partial ? placeOf({ path: name, from: firstLine, to: lastLine }) : name}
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

function Additions({ pasted }: { pasted: number }): VNode {
  const [source, setSource] = useDraft<string | null>('source', pasted, null);
  const returned = useChanged(source === null);
  if (source === null) {
    return (
      <div class="tools">
        <Action label="Add files" icon="new-file" onClick={() => send({ type: 'addFiles' })} />
        <Action label="Paste a source" icon="clippy" onClick={() => setSource('')} focus={returned} />
      </div>
    );
  }
  return (
    <div class="stack">
      <TextBox
        label="Source"
        look="labelled tall"
        placeholder="A benchmark, a price list, a thread. Secrets are masked before it is sent."
        value={source}
        onInput={setSource}
        focus
      />
      <div class="row">
        <Button disabled={!source.trim()} onClick={() => send({ type: 'paste', text: source })}>
          Add source
        </Button>
        <Action label="Cancel" onClick={() => setSource(null)} />
      </div>
    </div>
  );
}
