import * as z from 'zod';
import { choiceOf } from '../../domain/decision';
import { InputError } from '../../domain/fault';
import { EMPTY_STATE, foldAll, titleOf, type State } from '../../domain/state';
import { abridged } from './abridge';
import { JOURNAL } from './journal-writer';
import { parseJson, parseLines } from './json-lines';

const FolderOf = z.object({ name: z.string(), uri: z.string() });

/** A deliberation as the history lists it. */
export const Summary = z.object({
  id: z.string(),
  title: z.string(),
  /** Blank where a damaged journal does not tell. */
  folder: FolderOf,
  protocol: z.string(),
  stage: z.enum(['asked', 'running', 'brief', 'paused', 'complete']),
  updatedAt: z.number(),
  /** What the user chose, or else the verdict's headline. */
  headline: z.string().optional(),
  /** Why it cannot be opened. */
  problem: z.string().optional(),
});
export type Summary = z.infer<typeof Summary>;

/** A summary with the words that a search looks through. */
export const Card = z.object({ summary: Summary, words: z.string() });
export type Card = z.infer<typeof Card>;

const TITLE_CHARACTERS = 300;
const WORDS_CHARACTERS = 6000;

/** Undefined for a journal that has no event yet. */
export async function cardOf(id: string, bytes: Buffer, modifiedAt: number): Promise<Card | undefined> {
  try {
    const { entries } = await parseLines(abridged(bytes), JOURNAL, `${id}.jsonl`);
    if (entries.length === 0) return undefined;
    const state = foldAll(entries);
    const { folder, stage, updatedAt, brief, ask, verdict, decision } = state;
    const headline = (decision && verdict && choiceOf(decision, verdict)) ?? verdict?.headline;
    const title = titleOf(state).replace(/\s+/g, ' ').slice(0, TITLE_CHARACTERS);
    const protocol = brief?.protocol ?? ask.protocol;
    return {
      summary: { id, title, folder, protocol, stage, updatedAt, headline },
      words: searchText(state),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const first = parseJson(bytes.toString('utf8', 0, Math.max(bytes.indexOf('\n'), 0)));
    return problemCard(id, error.message, modifiedAt, z.object({ folder: FolderOf }).safeParse(first).data?.folder);
  }
}

export function problemCard(id: string, problem: string, updatedAt: number, folder = EMPTY_STATE.folder): Card {
  return {
    summary: { id, title: id, folder, protocol: '', stage: 'paused', updatedAt, problem },
    words: searchable(id),
  };
}

/** What was asked and what came of it. The context is left out, since it would match nearly anything. */
function searchText({ id, ask, brief, verdict, decision, notes, segments, files }: State): string {
  const parts = [
    id,
    brief?.question,
    ...(brief?.options.map(({ name }) => name) ?? ask.options),
    verdict?.headline,
    decision && 'text' in decision ? decision.text : undefined,
    decision && 'reason' in decision ? decision.reason : undefined,
    ...Object.values(files),
    ask.document,
    verdict?.summary,
    ...(verdict?.factors.map(({ text }) => text) ?? []),
    ...notes.map(({ text }) => text),
    ...segments.map(({ amendment }) => amendment?.text),
    brief?.stakes,
    ask.question,
  ];
  return searchable(parts.filter(Boolean).join('\n').slice(0, WORDS_CHARACTERS));
}

/** Letter case and accents make no difference to a search. */
export function searchable(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
