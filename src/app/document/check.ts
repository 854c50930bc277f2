import { InputError } from '../../domain/fault';
import type { Context } from '../../domain/sources/context';

/** A list of a document's items is worth nothing if part of it went unread, so it is sent whole or not at all. */
export function checkDocument(path: string, context: Context, budget: number, { ticked }: { ticked: boolean }): void {
  const item = context.items.find((candidate) => candidate.kind === 'added' && candidate.path === path);
  const refusal = context.leftOut.find((candidate) => candidate.path === path);
  if (item?.partial) {
    throw new InputError(
      `${path} does not fit whole in a context of ${budget.toLocaleString('en')} tokens. ` +
        'Raise deliberate.contextTokens, choose a model with a larger window, or split the document.',
    );
  }
  if (!item) throw new InputError(`${path} cannot be sent: ${refusal?.reason ?? 'it is empty'}.`);
  if (ticked && !item.included) throw new InputError(`${path} is not ticked. Tick it in the context to continue.`);
}
