import type { ComponentChildren, VNode } from 'preact';
import { titleOf, type State } from '../../src/domain/journal/state';
import { useFocus } from '../focus';
import { command } from '../store';
import { Action } from './action';
import { useProtocol } from './protocols';

interface MastheadProps {
  readonly state: State;
  readonly title?: string;
  /** When the title takes the focus: see `useFocus`. */
  readonly focus?: unknown;
  /** Buttons for the top right corner. */
  readonly children?: ComponentChildren;
}

export function Masthead({ state, title = titleOf(state), focus = false, children }: MastheadProps): VNode {
  const protocol = useProtocol(state.segments.at(-1)?.protocol ?? state.ask.protocol);
  return (
    <header class="masthead">
      <div class="row spread">
        <p class="eyebrow">
          {[state.brief?.quick ? 'Quick answer' : protocol?.title, state.folder.name].filter(Boolean).join(' · ')}
        </p>
        <div class="tools">
          {children}
          <ShowSent />
        </div>
      </div>
      <h1 ref={useFocus(focus)} tabIndex={-1}>
        {title}
      </h1>
    </header>
  );
}

export function ShowSent(): VNode {
  return <Action label="Show what was sent" icon="eye" bare harmless onClick={command('showSent')} />;
}
