import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { withHiddenShown, type Experiment, type Trial } from '../../src/domain/deliberation/experiment';
import type { State } from '../../src/domain/journal/state';
import { endingLine, runWarning } from '../../src/render/experiment';
import { counted } from '../../src/util/text';
import { useDraft } from '../draft';
import { useFocus } from '../focus';
import { Action } from '../parts/action';
import { Button, Locked, TextBox } from '../parts/controls';
import { Fold, Remark } from '../parts/layout';
import { send, useView } from '../store';
import { usePrice } from '../synthesis/amendments';

/** The command, to read, change and run; or a field for a result from elsewhere. */
export function Script({ experiment, state }: { experiment: Experiment; state: State }): VNode {
  const { id, approvals, skipped } = experiment;
  const [command, setCommand] = useDraft(`command ${id}`, approvals, experiment.command);
  const [pasted, setPasted] = useDraft<string | null>(`result ${id}`, 0, null);
  const locked = useContext(Locked);
  if (pasted !== null) {
    return (
      <div class="stack">
        <TextBox
          label="Result"
          look="code script"
          placeholder="Paste the figures"
          value={pasted}
          onInput={setPasted}
          focus
        />
        <Send id={id} text={pasted} state={state} cancel="Cancel" onCancel={() => setPasted(null)} />
      </div>
    );
  }
  // Nothing here takes the focus, so that no stray key can approve a command.
  const script = (
    <div class="stack">
      <div class="stack tight">
        <p class="muted small">
          Script, {counted(command.split('\n').length, 'line')}. {!locked && 'You can change it.'}
        </p>
        <TextBox
          label="Script"
          look="code script"
          value={command}
          onInput={(text) => setCommand(withHiddenShown(text))}
        />
      </div>
      {approvals > 0 && <Remark icon="history">It was started before. Output that was not sent is not kept.</Remark>}
      <Remark tone="warning" icon="shield">
        {runWarning(experiment, state.folder.name)}
      </Remark>
      <div class="row">
        <Button primary icon="play" onClick={() => send({ type: 'runExperiment', id, command, approvals })}>
          Run
        </Button>
        <Button onClick={() => setPasted('')}>Paste a result</Button>
        {!skipped && <Action label="Skip" onClick={() => send({ type: 'skipExperiment', id })} />}
      </div>
    </div>
  );
  return skipped ? <Fold title="Measure it after all">{script}</Fold> : script;
}

export function Output({ trial, state }: { trial: Trial; state: State }): VNode {
  const { id, command, output, ending } = trial;
  // Not a draft: those are saved with the page, and output that was not sent must not be stored.
  const [trimmed, setTrimmed] = useState<string>();
  const text = trimmed ?? output;
  const status = useFocus<HTMLDivElement>(ending !== undefined);
  return (
    <div class="stack">
      <Fold title="Script">
        <pre class="card terminal">{command}</pre>
      </Fold>
      <div ref={status} tabIndex={-1} role="status">
        {ending ? (
          <Remark tone={ending.cause === 'exited' && ending.code === 0 ? 'good' : 'warning'}>
            {endingLine(ending)}
          </Remark>
        ) : (
          <Remark icon="loading">Running…</Remark>
        )}
      </div>
      {ending ? (
        <>
          <TextBox
            label="Output"
            look="code script"
            placeholder="It printed nothing."
            value={text}
            onInput={setTrimmed}
          />
          <Remark icon="lock">
            Nothing has been sent. Masking cannot catch everything, so take out what is private.
          </Remark>
          <Send id={id} text={text} state={state} cancel="Discard" onCancel={() => send({ type: 'discardOutput' })} />
        </>
      ) : (
        <Running output={output} />
      )}
    </div>
  );
}

function Running({ output }: { output: string }): VNode {
  const ref = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => ref.current?.scrollTo(0, ref.current.scrollHeight), [output]);
  return (
    <>
      <pre ref={ref} class="card terminal scrolling" tabIndex={0} aria-label="Output so far">
        {output}
      </pre>
      <div class="row">
        <Button icon="debug-stop" onClick={() => send({ type: 'stopExperiment' })} focus>
          Stop the experiment
        </Button>
      </div>
    </>
  );
}

interface SendProps {
  readonly id: string;
  readonly text: string;
  readonly state: State;
  readonly cancel: string;
  readonly onCancel: () => void;
}

function Send({ id, text, state, cancel, onCancel }: SendProps): VNode {
  const active = useView(({ status }) => status.active);
  const after = state.stage === 'complete' && !active;
  const cost = usePrice(state, 'evidence', after);
  return (
    <div class="row">
      <Button primary disabled={!text.trim()} onClick={() => send({ type: 'sendResult', id, text })}>
        {after ? 'Send, and rule again' : 'Send as evidence'}
      </Button>
      <Action label={cancel} onClick={onCancel} />
      {cost && <span class="muted small">Cost: {cost}.</span>}
    </div>
  );
}
