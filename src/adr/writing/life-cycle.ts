import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import type { FileEdit } from '../document/edit';
import { outlineOf, titleSection } from '../document/outline';
import { syntaxOf } from '../document/syntax';
import { parentOf, pathBetween } from '../paths';
import { kindOf } from '../reading/recognise';
import { readRecord, recordOf } from '../reading/record';
import { withRelation, withStatus, withSuccessor } from './restate';

/** A record's path and text. */
interface Paper {
  readonly path: string;
  readonly text: string;
}

/** A link for the record `from`, by the other's real title, with its number if its heading has one. */
function linkTo(from: Paper, to: Paper): string {
  const outline = outlineOf(to.path, to.text);
  const { title } = recordOf(to.path, outline);
  const heading = titleSection(outline)?.heading;
  const words = heading?.endsWith(title) ? heading : title;
  return syntaxOf(outlineOf(from.path, from.text)).link(words, pathBetween(from.path, to.path));
}

/** The records that one links to as superseded. That link is all there is of a pending supersede: no state is kept. */
const predecessorsOf = ({ path, text }: Paper): string[] =>
  readRecord(path, text).links.flatMap((link) => (link.kind === 'supersedes' && !link.inPart && link.path) || []);

/** Notes in a record that it supersedes another. That one changes only when this one is accepted. */
export function withPredecessor(record: Paper, old: Paper): string {
  if (predecessorsOf(record).includes(old.path)) return record.text;
  return withRelation(record.path, record.text, 'supersedes', linkTo(record, old));
}

/** Marks each record that this one supersedes, unless it is marked already. The line may link to other documents too. */
export async function supersedingEdits(folder: Folder, record: Paper): Promise<FileEdit[]> {
  const edits = predecessorsOf(record).map(async (path) => {
    const file = await folder.read(path);
    if ('problem' in file) {
      throw new InputError(
        `${record.path} supersedes ${path}, which cannot be read (${file.problem}). Mend or remove that link, and try again.`,
      );
    }
    const outline = outlineOf(path, file.text);
    const old = recordOf(path, outline);
    const atHome = parentOf(path) === parentOf(record.path) || undefined;
    if (old.status === 'superseded' || kindOf(old, outline, atHome) !== 'record') return [];
    const after = withSuccessor(path, file.text, linkTo({ path, text: file.text }, record));
    return [{ path, before: file.text, after }];
  });
  return (await Promise.all(edits)).flat();
}

/** The edits that accept a record and complete what it supersedes. */
export async function acceptance(folder: Folder, record: Paper): Promise<FileEdit[]> {
  const { path, text } = record;
  const { status } = readRecord(path, text);
  if (status === 'superseded') {
    throw new InputError(
      `${path} is superseded. To return to its decision, write a new ADR that supersedes its successor.`,
    );
  }
  const own = status === 'accepted' ? [] : [{ path, before: text, after: withStatus(path, text, 'accepted') }];
  return [...own, ...(await supersedingEdits(folder, record))];
}
