import type { VNode } from 'preact';
import { Amendment } from '../../src/domain/deliberation/brief';
import { changeBetween, type Verdict } from '../../src/domain/deliberation/verdict';
import {
  allSegments,
  isFollowUp,
  isOpenWhatIf,
  lastFinished,
  segmentNumbered,
} from '../../src/domain/journal/segments';
import type { Segment, State } from '../../src/domain/journal/state';
import { useDraft } from '../draft';
import { useFocus } from '../focus';
import { Action } from '../parts/action';
import { Choice } from '../parts/choice';
import { Button, TextBox } from '../parts/controls';
import { Fold, Section } from '../parts/layout';
import { Inline, Prose } from '../parts/prose';
import { useProtocol } from '../parts/protocols';
import { useNote } from '../rounds/dock';
import { send } from '../store';
import { Amended, AMENDMENTS, usePrice } from './amendments';
import { Caveats, Gauge, Reasoning } from './verdict';

export function GoFurther({ state }: { state: State }): VNode {
  const { segmentsBegun, brief } = state;
  // Neither a note that was still being typed when the verdict came, nor an amendment that was given up, is lost.
  const [note, setNote] = useNote(state);
  const latest = allSegments(state).at(-1);
  const givenUp = latest?.verdict ? undefined : latest?.amendment;
  const [amendment, setAmendment] = useDraft<Amendment>(
    'amendment',
    segmentsBegun,
    givenUp ?? { kind: 'follow-up', text: note ?? '' },
  );
  const compares = useProtocol(brief?.protocol)?.comparesOptions;
  const kinds = Amendment.shape.kind.options.filter((kind) =>
    brief?.quick ? kind === 'follow-up' : kind !== 'option' || compares,
  );
  const { label, example, effect } = AMENDMENTS[amendment.kind];
  const blank = !amendment.text.trim();
  const interested = !blank || amendment.kind !== 'follow-up';
  const cost = usePrice(state, amendment.kind, interested);
  const submit = (): void => {
    if (blank) return;
    setAmendment(amendment);
    setNote(null);
    send({ type: 'amend', amendment });
  };
  return (
    <Section
      title="Go further"
      aside={
        brief?.quick && (
          <Action label="Go back and debate it" icon="law" onClick={() => send({ type: 'returnTo', segment: 0 })} />
        )
      }
    >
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
        {amendment.kind === 'evidence' && (
          <Action label="Add a file" icon="new-file" onClick={() => send({ type: 'addFiles' })} />
        )}
      </div>
      <p class="muted small" aria-live="polite">
        {effect} {cost && <strong>Cost: {cost}.</strong>}
      </p>
    </Section>
  );
}

/** The what-ifs that wait for the user to keep or drop them. */
export function WhatIfs({ state }: { state: State }): VNode {
  return (
    <>
      {state.setAside.filter(isOpenWhatIf).map((segment) => (
        <WhatIf key={segment.number} {...{ state, segment }} />
      ))}
    </>
  );
}

function WhatIf({ state, segment }: { state: State; segment: Segment }): VNode | null {
  const { number, amendment, verdict, parent } = segment;
  const [fact, setFact] = useDraft<string | null>(`what-if ${number}`, 0, null);
  const ref = useFocus<HTMLDivElement>(number === state.segmentsBegun);
  const before = segmentNumbered(state, parent)?.verdict;
  if (!amendment || !verdict || !before) return null;
  const keep = (): void => {
    if (fact?.trim()) send({ type: 'returnTo', segment: number, keptAs: fact });
  };
  return (
    <Section title="What if">
      <div ref={ref} class="stack" tabIndex={-1}>
        <Amended amendment={amendment} />
        <SideBySide before={before} after={verdict} labels={['Without it', 'With it']} />
        <Caveats caveats={verdict.caveats} />
        <Fold title="The reasoning with it">
          <Reasoning verdict={verdict} />
        </Fold>
        {fact !== null && (
          <TextBox
            label="Word it as a fact, for the judge and the ADR"
            look="labelled"
            value={fact}
            onInput={setFact}
            onEnter={keep}
            focus
          />
        )}
        <div class="row">
          {fact === null ? (
            <Button onClick={() => setFact(amendment.text)}>Keep it</Button>
          ) : (
            <Button primary disabled={!fact.trim()} onClick={keep}>
              Keep as a constraint
            </Button>
          )}
          <Action label="Drop it" onClick={() => send({ type: 'drop', segment: number })} />
          {parent !== lastFinished(state)?.number && (
            <span class="muted small">Keeping it sets aside what you have done since. The timeline leads back.</span>
          )}
        </div>
      </div>
    </Section>
  );
}

/** After an added option or a changed constraint: the verdict before it, beside the verdict since. */
export function WhatChanged({ segments }: { segments: readonly Segment[] }): VNode | null {
  const [before, now] = segments.filter((segment) => segment.verdict && !isFollowUp(segment)).slice(-2);
  if (!before?.verdict || !now?.verdict || !now.amendment) return null;
  // An experiment's own card shows what its result changed.
  if (now.amendment.kind === 'evidence' && now.verdict.measurements.length > before.verdict.measurements.length) {
    return null;
  }
  return (
    <Section title="What changed">
      <Amended amendment={now.keptAs === undefined ? now.amendment : { kind: 'constraint', text: now.keptAs }} />
      <SideBySide before={before.verdict} after={now.verdict} labels={['Before', 'Now']} />
    </Section>
  );
}

function SideBySide({ before, after, labels }: { before: Verdict; after: Verdict; labels: [string, string] }): VNode {
  const outcome = changeBetween(before, after) === 'stands' ? 'the same verdict' : 'a different verdict';
  return (
    <div class="pair">
      <Digest when={labels[0]} verdict={before} />
      <Digest when={`${labels[1]}: ${outcome}`} verdict={after} />
    </div>
  );
}

function Digest({ when, verdict }: { when: string; verdict: Verdict }): VNode {
  return (
    <div class="card stack tight digest">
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
