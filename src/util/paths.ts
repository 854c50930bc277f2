// Paths are relative to a workspace folder and use `/`. The folder itself is the empty path.

/** One spelling for a path as a person or a model may write it. One that leads out keeps its `/` or `..`. */
export function tidyPath(path: string): string {
  const names: string[] = [];
  for (const name of path.split(/[\\/]/)) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return (/^[\\/]/.test(path) ? '/' : '') + names.join('/');
}

export const parentOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));

export const baseOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export const isWithin = (path: string, directory: string): boolean =>
  directory === '' || path === directory || path.startsWith(`${directory}/`);

/**
 * Follows a relative path from a directory. A leading `..` stays, since a repository's ADRs may be above the workspace
 * folder. Undefined for a URL or an absolute path.
 */
export function follow(directory: string, relative: string): string | undefined {
  if (/^(?:[/\\]|[a-z][\w+.-]*:)/i.test(relative)) return undefined;
  return tidyPath(`./${directory}/${relative}`);
}

/** The path that a link in the file `from` needs to reach `to`. */
export function pathBetween(from: string, to: string): string {
  const start = from.split('/').slice(0, -1);
  const goal = to.split('/');
  const shared = goal.findIndex((step, index) => step !== start[index]);
  return [...start.slice(shared).map(() => '..'), ...goal.slice(shared)].join('/');
}

/** In the repository, but above the workspace folder. */
export const isAbove = (path: string): boolean => path === '..' || path.startsWith('../');

/** No file may have such a name on Windows, with or without an extension. */
export const isWindowsDevice = (name: string): boolean => /^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)/i.test(name);

/** Splits `PATH`, `PATH:LINE` or `PATH:FROM-TO`. */
export function parsePlace(place: string): { path: string; lines?: { from: number; to: number } } {
  const [, path, from, to = from] = /^(.+):(\d+)(?:-(\d+))?$/.exec(place) ?? [];
  return path === undefined ? { path: place } : { path, lines: { from: Number(from), to: Number(to) } };
}
