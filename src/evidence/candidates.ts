import { findRecords } from '../adr/reading/find';
import type { AdrRecord } from '../adr/reading/record';
import type { Context } from '../domain/context';
import { isGeneratedRecord, isMachineMade } from '../domain/file-kinds';
import type { Folder } from '../engine/ports/folder';
import type { Gate } from '../privacy/gate';
import { maskSecrets } from '../privacy/masking/secrets';
import { pacer } from '../util/pace';
import { capitalised } from '../util/wording';
import type { Candidate } from './budget';
import { fileId } from './chosen';
import { documentKind, missingDocuments, projectDocuments } from './documents';
import { Reader } from './reader';
import type { ContextRequest } from './request';
import { rank, type Ranking, type Term } from './terms';

const SEARCH_MS = 3000;
const LATEST_ADRS = 5;
const RELEVANT_ADRS = 5;
const OPEN_DOCUMENTS = 24;

const STANDING: Record<AdrRecord['status'], string> = {
  accepted: 'accepted',
  proposed: 'proposed, not yet binding',
  draft: 'draft, not yet binding',
  superseded: 'superseded, no longer binding',
  rejected: 'rejected, no longer binding',
  deprecated: 'deprecated, no longer binding',
  unknown: 'status unknown',
};

/** What a workspace has to offer on a question, by kind and the most relevant first. */
export interface Candidates {
  readonly open: readonly Candidate[];
  readonly adrs: readonly Candidate[];
  readonly documents: readonly Candidate[];
  readonly code: readonly Candidate[];
  /** Files that the user ticked or unticked under an earlier question, and that this one would not bring up. */
  readonly kept: readonly Candidate[];
  /** A line for every ADR, the most relevant and then the latest first. */
  readonly adrLines: readonly { readonly path: string; readonly line: string }[];
  readonly terms: readonly Term[];
  readonly leftOut: Context['leftOut'];
  readonly notices: readonly string[];
  readonly searchCut: boolean;
}

/** @param chosen The paths that are in the context already. */
export async function findCandidates(
  folder: Folder,
  gate: Gate,
  request: ContextRequest,
  asked: readonly Term[],
  chosen: readonly string[],
): Promise<Candidates> {
  const stems = asked.map(({ stem }) => stem);
  const [paths, found, records] = await Promise.all([
    folder.list(),
    folder.search(stems, { deadlineMs: SEARCH_MS }),
    findRecords(folder),
  ]);
  const ranking = await rank(asked, paths, found);
  const reader = new Reader(gate, request.ticks, ranking, chosen);
  const openPaths = folder.openPaths();
  const recordPaths = new Set(records.map(({ path }) => path));
  const isOrdinary = (path: string): boolean =>
    !recordPaths.has(path) && !isMachineMade(path) && !isGeneratedRecord(path, request.settings);

  const decisions = await describe(records, gate);
  const latest = [...decisions.keys()].reverse();
  const relevant = likeliestFirst(latest, ranking).filter((path) => ranking.scores.has(path));
  const adrPaths = [
    ...relevant.slice(0, RELEVANT_ADRS),
    ...latest.slice(0, LATEST_ADRS),
    ...openPaths.filter((path) => recordPaths.has(path)),
  ];
  const adrs = await reader.take(adrPaths, 'adr', (path) => `ADR, ${decisions.get(path)?.standing}`);

  const otherOpen = likeliestFirst(openPaths.filter(isOrdinary), ranking).slice(0, OPEN_DOCUMENTS);
  const open = await reader.byRelevance(await reader.take(otherOpen, 'open', () => 'Open in the editor'));

  const known = paths.filter((path) => documentKind(path) && isOrdinary(path));
  const documentPaths = projectDocuments(likeliestFirst(known, ranking), chosen);
  const labelOf = (path: string): string => capitalised(documentKind(path)?.label ?? '');
  const documents = await reader.take(documentPaths, 'document', labelOf);

  const code = await reader.code(isOrdinary);
  const { ticks = {} } = request;
  const ticked = Object.keys(ticks).length > 0 ? paths.filter((path) => Object.hasOwn(ticks, fileId(path))) : [];
  const kept = await reader.take(ticked, 'added', () => 'Found for an earlier question');

  const notFound = [...(decisions.size === 0 ? ['ADRs'] : []), ...missingDocuments(documentPaths)];
  return {
    open,
    adrs,
    documents,
    code,
    kept,
    adrLines: [...new Set([...relevant, ...latest])].map((path) => ({ path, line: decisions.get(path)?.line ?? '' })),
    terms: ranking.terms,
    leftOut: reader.leftOut,
    notices: [
      ...(notFound.length > 0 ? [`Not found in the workspace: ${notFound.join(', ')}.`] : []),
      ...(found.cut ? ['The search for relevant code reached its deadline, so some files were not searched.'] : []),
    ],
    searchCut: found.cut,
  };
}

/** What roles may be told of each record, by its path. Records were read from the bare folder, so they are gated here. */
async function describe(
  records: readonly AdrRecord[],
  gate: Gate,
): Promise<Map<string, { standing: string; line: string }>> {
  const described = new Map<string, { standing: string; line: string }>();
  const pace = pacer();
  for (const { path, title, status } of records) {
    await pace();
    if (await gate.denial(path)) continue;
    const standing = STANDING[status];
    described.set(path, { standing, line: `${path}: ${maskSecrets(title)} (${standing})` });
  }
  return described;
}

function likeliestFirst(paths: readonly string[], { scores }: Ranking): string[] {
  return paths.toSorted((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
}
