import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Conflict, CurrentReview } from '../../src/domain/jobs/review';
import type { State } from '../../src/domain/journal/state';
import { FINDING_LABELS, isCleared, notRead, reviewHeadline, reviewScope } from '../../src/render/review';
import { counted } from '../../src/util/text';
import { Quotation, QuoteChip } from '../blocks/claim';
import { useDraft } from '../draft';
import { Action, Copy, FileLink } from '../parts/action';
import { Button, TextBox } from '../parts/controls';
import { Dock, Fold, Notice, Remark, Screen, Section } from '../parts/layout';
import { LeftOut } from '../parts/left-out';
import { Masthead } from '../parts/masthead';
import { Meter } from '../parts/meter';
import { Inline } from '../parts/prose';
import { send } from '../store';

export function ReviewScreen({ state, review }: { state: State; review: CurrentReview }): VNode {
  const { context } = state;
  const { open, defended, dismissed, assessments } = review;
  const unread = notRead(context);
  const others = assessments.filter(({ finding }) => finding !== 'against');
  const isClear = unread.length === 0 && !context.cut && assessments.every(isCleared);
  return (
    <Screen name="Review" width="narrow">
      <div class="page">
        <Masthead state={state} focus>
          <Copy action="copySummary" label="Copy summary" icon="copy" />
        </Masthead>
        <Notice tone={open.length > 0 ? 'warning' : isClear ? 'good' : 'neutral'}>
          <div>
            <p class="lead">{reviewHeadline(review, context)}</p>
            <p>{reviewScope(review, context)}</p>
          </div>
        </Notice>
        {open.map((conflict) => (
          <OpenConflict key={conflict.id} conflict={conflict} />
        ))}
        {dismissed.length > 0 && (
          <Section title="Dismissed">
            {dismissed.map((conflict) => (
              <div key={conflict.id} class="stack tight">
                <p>
                  <Place conflict={conflict} /> against {conflict.title}
                </p>
                <Remark icon="comment">{conflict.reason}</Remark>
                <div>
                  <Action
                    label="Reopen"
                    icon="discard"
                    onClick={() => send({ type: 'dismissConflict', conflict: conflict.id })}
                  />
                </div>
              </div>
            ))}
          </Section>
        )}
        {defended.length > 0 && (
          <Fold title="Defended" detail={counted(defended.length, 'claimed conflict')}>
            {defended.map((conflict) => (
              <div key={conflict.id} class="stack tight">
                <p>
                  <Place conflict={conflict} /> against {conflict.title}. <Inline text={conflict.message} />
                </p>
                <Defence conflict={conflict} />
              </div>
            ))}
          </Fold>
        )}
        {others.length > 0 && (
          <Section title={others.length < assessments.length ? 'Other decisions' : 'Decisions'}>
            <ul class="stack assessments">
              {others.map((assessment) => (
                <li key={assessment.path}>
                  <FileLink path={assessment.path}>{assessment.title}</FileLink>
                  <p class="muted">
                    <strong>{FINDING_LABELS[assessment.finding]}.</strong> <Inline text={assessment.why} />
                  </p>
                </li>
              ))}
            </ul>
          </Section>
        )}
        {context.notices.map((notice) => (
          <Remark>{notice}</Remark>
        ))}
        <LeftOut title="Not read" files={unread} openUpTo={5} />
      </div>
      <Dock>
        <Meter state={state} />
      </Dock>
    </Screen>
  );
}

/** A removed line cannot be looked up again, so its chip leads to where it was. */
function Place({ conflict: { path, line, text, removed } }: { conflict: Conflict }): VNode {
  return <QuoteChip quote={{ path, from: line, to: line, text: removed ? '' : text }} />;
}

function Defence({ conflict: { defence } }: { conflict: Conflict }): VNode | null {
  if (!defence) return null;
  return (
    <Remark icon="shield">
      <strong>The defence:</strong> <Inline text={defence.why} />{' '}
      {defence.quotes.map((quote) => (
        <QuoteChip quote={quote} />
      ))}
    </Remark>
  );
}

function OpenConflict({ conflict }: { conflict: Conflict }): VNode {
  const { id, title, message, rule, text, removed } = conflict;
  const [dismissing, setDismissing] = useState(false);
  const [reason, setReason] = useDraft(`dismiss ${id}`, 0, '');
  const dismiss = (): void => send({ type: 'dismissConflict', conflict: id, reason });
  return (
    <article class="conflict stack" aria-label={`Conflict with ${title}`}>
      <div class="stack tight">
        <h2>Goes against {title}</h2>
        <p>
          <Inline text={message} />
        </p>
      </div>
      <figure class="stack tight">
        <figcaption>
          <Place conflict={conflict} /> <span class="muted small">{removed ? 'removed' : 'added'}</span>
        </figcaption>
        <pre>{text}</pre>
      </figure>
      <Quotation quote={rule} />
      <Defence conflict={conflict} />
      {dismissing && (
        <TextBox
          label="Why is this no conflict?"
          look="labelled"
          value={reason}
          onInput={setReason}
          onEnter={dismiss}
          focus
        />
      )}
      <div class="row">
        {dismissing ? (
          <Button primary disabled={!reason.trim()} onClick={dismiss}>
            Dismiss
          </Button>
        ) : (
          <Button primary icon="law" onClick={() => send({ type: 'supersede', conflict: id })}>
            Deliberate on superseding
          </Button>
        )}
        <Button onClick={() => setDismissing(!dismissing)}>{dismissing ? 'Cancel' : 'Dismiss…'}</Button>
      </div>
    </article>
  );
}
