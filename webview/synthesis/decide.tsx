import type { VNode } from 'preact';
import { callsForAdr, choiceOf, reasonOf, type Decision } from '../../src/domain/decisions/decision';
import { decisionEntries, decisionIn, decisionPredatesVerdict, savedAdr } from '../../src/domain/decisions/logged';
import { finalName, type Verdict } from '../../src/domain/deliberation/verdict';
import type { State } from '../../src/domain/journal/state';
import { useDraft } from '../draft';
import { useChanged } from '../focus';
import { Action, FileLink } from '../parts/action';
import { Choice } from '../parts/choice';
import { Button, TextBox } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Dock } from '../parts/layout';
import { send } from '../store';

/** Where the user is in deciding: looking at the choices, filling in the form for one, or done. */
type Step = 'choosing' | Exclude<Decision['kind'], 'open'> | 'decided';

/** What the form holds. It outlives the form, so closing the form or making another choice loses nothing. */
interface Typed {
  readonly option: string;
  readonly text: string;
  readonly reason: string;
}

/** The form begins with the user's latest words, also from a decision that they have since changed. */
function typedBefore(state: State): Typed {
  const made = decisionEntries(state).flatMap((entry) => decisionIn(entry, state) ?? []);
  return {
    option: made.findLast((decision) => decision.kind === 'option')?.option ?? '',
    text: made.findLast((decision) => decision.kind === 'direction')?.text ?? '',
    reason: reasonOf(made.findLast(reasonOf)),
  };
}

export function Decide({ state, verdict }: { state: State; verdict: Verdict }): VNode {
  const { decision } = state;
  const settled = decision ? 'decided' : 'choosing';
  const [step, setStep] = useDraft<Step>('decision step', decisionEntries(state).length, settled);
  const before = typedBefore(state);
  const [typed, setTyped] = useDraft('decision words', JSON.stringify([before.text, before.reason]), before);
  const moved = useChanged(step);
  const back = (): void => setStep(settled);
  return (
    <Dock>
      <section class="stack" aria-label="Decide" onKeyDown={({ key }) => key === 'Escape' && back()}>
        {step === 'choosing' && <Choices {...{ state, verdict, moved, setStep }} />}
        {step === 'decided' && <Decided {...{ state, verdict, moved, setStep }} />}
        {step !== 'choosing' && step !== 'decided' && (
          <ChoiceForm kind={step} onChange={setTyped} {...{ typed, verdict, back }} />
        )}
      </section>
    </Dock>
  );
}

const othersIn = ({ options, recommendation }: Verdict): Verdict['options'] =>
  options.filter(({ id }) => id !== recommendation?.option);

const record = (decision: Decision): void => send({ type: 'decide', decision });

export const previewAdr = (): void => send({ type: 'previewAdr', status: 'proposed' });

interface StepProps {
  readonly state: State;
  readonly verdict: Verdict;
  /** The user came here from another step, whose button is gone, so one of this step's takes the focus. */
  readonly moved: boolean;
  readonly setStep: (step: Step) => void;
}

function Choices({ state: { decision }, verdict, moved, setStep }: StepProps): VNode {
  const { recommendation } = verdict;
  const [other] = othersIn(verdict);
  const taken: Decision = decision?.kind === 'recommendation' ? decision : { kind: 'recommendation' };
  return (
    <div class="row">
      {recommendation && (
        <Button primary icon="check" onClick={() => record(taken)} focus={moved}>
          Take the recommendation
        </Button>
      )}
      {other && (
        <Button onClick={() => setStep('option')} focus={moved && !recommendation}>
          {recommendation ? 'Take another option' : 'Take an option'}
        </Button>
      )}
      <Action
        label="Write another direction"
        onClick={() => setStep('direction')}
        focus={moved && !recommendation && !other}
      />
      <Action label="Leave it open" onClick={() => record({ kind: 'open' })} />
    </div>
  );
}

interface ChoiceFormProps {
  readonly kind: Exclude<Decision['kind'], 'open'>;
  readonly typed: Typed;
  readonly verdict: Verdict;
  readonly onChange: (typed: Typed) => void;
  readonly back: () => void;
}

function ChoiceForm({ kind, typed, verdict, onChange, back }: ChoiceFormProps): VNode {
  const { text, reason } = typed;
  const others = othersIn(verdict);
  const option = (others.find(({ id }) => id === typed.option) ?? others[0])?.id ?? '';
  const incomplete = kind === 'direction' && !text.trim();
  const submit = (): void => {
    if (kind === 'option') record({ kind, option, reason });
    else if (kind === 'recommendation') record({ kind, reason });
    else if (!incomplete) record({ kind, text, reason });
  };
  return (
    <>
      {kind === 'option' && (
        <Choice
          label="Your option"
          look="rows"
          value={option}
          choices={others.map((other) => ({ value: other.id, label: finalName(other) }))}
          onChange={(id) => onChange({ ...typed, option: id })}
          focus
        />
      )}
      {kind === 'direction' && (
        <TextBox
          label="Your direction"
          look="labelled"
          value={text}
          onInput={(value) => onChange({ ...typed, text: value })}
          focus
        />
      )}
      <TextBox
        label="Your reason"
        look="labelled"
        placeholder="The ADR gives your reason in your words, and will not invent one"
        value={reason}
        onInput={(value) => onChange({ ...typed, reason: value })}
        onEnter={submit}
        focus={kind === 'recommendation'}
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

function Decided({ state, verdict, moved, setStep }: StepProps): VNode | null {
  const { decision } = state;
  if (!decision) return null;
  const { current: adr, outdated, removed } = savedAdr(state);
  const choice = choiceOf(decision, verdict);
  const reason = reasonOf(decision);
  const predates = decisionPredatesVerdict(state);
  const suggested = !adr && !predates && callsForAdr(decision, verdict);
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
        {reason && <p class="muted small">{reason}</p>}
        {predates && (
          <p class="small warning">
            <Icon name="warning" /> You decided before the verdict changed to: {verdict.headline}
          </p>
        )}
        {suggested && <p class="small">A newcomer would wonder why. This one deserves an ADR.</p>}
        {adr && (
          <p class="muted small">
            Saved as <FileLink path={adr} />
          </p>
        )}
        {removed && <p class="muted small">The ADR that you saved is no longer in {removed}.</p>}
        {outdated && (
          <p class="small warning">
            <Icon name="warning" /> <FileLink path={outdated} /> records your earlier choice.
          </p>
        )}
      </div>
      <div class="row">
        {predates && <Action label="Keep my decision" onClick={() => record(decision)} />}
        <Action label="Change decision" onClick={() => setStep('choosing')} />
        {decision.kind !== 'open' && !predates && (
          <Action label={reason ? 'Edit reason' : 'Add a reason'} onClick={() => setStep(decision.kind)} />
        )}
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
