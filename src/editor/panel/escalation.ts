import { askAbout, itemOf } from '../../app/document/agenda';
import { notify } from '../notifications';
import type { OpenDeliberation } from '../open-deliberation';
import type { OpenDeliberations } from '../open-deliberations';
import { explain } from '../errors';
import type { PanelServices } from './panel';

/** Takes an item of a document to a deliberation of its own, or back to the one it has. */
export async function escalate(
  { deliberation, folder }: OpenDeliberation,
  id: string,
  to: PanelServices,
): Promise<void> {
  const { state } = deliberation;
  const child = state.settlements[id]?.deliberation;
  if (child && (await to.openDeliberations.has(child))) return to.open(child);

  const { item, path } = itemOf(state, id);
  const origin = `From ${path}. ${item.escalation?.why ?? ''}`.trimEnd();
  await to.begin({ root: folder.root, ask: askAbout(state, id), wanted: { files: [{ path }] }, origin });
}

/** Tells a document's item which deliberation it went to. A failure must not stop that one. */
export async function reportToParent(
  { deliberation: child }: OpenDeliberation,
  openDeliberations: OpenDeliberations,
): Promise<void> {
  const { parent } = child.state.ask;
  if (!parent || !(await openDeliberations.has(parent.id))) return;
  try {
    await openDeliberations.change(parent.id, (document) =>
      document.settle(parent.item, { status: 'deliberating', deliberation: child.state.id }),
    );
  } catch (error) {
    notify('warning', `The document's list of items was not updated. ${explain(error)}`);
  }
}
