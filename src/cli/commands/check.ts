import { parseArgs } from 'node:util';
import { describe, Tracker } from '../../adr/evidence/drift';
import { driftOf } from '../../adr/evidence/drift-watcher';
import { findAdrs } from '../../adr/reading/find';
import { oneLine } from '../../util/markdown';
import { counted } from '../../util/wording';
import { folderAt } from '../sources';

const SEARCH_MS = 10 * 60_000;

/** Checks the evidence of accepted records against the code. Exits with 1 if any changed, else 2 if any is unchecked. */
export async function check(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: { workspace: { type: 'string' }, json: { type: 'boolean' } } });
  const folder = await folderAt(values.workspace ?? '.');
  const collection = await findAdrs(folder);
  const drifts = await driftOf(collection.records, new Tracker(folder, SEARCH_MS));
  const findings = drifts.flatMap(({ record, findings: own }) => own.map((finding) => ({ adr: record.path, finding })));
  const changed = findings.filter(({ finding }) => finding.state === 'changed');
  const unchecked = [
    ...collection.unreadable.map(({ path, problem }) => ({ adr: path, problem: `It cannot be read (${problem}).` })),
    ...drifts.flatMap(({ record: { path, evidence } }) =>
      evidence?.problem ? [{ adr: path, problem: evidence.problem }] : [],
    ),
    ...findings.flatMap(({ adr, finding }) =>
      finding.state === 'unsure' ? [{ adr, problem: describe(finding) }] : [],
    ),
  ];

  if (values.json) {
    const exhibits = changed.map(({ adr, finding }) => ({ adr, ...finding.exhibit }));
    console.log(JSON.stringify({ records: drifts.length, quotes: findings.length, changed: exhibits, unchecked }));
  } else {
    for (const { adr, finding } of changed) console.log(oneLine(`${adr}: ${describe(finding)}`));
    for (const { adr, problem } of unchecked) console.log(oneLine(`${adr}: ${problem}`));
    console.log(
      `Checked ${counted(findings.length, 'quote')} in ${counted(drifts.length, 'accepted ADR')}: ${changed.length} changed.`,
    );
    if (changed.length > 0) console.log('Open each ADR in the editor and choose Revisit or Still holds.');
  }
  return changed.length > 0 ? 1 : unchecked.length > 0 ? 2 : 0;
}
