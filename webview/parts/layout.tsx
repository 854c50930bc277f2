import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import type { Tone } from '../../src/domain/deliberation/blocks';
import { dismissProblem, useView } from '../store';
import { Action } from './action';
import { Icon, TONE_ICONS } from './icon';

interface ScreenProps {
  readonly name: string;
  readonly width?: 'narrow' | 'wide';
  /** A `.page` and a `Dock`. */
  readonly children: ComponentChildren;
}

export function Screen({ name, width, children }: ScreenProps): VNode {
  // Done on leaving, so that whatever the next screen gives the focus to can scroll into view.
  useLayoutEffect(() => () => window.scrollTo(0, 0), []);
  return (
    <main aria-label={name} class={width}>
      {children}
    </main>
  );
}

interface SectionProps {
  readonly title: string;
  /** Small print beside the title. */
  readonly hint?: string;
  /** Anything else that goes beside the title, such as a button. */
  readonly aside?: ComponentChildren;
  readonly children: ComponentChildren;
}

export function Section({ title, hint, aside, children }: SectionProps): VNode {
  const id = useId();
  return (
    <section class="section" aria-labelledby={id}>
      <div class="row spread section-head">
        <h2 id={id}>{title}</h2>
        {hint && <span class="muted small">{hint}</span>}
        {aside}
      </div>
      {children}
    </section>
  );
}

export function EmptySection({ title }: { title: string }): VNode {
  return (
    <Section title={title}>
      <p class="muted">None.</p>
    </Section>
  );
}

interface FoldProps {
  readonly title: string;
  readonly detail?: string;
  readonly startsOpen?: boolean;
  readonly children: ComponentChildren;
}

/** What is folded away is not rendered, which is what lets a long deliberation open at once. */
export function Fold({ title, detail, startsOpen = false, children }: FoldProps): VNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <div>
      <button type="button" class="fold-head" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon name={open ? 'chevron-down' : 'chevron-right'} />
        <span class="fold-title">{title}</span>
        {detail && <span class="muted">{detail}</span>}
      </button>
      {open && <div class="fold-body">{children}</div>}
    </div>
  );
}

interface NoticeProps {
  readonly tone: Tone;
  readonly icon?: string;
  readonly children: ComponentChildren;
}

export function Notice({ tone, icon = TONE_ICONS[tone], children }: NoticeProps): VNode {
  return (
    <div class={`notice ${tone}`}>
      <Icon name={icon} />
      <div class="notice-body">{children}</div>
    </div>
  );
}

/** A line of small print with an icon. */
export function Remark({ tone = 'neutral', icon = TONE_ICONS[tone], children }: Partial<NoticeProps>): VNode {
  return (
    <div class={`remark ${tone}`}>
      <Icon name={icon} />
      <div>{children}</div>
    </div>
  );
}

export function Tag({ tone = 'neutral', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return <span class={`tag ${tone}`}>{children}</span>;
}

/** The foot of every screen, always in view: what the next step costs, its buttons, and why it is locked or was refused. */
export function Dock({ children }: { children: ComponentChildren }): VNode {
  const problem = useView((view) => view.problem);
  const readOnly = useView(({ status }) => status.readOnly);
  return (
    <div class="dock">
      <div role="alert" class="problem">
        {problem && (
          <Notice tone="bad">
            <p>{problem}</p>
            <Action label="Dismiss message" icon="close" bare harmless onClick={dismissProblem} />
          </Notice>
        )}
      </div>
      {readOnly && (
        <div role="note">
          <Remark tone="warning" icon="lock">
            {readOnly}
          </Remark>
        </div>
      )}
      {children}
    </div>
  );
}
