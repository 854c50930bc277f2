import { isPlaceholder } from '../document/markup';
import { bodySections, contains, filledLines, type Outline, type Section } from '../document/outline';

/** The lines of a section that its author wrote, as opposed to the template's. */
export function writtenIn(outline: Outline, { body, ownEnd }: Section): string[] {
  return filledLines(outline.prose, body, ownEnd)
    .map((line) => outline.prose[line] ?? '')
    .filter((line) => !isPlaceholder(line));
}

export const decisionSections = (outline: Outline): Section[] =>
  bodySections(outline).filter(({ topic }) => topic === 'decision');

/** The lines of the Decision section, with their markup. Blank while it is empty or has only placeholders. */
export function decisionOf(outline: Outline): string {
  const decisions = decisionSections(outline);
  const parts = outline.sections.filter(
    (part) => decisions.includes(part) || (!part.topic && decisions.some((decision) => contains(decision, part))),
  );
  const runIn = decisions.map(({ line }) => /[:：][\s*]*(.*)/.exec(outline.prose[line] ?? '')?.[1] ?? '');
  const below = parts.flatMap((part) => writtenIn(outline, part));
  return [...runIn.filter((words) => !isPlaceholder(words)), ...below].join('\n');
}
