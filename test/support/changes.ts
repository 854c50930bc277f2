import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { structuredPatch } from 'diff';
import { SAMPLE } from '../../scripts/paths';
import { diffLines, type ChangedFile } from '../../src/domain/sources/change';

/** The sample project's files, by path. */
export function sampleFiles(): Record<string, string> {
  const files = readdirSync(SAMPLE, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(SAMPLE, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]),
  );
}

export const adr = (title: string, decision: string, status = 'Accepted'): string =>
  `# ${title}\n\n## Status\n\n${status}\n\n## Context\n\nReasons.\n\n## Decision\n\n${decision}\n`;

/** A file's change as Git would give it. A blank side means that the file is new, or deleted. */
export function changeOf(path: string, before: string, after: string): ChangedFile {
  const { hunks } = structuredPatch(path, path, before, after, '', '', { context: Infinity });
  const status = !before ? 'added' : !after ? 'deleted' : 'modified';
  return { path, status, lines: diffLines(hunks.flatMap(({ lines }) => lines)) };
}
