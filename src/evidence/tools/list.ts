import * as z from 'zod';
import type { Lookup } from '../../domain/sources/context';
import { pacer } from '../../util/pace';
import { isGlob, matching, pathMeant, TOO_MANY_WILDCARDS } from './paths';
import { echo, failure, Path, RESULT_CHARACTERS, success, tool, type LookupScope } from './tool';

const LISTED_NAMES = 120;

const Input = z.strictObject({
  folder: Path.optional().describe('A folder, or a glob such as **/*.sql. Leave it out for the top.'),
});

export const listFiles = tool('list_files', 'Lists files of the workspace.', Input, list);

async function list(scope: LookupScope, { folder = '' }: z.infer<typeof Input>): Promise<Lookup> {
  const place = pathMeant(folder);
  const label = echo(scope, place) || 'the workspace';
  const paths = await matching(await scope.folder.list(), folder);
  if (!paths) return failure(`Could not list ${label}`, TOO_MANY_WILDCARDS);
  // In a large folder each subfolder stands for all its files.
  const byFolder = paths.length > LISTED_NAMES && !isGlob(place);
  const nameOf = (path: string): string => (byFolder && path.slice(0, path.indexOf('/', place.length + 1) + 1)) || path;

  const names = new Set<string>();
  const pace = pacer();
  let room = RESULT_CHARACTERS;
  let more = false;
  for (const path of paths) {
    if (names.has(nameOf(path))) continue;
    await pace();
    if (await scope.gate.denial(path)) continue;
    room -= nameOf(path).length + 1;
    more = room < 0 || names.size === LISTED_NAMES;
    if (more) break;
    names.add(nameOf(path));
  }
  if (names.size === 0) return failure(`Listed ${label}: nothing there`, `There are no files in ${label}.`);
  const lines = [...[...names].sort(), ...(more ? ['(There are more. Search, or list a subfolder.)'] : [])];
  return success(`Listed ${label}`, [], [scope.gate.mask(lines.join('\n'))]);
}
