import type { Ask } from '../../domain/brief';
import { includedItems, type Context } from '../../domain/context';
import type { Settings } from '../../domain/settings';
import { maskSecrets } from '../../privacy/masking/secrets';
import { checkAsk, checkLength, distinct } from './ask';

// What the user types passes the gate like any file.

/** The same value, with secrets masked in every string that it holds. */
export function masked<Value>(value: Value, lifted?: readonly string[]): Value {
  if (typeof value === 'string') return maskSecrets(value, '', lifted) as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((part: unknown) => masked(part, lifted)) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, masked<unknown>(part, lifted)])) as Value;
}

/** A few typed fields, within the limit and masked. `what` names them in a refusal. */
export function admitted<Typed extends Readonly<Record<string, string>>>(
  what: string,
  fields: Typed,
  lifted?: readonly string[],
): Typed {
  for (const text of Object.values(fields)) checkLength(what, text);
  return masked(fields, lifted);
}

/** The question and options as they are journalled: within the limits, and masked. */
export function admittedAsk(typed: Ask, context: Context, settings: Settings): Ask {
  checkAsk(typed, settings);
  const { question, options, draft } = typed;
  // A draft's decision travels beside the context, and goes only where the draft itself does.
  const unticked = !includedItems(context).some(({ path }) => path === draft?.path);
  return masked(
    {
      ...typed,
      question: question.trim(),
      options: distinct(options),
      draft: draft && unticked ? { ...draft, decision: '' } : draft,
    },
    context.lifted,
  );
}
