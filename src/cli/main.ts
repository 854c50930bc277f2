#!/usr/bin/env node
import { version } from '../../package.json';
import { InputError } from '../domain/fault';
import { accept } from './commands/accept';
import { adrs } from './commands/adrs';
import { check } from './commands/check';
import { context } from './commands/context';
import { list } from './commands/list';
import { decisions } from './commands/decisions';
import { resume } from './commands/resume';
import { review } from './commands/review';
import { run } from './commands/run';
import { deleteStored, exportStored } from './commands/stored';
import { exitCodeFor, messageOf, printable } from './exit';
import { USAGE } from './usage';

const COMMANDS = new Map<string, (args: string[]) => Promise<number>>(
  Object.entries({
    run,
    resume,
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
    return exitCodeFor(error);
  }
}

// A reader that has gone, such as `head`, is no reason to lose the run.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
