import type { VNode } from 'preact';
import type { Tone } from '../../src/domain/deliberation/blocks';

/** A codicon. It is decoration: whatever it means is also said in words. */
export function Icon({ name, slot }: { name: string; slot?: string }): VNode {
  return <span class={`codicon codicon-${name}`} slot={slot} aria-hidden="true" />;
}

export const TONE_ICONS: Record<Tone, string> = { neutral: 'info', good: 'pass', warning: 'warning', bad: 'error' };
