import type { VNode } from 'preact';
import { decisionIn } from '../../src/domain/decisions/logged';
import { isFollowUp } from '../../src/domain/journal/segments';
import type { State } from '../../src/domain/journal/state';
import { mayReturnTo, timelineOf, type RunStep, type TimelineStep } from '../../src/domain/journal/timeline';
import { stepWords } from '../../src/render/timeline';
import { useChanged, useFocus } from '../focus';
import { Action, FileLink } from '../parts/action';
import { Icon } from '../parts/icon';
import { Fold, Section, Tag } from '../parts/layout';
import { Inline, Prose } from '../parts/prose';
import { PhaseBody } from '../rounds/phase';
import { send } from '../store';
import { Reasoning } from './verdict';

/** Verdicts, follow-ups, what-ifs, decisions and ADRs, in order. Nothing until something has followed the verdict. */
export function Timeline({ state }: { state: State }): VNode | null {
  const steps = timelineOf(state);
  const last = state.segments.at(-1);
  const justAsked = useChanged(state.segmentsBegun) && last && isFollowUp(last);
  const asked = useFocus<HTMLLIElement>(justAsked && last.number);
  if (steps.length < 2) return null;
  return (
    <Section title="Timeline">
      <ol class="items timeline">
        {steps.map((step, index) => {
          const { label, text, detail, status } = stepWords(step, state);
          const isLast = step.kind === 'run' && step.segment === last;
          return (
            <li key={index} ref={isLast ? asked : undefined} class={counts(step) ? undefined : 'muted'} tabIndex={-1}>
              <Icon name={iconOf(step)} />
              <div class="stack tight">
                <div class="row spread">
                  <p>
                    <strong>{label}:</strong>{' '}
                    {step.kind === 'adr' && !step.removed ? <FileLink path={text} /> : <Inline text={text} />}{' '}
                    {status && <Tag tone={counts(step) ? 'good' : 'neutral'}>{status}</Tag>}
                  </p>
                  {state.stage === 'complete' && <StepBack {...{ step, state }} />}
                </div>
                {detail && <p class="muted small">{detail}</p>}
                {step.kind === 'run' && <RunBody step={step} />}
              </div>
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

/** False for a step that was dropped, replaced or removed since, and for a what-if that is not kept yet. */
function counts(step: TimelineStep): boolean {
  if (step.kind === 'run') return ['current', 'earlier', 'unfinished'].includes(step.status);
  return step.kind === 'adr' ? !step.removed : step.current;
}

function iconOf(step: TimelineStep): string {
  if (step.kind !== 'run') return step.kind === 'adr' ? 'file' : 'pass';
  if (isFollowUp(step.segment)) return 'comment';
  return step.segment.amendment?.kind === 'what-if' ? 'beaker' : 'law';
}

function StepBack({ step, state }: { step: TimelineStep; state: State }): VNode | null {
  if (step.kind === 'decision') {
    const decision = step.current ? undefined : decisionIn(step.entry, state);
    return decision ? (
      <Action label="Decide this again" icon="discard" onClick={() => send({ type: 'decide', decision })} />
    ) : null;
  }
  // An open what-if has its own buttons, above.
  if (step.kind !== 'run' || !mayReturnTo(step) || step.status === 'open') return null;
  const label = step.status === 'dropped' ? 'Keep it after all' : 'Go back to this verdict';
  return (
    <Action label={label} icon="discard" onClick={() => send({ type: 'returnTo', segment: step.segment.number })} />
  );
}

function RunBody({ step }: { step: RunStep }): VNode | null {
  const { segment, status } = step;
  if (isFollowUp(segment)) {
    const answer = segment.phases.map((phase) => <PhaseBody key={phase.key} phase={phase} inFull />);
    if (status === 'given-up') return null;
    return status === 'set-aside' ? <Fold title="The answer">{answer}</Fold> : <>{answer}</>;
  }
  if (!segment.verdict || status === 'current' || status === 'open') return null;
  return (
    <Fold title="Its reasoning">
      <Prose text={segment.verdict.summary} />
      <Reasoning verdict={segment.verdict} />
    </Fold>
  );
}
