import { findAdrs, type AdrCollection } from '../../adr/reading/find';
import type { AdrContent, RelatedRecord } from '../../adr/writing/content';
import { planAdr, type AdrChoices, type AdrPlan, type AdrSubject } from '../../adr/writing/plan';
import { asDecided, savedAdr } from '../../domain/decisions/logged';
import type { JournalEvent } from '../../domain/journal/events';
import type { State } from '../../domain/journal/state';
import type { Folder } from '../../engine/ports/folder';
import { contentOf } from './content';
import { draftToComplete } from './draft';

type Journalled = { readonly state: State; readonly events: readonly JournalEvent[] };

/** What a deliberation has to record. `state` is as it stood for the decision. */
export async function subjectOf(
  folder: Folder,
  collection: AdrCollection,
  deliberation: Journalled,
): Promise<{ state: State; subject: AdrSubject; notice?: string }> {
  const state = asDecided(deliberation.state);
  const content = contentOf(state, collection.records);
  const { draft, notice } = await draftToComplete(folder, collection, state, deliberation.events);
  const { ask, context } = state;
  const near = ask.draft?.path ?? ask.revisits ?? context.items.find(({ kind }) => kind === 'selection')?.path;
  return { state, subject: { content, replaces: replacedBy(state, content), draft, near }, notice };
}

/** Changes whenever what the ADR has to say does. */
export const contentKey = (deliberation: Journalled): string =>
  JSON.stringify(contentOf(asDecided(deliberation.state), []));

/** What saving a deliberation's ADR would write. `worded` takes the place of the result's own words. */
export async function adrPlanFor(
  folder: Folder,
  deliberation: Journalled,
  choices: AdrChoices,
  worded: { readonly content?: AdrContent; readonly notice?: string } = {},
): Promise<AdrPlan> {
  const collection = await findAdrs(folder);
  const { subject, notice } = await subjectOf(folder, collection, deliberation);
  const plan = await planAdr(folder, collection, { ...subject, content: worded.content ?? subject.content }, choices);
  return { ...plan, notices: [notice, worded.notice, ...plan.notices].filter((text) => text !== undefined) };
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
