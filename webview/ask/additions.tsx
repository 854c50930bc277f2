import type { VNode } from 'preact';
import { useDraft } from '../draft';
import { useChanged } from '../focus';
import { Action } from '../parts/action';
import { Button, TextBox } from '../parts/controls';
import { send } from '../store';

/** The ways to add to the context. `pasted` counts the sources in it, so that the field closes once one is taken. */
export function Additions({ pasted }: { pasted: number }): VNode {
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
