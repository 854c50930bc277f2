import type { VNode } from 'preact';
import type { ProtocolChoice } from '../../src/domain/deliberation/plan';
import { useView } from '../store';
import { Choice } from './choice';

export function useProtocol(name: string | undefined): ProtocolChoice | undefined {
  return useView(({ protocols }) => protocols.find((protocol) => protocol.name === name));
}

export function ProtocolPicker({ value, onChange }: { value: string; onChange: (name: string) => void }): VNode {
  const protocols = useView((view) => view.protocols);
  const choices = protocols.map(({ name, title }) => ({ value: name, label: title }));
  return (
    <div class="stack tight">
      <Choice label="Protocol" look="tabs" {...{ value, choices, onChange }} />
      <p class="muted">{useProtocol(value)?.purpose}</p>
    </div>
  );
}
