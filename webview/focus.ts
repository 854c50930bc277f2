import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

/**
 * Gives an element the focus when it appears, and again whenever `occasion` changes to anything but false. While the
 * user works elsewhere in the editor, that waits for their return.
 */
export function useFocus<Target extends HTMLElement>(occasion: unknown = true): RefObject<Target | null> {
  const ref = useRef<Target>(null);
  useLayoutEffect(() => {
    if (occasion === false) return undefined;
    if (document.hasFocus()) {
      ref.current?.focus();
      return undefined;
    }
    // They may return by clicking something, which must not move from under the pointer.
    const focus = (): void => ref.current?.focus({ preventScroll: true });
    window.addEventListener('focus', focus, { once: true });
    return () => window.removeEventListener('focus', focus);
  }, [occasion]);
  return ref;
}

/** The editor gives the focus back to the page and not to a control, so a user who opened a quote would lose their place. */
export function keepPlace(): void {
  let last: EventTarget | null = null;
  window.addEventListener('focusin', ({ target }) => (last = target));
  window.addEventListener('focus', () => {
    if (document.activeElement === document.body && last instanceof HTMLElement) last.focus({ preventScroll: true });
  });
}

/** Whether `value` has ever differed from what it was when the component appeared. */
export function useChanged(value: unknown): boolean {
  const first = useRef({ value, changed: false });
  first.current.changed ||= first.current.value !== value;
  return first.current.changed;
}
