import * as z from 'zod';
import { Weaknesses, type Run } from '../../engine/run';
import { SavedTranscript, Transcript } from './transcript';

const Memory = z.object({ transcript: SavedTranscript, weaknesses: Weaknesses });

/**
 * What the judge is to rule on. After new evidence that is what was argued before, so only the ruling is paid for.
 * @returns `memory` is for the protocol's outcome, where the next ruling finds it.
 */
export async function argued(
  run: Run,
  argue: () => Promise<Transcript>,
): Promise<{ transcript: Transcript; memory: unknown }> {
  const earlier = run.segment.amendment?.kind === 'evidence' ? Memory.safeParse(run.earlier?.memory).data : undefined;
  if (earlier) run.restore(earlier.weaknesses);
  const transcript = earlier ? Transcript.from(earlier.transcript) : await argue();
  return { transcript, memory: { transcript: transcript.saved, weaknesses: run.weaknesses } };
}
