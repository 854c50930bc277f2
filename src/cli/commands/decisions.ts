import { isAbsolute, relative } from 'node:path';
import { parseArgs } from 'node:util';
import { findDecisions } from '../../app/find-decisions';
import { InputError } from '../../domain/fault';
import { decisionsReport, decisionsText } from '../../render/decisions';
import { renderReport } from '../../render/findings';
import { SCOPE_FLAGS, scopeFrom } from '../change-scope';
import { FORMAT_FLAGS, formatFrom } from '../format';
import { folderAt } from '../sources';

const OPTIONS = {
  ...FORMAT_FLAGS,
  ...SCOPE_FLAGS,
  workspace: { type: 'string' },
  file: { type: 'string', multiple: true },
  topic: { type: 'string' },
} as const;

/** Lists the records that bear on files, a topic or a change. With none named, it takes the uncommitted changes. */
export async function decisions(args: string[]): Promise<number> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const { workspace = '.', topic, file = [] } = values;
  const format = formatFrom(values);
  if (topic?.trim() === '') throw new InputError('--topic is empty. Give a few words, such as "job queue retries".');
  const folder = await folderAt(workspace);
  const found = await findDecisions(folder, {
    topic,
    files: file.map((name) => (isAbsolute(name) ? relative(workspace, name) : name)),
    change: scopeFrom(values) ?? (topic === undefined && file.length === 0 ? { kind: 'uncommitted' } : undefined),
  });

  if (format === 'json') {
    const { records, changed, more, unread } = found;
    const listed = found.decisions.map(({ path, title, status, binds, reasons }) => ({
      path,
      title,
      status,
      binds,
      reasons,
    }));
    console.log(JSON.stringify({ decisions: listed, more, records, changed, unread }));
  } else if (format === 'text') console.log(decisionsText(found));
  else console.log(renderReport({ ...decisionsReport(found), prefix: (await folder.repository())?.prefix }, format));
  return 0;
}
