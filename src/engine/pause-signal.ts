import type { Pause } from '../domain/deliberation/pause';
import { errorMessage, Fault } from '../domain/fault';

/** Unwinds a protocol to its pause. To continue is to run the protocol again over the journal. */
export class PauseSignal extends Error {
  constructor(readonly pause: Pause) {
    super(pause.message);
  }
}

/** Whatever ended a run early, as the user is told of it. */
export function pauseFor(error: unknown): Pause {
  if (error instanceof PauseSignal) return error.pause;
  if (error instanceof Fault) {
    const { kind, message, remedy } = error;
    return kind === 'stopped'
      ? { cause: 'stopped', message, remedy }
      : { cause: 'fault', fault: kind, message, remedy };
  }
  const message = `Deliberate itself failed: ${errorMessage(error)}`;
  return { cause: 'fault', message, remedy: 'Resume to try again. Everything finished so far is kept.' };
}
