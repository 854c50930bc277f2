import type { Field, Setup } from '../../domain/deliberation/brief';
import { InputError } from '../../domain/fault';
import { listed } from '../../util/text';

export function choiceField(
  setup: Setup,
  id: string,
  label: string,
  values: readonly string[],
  fallback: string,
): Field {
  const value = setup[id]?.trim().toLowerCase() || fallback;
  if (!values.includes(value)) {
    throw new InputError(`"${setup[id]}" is no choice for ${id}. The choices are ${listed(values)}.`);
  }
  return { id, label, kind: 'choice', value, choices: values.map((choice) => ({ value: choice, label: choice })) };
}

export function toggleField(setup: Setup, id: string, label: string, hint: string): Field {
  return { id, label, hint, kind: 'toggle', value: String(setup[id] === 'true') };
}
