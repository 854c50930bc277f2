import { decisionFor, type Decision } from '../../domain/decisions/decision';
import type { Verdict } from '../../domain/deliberation/verdict';
import { InputError } from '../../domain/fault';
import { listed, sameName } from '../../util/text';

/** An option by its name or letter, `recommendation` or `open`. Anything else is refused, as it may be a typo. */
export function namedChoice(verdict: Verdict, name: string, reason: string): Decision {
  const lettered = verdict.options.find(({ id }) => sameName(id, name));
  const named = decisionFor(name, reason, verdict);
  if (named.kind !== 'direction') return named;
  if (lettered) return decisionFor(lettered.name, reason, verdict);
  if (sameName(name, 'open')) {
    if (reason) throw new InputError('A decision that is left open has no reason. Leave the reason out.');
    return { kind: 'open' };
  }
  if (sameName(name, 'recommendation') && verdict.recommendation) return { kind: 'recommendation', reason };
  const choices = [
    ...(verdict.recommendation ? ['recommendation'] : []),
    ...verdict.options.map((option) => option.name),
    'open',
  ];
  throw new InputError(
    `"${name}" is no choice here. The choices are ${listed(choices.map((choice) => `"${choice}"`))}.`,
  );
}
