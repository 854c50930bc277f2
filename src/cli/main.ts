#!/usr/bin/env node
import { version } from '../../package.json';
import { InputError } from '../domain/fault';
import { exitCodeFor, messageOf } from './errors';
import { guardOutput } from './guard-output';
import { say } from './terminal';

/** Each is loaded when it is called, so that a quick one does not wait for the models' code. */
const COMMANDS: Record<string, () => Promise<(args: string[]) => Promise<number>>> = {
  run: async () => (await import('./commands/run')).run,
  resume: async () => (await import('./commands/resume')).resume,
  review: async () => (await import('./commands/review')).review,
  'open-questions': async () => (await import('./commands/document')).openQuestions,
  'review-document': async () => (await import('./commands/document')).reviewDocument,
  context: async () => (await import('./commands/context')).context,
  list: async () => (await import('./commands/history')).list,
  correct: async () => (await import('./commands/history')).correct,
  adrs: async () => (await import('./commands/adrs')).adrs,
  accept: async () => (await import('./commands/accept')).accept,
  check: async () => (await import('./commands/check')).check,
  decisions: async () => (await import('./commands/decisions')).decisions,
  mcp: async () => (await import('./commands/mcp')).mcp,
  share: async () => (await import('./commands/history')).shareStored,
  export: async () => (await import('./commands/history')).exportStored,
  delete: async () => (await import('./commands/history')).deleteStored,
};

const usage = async (): Promise<string> => (await import('./usage')).USAGE;

async function main([name = '', ...args]: string[]): Promise<number> {
  const flags = [name, ...(args.includes('--') ? args.slice(0, args.indexOf('--')) : args)];
  if (name === '--version' || name === 'help' || flags.includes('--help') || flags.includes('-h')) {
    process.stdout.write(name === '--version' ? `${version}\n` : await usage());
    return 0;
  }
  try {
    const command = Object.hasOwn(COMMANDS, name) ? await COMMANDS[name]?.() : undefined;
    if (!command) {
      throw new InputError(`${name ? `There is no command "${name}".` : 'Give a command.'}\n\n${await usage()}`);
    }
    return await command(args);
  } catch (error) {
    say(messageOf(error));
    if (flags.includes('--json')) console.log(JSON.stringify({ error: messageOf(error) }));
    return exitCodeFor(error);
  }
}

guardOutput();
void main(process.argv.slice(2)).then((code) => (process.exitCode = code));
