import type { Fault } from '../../../domain/fault';
import { overWindow } from '../faults';
import { RAISE_WINDOW } from './faults';

export interface Counts {
  /** Prompt and reply, as the server counted them. */
  readonly read: number;
  readonly written: number;
  /** The prompt as it was sent, estimated. */
  readonly sent: number;
}

/**
 * Ollama drops the start of a prompt that does not fit, or that the reply pushes out, and answers as if nothing had
 * happened. The context stands at the start, so such a reply must never be used.
 */
export function truncation(model: string, { read, written, sent }: Counts, window?: number): Fault | undefined {
  const full = window === undefined ? looksLikeWindow(read, sent) : read + 1 >= window || read + written > window;
  if (!full) return undefined;
  const size = (window ?? read).toLocaleString('en');
  return overWindow(
    `The prompt and reply do not fit the ${size}-token window of ${model}, so the server truncated the prompt. The reply was discarded.`,
    RAISE_WINDOW,
  );
}

/** A low count alone proves nothing, as some servers leave out what they had cached. A round one gives a cut away. */
function looksLikeWindow(read: number, sent: number): boolean {
  if (read < 255) return false;
  return [read, read + 1].some(
    (size) => (Number.isInteger(Math.log2(size)) && sent > size) || (size % 256 === 0 && sent > 2 * size),
  );
}
