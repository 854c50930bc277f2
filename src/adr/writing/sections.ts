import { bodySections, type Outline, type Section } from '../document/outline';
import type { SectionTopic } from '../language/languages';

/** The first section on each topic, leaving out those that belong to one option, such as its "Pros". */
export function sectionsByTopic(outline: Outline): Map<SectionTopic, Section> {
  const sections = bodySections(outline);
  const byTopic = new Map<SectionTopic, Section>();
  const top = sections.reduce((level, section) => Math.min(level, section.level), Infinity);
  let skipTo = 0;
  for (const section of sections) {
    const { topic, start, end, level } = section;
    if (start < skipTo) continue;
    const isFirst = topic !== undefined && !byTopic.has(topic);
    if (isFirst) byTopic.set(topic, section);
    if (topic === 'options' || topic === 'comparison' || (!isFirst && level > top)) skipTo = end;
  }
  return byTopic;
}

/** The heading level of a record's main sections. */
export const mainLevel = (outline: Outline): number => bodySections(outline)[0]?.level ?? 2;

/** Whether a section holds text, as opposed to metadata. */
export const isTextSection = ({ topic }: Section): boolean =>
  topic !== 'status' && topic !== 'title' && topic !== 'date' && topic !== 'metadata';

/** The lines of blocks, with a blank line between two. */
export const linesOfBlocks = (blocks: readonly string[]): string[] =>
  blocks.length > 0 ? blocks.join('\n\n').split('\n') : [];
