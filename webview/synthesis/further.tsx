import type { VNode } from 'preact';
import { Amendment } from '../../src/domain/brief';
import { isFollowUp, type Segment, type State } from '../../src/domain/state';
import type { Verdict } from '../../src/domain/verdict';
import { useDraft } from '../draft';
import { useChanged, useFocus } from '../focus';
import { Choice } from '../parts/choice';
import { Button, TextBox } from '../parts/controls';
import { Section } from '../parts/layout';
import { Inline, Prose } from '../parts/prose';
import { useProtocol } from '../parts/protocols';
import { useNote } from '../rounds/dock';
import { PhaseBody } from '../rounds/phase';
import { send } from '../store';
import { Amended, AMENDMENTS } from './amendments';
import { Gauge } from './verdict';

export function GoFurther({ state }: { state: State }): VNode {
  const { segments, brief } = state;
  // A note that was still being typed when the verdict came is not lost.
  const [note, setNote] = useNote(state);
  const [amendment, setAmendment] = useDraft<Amendment>('amendment', segments.length, {
    kind: 'follow-up',
    text: note ?? '',
  });
  const compares = useProtocol(brief?.protocol)?.comparesOptions;
  const kinds = Amendment.shape.kind.options.filter((kind) => kind !== 'option' || compares);
  const { label, example, effect } = AMENDMENTS[amendment.kind];
  const blank = !amendment.text.trim();
  const submit = (): void => {
    if (blank) return;
    setAmendment(amendment);
    setNote(null);
    send({ type: 'amend', amendment });
  };
  return (
    <Section title="Go further">
      <Choice
        label="What to bring"
        look="tabs"
        value={amendment.kind}
        choices={kinds.map((kind) => ({ value: kind, label: AMENDMENTS[kind].label }))}
        onChange={(kind) => setAmendment({ ...amendment, kind })}
      />
      <div class="composer">
        <TextBox
          label={label}
          placeholder={example}
          value={amendment.text}
          onInput={(text) => setAmendment({ ...amendment, text })}
          onEnter={submit}
        />
        <Button disabled={blank} onClick={submit}>
          Send
        </Button>
      </div>
      <p class="muted small">{effect}</p>
    </Section>
  );
}

export function FollowUps({ segments }: { segments: readonly Segment[] }): VNode | null {
  const followUps = segments.filter(isFollowUp);
  const justAsked = useChanged(followUps.length);
  const latest = useFocus<HTMLDivElement>(justAsked && followUps.length);
  if (followUps.length === 0) return null;
  return (
    <Section title="Follow-ups">
      {followUps.map(({ amendment, phases }, index) => (
        <div
          key={index}
          ref={index === followUps.length - 1 ? latest : undefined}
          class="stack follow-up"
          tabIndex={-1}
        >
          {amendment && <Amended amendment={amendment} />}
          {phases.map((phase) => (
            <PhaseBody key={phase.key} phase={phase} inFull />
          ))}
        </div>
      ))}
    </Section>
  );
}

/** After an added option or a changed constraint: the verdict before it, beside the verdict since. */
export function WhatChanged({ segments }: { segments: readonly Segment[] }): VNode | null {
  const [before, now] = segments.filter((segment) => segment.verdict && !isFollowUp(segment)).slice(-2);
  const amendment = segments.findLast((segment) => segment.amendment && !isFollowUp(segment))?.amendment;
  if (!before?.verdict || !now?.verdict || !amendment) return null;
  const same = before.verdict.headline === now.verdict.headline;
  return (
    <Section title="What changed">
      <Amended amendment={amendment} />
      <div class="pair">
        <Digest when="Before" verdict={before.verdict} />
        <Digest when={same ? 'Now: the same verdict' : 'Now: a different verdict'} verdict={now.verdict} />
      </div>
    </Section>
  );
}

function Digest({ when, verdict }: { when: string; verdict: Verdict }): VNode {
  return (
    <div class="digest">
      <div class="row spread">
        <p class="eyebrow">{when}</p>
        {verdict.confidence && <Gauge level={verdict.confidence.level} />}
      </div>
      <h3>
        <Inline text={verdict.headline} />
      </h3>
      <Prose text={verdict.summary} />
    </div>
  );
}
