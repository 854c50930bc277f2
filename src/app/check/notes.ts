import { CitationResolver, citationsIn } from '../../adr/citations';
import { formatOf } from '../../adr/document/markup';
import { filesWith } from '../../adr/drift/copies';
import type { AdrCollection } from '../../adr/reading/find';
import type { AdrLink } from '../../adr/reading/links';
import { nameOf } from '../../adr/reading/name';
import type { AdrRecord } from '../../adr/reading/record';
import { statusOfFolder } from '../../adr/reading/status';
import { isMachineMade, isTestMaterial, MARKUP_EXTENSIONS } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { Gate } from '../../privacy/gate';
import { groupBy } from '../../util/group';
import { baseOf, isAbove, parentOf } from '../../util/paths';
import { listed } from '../../util/text';

/** Something untidy among the records, or in what cites them. Only a strict check fails on it. */
export interface CheckNote {
  readonly kind: 'duplicate-number' | 'broken-link' | 'one-sided-link' | 'missing-record' | 'superseded-record';
  readonly path: string;
  /** From 1. */
  readonly line: number;
  readonly message: string;
}

export async function notesOn(folder: Folder, collection: AdrCollection): Promise<CheckNote[]> {
  const { records } = collection;
  return [...duplicateNumbers(records), ...linkNotes(collection), ...(await staleCitations(folder, collection))];
}

function duplicateNumbers(records: readonly AdrRecord[]): CheckNote[] {
  const numbered = groupBy(records, ({ path }) => {
    const { directory, prefix, number, slug } = nameOf(path);
    // Folders by status share their numbers. In `0007a-…` and `0007.1-…`, what follows the number is part of it.
    const home = statusOfFolder(baseOf(directory)) ? parentOf(directory) : directory;
    const part = /^\D*\d+([a-z]|\.\d+)(?![a-z])/i.exec(baseOf(path))?.[1] ?? '';
    const language = /\.[a-z]{2}(?:[-_][a-z]{2,4})?$/i.exec(slug)?.[0] ?? '';
    const isAnnex = /(?:^|[-_ ])(?:annex|appendix|addendum|amendment)/i.test(slug);
    return number === undefined || isAnnex ? path : [home, prefix.toLowerCase(), number, part, language].join('\n');
  });
  return [...numbered.values()].flatMap(([first, ...later]) =>
    later.map(({ path, titleLine }) => ({
      kind: 'duplicate-number',
      path,
      line: titleLine + 1,
      message: `${first?.path} has the number ${nameOf(path).id} too. Give one of them the next free number.`,
    })),
  );
}

function linkNotes({ records, paths }: AdrCollection): CheckNote[] {
  const byPath = new Map(records.map((record) => [record.path, record]));
  const files = new Set(paths);
  const numbers = new Set(records.map(({ path }) => nameOf(path).number));

  function noteOn(record: AdrRecord, { kind, path, number, line }: AdrLink): CheckNote[] {
    const place = { path: record.path, line: line + 1 };
    const says = `It says that it ${kind === 'supersedes' ? 'supersedes' : 'is superseded by'} ${path ?? `ADR ${number}`}`;
    const other = path === undefined ? undefined : byPath.get(path);
    if (!other) {
      // A link that leads out of the workspace is for a check of the whole repository to judge.
      const exists = path === undefined ? numbers.has(number) : files.has(path) || isAbove(path);
      return exists ? [] : [{ ...place, kind: 'broken-link', message: `${says}, which does not exist.` }];
    }
    // A proposal marks the older record only once it is accepted.
    const isOpen = kind === 'supersedes' && ['draft', 'proposed', 'rejected'].includes(record.status);
    const isAnswer = (back: AdrLink): boolean =>
      back.kind !== kind &&
      back.kind !== 'related' &&
      (back.path === undefined ? back.number === nameOf(record.path).number : back.path === record.path);
    if (isOpen || other.links.some(isAnswer)) return [];
    return [{ ...place, kind: 'one-sided-link', message: `${says}, which does not say so.` }];
  }
  return records.flatMap((record) =>
    record.links.flatMap((link) => (link.kind === 'related' ? [] : noteOn(record, link))),
  );
}

/** Only code is read. A changelog or another record rightly cites what held at the time. */
async function staleCitations(folder: Folder, { records, paths }: AdrCollection): Promise<CheckNote[]> {
  if (records.length === 0) return [];
  const resolver = new CitationResolver(records);
  const gate = new Gate(folder);
  // Teams also write "ADR 64" for a numbered document that is not a record, such as a proposal.
  const documents = new Set(paths.filter(formatOf).map((path) => nameOf(path).number ?? -1));
  const notes: CheckNote[] = [];
  for (const path of await filesWith(folder, ['adr', ...MARKUP_EXTENSIONS.map((extension) => `.${extension}`)])) {
    if (formatOf(path) || isMachineMade(path) || (await gate.denial(path))) continue;
    const file = await folder.read(path, { saved: true });
    for (const citations of groupBy('text' in file ? citationsIn(file.text) : [], ({ line }) => `${line}`).values()) {
      const onTheLine = new Set(citations.flatMap((citation) => resolver.resolve(citation, path)));
      for (const citation of citations) {
        const place = { path, line: citation.line + 1 };
        const [record, another] = resolver.resolve(citation, path);
        if (resolver.isMissing(citation)) {
          // Tests make up names.
          if (isTestMaterial(path) || (citation.number !== undefined && documents.has(citation.number))) continue;
          const message = `It cites ${citation.text}, which does not exist.`;
          notes.push({ ...place, kind: 'missing-record', message });
        } else if (record?.status === 'superseded' && !another) {
          const successors = resolver.successorsOf(record);
          if (successors.some((successor) => onTheLine.has(successor))) continue;
          const others = successors.map((successor) => successor.path);
          const message = `It cites ${citation.text}, which is superseded${others.length > 0 ? ` by ${listed(others)}` : ''}.`;
          notes.push({ ...place, kind: 'superseded-record', message });
        }
      }
    }
  }
  return notes;
}
