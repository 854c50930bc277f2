import { share } from '../../app/agents/deliberations';
import { deleteDeliberation, readState } from '../../app/history/stored';
import { exportMarkdown } from '../../render/deliberation';
import { parseWith, text, toggle } from '../flags';
import { printable, say } from '../terminal';
import { historyOf, storedFolder } from '../wiring/storage';

/** Prints a deliberation as Markdown, finished or not. It calls no model. */
export async function exportStored(args: string[]): Promise<number> {
  const [id, flags] = parseWith('id', args, { history: text });
  process.stdout.write(printable(exportMarkdown(await readState(historyOf(flags), id, storedFolder))));
  return 0;
}

export async function deleteStored(args: string[]): Promise<number> {
  const [id, flags] = parseWith('id', args, { history: text });
  await deleteDeliberation(historyOf(flags), id);
  say(`Deleted ${id}. Its ADRs and its entry in the decision log stay.`);
  return 0;
}

/** Lets coding agents read a deliberation's outcome, or with `--stop` ends that. */
export async function shareStored(args: string[]): Promise<number> {
  const [id, flags] = parseWith('id', args, { history: text, stop: toggle });
  await share(historyOf(flags), id, !flags.stop);
  say(`Coding agents can ${flags.stop ? 'no longer' : 'now'} read the verdict, decision and steps of ${id}.`);
  return 0;
}
