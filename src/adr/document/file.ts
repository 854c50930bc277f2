import type { Folder } from '../../engine/ports/folder';

export interface AdrFile {
  readonly path: string;
  readonly text: string;
}

/** A file's text, which is blank if it cannot be read. */
export async function readText(folder: Folder, path: string): Promise<string> {
  const file = await folder.read(path);
  return 'text' in file ? file.text : '';
}

/** Those of the files that can be read, from a folder or through the gate. */
export async function readFiles<Options>(
  source: { read(path: string, options?: Options): Promise<{ readonly text: string } | object> },
  paths: readonly string[],
  options?: Options,
): Promise<AdrFile[]> {
  const files = paths.map(async (path) => {
    const file = await source.read(path, options);
    return 'text' in file ? [{ path, text: file.text }] : [];
  });
  return (await Promise.all(files)).flat();
}
