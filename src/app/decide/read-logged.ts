import { isEqual } from 'es-toolkit';
import { choiceIn, type LoggedDecision } from '../../domain/decisions/decision';
import {
  adrFor,
  currentEntry,
  decisionKey,
  itemKey,
  NOTHING_LOGGED,
  standingAdr,
  withLogged,
  type Logged,
} from '../../domain/decisions/logged';
import { Fault, ignoring, InputError } from '../../domain/fault';
import { segmentNumbered } from '../../domain/journal/segments';
import type { State } from '../../domain/journal/state';
import type { Folder } from '../../engine/ports/folder';
import { entriesFromDocument, readPassages } from '../document/in-document';
import { isAccepted, isStillSaved } from './adr-save-status';
import { entryFor, type DecisionPorts } from './decide';

/**
 * What the log and the files now say of a deliberation. Whatever the files show and the log lacks is logged: an ADR
 * that was accepted, an edit that was redone, or a save that a crash cut short.
 */
export async function readLogged(state: State, { folder, log }: DecisionPorts): Promise<Logged> {
  let entries: LoggedDecision[];
  try {
    entries = (await log.entries()).filter(isAbout(state));
  } catch (error) {
    if (error instanceof InputError) return { ...NOTHING_LOGGED, problem: error.message };
    throw error;
  }
  const saved = await Promise.all(state.adrs.map((adr) => isStillSaved(folder, adr)));
  const logged = {
    entries,
    removedAdrs: saved.flatMap((isSaved, index) => (isSaved ? [] : index)),
    passages: await readPassages(withLogged(state, { ...NOTHING_LOGGED, entries }), folder),
  };

  const known = withLogged(state, logged);
  const lacking = state.job ? entriesFromDocument(known) : await entriesFromAdr(known, folder);
  for (const entry of lacking) {
    // A full disk must not keep the user from reading. The next look tries again.
    await log.record(entry).catch(ignoring(Fault));
  }
  return { ...logged, entries: [...entries, ...lacking] };
}

function isAbout(state: State): (entry: LoggedDecision) => boolean {
  const deliberations = [state.id, ...Object.values(state.settlements).map(({ deliberation }) => deliberation)];
  return ({ id, deliberation }) =>
    deliberations.includes(deliberation) || id === decisionKey(state) || id.startsWith(itemKey(state.id, ''));
}

/** The entry that a saved ADR calls for, if the log lacks it. */
async function entriesFromAdr(state: State, folder: Folder): Promise<LoggedDecision[]> {
  const entry = currentEntry(state);
  const adr = standingAdr(state);
  // Accepting an ADR decides what it proposes.
  const segment = segmentNumbered(state, adr?.segment);
  const isUndecided = !entry || (entry.open && adr !== undefined && entry.at < adr.at);
  if (isUndecided && adr?.choice !== undefined && segment && (await isAccepted(folder, adr.path))) {
    return [entryFor(state, segment, adr.choice, '')];
  }
  if (!entry) return [];
  const { path, marks } = adrFor(state, choiceIn(entry)) ?? entry;
  // Any other path is that of a document whose item this deliberation settled, and stays.
  const mayNameAdr = entry.path === undefined || state.adrs.some((saved) => saved.path === entry.path);
  const lacksSave = mayNameAdr && (path !== entry.path || !isEqual(marks ?? [], entry.marks ?? []));
  const isOnlyInJournal = state.logged.entries.length === 0;
  return lacksSave || isOnlyInJournal ? [{ ...entry, path, marks, changedAt: Date.now() }] : [];
}
