/** One spelling for a path as a person or a model may write it. One that leads out keeps its `/` or `..`. */
export function tidyPath(path: string): string {
  const names: string[] = [];
  for (const name of path.split(/[\\/]/)) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return (/^[\\/]/.test(path) ? '/' : '') + names.join('/');
}
