import type { VNode } from 'preact';
import type { Note } from '../../src/domain/deliberation/brief';
import type { State } from '../../src/domain/journal/state';
import { useDraft } from '../draft';
import { useChanged } from '../focus';
import { Action } from '../parts/action';
import { Button, TextBox } from '../parts/controls';
import { Dock } from '../parts/layout';
import { Meter } from '../parts/meter';
import { send, useView } from '../store';
import { SilenceNotice } from './live';
import { typedAnswers } from './pause';

/** The fact or question being typed; null while its field is closed. */
export function useNote({ notes }: State): [string | null, (text: string | null) => void] {
  return useDraft<string | null>('note', notes.length, null);
}

/** Footer: elapsed time, cost, Stop and Conclude now. A run of one call has nothing to conclude and no next phase for a note. */
export function RunDock({ state, debating = false }: { state: State; debating?: boolean }): VNode {
  const active = useView(({ status }) => status.active);
  const [note, setNote] = useNote(state);
  const returned = useChanged(note === null);
  const concluding = state.segments.at(-1)?.concluding;
  return (
    <Dock>
      {active && <SilenceNotice />}
      {debating && note !== null && <NoteForm text={note} onInput={setNote} />}
      <div class="row run-dock">
        <Meter state={state} />
        {debating && note === null && (
          <Action label="Add a fact or question" icon="comment" onClick={() => setNote('')} focus={returned} />
        )}
        <div class="row">
          {debating && (active || !concluding) && (
            <Button disabled={concluding} onClick={() => send({ type: 'conclude', answers: typedAnswers(state) })}>
              {concluding ? 'Concluding…' : 'Conclude now'}
            </Button>
          )}
          {active && (
            <Button icon="debug-stop" onClick={() => send({ type: 'stop' })}>
              Stop
            </Button>
          )}
        </div>
      </div>
    </Dock>
  );
}

function NoteForm({ text, onInput }: { text: string; onInput: (text: string | null) => void }): VNode {
  const blank = !text.trim();
  const add = (kind: Note['kind']): void => {
    if (!blank) send({ type: 'note', note: { kind, text } });
  };
  return (
    <div class="stack">
      <TextBox
        label="Fact or question"
        placeholder="Something the speakers should know or answer. It enters at the next phase."
        value={text}
        onInput={onInput}
        onEnter={() => add(text.trimEnd().endsWith('?') ? 'question' : 'fact')}
        focus
      />
      <div class="row">
        <Button disabled={blank} onClick={() => add('fact')}>
          Add fact
        </Button>
        <Button disabled={blank} onClick={() => add('question')}>
          Put question
        </Button>
        <Action label="Add a file" icon="new-file" onClick={() => send({ type: 'addFiles' })} />
        <Action label="Cancel" onClick={() => onInput(null)} />
      </div>
    </div>
  );
}
