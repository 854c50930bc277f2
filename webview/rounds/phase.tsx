import type { VNode } from 'preact';
import type { Phase } from '../../src/domain/journal/state';
import { BlockView } from '../blocks/block';
import { Fold } from '../parts/layout';
import { useView } from '../store';
import { LiveColumn } from './live';

export function PhaseView({ phase, startsOpen }: { phase: Phase; startsOpen: boolean }): VNode {
  return (
    <section aria-label={phase.title}>
      <Fold title={phase.title} startsOpen={startsOpen}>
        <PhaseBody phase={phase} />
      </Fold>
    </section>
  );
}

/** Finished speeches and those still streaming are columns of one row, in the cast's order. */
export function PhaseBody({ phase, inFull }: { phase: Omit<Phase, 'title'>; inFull?: boolean }): VNode {
  const speaking = useView((view) => view.speaking).filter((step) => step.phase === phase.key);
  const speeches = phase.blocks.flatMap(({ key, block }) =>
    block.kind === 'speech'
      ? [{ seat: block.speaker.seat, node: <BlockView key={key} block={block} startsOpen={inFull} /> }]
      : [],
  );
  const streams = speaking.map(({ key, speaker }) => ({
    seat: speaker.seat,
    node: <LiveColumn key={`live ${key}`} step={key} />,
  }));
  const columns = [...speeches, ...streams].sort((a, b) => a.seat - b.seat);
  const ofKind = (wanted: (kind: string) => boolean): VNode[] =>
    phase.blocks
      .filter(({ block }) => wanted(block.kind))
      .map(({ key, block }) => <BlockView key={key} block={block} />);
  return (
    <div class="stack">
      <div class="columns">{ofKind((kind) => kind === 'examination')}</div>
      <div class="columns">{columns.map(({ node }) => node)}</div>
      {ofKind((kind) => kind !== 'examination' && kind !== 'speech')}
    </div>
  );
}
