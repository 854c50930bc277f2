import type { Tool } from '../../domain/model-call';
import type { Lookup } from '../../domain/sources/context';
import { gitBlame, gitLog, gitShow } from './history';
import { listFiles } from './list';
import { readFile } from './read';
import { searchFiles } from './search';
import { failure, type LookupScope } from './tool';

const TOOLS = [listFiles, searchFiles, readFile, gitLog, gitShow, gitBlame];

export const RESEARCH_TOOLS: readonly Tool[] = TOOLS.map(({ definition }) => definition);

/** Never throws: a bad call gets an error result, and the step continues. */
export async function research(scope: LookupScope, name: string, input: unknown): Promise<Lookup> {
  const known = TOOLS.find(({ definition }) => definition.name === name);
  const names = RESEARCH_TOOLS.map((each) => each.name).join(', ');
  if (!known) return failure('Asked for a tool that does not exist', `There is no such tool. There are: ${names}.`);
  // The cause may name a private file.
  return known.run(scope, input).catch(() => failure('A lookup failed', 'The workspace could not be read just now.'));
}
