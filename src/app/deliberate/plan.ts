import { optionsOf, type Brief } from '../../domain/deliberation/brief';
import type { Estimate, Forecast, Plan } from '../../domain/deliberation/plan';
import type { Meter } from '../../domain/journal/state';
import type { Settings } from '../../domain/settings';
import { estimate, type Pricing } from '../../engine/cost/estimate';
import type { EventLog } from '../../engine/event-log';
import type { Models } from '../../engine/ports/model';
import type { Protocol } from '../../engine/protocol';
import { assignModels, castOf, type ExpectedPhase } from '../../engine/roles';
import { protocolNamed, PROTOCOLS } from '../../protocols';
import { investigationText } from '../../protocols/framing/investigation';
import { webSearchOutline } from '../../protocols/web-search';
import { dollars, isoDate, sameName } from '../../util/text';

/** How long a screen waits for a model to say whether it is ready. */
export const READY_MS = 20_000;

/** The brief as it will run: its protocol's defaults filled in, and empty options left out. */
export function completed(brief: Brief, settings: Settings): Brief {
  const fields = protocolNamed(brief.protocol).fields(brief.setup, settings);
  return {
    ...brief,
    options: brief.options.filter(({ name, summary, included }) => name.trim() || (included && summary.trim())),
    setup: { ...brief.setup, ...Object.fromEntries(fields.map(({ id, value }) => [id, value])) },
  };
}

export function tooManyOptions(protocol: Protocol, count: number, { maxOptions }: Settings): Plan['obstacle'] {
  if (count > maxOptions) {
    return {
      message: `There are ${count} options, and the limit is ${maxOptions}, since rebuttals cost the square of their number. Drop some, or in the editor raise deliberate.maxOptions.`,
    };
  }
  const most = protocol.options?.most ?? Infinity;
  if (count <= most) return undefined;
  const roomier = PROTOCOLS.find(({ options }) => options && options.most >= count)?.name;
  return {
    message: `The ${protocol.name} protocol takes at most ${most} options, and there are ${count}. Cut them to ${most}${roomier ? `, or use ${roomier}` : ''}.`,
    protocol: roomier,
  };
}

export function obstacleTo(brief: Brief, settings: Settings): Plan['obstacle'] {
  const protocol = protocolNamed(brief.protocol);
  if (!brief.question.trim()) return { message: 'Say what you are deciding.' };
  const nameless = optionsOf(brief).find(({ name }) => !name.trim());
  if (nameless) return { message: `Option ${nameless.id} has no name. Give it one, or untick it.` };
  if (!protocol.options || brief.quick) return undefined;

  const options = optionsOf(brief);
  const repeated = options.find(({ id, name }, index) =>
    options.slice(0, index).some((other) => other.id === id || sameName(other.name, name)),
  );
  if (repeated) return { message: `"${repeated.name}" is there twice. Rename or remove one.` };
  if (options.length >= protocol.options.least) return tooManyOptions(protocol, options.length, settings);
  // Of the protocols that take no options, the first is the most open-ended and the last tests a single answer.
  const optionless = PROTOCOLS.filter((other) => !other.options).at(options.length === 0 ? 0 : -1)?.name;
  return {
    message: `The ${protocol.name} protocol needs at least two options, and there ${options.length === 0 ? 'are none' : 'is one'}. Add ${options.length === 0 ? 'two' : 'another'}${optionless ? `, or use ${optionless}` : ''}.`,
    protocol: optionless,
  };
}

const runOutline = (protocol: Protocol, brief: Brief): ExpectedPhase[] => [
  ...webSearchOutline(brief),
  ...protocol.outline(brief),
];

export function estimateRun({ state, calls }: EventLog, protocol: Protocol, brief: Brief, pricing: Pricing): Estimate {
  const workload = { replies: protocol.replies, outline: runOutline(protocol, brief), context: state.context };
  return estimate({ ...workload, findings: investigationText(state.investigation, brief) }, { ...pricing, calls });
}

export async function planRun(eventLog: EventLog, proposed: Brief, models: Models, settings: Settings): Promise<Plan> {
  const brief = completed(proposed, settings);
  const protocol = protocolNamed(brief.protocol);
  const roles = castOf(runOutline(protocol, brief));
  const seats = await assignModels(roles, models, settings, AbortSignal.timeout(READY_MS));
  const expected = estimateRun(eventLog, protocol, brief, { models, settings });
  return {
    cast: seats.map(({ member }) => member),
    estimate: expected,
    fields: protocol.fields(brief.setup, settings),
    warnings: capWarnings(expected, eventLog.state.meter, settings),
    obstacle: obstacleTo(brief, settings),
    writes: protocol.recordPath?.(brief, settings, isoDate(Date.now())),
    canSearchWeb: models.strong.searchesWeb,
  };
}

function capWarnings({ likely, most }: Estimate, spent: Meter, { spendCap, stepCap }: Settings): string[] {
  const warning = (cap: string, reaches: (forecast: Forecast) => boolean): string[] =>
    reaches(most)
      ? [`This ${reaches(likely) ? 'is likely to' : 'may'} reach the ${cap}. The run would then pause and ask.`]
      : [];
  return [
    ...warning(`spending cap of ${dollars(spendCap)}`, ({ usd }) => usd !== undefined && spent.usd + usd >= spendCap),
    ...warning(`cap of ${stepCap} steps`, ({ unpriced }) => unpriced.steps >= stepCap),
  ];
}
