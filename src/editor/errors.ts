import { errorMessage, explained, Fault, InputError } from '../domain/fault';
import { logDefect } from './log';
import { notify } from './notifications';

const CHOOSE_MODEL = { title: 'Choose Model', command: 'deliberate.chooseModel' };

/** The cause of an error and the next step, for the user. Anything unforeseen is logged too. */
export function explain(error: unknown): string {
  if (error instanceof InputError) return error.message;
  if (error instanceof Fault) return explained('editor', error);
  logDefect(error);
  return `Something went wrong: ${errorMessage(error)}. The Deliberate channel of the Output view has the details.`;
}

export function report(error: unknown): void {
  const actions = error instanceof Fault && error.kind !== 'storage' ? [CHOOSE_MODEL] : [];
  notify(error instanceof InputError ? 'warning' : 'error', explain(error), ...actions);
}
