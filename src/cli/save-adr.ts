import type { Deliberation } from '../app/deliberate/deliberation';
import { AdrSaver, type SaveChoices } from '../app/save-adr';
import { InputError } from '../domain/fault';
import type { CliDependencies } from './dependencies';
import { messageOf } from './exit';
import { oneOf, type Flags } from './flags';
import { say } from './terminal';

/** Read before the run, so that a wrong flag costs nothing. */
export function adrChoicesFrom(flags: Flags): SaveChoices {
  const { 'adr-status': status, 'adr-path': path, supersede: supersedes } = flags;
  if (!flags['save-adr'] && (status ?? path ?? supersedes) !== undefined) {
    throw new InputError('--adr-status, --adr-path and --supersede need --save-adr.');
  }
  return { status: oneOf('adr-status', status, ['proposed', 'accepted']), path, supersedes };
}

export async function saveAdr(
  deliberation: Deliberation,
  { folder, adrStyle }: CliDependencies,
  flags: Flags,
): Promise<void> {
  const { path, notices, failure } = await new AdrSaver(deliberation, { folder, style: adrStyle }).save(
    adrChoicesFrom(flags),
  );
  say(...notices);
  if (failure) {
    throw new Error(
      `${path} is saved, but not all that goes with it. ${messageOf(failure)} Then resume with --save-adr.`,
    );
  }
}
