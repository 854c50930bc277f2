import { parseArgs } from 'node:util';
import { listDeliberations } from '../../app/history/list';
import { isoDate } from '../../util/dates';
import { historyOf } from '../dependencies';
import { printable } from '../exit';
import { folderAt } from '../sources';

/** Lists the deliberations of a workspace, whether they began here or in the editor. */
export async function list(args: string[]): Promise<number> {
  const { values: flags } = parseArgs({
    args,
    options: {
      workspace: { type: 'string' },
      history: { type: 'string' },
      search: { type: 'string' },
      all: { type: 'boolean' },
      json: { type: 'boolean' },
    },
  });
  const folderUris = flags.all ? undefined : [(await folderAt(flags.workspace ?? '.')).uri];
  const found = await listDeliberations(historyOf(flags), { folderUris, text: flags.search });
  if (flags.json) {
    const deliberations = found.map(({ id, title, status }) => ({ id, question: title, status }));
    console.log(JSON.stringify({ deliberations }));
    return 0;
  }
  const rows = found.map(({ id, title, status, updatedAt, folder, headline, problem }) => {
    const cells = [id, isoDate(updatedAt), status.padEnd(8), flags.all && folder.name, title];
    const note = problem ?? headline;
    return cells.filter(Boolean).join('  ') + (note ? `\n    ${note.replace(/\s+/g, ' ')}` : '');
  });
  const none = `No deliberation was found.${flags.all ? '' : ' --all also lists those of other folders.'}`;
  console.log(printable(rows.join('\n') || none));
  return 0;
}
