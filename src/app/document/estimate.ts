import type { Agenda } from '../../domain/jobs/agenda';
import { estimate, together } from '../../engine/cost/estimate';
import type { RunContext } from '../../engine/run-context';
import { protocolNamed } from '../../protocols';
import { briefOf, framingPhase } from '../../protocols/framing';
import { price } from '../../render/estimate';
import { counted } from '../../util/text';
import { completed } from '../deliberate/plan';
import { askFor } from './deliberate-item';

/** Adds one estimate for the whole agenda: what deliberating on each item that calls for it would cost. */
export function withEstimate(agenda: Agenda, { eventLog, models, settings }: RunContext): Agenda {
  if (agenda.items.length === 0) return agenda;
  const weighty = agenda.items.filter(({ escalation }) => escalation);
  const { context } = eventLog.state;
  const framing = [framingPhase(context, settings)];
  const pricing = { models, settings, calls: eventLog.calls };
  const estimates = weighty.flatMap((item) => {
    const brief = completed(briefOf(askFor(item)), settings);
    const protocol = protocolNamed(brief.protocol);
    return [framing, protocol.outline(brief)].map((outline) => estimate({ ...protocol, outline, context }, pricing));
  });
  const summary =
    estimates.length === 0
      ? 'Going through them needs no further call.'
      : `Deliberating on ${counted(weighty.length, 'weighty item')} would take ${price(estimates.reduce(together))}. The rest need no further call.`;
  return { ...agenda, summary };
}
