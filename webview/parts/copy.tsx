import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { send } from '../store';
import { Action } from './action';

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
