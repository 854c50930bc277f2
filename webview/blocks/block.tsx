import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Block } from '../../src/domain/deliberation/blocks';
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
        return <TableView table={block} />;
      case 'ledger':
        return <LedgerView ledger={block} />;
      case 'list':
        return <ListView title={block.title} tone={block.tone} items={block.items} />;
    }
  }, [block, startsOpen]);
}
