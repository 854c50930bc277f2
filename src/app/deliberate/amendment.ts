import { nextOptionId, type Amendment, type Brief } from '../../domain/deliberation/brief';
import type { AmendmentPrices, Estimate } from '../../domain/deliberation/plan';
import { InputError } from '../../domain/fault';
import type { NewEvent } from '../../domain/journal/events';
import { isFollowUp, lastFinished, segmentNumbered } from '../../domain/journal/segments';
import type { Segment, State } from '../../domain/journal/state';
import type { Settings } from '../../domain/settings';
import type { Pricing } from '../../engine/cost/estimate';
import type { EventLog } from '../../engine/event-log';
import type { Protocol } from '../../engine/protocol';
import { protocolNamed } from '../../protocols';
import { followUpTo } from '../../protocols/follow-up';
import { oneLine, sameName } from '../../util/text';
import { completed, estimateRun, obstacleTo } from './plan';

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

/** The event that begins a segment on this brief. Throws an `InputError` if it cannot run. */
export function segmentEvent(proposed: Brief, settings: Settings, amendment?: Amendment): NewEvent {
  // After a quick answer, anything but a follow-up is argued.
  const argued = proposed.quick && amendment && amendment.kind !== 'follow-up';
  const brief = completed(argued ? { ...proposed, quick: false } : proposed, settings);
  const obstacle = obstacleTo(brief, settings);
  if (obstacle) throw new InputError(obstacle.message);
  const { name, version } = protocolNamed(brief.protocol);
  return { type: 'segment', protocol: name, version, brief, amendment };
}

/** Each is priced as a whole run, so what can be reused only lowers the bill. */
export function amendmentPrices(eventLog: EventLog, pricing: Pricing): AmendmentPrices {
  const { brief } = eventLog.state;
  if (!brief) return {};
  const protocol = protocolNamed(brief.protocol);
  const priceOf = (run: Protocol, on: Brief): Estimate => estimateRun(eventLog, run, on, pricing);
  const again = priceOf(protocol, brief);
  const noSearch = { ...brief, webSearch: false };
  const ruling = { ...protocol, outline: () => protocol.outline(brief).slice(-1) };
  // A verdict of an earlier release kept no transcript to rule on, so the run is made again.
  const remembered = eventLog.presentResult?.memory;
  const wider = protocol.options && amended(brief, { kind: 'option', text: 'Another option' });
  return {
    'follow-up': priceOf(followUpTo(protocol), noSearch),
    'what-if': again,
    constraint: again,
    evidence: protocol.rulesAgain && remembered ? priceOf(ruling, noSearch) : again,
    option: wider && priceOf(protocol, wider),
  };
}

/** The segment that made this same amendment: one that leads to the present result, or a what-if on that result. */
export function askedAlready(state: State, { kind, text }: Amendment): Segment | undefined {
  const tried = state.setAside.filter(({ verdict, parent }) => verdict && parent === lastFinished(state)?.number);
  return [...state.segments, ...(kind === 'what-if' ? tried : [])].find(
    ({ amendment }) => amendment?.kind === kind && amendment.text === text,
  );
}

/** Number 0 is the brief, to which only a quick answer can go back. */
export function returnEvent(state: State, number: number, fact: string): NewEvent {
  if (number === 0 && state.brief?.quick) return { type: 'returned', segment: 0 };
  const segment = segmentNumbered(state, number);
  if (!segment?.verdict || isFollowUp(segment)) {
    throw new InputError(`Step ${number} of the timeline is not a verdict.`);
  }
  const { amendment, keptAs = amendment?.text } = segment;
  return {
    type: 'returned',
    segment: number,
    keptAs: amendment?.kind === 'what-if' ? fact.trim() || keptAs : undefined,
  };
}
