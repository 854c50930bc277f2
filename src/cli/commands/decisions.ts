import { pick } from 'es-toolkit';
import { findDecisions } from '../../app/find-decisions';
import { InputError } from '../../domain/fault';
import { decisionsReport, decisionsText } from '../../render/decisions';
import { renderReport } from '../../render/findings';
import { formatFrom, parse, scopeFrom, text, texts, toggle } from '../flags';
import { workspacePath } from '../wiring/paths';
import { openFolder } from '../wiring/storage';

const FLAGS = { workspace: text, file: texts, topic: text, base: text, staged: toggle, json: toggle, format: text };

/** Lists the records that bear on files, a topic or a change. With none named, it takes the uncommitted changes. */
export async function decisions(args: string[]): Promise<number> {
  const flags = parse(args, FLAGS);
  const { topic, file = [] } = flags;
  const format = formatFrom(flags);
  if (topic?.trim() === '') throw new InputError('--topic is empty. Give a few words, such as "job queue retries".');
  const folder = await openFolder(flags.workspace);
  const found = await findDecisions(folder, {
    topic,
    files: file.map((name) => workspacePath(folder, name)),
    change: scopeFrom(flags) ?? (topic === undefined && file.length === 0 ? { kind: 'uncommitted' } : undefined),
  });

  if (format === 'json') {
    const { records, changed, more, unread } = found;
    const listed = found.decisions.map((decision) => pick(decision, ['path', 'title', 'status', 'binds', 'reasons']));
    console.log(JSON.stringify({ decisions: listed, more, records, changed, unread }));
  } else if (format === 'text') console.log(decisionsText(found));
  else console.log(renderReport({ ...decisionsReport(found), prefix: (await folder.repository())?.prefix }, format));
  return 0;
}
