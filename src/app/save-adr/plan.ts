import { findAdrs } from '../../adr/reading/find';
import type { AdrContent, RelatedRecord } from '../../adr/writing/content';
import { planAdr, type AdrChoices, type AdrPlan } from '../../adr/writing/plan';
import type { JournalEvent } from '../../domain/events';
import { asDecided } from '../../domain/logged';
import { savedAdr, type State } from '../../domain/state';
import type { Folder } from '../../engine/ports/folder';
import { contentOf } from './content';
import { draftToComplete } from './draft';

/** What saving a deliberation's ADR would write. */
export async function planFor(
  folder: Folder,
  { state, events }: { readonly state: State; readonly events: readonly JournalEvent[] },
  choices: AdrChoices,
): Promise<AdrPlan> {
  const collection = await findAdrs(folder);
  const content = contentOf(asDecided(state), collection.records);
  const { draft, notice } = await draftToComplete(folder, collection, state, events);
  const { ask, context } = state;
  const near = ask.draft?.path ?? ask.revisits ?? context.items.find(({ kind }) => kind === 'selection')?.path;
  const plan = await planAdr(
    folder,
    collection,
    { content, replaces: replacedBy(state, content), draft, near },
    choices,
  );
  return notice ? { ...plan, notices: [notice, ...plan.notices] } : plan;
}

/** The records that this one may take the place of, beside those that its choice goes against. */
function replacedBy(state: State, { choice }: AdrContent): RelatedRecord[] {
  const { revisits, draft } = state.ask;
  const { outdated, current } = savedAdr(state);
  const reasons = [
    { path: current ? undefined : draft?.path, why: 'This deliberation began from it.' },
    { path: revisits, why: 'This deliberation revisited it.' },
    { path: outdated, why: 'It records your earlier choice.' },
  ];
  return choice === undefined ? [] : reasons.flatMap(({ path, why }) => (path ? { path, why } : []));
}
