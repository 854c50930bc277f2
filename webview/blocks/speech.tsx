import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Examination, Speaker, Speech } from '../../src/domain/deliberation/blocks';
import { Action } from '../parts/action';
import { seatClass, SpeakerName } from '../parts/cast';
import { Icon } from '../parts/icon';
import { Inline, Prose } from '../parts/prose';
import { ClaimView } from './claim';

interface ColumnProps {
  readonly speaker: Speaker;
  readonly busy?: boolean;
  /** Stands at the end of the heading. */
  readonly corner?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Column({ speaker, busy, corner, children }: ColumnProps): VNode {
  return (
    <article class={`card stack column ${seatClass(speaker)}`} aria-label={speaker.title} aria-busy={busy}>
      <div class="column-head">
        <h3>{speaker.title}</h3>
        {corner}
      </div>
      {children}
    </article>
  );
}

export function Research({ calls }: { calls: readonly string[] }): VNode | null {
  if (calls.length === 0) return null;
  return (
    <ul class="research muted small" aria-label="Research">
      {calls.map((call) => (
        <li>
          <Icon name="search" />
          <span>
            <Inline text={call} />
          </span>
        </li>
      ))}
    </ul>
  );
}

export function Unfold({ open, onToggle }: { open: boolean; onToggle: (open: boolean) => void }): VNode {
  const icon = open ? 'fold' : 'unfold';
  return <Action label="Read in full" icon={icon} bare harmless expanded={open} onClick={() => onToggle(!open)} />;
}

export function SpeechView({ speech, startsOpen = false }: { speech: Speech; startsOpen?: boolean }): VNode {
  const { speaker, lead, claims, remarks, research } = speech;
  const foldable = claims.length > 0;
  const [open, setOpen] = useState(startsOpen || !foldable);
  return (
    <Column speaker={speaker} corner={foldable && <Unfold open={open} onToggle={setOpen} />}>
      <Research calls={research} />
      {lead && <Prose text={lead} />}
      {claims.map((claim) => (
        <ClaimView key={claim.id} claim={claim} open={open} />
      ))}
      {open && remarks.length > 0 && (
        <dl class="stack remarks">
          {remarks.map(({ label, text }) => (
            <div>
              <dt class="muted small">{label}</dt>
              <dd>
                <Prose text={text} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Column>
  );
}

export function ExaminationView({ examination }: { examination: Examination }): VNode {
  const { speaker, question, addressees, answers } = examination;
  const [open, setOpen] = useState(false);
  const silent = addressees.filter(({ id }) => !answers.some((answer) => answer.speaker.id === id));
  return (
    <article class="card stack examination" aria-label={`Question from ${speaker.title}`}>
      <div class="column-head">
        <h3>
          <Icon name="question" /> {speaker.title} asks
        </h3>
        {answers.length > 0 && <Unfold open={open} onToggle={setOpen} />}
      </div>
      <Prose text={question} />
      <div class="columns answers">
        {answers.map((answer) => (
          <div key={answer.speaker.id} class="stack answer">
            <SpeakerName speaker={answer.speaker} />
            <ClaimView claim={answer.claim} open={open} />
          </div>
        ))}
        {silent.map((addressee) => (
          <div key={addressee.id} class="stack answer">
            <SpeakerName speaker={addressee} />
            <p class="muted">No answer yet.</p>
          </div>
        ))}
      </div>
    </article>
  );
}
