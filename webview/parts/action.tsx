import type { ComponentChildren, VNode } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { Source } from '../../src/domain/sources/context';
import { useFocus } from '../focus';
import { send } from '../store';
import { Locked, onFirstClick } from './controls';
import { Icon } from './icon';

interface ActionProps {
  readonly label: string;
  readonly onClick: () => void;
  readonly icon?: string;
  /** Shows the icon alone. */
  readonly bare?: boolean;
  /** It changes nothing, so it works where all else is locked, and on each of several quick clicks. */
  readonly harmless?: boolean;
  /** For a button that folds and unfolds something. */
  readonly expanded?: boolean;
  readonly focus?: unknown;
}

/** A quiet button, like those of the editor's toolbars. */
export function Action({ label, onClick, icon, bare, harmless, expanded, focus = false }: ActionProps): VNode {
  const disabled = useContext(Locked) && !harmless;
  const ref = useFocus<HTMLButtonElement>(focus);
  return (
    <button
      ref={ref}
      type="button"
      class="action"
      title={bare ? label : undefined}
      aria-expanded={expanded}
      disabled={disabled}
      onClick={harmless ? onClick : onFirstClick(onClick)}
    >
      {icon && <Icon name={icon} />}
      <span class={bare ? 'unseen' : undefined}>{label}</span>
    </button>
  );
}

interface FileLinkProps extends Source {
  readonly from?: number;
  readonly to?: number;
  readonly children?: ComponentChildren;
}

export function FileLink({ path, origin, from, to, children = path }: FileLinkProps): VNode {
  return (
    <button type="button" class="link" onClick={() => send({ type: 'open', path, origin, from, to })}>
      {children}
    </button>
  );
}

interface CopyProps {
  readonly action: 'copySummary' | 'copyForAgent';
  readonly label: string;
  readonly icon: string;
}

/** Has the host fill the clipboard, and shows a tick for a moment. */
export function Copy({ action, label, icon }: CopyProps): VNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = (): void => {
    send({ type: 'do', action });
    setCopied(true);
  };
  return <Action label={label} icon={copied ? 'check' : icon} harmless onClick={copy} />;
}
