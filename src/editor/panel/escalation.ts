import { askAbout, settlementFrom } from '../../deliberation/agenda';
import { InputError } from '../../engine/fault';
import { agendaOf } from '../../engine/state';
import type { Docket } from '../docket';
import { notify } from '../notices';
import { explain } from '../problems';
import type { Sitting } from '../sitting';
import type { Surroundings } from './panel';

/** Takes an item of a document to a deliberation of its own, or back to the one it has. */
export async function escalate({ deliberation, folder }: Sitting, id: string, to: Surroundings): Promise<void> {
  const { state } = deliberation;
  const child = state.settlements[id]?.deliberation;
  if (child && (await to.docket.has(child))) return to.open(child);

  const agenda = agendaOf(state);
  const item = agenda?.items.find((candidate) => candidate.id === id);
  if (!agenda || !item) throw new InputError(`This document has no item ${id}.`);
  const origin = `From ${agenda.path}. ${item.escalation?.why ?? ''}`.trimEnd();
  await to.begin({ root: folder.root, ask: askAbout(state, id), wanted: { files: [{ path: agenda.path }] }, origin });
}

/** Brings a document's item up to date with the deliberation that it went to. A failure must not stop that one. */
export async function reportToParent({ deliberation: child }: Sitting, docket: Docket): Promise<void> {
  const { parent } = child.state.ask;
  if (!parent || !(await docket.has(parent.id))) return;
  try {
    const hold = await docket.open(parent.id);
    try {
      hold.sitting.checkWritable();
      const { deliberation } = hold.sitting;
      const settled = settlementFrom(deliberation.state, child.state) ?? { status: 'deliberating' };
      await deliberation.settle(parent.item, { ...settled, deliberation: child.state.id });
    } finally {
      hold.release();
    }
  } catch (error) {
    notify('warning', `The document's list of items was not updated. ${explain(error)}`);
  }
}
