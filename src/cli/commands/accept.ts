import { parseArgs } from 'node:util';
import { acceptAdr } from '../../app/accept-adr';
import { InputError } from '../../domain/fault';
import { isYes } from '../dialogue';
import { printable } from '../exit';
import { folderAt, pathIn } from '../sources';
import { Keyboard, say } from '../terminal';

/** Accepts a record, and marks those that it supersedes. */
export async function accept(args: string[]): Promise<number> {
  const { positionals, values } = parseArgs({
    args,
    allowPositionals: true,
    options: { workspace: { type: 'string' }, yes: { type: 'boolean' }, json: { type: 'boolean' } },
  });
  const [given, ...others] = positionals;
  if (given === undefined || others.length > 0) throw new InputError('Give the path of one ADR.');
  const root = values.workspace ?? '.';
  const folder = await folderAt(root);
  const path = await pathIn(folder, root, given);

  const accepted = await acceptAdr(path, {
    folder,
    async confirm(question, detail) {
      say(detail);
      if (values.yes) return true;
      const keyboard = new Keyboard();
      return isYes(await keyboard.ask(`${question} [y/N]`).finally(() => keyboard.close()), false);
    },
  });
  if (!accepted) throw new InputError(`${path} was left as it is. --yes accepts it without asking.`);
  const { message, superseded, changed } = accepted;
  console.log(values.json ? JSON.stringify({ path, superseded, changed }) : printable(message));
  return 0;
}
