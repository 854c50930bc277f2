import { sumBy } from 'es-toolkit';
import type { VNode } from 'preact';
import { isChosen, isFile, RELATED_FILES, type ContextItem } from '../../src/domain/sources/context';
import { entriesOf, searchedSoFar, tokensSent, type ContextEntry } from '../../src/render/context';
import type { Asking } from '../../src/render/messages';
import { baseOf, parentOf } from '../../src/util/paths';
import { amount, counted } from '../../src/util/text';
import { Action, FileLink } from '../parts/action';
import { Checkbox } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Fold, Remark, Section, Tag } from '../parts/layout';
import { LeftOut } from '../parts/left-out';
import { send } from '../store';
import { Additions } from './additions';
import { Masks } from './masks';

const ICONS: Record<ContextItem['kind'], string> = {
  selection: 'selection',
  added: 'file-add',
  pasted: 'clippy',
  open: 'go-to-file',
  adr: 'law',
  'adr-list': 'list-unordered',
  document: 'book',
  code: 'file-code',
  map: 'list-tree',
  diff: 'diff',
};

/** The related files that are shown without unfolding. */
const BEST_FILES = 5;

export function ContextList({ asking }: { asking: Asking }): VNode {
  const { context, gathering, progress, tokenBudget, research, isChange } = asking;
  const { items, leftOut, notices } = context;
  const entries = entriesOf(items);
  const ofKind = (...kinds: ContextItem['kind'][]): ContextEntry[] =>
    entries.filter(({ kind }) => kinds.includes(kind));
  const [related, background] = [ofKind('code'), ofKind('document', 'adr-list', 'map')];
  const size = (
    <span class="muted small figure">
      {amount(tokensSent(items))} {!isChange && `of ${amount(tokenBudget)}`} tokens
    </span>
  );
  return (
    <Section title="Context" aside={size}>
      {research && items.length > 0 && (
        <p class="muted small">
          {isChange ? 'The model' : 'Speakers'} may also look up other files. Unticked and private ones stay closed.
        </p>
      )}
      {!isChange && <Additions pasted={items.filter(({ kind }) => kind === 'pasted').length} />}
      <div class="context" aria-busy={gathering}>
        <Entries entries={[...entries.filter(isChosen), ...ofKind('open', 'diff')]} />
        {(related.length > 0 || asking.related === false) && (
          <Related entries={related} on={asking.related !== false} />
        )}
        <Entries entries={ofKind('adr')} />
        {background.length > 0 && <Folded title="Documents and map" entries={background} />}
      </div>
      {gathering && (
        <Remark icon="loading">
          <span class="searching">
            {progress ? searchedSoFar(progress) : 'Looking through the workspace…'}{' '}
            {progress && (
              <Action label="Stop searching" icon="debug-stop" onClick={() => send({ type: 'stopSearch' })} />
            )}
          </span>
        </Remark>
      )}
      {!gathering && !isChange && items.length === 0 && (
        <Remark>
          Nothing here bears on the question yet. Add files or paste a source, so that there is evidence to quote.
        </Remark>
      )}
      {notices.map((notice) => (
        <Remark>{notice}</Remark>
      ))}
      <Masks masks={asking.masks ?? []} />
      <LeftOut title="Left out" files={leftOut} openUpTo={3} />
    </Section>
  );
}

const tick = (id: string, included: boolean): void => send({ type: 'tick', items: [id], included });

function sizeOf(entries: readonly ContextEntry[]): string {
  const sent = entries.filter(({ included }) => included).length;
  return `${sent} of ${entries.length} ticked, ${amount(tokensSent(entries))} tokens`;
}

/** In a large project this is dozens of files, so one tick turns them all off and only the best are in view. */
function Related({ entries, on }: { entries: readonly ContextEntry[]; on: boolean }): VNode {
  const shown = entries.length <= BEST_FILES + 1 ? entries.length : BEST_FILES;
  return (
    <div class="related">
      <Checkbox label="Send the related files" checked={on} onChange={(ticked) => tick(RELATED_FILES, ticked)} />
      <p>
        <strong>Related files</strong> <span class="muted small">{on ? sizeOf(entries) : 'none is sent'}</span>
      </p>
      {on && (
        <div>
          <Entries entries={entries.slice(0, shown)} />
          {entries.length > shown && <Folded title={`${entries.length - shown} more`} entries={entries.slice(shown)} />}
        </div>
      )}
    </div>
  );
}

/** The heading counts the masked secrets, so that folding does not hide them. */
function Folded({ title, entries }: { title: string; entries: readonly ContextEntry[] }): VNode {
  const masks = sumBy(entries, (entry) => entry.masks);
  return (
    <Fold title={title} detail={`${sizeOf(entries)}${masks > 0 ? `, ${counted(masks, 'secret')} masked` : ''}`}>
      <Entries entries={entries} />
    </Fold>
  );
}

function Entries({ entries }: { entries: readonly ContextEntry[] }): VNode | null {
  if (entries.length === 0) return null;
  return (
    <ul class="items context-items">
      {entries.map((entry) => (
        <Entry key={entry.id} entry={entry} />
      ))}
    </ul>
  );
}

function Entry({ entry }: { entry: ContextEntry }): VNode {
  const { id, kind, path, reason, included, ranges, unsaved, masks } = entry;
  const [folder, name] = isFile(entry) ? [parentOf(path), baseOf(path)] : ['', path];
  const lines = ranges.map(({ from, to }) => (from === to ? from : `${from}-${to}`)).join(', ');
  return (
    <li class={included ? undefined : 'excluded'}>
      <Checkbox label={`Send ${path}`} checked={included} onChange={(ticked) => tick(id, ticked)} />
      <Icon name={ICONS[kind]} />
      <div class="row context-item">
        {isFile(entry) || included ? (
          <FileLink path={path} origin={entry.origin} {...ranges[0]}>
            {lines ? `${name}:${lines}` : name}
          </FileLink>
        ) : (
          <span>{path}</span>
        )}
        {folder && <span class="muted small">{folder}</span>}
        {unsaved && <Tag>unsaved</Tag>}
        {masks > 0 && <Tag tone="warning">{counted(masks, 'secret')} masked</Tag>}
        <span class="why muted small">{reason}</span>
      </div>
      <span class="muted small figure">
        {amount(entry.tokens)}
        <span class="unseen"> tokens</span>
      </span>
    </li>
  );
}
