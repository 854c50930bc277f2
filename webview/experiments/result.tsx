import type { VNode } from 'preact';
import type { Experiment, Supplied } from '../../src/domain/deliberation/experiment';
import { changeBetween, type Verdict } from '../../src/domain/deliberation/verdict';
import type { State } from '../../src/domain/journal/state';
import { provenance } from '../../src/render/experiment';
import { Button } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Fold, Remark } from '../parts/layout';
import { Inline } from '../parts/prose';
import { send } from '../store';

interface ResultProps {
  readonly experiment: Experiment;
  readonly result: Supplied;
  readonly state: State;
}

/** An experiment's output as it was sent, and what it did to the verdict. */
export function Result({ experiment, result, state }: ResultProps): VNode {
  const command = result.experiment?.run?.command;
  const verdicts = state.segments.flatMap(({ verdict }) => verdict ?? []);
  const first = verdicts.findIndex(({ measurements }) => measurements.some(({ id }) => id === experiment.id));
  const [before, after] = [verdicts[first - 1], verdicts[first]];
  return (
    <div class="stack">
      <pre class="card terminal scrolling" tabIndex={0} aria-label="Result">
        {result.source.text}
      </pre>
      {before && after && <Change before={before} after={after} />}
      {!after && state.stage === 'complete' && (
        <div class="row">
          <Button primary onClick={() => send({ type: 'weighEvidence' })}>
            Rule again
          </Button>
          <span class="muted">The verdict has not weighed this yet.</span>
        </div>
      )}
      {command ? (
        <Fold title="Script" detail={provenance(experiment)}>
          <pre class="card terminal">{command}</pre>
        </Fold>
      ) : (
        <Remark icon="account">You got this result elsewhere, and pasted it.</Remark>
      )}
    </div>
  );
}

const HEADINGS = {
  stands: 'The verdict stands',
  changed: 'It changed the verdict',
  reworded: 'The answer was rewritten',
};

function Change({ before, after }: { before: Verdict; after: Verdict }): VNode {
  const change = changeBetween(before, after);
  const side = (label: string, { headline, confidence }: Verdict): VNode => (
    <div class="card">
      <p class="eyebrow">{label}</p>
      <p class="ruling">
        <Inline text={headline} />
      </p>
      {confidence && <p class="muted small">{confidence.level} confidence</p>}
    </div>
  );
  return (
    <div class="stack tight">
      <h3>{HEADINGS[change]}</h3>
      <div class={change === 'changed' ? 'rulings flipped' : 'rulings'}>
        {side('Before', before)}
        <Icon name="arrow-right" />
        {side('After', after)}
      </div>
    </div>
  );
}
