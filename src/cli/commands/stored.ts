import { parseArgs } from 'node:util';
import { readState } from '../../app/history/stored';
import { InputError } from '../../domain/fault';
import { exportMarkdown } from '../../render/deliberation';
import { historyOf } from '../dependencies';
import { printable } from '../exit';
import { storedFolder } from '../sources';
import { say } from '../terminal';

/** Prints a deliberation as Markdown, finished or not. It calls no model. */
export async function exportStored(args: string[]): Promise<number> {
  const { id, history } = parse(args);
  process.stdout.write(printable(exportMarkdown(await readState(history, id, storedFolder))));
  return 0;
}

export async function deleteStored(args: string[]): Promise<number> {
  const { id, history } = parse(args);
  if (!(await history.has(id))) throw new InputError(`There is no deliberation ${id} in the history.`);
  await history.delete(id);
  say(`Deleted ${id}. Its ADRs and its entry in the decision log stay.`);
  return 0;
}

function parse(args: string[]): { id: string; history: ReturnType<typeof historyOf> } {
  const options = { history: { type: 'string' } } as const;
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const [id, ...rest] = positionals;
  if (!id || rest.length > 0) throw new InputError('Give the id of one deliberation.');
  return { id, history: historyOf(values) };
}
