import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Block } from '../../src/domain/deliberation/blocks';
import { Section } from '../parts/layout';
import { ListView } from './list';
import { ExaminationView, SpeechView } from './speech';
import { LedgerView, TableView } from './tables';

/** The fold keeps a block's identity, so one that has not changed is not drawn again. */
export function BlockView({ block, startsOpen }: { block: Block; startsOpen?: boolean }): VNode {
  return useMemo(() => {
    switch (block.kind) {
      case 'speech':
        return <SpeechView speech={block} startsOpen={startsOpen} />;
      case 'examination':
        return <ExaminationView examination={block} />;
      case 'table':
        return (
          <Section title={block.title}>
            <TableView table={block} />
          </Section>
        );
      case 'ledger':
        return (
          <Section title={block.title}>
            <LedgerView ledger={block} />
          </Section>
        );
      case 'list':
        return (
          <Section title={block.title}>
            <ListView items={block.items} tone={block.tone} />
          </Section>
        );
    }
  }, [block, startsOpen]);
}
