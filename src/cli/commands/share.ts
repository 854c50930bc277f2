import { parseArgs } from 'node:util';
import { ShareFiles } from '../../adapters/storage/shares';
import { share as setShared } from '../../app/agents/deliberations';
import { InputError } from '../../domain/fault';
import { historyOf } from '../dependencies';
import { say } from '../terminal';

/** Lets coding agents read a deliberation's outcome, or with `--stop` ends that. */
export async function share(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseArgs({
    args,
    options: { history: { type: 'string' }, stop: { type: 'boolean' } },
    allowPositionals: true,
  });
  const [id] = positionals;
  if (!id || positionals.length > 1) {
    throw new InputError('Give the id of one deliberation. "deliberate list" shows them.');
  }
  const history = historyOf(flags);
  await setShared(history, new ShareFiles(history), id, !flags.stop);
  say(`Coding agents can ${flags.stop ? 'no longer' : 'now'} read the verdict, decision and steps of ${id}.`);
  return 0;
}
