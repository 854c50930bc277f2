import type { Deliberation } from '../app/deliberate/deliberation';
import { AdrSaver } from '../app/save-adr';
import type { CliDependencies } from './dependencies';
import { otherDestination } from './destination';
import { messageOf } from './exit';
import type { Flags } from './flags';
import { estimateLine } from './progress';
import { say } from './terminal';

/** Saves the ADR as the flags say. */
export async function saveAdr(
  deliberation: Deliberation,
  { folder, adrStyle, adrChoices }: CliDependencies,
  flags: Flags,
  interrupted: AbortSignal,
): Promise<void> {
  // Wording it is a call like any other, and must not go to another service because a flag was forgotten.
  const elsewhere = otherDestination(flags, deliberation.events);
  const choices = { ...adrChoices, plain: flags['plain-adr'] || elsewhere !== undefined };
  if (elsewhere && !flags['plain-adr']) say(`No model words the ADR. ${elsewhere}`);
  const saver = new AdrSaver(deliberation, {
    folder,
    style: adrStyle,
    showPrice: (estimate) => say(`Wording the ADR: ${estimateLine(estimate)}`),
  });
  const { path, notices, failure } = await saver.save(choices, interrupted);
  say(...notices);
  if (failure) {
    throw new Error(
      `${path} is saved, but not all that goes with it. ${messageOf(failure)} Then resume with --save-adr.`,
    );
  }
}
