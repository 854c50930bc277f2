import { nextOptionId, type Amendment, type Brief } from '../../domain/brief';
import { InputError } from '../../domain/fault';
import { protocolNamed } from '../../protocols';
import { oneLine } from '../../util/markdown';
import { sameName } from '../../util/wording';

/** The brief for the segment that an amendment begins. Only a new option changes it. */
export function amended(brief: Brief, { kind, text }: Amendment): Brief {
  if (kind !== 'option') return brief;
  if (!protocolNamed(brief.protocol).options) {
    throw new InputError(
      `The ${brief.protocol} protocol compares no options. Give the idea as a follow-up or a constraint.`,
    );
  }
  const name = oneLine(text);
  const offered = brief.options.find((option) => !option.included && sameName(option.name, name));
  const added = { id: nextOptionId(brief.options), name, summary: '', ...offered, included: true };
  return { ...brief, options: [...brief.options.filter((option) => option !== offered), added] };
}
