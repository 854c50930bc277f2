import type { Ask } from '../../domain/deliberation/brief';
import type { AgendaItem } from '../../domain/jobs/agenda';
import type { State } from '../../domain/journal/state';
import type { Folder } from '../../engine/ports/folder';
import type { HistoryStore } from '../../engine/ports/journal';
import { Gate, type GateOptions } from '../../privacy/gate';
import { DEFAULT_PROTOCOL } from '../../protocols';
import { sendable } from '../deliberate/check-input';
import type { Deliberation } from '../deliberate/deliberation';
import { ticksFor } from '../deliberate/first-call';
import type { StartRequest } from '../deliberate/preparation';
import { itemOf } from './settle-items';

/** The history, with the host's way to change a deliberation that is not open. */
export interface StoredDeliberations extends Pick<HistoryStore, 'has'> {
  change(id: string, work: (deliberation: Deliberation) => Promise<void>): Promise<void>;
}

/** The deliberation for one item, starting from its options. */
export function askFor({ title, options, escalation }: AgendaItem): Ask {
  const protocol = escalation?.protocol ?? DEFAULT_PROTOCOL;
  return { question: title, options: options.map(({ name }) => name), protocol, setup: {} };
}

/** The deliberation that an item went to, unless that has been deleted. */
export async function deliberationOn(
  { settlements }: State,
  id: string,
  history: Pick<HistoryStore, 'has'>,
): Promise<string | undefined> {
  const child = settlements[id]?.deliberation;
  return child && (await history.has(child)) ? child : undefined;
}

/**
 * Takes an item to a deliberation of its own. The question comes from the document, so that must still be open.
 * The reading's exclusions still hold, and the document is ticked even if Git ignores it.
 */
export async function escalationStart(
  folder: Folder,
  state: State,
  id: string,
  options: Pick<GateOptions, 'exclude'> = {},
): Promise<StartRequest> {
  const { item, path } = itemOf(state, id);
  const exclude = [...(state.context.exclude ?? []), ...(options.exclude ?? [])];
  await sendable(new Gate(folder, { exclude, items: [{ path, included: true }] }), path);
  return {
    ask: { ...askFor(item), parent: { id: state.id, item: id } },
    wanted: { files: [{ path }], ticks: ticksFor([path]), exclude: state.context.exclude },
    origin: `From ${path}. ${item.escalation?.why ?? ''}`.trimEnd(),
  };
}

/** Tells a document's item which deliberation it went to. A failure is only a warning, as the decision still reaches it. */
export async function reportToParent(
  { id, ask: { parent } }: State,
  stored: StoredDeliberations,
  warn: (what: string, error: unknown) => void,
): Promise<void> {
  if (!parent || !(await stored.has(parent.id))) return;
  await stored
    .change(parent.id, (document) => document.settle(parent.item, { status: 'deliberating', deliberation: id }))
    .catch((error: unknown) => warn("The document's list of items was not updated.", error));
}
