import { hash } from '../../util/hash';
import { LINE_END } from '../../util/text';
import { edited, lineRemovals } from '../document/edit';
import { fieldsOf } from '../document/fields';
import { bodySections, filledLines, outlineOf } from '../document/outline';
import { linksOf } from '../reading/links';
import { isTextSection } from './sections';

// When a draft is completed a second time, we first remove what we wrote the first time. Our lines are remembered by
// their hashes, so one that the author has edited since counts as theirs and stays.

export const lineHash = (line: string): string => hash(line.trim());

/** The hashes of the lines that `after` has and `before` lacks, apart from those to keep. */
export function addedLines(before: string, after: string, keep: readonly string[]): string[] {
  const old = new Set([...before.split(LINE_END), ...keep].map((line) => line.trim()));
  const isNew = (line: string): boolean => !old.has(line.trim());
  return [...new Set(after.split(LINE_END).filter(isNew).map(lineHash))];
}

/** A draft without our earlier text. Its title and metadata stay, as does a heading that the author has written under. */
export function withoutEarlierText(path: string, text: string, added: ReadonlySet<string>): string {
  if (added.size === 0) return text;
  const outline = outlineOf(path, text);
  const { lines } = outline;
  const isOurs = (line: number): boolean => added.has(lineHash(lines[line] ?? ''));
  const fields = fieldsOf(outline);
  const links = linksOf(outline, fields).filter(({ kind }) => kind === 'supersedes');
  const isInTable = (line: number): boolean => fields.some((field) => field.line === line && field.place === 'cell');
  const gone = new Set(
    links
      .map(({ line }) => line)
      .filter((line, _, all) => isOurs(line) && !isInTable(line) && all.indexOf(line) === all.lastIndexOf(line)),
  );

  for (const section of bodySections(outline).filter(isTextSection).reverse()) {
    for (const line of filledLines(outline.lines, section.body, section.ownEnd)) if (isOurs(line)) gone.add(line);
    if (isOurs(section.line) && filledLines(outline.lines, section.body, section.end).every((line) => gone.has(line))) {
      for (let line = section.start; line < section.body; line++) gone.add(line);
    }
  }
  return edited(outline, lineRemovals(outline, gone));
}
