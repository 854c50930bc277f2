import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Block, List } from '../../src/domain/deliberation/blocks';
import { Icon, TONE_ICONS } from '../parts/icon';
import { EmptySection, Section, Tag } from '../parts/layout';
import { Prose } from '../parts/prose';
import { send } from '../store';
import { QuoteChip } from './claim';
import { ExaminationView, SpeechView } from './speech';
import { LedgerView, TableView } from './tables';

/** A block stays the same object as events arrive, so one that has not changed is not drawn again. */
export function BlockView({ block, startsOpen }: { block: Block; startsOpen?: boolean }): VNode {
  return useMemo(() => {
    switch (block.kind) {
      case 'speech':
        return <SpeechView speech={block} startsOpen={startsOpen} />;
      case 'examination':
        return <ExaminationView examination={block} />;
      case 'table':
        return <TableView table={block} />;
      case 'ledger':
        return <LedgerView ledger={block} />;
      case 'list':
        return <ListView title={block.title} tone={block.tone} items={block.items} />;
    }
  }, [block, startsOpen]);
}

export function ListView({ title, tone, items }: Pick<List, 'title' | 'tone' | 'items'>): VNode {
  if (items.length === 0) return <EmptySection title={title} />;
  return (
    <Section title={title}>
      <ul class={`items stack points ${tone}`}>
        {items.map(({ text, detail, by, quotes = [], url }) => (
          <li>
            <Icon name={tone === 'neutral' ? 'circle-small-filled' : TONE_ICONS[tone]} />
            <div class="stack tight">
              <Prose text={text} />
              {detail && <Prose text={detail} muted />}
              <div class="chips">
                {by && <Tag>{by}</Tag>}
                {quotes.map((quote) => (
                  <QuoteChip quote={quote} />
                ))}
                {url && <WebSource url={url} />}
              </div>
            </div>
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The address is shown whole, and the host decides whether to open it. */
function WebSource({ url }: { url: string }): VNode {
  return (
    <>
      <button type="button" class="link small" onClick={() => send({ type: 'openSource', url })}>
        {url}
      </button>
      <Tag tone="warning">unchecked</Tag>
    </>
  );
}
