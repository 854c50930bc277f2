import { asMeant, compile } from '../../privacy/ignore-rules';
import { eachPaced } from '../../util/pace';
import { isWithin, tidyPath } from '../../util/paths';

/** Each further wildcard multiplies the time that a glob can take on a name that it does not match. */
const MOST_WILDCARDS = 5;

export const TOO_MANY_WILDCARDS = `A glob can have at most ${MOST_WILDCARDS} wildcards.`;

export const isGlob = (filter: string): boolean => /[*?]|\{.*,.*\}/.test(filter);

/** A file or a folder as a model may write it. Blank for the whole workspace. */
export const pathMeant = (given: string): string => tidyPath(given).replace(/^\/$/, '');

/** The paths that a file, a folder or a glob such as `src/**` or `*.{ts,tsx}` stands for. Undefined past the limit. */
export async function matching(paths: readonly string[], filter: string): Promise<string[] | undefined> {
  if ((filter.match(/\*\*?/g)?.length ?? 0) > MOST_WILDCARDS) return undefined;
  const place = pathMeant(filter);
  const [, before = place, choices = '', after = ''] = /^([^{]*)\{([^{}]*,[^{}]*)\}(.*)$/.exec(place) ?? [];
  const globs = choices.split(',').map((choice) => before + choice + after);
  const matches = isGlob(place) ? compile(asMeant(globs.join('\n'))) : (path: string): boolean => isWithin(path, place);
  const kept: string[] = [];
  await eachPaced(paths, (path) => {
    if (matches(path)) kept.push(path);
  });
  return kept;
}
