import { sumBy } from 'es-toolkit';
import { findRecords } from '../adr/reading/find';
import { QUESTION_CHARACTERS } from '../domain/settings';
import { includedItems, type Context } from '../domain/sources/context';
import type { Folder } from '../engine/ports/folder';
import type { Gate } from '../privacy/gate';
import { counted } from '../util/text';
import { fitChosen, fitFound } from './budget';
import { readChosen, type Chosen } from './chosen';
import { workspaceMap } from './map';
import { adrList, pickAdrs, rankAdrs } from './pick-adrs';
import { pickCode, pickKept, pickOpen } from './pick-code';
import { pickDocuments } from './pick-documents';
import { Picker } from './picker';
import { Query } from './ranking/query';
import { rankFiles, type Ranking, type Searching } from './ranking/rank';
import type { ContextRequest } from './request';
import { gateFor } from './workspace';

export type { ContextRequest, Searching };

/** The part of a tight budget that is kept for the list of ADRs and the map. */
const LISTINGS_SHARE = 0.1;
const NO_ROOM = 'no room in the context';

/** Only what the user chose. It scans nothing, so the panel can show it at once. Throws an `InputError` past a limit. */
export async function gatherChosen(folder: Folder, request: ContextRequest): Promise<Context> {
  const gate = gateFor(folder, request);
  return contextOf(await readChosen(gate, request), gate, request);
}

/** What the user chose, and then what the workspace has on the question, until relevance or the budget runs out. */
export async function gather(folder: Folder, request: ContextRequest, searching: Searching = {}): Promise<Context> {
  const gate = gateFor(folder, request);
  const chosen = await readChosen(gate, request);
  const first = await contextOf(chosen, gate, request);
  const left = request.tokens - sumBy(includedItems(first), ({ tokens }) => tokens);

  const subjectText = chosen.selected || (chosen.candidates.find(({ included }) => included)?.text ?? '');
  const query = queryFor(request, gate, subjectText);
  const [ranking, records] = await Promise.all([
    rankFiles(folder, gate, query, { ...searching, subject: chosen.subject, places: request.settings }),
    findRecords(folder),
  ]);

  const chosenPaths = [...chosen.candidates, ...chosen.leftOut].map(({ path }) => path);
  const picker = new Picker(gate, ranking, request.ticks ?? {}, chosenPaths);
  const adrPaths = new Set(records.map(({ path }) => path));
  const openPaths = folder.openPaths();
  const allAdrs = await rankAdrs(picker, records);
  const adrs = await pickAdrs(picker, allAdrs, openPaths[0]);
  const documents = await pickDocuments(picker, adrPaths);
  const open = await pickOpen(picker, openPaths, adrPaths);
  const code = await pickCode(picker);
  const found = [...open, ...code, ...adrs, ...documents.found, ...(await pickKept(picker))];
  const files = await fitFound(found, Math.floor(left * (1 - LISTINGS_SHARE)));

  const items = [...first.items, ...files.items];
  const otherAdrs = allAdrs.filter(({ path }) => !items.some((item) => item.path === path));
  const map = await workspaceMap(picker, gateFor(folder, { ...request, items }), code, items);
  const listings = await fitFound([...adrList(picker, otherAdrs), ...map], left - files.spent);

  const missing = [...(allAdrs.length === 0 ? ['ADRs'] : []), ...documents.missing];
  const dropped = files.dropped.filter(({ kind }) => kind !== 'code');
  return {
    ...first,
    items: [...items, ...listings.items],
    leftOut: [...first.leftOut, ...picker.leftOut, ...dropped.map(({ path }) => ({ path, reason: NO_ROOM }))],
    notices: [...first.notices, ...noticesOf(ranking, missing, files.dropped.length)],
    cut: first.cut || !ranking.finished,
    fileCount: ranking.types.size,
  };
}

/** The reasons shown beside items repeat these words, so they must pass the gate too. */
function queryFor({ question, options = [] }: ContextRequest, gate: Gate, subject: string): Query {
  const asked = [question, ...options.slice(0, 50)].map((text) => gate.mask(text.slice(0, QUESTION_CHARACTERS)));
  return Query.of(asked, subject);
}

/** What the user chose, fitted into the budget. */
async function contextOf(
  { candidates, leftOut, selected }: Chosen,
  gate: Gate,
  request: ContextRequest,
): Promise<Context> {
  // An added file's own first words would outweigh the question, and cut it to its imports.
  const { terms } = queryFor(request, gate, selected);
  const { items, shortened, dropped } = await fitChosen(candidates, request.tokens, terms);
  const missing = leftOut.length + dropped.length;
  return {
    items,
    leftOut: [...leftOut, ...dropped.map(({ path }) => ({ path, reason: NO_ROOM }))],
    notices: [
      ...shortened.map(({ path }) => `Only part of ${path} fits in the context.`),
      ...(missing > 0 ? [`${counted(missing, 'chosen source')} could not be included.`] : []),
    ],
    cut: shortened.length + missing > 0,
    ...(request.exclude?.length ? { exclude: [...request.exclude] } : {}),
    ...(request.lifted?.length ? { lifted: [...request.lifted] } : {}),
  };
}

function noticesOf({ finished, unknownShare }: Ranking, missing: readonly string[], dropped: number): string[] {
  const notices = [
    !finished && 'The search was stopped, so some files were not searched.',
    finished &&
      unknownShare > 0.5 &&
      "Little was found: most of the question's words are in no file. The code may use other words, or another language.",
    missing.length > 0 && `Not found in the workspace: ${missing.join(', ')}.`,
    dropped > 0 && `There was no room for ${counted(dropped, 'more file')} that may be relevant.`,
  ];
  return notices.filter((notice) => notice !== false);
}
