import { namedChoice } from '../../app/decide/decide';
import type { Deliberation } from '../../app/deliberate/deliberation';
import { callsForAdr, type Decision } from '../../domain/decisions/decision';
import { finalName, recommendedName, type Verdict } from '../../domain/deliberation/verdict';
import type { State } from '../../domain/journal/state';
import type { Flags } from '../flags';
import { say, type Keyboard } from '../terminal';

/** Records what the flags decide, if anything. */
export async function decideByFlags(deliberation: Deliberation, flags: Flags): Promise<boolean> {
  const decision = decisionFrom(flags, deliberation.state);
  if (decision) await deliberation.decide(decision);
  return decision !== undefined;
}

/** `--reason` alone corrects the reason of the decision that stands. */
function decisionFrom({ decide, direction, reason }: Flags, { verdict, decision }: State): Decision | undefined {
  if (direction !== undefined) return { kind: 'direction', text: direction, reason: reason ?? '' };
  if (decide !== undefined && verdict) return namedChoice(verdict, decide, reason ?? '');
  return reason !== undefined && decision && decision.kind !== 'open' ? { ...decision, reason } : undefined;
}

/** Asks for the user's decision. True if they then want the ADR that it calls for. */
export async function askForDecision(
  deliberation: Deliberation,
  verdict: Verdict,
  keyboard: Keyboard,
): Promise<boolean> {
  const decision = await decisionOn(verdict, keyboard);
  if (!decision) return false;
  await deliberation.decide(decision);
  return callsForAdr(decision, verdict) && keyboard.confirm('This choice would puzzle a newcomer. Save it as an ADR?');
}

async function decisionOn(verdict: Verdict, keyboard: Keyboard): Promise<Decision | undefined> {
  const { recommendation, options } = verdict;
  const others = options.filter(({ id }) => id !== recommendation?.option);
  const names = [...(recommendation ? [`${recommendedName(verdict)} (recommended)`] : []), ...others.map(finalName)];
  say('', 'What do you decide?', ...names.map((name, index) => `  ${index + 1}. ${name}`));
  const typed = await keyboard.ask('A number or your own direction (blank to leave it open):');
  if (!typed) return undefined;
  if (recommendation && typed === '1') return { kind: 'recommendation' };

  const option = others[Number(typed) - (recommendation ? 2 : 1)];
  if (!option && /^\d+$/.test(typed)) return decisionOn(verdict, keyboard);
  const reason = (await keyboard.ask('Your reason, for the record:')) ?? '';
  return option ? { kind: 'option', option: option.id, reason } : { kind: 'direction', text: typed, reason };
}
