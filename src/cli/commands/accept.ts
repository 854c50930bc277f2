import { acceptAdr } from '../../app/adrs/accept';
import { InputError } from '../../domain/fault';
import { parseWith, text, toggle } from '../flags';
import { Keyboard, printable, say } from '../terminal';
import { existingPath } from '../wiring/paths';
import { openFolder } from '../wiring/storage';

/** Accepts a record, and marks those that it supersedes. */
export async function accept(args: string[]): Promise<number> {
  const [given, flags] = parseWith('path', args, { workspace: text, yes: toggle, json: toggle });
  const folder = await openFolder(flags.workspace);
  const path = await existingPath(folder, given);

  const accepted = await acceptAdr(folder, path, async (question, detail) => {
    say(detail);
    if (flags.yes) return true;
    const keyboard = new Keyboard();
    return keyboard.confirm(question).finally(() => keyboard.close());
  });
  if (!accepted) throw new InputError(`${path} was left as it is. --yes accepts it without asking.`);
  const { message, superseded, changed } = accepted;
  console.log(flags.json ? JSON.stringify({ path, superseded, changed }) : printable(message));
  return 0;
}
