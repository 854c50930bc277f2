import type { Fault } from '../../../domain/fault';
import { overWindow } from '../faults';
import { RAISE_WINDOW } from './faults';

interface Counts {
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
export function truncation(model: string, counts: Counts, window = windowShownBy(counts)): Fault | undefined {
  const { read, written } = counts;
  if (!window || (read + 1 < window && read + written <= window && !isHalved(counts, window))) return undefined;
  return overWindow(
    `The prompt and reply do not fit the ${window.toLocaleString('en')}-token window of ${model}, so the server truncated the prompt. The reply was discarded.`,
    RAISE_WINDOW,
  );
}

/**
 * From 0.30.11 Ollama cuts to half the window, plus half of the few tokens that it keeps: 2 or 3 by default. Any
 * other count near the half is a cut only if far more was sent.
 */
function isHalved({ read, sent }: Counts, window: number): boolean {
  const past = read - Math.ceil(window / 2);
  return past === 2 || past === 3 ? sent > read : past >= 0 && past <= 32 && sent > 1.4 * read;
}

/**
 * Guesses an unknown window. A low count alone does not show truncation, as some servers leave out what they had
 * cached. A count that is a round number, as windows are, does.
 */
function windowShownBy({ read, sent }: Counts): number | undefined {
  const isRound = (size: number, margin: number): boolean =>
    size >= 256 &&
    ((Number.isInteger(Math.log2(size)) && sent > margin * size) || (size % 256 === 0 && sent > 2 * size));
  const half = [read - 2, read - 3].find((size) => isRound(size, 1.4));
  return [read, read + 1].find((size) => isRound(size, 1)) ?? (half && 2 * half);
}
