import * as z from 'zod';
import { choiceIn } from '../decisions/decision';
import { currentEntry, decisionEntries, savedAdr } from '../decisions/logged';
import { recommendedName } from '../deliberation/verdict';
import { allSegments } from './segments';
import { agendaOf, EMPTY_STATE, Stage, titleOf, type State } from './state';

/** What the history lists of a journal. What was decided is added from the log. */
export const Summary = z.object({
  id: z.string(),
  title: z.string(),
  /** Blank where a damaged journal does not tell. */
  folder: z.object({ name: z.string(), uri: z.string() }),
  stage: Stage,
  updatedAt: z.number(),
  /** Of its result. */
  headline: z.string().optional(),
  recommended: z.string().nullable().optional(),
  /** The choice in a journal of version 1 or 2, for when the log has none. */
  journalledChoice: z.string().optional(),
  /** The ADR that was saved from it. */
  adr: z.string().optional(),
  /** Why it cannot be opened. */
  problem: z.string().optional(),
  /** What a search looks through. */
  searchText: z.string(),
});
export type Summary = z.infer<typeof Summary>;

const TITLE_CHARACTERS = 300;
const SEARCH_CHARACTERS = 6000;

export function summaryOf(id: string, state: State): Summary {
  const { folder, stage, updatedAt, verdict } = state;
  const { current, outdated } = savedAdr(state);
  return {
    id,
    title: titleOf(state).replace(/\s+/g, ' ').slice(0, TITLE_CHARACTERS),
    folder,
    stage,
    updatedAt,
    headline: (verdict ?? state.job?.result)?.headline,
    recommended: verdict && recommendedName(verdict),
    journalledChoice: choiceIn(currentEntry(state)),
    adr: current ?? outdated,
    searchText: searchTextOf(state),
  };
}

/** For a journal that cannot be read. */
export function problemSummary(id: string, problem: string, updatedAt: number, folder = EMPTY_STATE.folder): Summary {
  return { id, title: id, folder, stage: 'paused', updatedAt, problem, searchText: searchable(id) };
}

/** What was asked and what came of it. The context is left out, since it would match nearly anything. */
function searchTextOf(state: State): string {
  const { id, ask, job, brief, verdict, notes, files } = state;
  const parts = [
    id,
    brief?.question,
    ...(brief?.options.map(({ name }) => name) ?? ask.options),
    verdict?.headline,
    ...decisionEntries(state).flatMap(({ choice, reason }) => [choice, reason]),
    ...Object.values(files),
    job?.title,
    ...(agendaOf(state)?.items.map(({ title }) => title) ?? []),
    verdict?.summary,
    ...(verdict?.factors.map(({ text }) => text) ?? []),
    ...notes.map(({ text }) => text),
    ...allSegments(state).map(({ amendment }) => amendment?.text),
    brief?.stakes,
    ask.question,
  ];
  return searchable(parts.filter(Boolean).join('\n').slice(0, SEARCH_CHARACTERS));
}

/** Letter case and accents make no difference to a search. */
export function searchable(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
