import { diffLines } from 'diff';
import { findAdrs } from '../../adr/reading/find';
import { checkAndWrite } from '../../adr/writing/check-and-write';
import { acceptance, isTurnedDown } from '../../adr/writing/life-cycle';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import { isoDate, listed, oneLine } from '../../util/text';

export interface AcceptedAdr {
  /** What happened, for the user. */
  readonly message: string;
  readonly superseded: readonly string[];
  readonly changed: readonly string[];
}

/**
 * Accepts a record, marks those that it supersedes, and updates the index.
 * @param confirm Asked first if the record was rejected or deprecated. If the user declines, the result is undefined.
 */
export async function acceptAdr(
  folder: Folder,
  path: string,
  confirm: (question: string, detail: string) => Promise<boolean>,
): Promise<AcceptedAdr | undefined> {
  const collection = await findAdrs(folder);
  const record = collection.records.find((other) => other.path === path);
  const file = await folder.read(path);
  if (!record || 'problem' in file) throw new InputError(`${path} is not an ADR of this workspace.`);

  const today = isoDate(Date.now());
  const { edits, superseded, notices } = await acceptance(folder, collection, { path, text: file.text }, today);
  if (isTurnedDown(record.status)) {
    const [own] = edits;
    const dropped = diffLines(own?.before ?? '', own?.after ?? '').flatMap(({ removed, value }) =>
      removed ? oneLine(value) : [],
    );
    const question = `"${record.title}" was ${record.status}. Accept it all the same?`;
    if (!(await confirm(question, `This replaces: ${dropped.join(' ')}`))) return undefined;
  }
  await checkAndWrite(folder, { subject: path, edits });
  const sentences = [
    record.binds ? `"${record.title}" is accepted already.` : `Accepted "${record.title}".`,
    ...(superseded.length > 0 ? [`It supersedes ${listed(superseded)}.`] : []),
    ...notices,
  ];
  return { message: sentences.join(' '), superseded, changed: edits.map((edit) => edit.path) };
}
