import { omit } from 'es-toolkit';
import { useEffect } from 'preact/hooks';
import { keep, kept } from './host';
import { useRedraw } from './store';

/**
 * State for what the user has typed and the host has not yet taken. It outlives the page, and a refusal leaves it
 * standing. `version` is something that changes once the host has taken it, which discards the draft.
 */
export function useDraft<Value>(
  name: string,
  version: string | number,
  initial: Value,
): [Value, (value: Value) => void] {
  const redraw = useRedraw();
  const draft = kept().drafts?.[name];
  const stale = draft !== undefined && draft.version !== version;
  useEffect(() => {
    if (stale) discardDrafts(name);
  }, [name, stale]);

  const write = (value: Value): void => {
    keep({ drafts: { ...kept().drafts, [name]: { version, value } } });
    redraw();
  };
  return [draft && !stale ? (draft.value as Value) : initial, write];
}

/** Undefined if the user has typed nothing for this version. */
export function draftOf(name: string, version: string | number): unknown {
  const draft = kept().drafts?.[name];
  return draft?.version === version ? draft.value : undefined;
}

export function discardDrafts(...names: string[]): void {
  keep({ drafts: omit(kept().drafts ?? {}, names) });
}
