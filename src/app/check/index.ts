import { findAdrs } from '../../adr/reading/find';
import type { Folder } from '../../engine/ports/folder';
import { Gate } from '../../privacy/gate';
import { PROBLEMS } from '../../privacy/rules';
import { renderReport } from '../../render/findings';
import { notesOn } from './notes';
import { checkPremises, maySend, type CheckOptions } from './premises';
import { reportOf, type CheckResult } from './report';

/** Checks that the premises of binding records still hold, and that the records are in order. It needs no model. */
export async function check(folder: Folder, options?: CheckOptions): Promise<CheckResult> {
  const collection = await findAdrs(folder);
  const binding = collection.records.filter(({ binds }) => binds);
  const all = await checkPremises(folder, binding, collection.records, options);
  return {
    checked: all.filter(({ record }) => record.evidence),
    unwatched: all.flatMap(({ record, premises }) =>
      premises.length > 0 || record.evidence?.problem ? [] : record.path,
    ),
    unreadable: collection.unreadable.map(({ path, problem }) => ({ path, why: PROBLEMS[problem] })),
    notes: await notesOn(folder, collection),
    prefix: collection.prefix,
  };
}

/** The check as a coding agent may see it: what names or quotes a closed file is only counted. */
export async function checkForAgent(folder: Folder, options?: CheckOptions): Promise<string> {
  const report = reportOf(await check(folder, options));
  const gate = new Gate(folder);
  const findings = [];
  for (const finding of report.findings) {
    const paths = [finding, ...(finding.related ?? [])].map(({ path }) => path);
    if (!(await Promise.all(paths.map((path) => maySend(gate, path)))).includes(false)) findings.push(finding);
  }
  const hidden = report.findings.length - findings.length;
  const notice = `Not shown, because they concern private files or files outside the workspace: ${hidden}.`;
  const summary = hidden > 0 ? [...report.summary, notice] : report.summary;
  return gate.output(renderReport({ ...report, findings, summary }, 'text'));
}
