import { withLogged } from '../src/domain/decisions/logged';
import type { Trial } from '../src/domain/deliberation/experiment';
import type { AmendmentPrices, Plan, ProtocolChoice } from '../src/domain/deliberation/plan';
import type { Live } from '../src/domain/journal/events';
import { fold, type State } from '../src/domain/journal/state';
import type { AdrPreview, Asking, HostMessage, PanelStatus } from '../src/render/messages';

/** A step in flight, without its words. */
export type Speaking = Pick<Live, 'key' | 'phase' | 'speaker'>;

/** All that the host has said. A part that a message leaves alone keeps its identity, and so is not redrawn. */
export interface View {
  readonly protocols: readonly ProtocolChoice[];
  readonly status: PanelStatus;
  readonly asking?: Asking;
  readonly state?: State;
  /** Changes only when a step begins or ends, where `live` changes with every word. */
  readonly speaking: readonly Speaking[];
  readonly live: ReadonlyMap<string, Live>;
  readonly plan?: Plan;
  readonly prices?: AmendmentPrices;
  readonly adr?: AdrPreview;
  readonly trial?: Trial;
  readonly problem?: string;
}

export const EMPTY_VIEW: View = { protocols: [], status: { active: false }, speaking: [], live: new Map() };

export function receive(view: View, message: HostMessage): View {
  switch (message.type) {
    case 'snapshot': {
      const { protocols, status, asking, state, live } = message;
      return withLive({ ...view, protocols, status, asking, state, speaking: [], live: new Map() }, live);
    }
    case 'asking':
      return { ...view, asking: message.asking };
    case 'delta':
      return withLive({ ...view, state: view.state && message.events.reduce(fold, view.state) }, message.live);
    case 'status':
      return { ...view, status: message.status };
    case 'logged':
      return { ...view, state: view.state && withLogged(view.state, message.logged) };
    case 'prices':
      return { ...view, prices: message.prices };
    case 'plan':
      return { ...view, plan: message.plan };
    case 'adr':
      return { ...view, adr: message.preview ?? undefined };
    case 'trial':
      return { ...view, trial: message.trial ?? undefined };
    case 'problem':
      return { ...view, problem: message.text };
  }
}

function withLive(view: View, steps: readonly Live[]): View {
  const live = new Map(view.live);
  for (const step of steps) {
    if (step.done) live.delete(step.key);
    else live.set(step.key, step);
  }
  const same = live.size === view.speaking.length && view.speaking.every(({ key }) => live.has(key));
  return { ...view, live, speaking: same ? view.speaking : [...live.values()] };
}
