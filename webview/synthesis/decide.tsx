import type { VNode } from 'preact';
import { callsForAdr, choiceOf, type Decision } from '../../src/domain/decision';
import { savedAdr, type State } from '../../src/domain/state';
import type { Verdict } from '../../src/domain/verdict';
import { useDraft } from '../draft';
import { useChanged } from '../focus';
import { Action, FileLink } from '../parts/action';
import { Choice } from '../parts/choice';
import { Button, TextBox } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Dock } from '../parts/layout';
import { send } from '../store';

type OwnChoice = Extract<Decision, { reason: string }>;

/** Where the user is in deciding: looking at the ways, writing out a choice of their own, or done. */
type Step = 'choosing' | OwnChoice | 'decided';

const decide = (decision: Decision): void => send({ type: 'decide', decision });

export function Decide({ state, verdict }: { state: State; verdict: Verdict }): VNode {
  const { decision } = state;
  const [step, setStep] = useDraft<Step>(
    'decision',
    JSON.stringify(decision ?? null),
    decision ? 'decided' : 'choosing',
  );
  const moved = useChanged(typeof step === 'string' ? step : step.kind);
  const back = (): void => setStep(decision ? 'decided' : 'choosing');
  const record = (made: Decision): void => {
    // The same decision again would change nothing in the journal, and so would leave the form standing.
    if (JSON.stringify(made) === JSON.stringify(decision)) back();
    else decide(made);
  };
  return (
    <Dock>
      <section class="stack" aria-label="Decide" onKeyDown={({ key }) => key === 'Escape' && back()}>
        {step === 'choosing' && <Ways {...{ verdict, record, moved }} write={setStep} />}
        {typeof step === 'object' && <OwnChoiceForm choice={step} onChange={setStep} {...{ verdict, record, back }} />}
        {step === 'decided' && decision && (
          <Decided {...{ decision, verdict, moved }} saved={savedAdr(state)} reopen={() => setStep('choosing')} />
        )}
      </section>
    </Dock>
  );
}

const othersIn = ({ options, recommendation }: Verdict): Verdict['options'] =>
  options.filter(({ id }) => id !== recommendation?.option);

export const previewAdr = (): void => send({ type: 'previewAdr', status: 'proposed' });

interface WaysProps {
  readonly verdict: Verdict;
  readonly moved: boolean;
  readonly record: (decision: Decision) => void;
  readonly write: (choice: OwnChoice) => void;
}

function Ways({ verdict, moved, record, write }: WaysProps): VNode {
  const { recommendation } = verdict;
  const [other] = othersIn(verdict);
  return (
    <div class="row">
      {recommendation && (
        <Button primary icon="check" onClick={() => record({ kind: 'recommendation' })} focus={moved}>
          Take the recommendation
        </Button>
      )}
      {other && (
        <Button
          onClick={() => write({ kind: 'option', option: other.id, reason: '' })}
          focus={moved && !recommendation}
        >
          {recommendation ? 'Take another option' : 'Take an option'}
        </Button>
      )}
      <Action
        label="Write another direction"
        onClick={() => write({ kind: 'direction', text: '', reason: '' })}
        focus={moved && !recommendation && !other}
      />
      <Action label="Leave it open" onClick={() => record({ kind: 'open' })} />
    </div>
  );
}

interface OwnChoiceProps {
  readonly choice: OwnChoice;
  readonly verdict: Verdict;
  readonly onChange: (choice: OwnChoice) => void;
  readonly record: (decision: Decision) => void;
  readonly back: () => void;
}

function OwnChoiceForm({ choice, verdict, onChange, record, back }: OwnChoiceProps): VNode {
  const incomplete = choice.kind === 'direction' && !choice.text.trim();
  const submit = (): void => {
    if (!incomplete) record(choice);
  };
  return (
    <>
      {choice.kind === 'option' ? (
        <Choice
          label="Your option"
          look="rows"
          value={choice.option}
          choices={othersIn(verdict).map(({ id, name }) => ({ value: id, label: name }))}
          onChange={(option) => onChange({ ...choice, option })}
          focus
        />
      ) : (
        <TextBox
          label="Your direction"
          look="labelled"
          value={choice.text}
          onInput={(text) => onChange({ ...choice, text })}
          focus
        />
      )}
      <TextBox
        label="Your reason"
        look="labelled"
        placeholder="The ADR gives your reason in your words, and will not invent one"
        value={choice.reason}
        onInput={(reason) => onChange({ ...choice, reason })}
        onEnter={submit}
      />
      <div class="row">
        <Button primary disabled={incomplete} onClick={submit}>
          Record decision
        </Button>
        <Action label="Cancel" onClick={back} />
      </div>
    </>
  );
}

interface DecidedProps {
  readonly decision: Decision;
  readonly verdict: Verdict;
  readonly saved: ReturnType<typeof savedAdr>;
  readonly moved: boolean;
  readonly reopen: () => void;
}

function Decided({ decision, verdict, saved, moved, reopen }: DecidedProps): VNode {
  const { current: adr, outdated } = saved;
  const choice = choiceOf(decision, verdict);
  const suggested = !adr && callsForAdr(decision, verdict);
  return (
    <div class="row spread">
      <div class="cost" role="status">
        <p class={choice ? 'good' : undefined}>
          <Icon name={choice ? 'pass-filled' : 'circle-large'} />{' '}
          {choice ? (
            <>
              You chose <strong>{choice}</strong>
            </>
          ) : (
            'You left it open'
          )}
        </p>
        {'reason' in decision && decision.reason && <p class="muted small">{decision.reason}</p>}
        {suggested && <p class="small">A newcomer would wonder why. This one deserves an ADR.</p>}
        {adr && (
          <p class="muted small">
            Saved as <FileLink path={adr} />
          </p>
        )}
        {outdated && (
          <p class="small warning">
            <Icon name="warning" /> <FileLink path={outdated} /> records your earlier choice.
          </p>
        )}
      </div>
      <div class="row">
        <Action label="Change decision" onClick={reopen} />
        {adr && <Action label="Save another ADR" onClick={previewAdr} focus={moved} />}
        {!adr && (
          <Button primary={suggested || outdated !== undefined} icon="save" onClick={previewAdr} focus={moved}>
            Save as ADR
          </Button>
        )}
      </div>
    </div>
  );
}
