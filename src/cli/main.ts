#!/usr/bin/env node
import { version } from '../../package.json';
import { InputError } from '../domain/fault';
import { accept } from './commands/accept';
import { adrs } from './commands/adrs';
import { check } from './commands/check';
import { context } from './commands/context';
import { list } from './commands/list';
import { decisions } from './commands/decisions';
import { mcp } from './commands/mcp';
import { resume } from './commands/resume';
import { review } from './commands/review';
import { run } from './commands/run';
import { share } from './commands/share';
import { deleteStored, exportStored } from './commands/stored';
import { exitCodeFor, messageOf, printable } from './exit';
import { guardOutput } from './output';
import { USAGE } from './usage';

const COMMANDS = new Map<string, (args: string[]) => Promise<number>>(
  Object.entries({
    run,
    resume,
    mcp,
    share,
    context,
    list,
    export: exportStored,
    delete: deleteStored,
    adrs,
    accept,
    check,
    decisions,
    review,
  }),
);

async function main([name = '', ...args]: string[]): Promise<number> {
  const flags = [name, ...(args.includes('--') ? args.slice(0, args.indexOf('--')) : args)];
  if (name === '--version' || name === 'help' || flags.includes('--help') || flags.includes('-h')) {
    process.stdout.write(name === '--version' ? `${version}\n` : USAGE);
    return 0;
  }
  try {
    const command = COMMANDS.get(name);
    if (!command) throw new InputError(`${name ? `There is no command "${name}".` : 'Give a command.'}\n\n${USAGE}`);
    return await command(args);
  } catch (error) {
    process.stderr.write(`${printable(messageOf(error))}\n`);
    if (flags.includes('--json')) console.log(JSON.stringify({ error: messageOf(error) }));
    return exitCodeFor(error);
  }
}

guardOutput();
void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
