import { lineEndOf } from '../document/edit';
import { fieldsOf, type MetadataField } from '../document/fields';
import { contains, type Section } from '../document/outline';
import { syntaxOf } from '../document/syntax';
import type { SectionTopic } from '../language/languages';
import { languageOf, termFor, wordFor } from '../language/vocabulary';
import { habitsOf } from './habits';
import { headLines, valueFor } from './head';
import { layOut, type LinkedContent } from './layout';
import type { AdrMetadata } from './naming';
import { linesOfBlocks, mainLevel, sectionsByTopic } from './sections';
import { statusFields } from './status-edits';
import type { Style } from './style';

/** Sections that hold one piece of metadata. */
const FIELD_SECTIONS: readonly SectionTopic[] = ['title', 'status', 'date'];

/** The text of a new record. It has the example's sections, except those that we have nothing for. */
export function compose(content: LinkedContent, style: Style, metadata: AdrMetadata): string {
  const { example, latest } = style;
  const syntax = syntaxOf(example);
  const language = languageOf(example.sections);
  const sections = sectionsByTopic(example);
  const habits = habitsOf(latest.length > 0 ? latest : [example]);
  const blocks = layOut(content, { syntax, language, habits, sections, authored: new Set() });

  for (const topic of FIELD_SECTIONS.filter((candidate) => sections.has(candidate))) {
    const own = [...statusFields(example), ...fieldsOf(example)].find(
      (field) => field.topic === topic && field.place === 'section',
    );
    const field: MetadataField = own ?? { topic, place: 'section', value: '', line: 0, column: 0 };
    blocks.set(topic, [valueFor(field, style, metadata) ?? []].flat());
  }
  const { status = 'draft', date } = metadata;
  blocks.set('changelog', [`${syntax.bullet} ${date}: ${wordFor(status, language)}`]);

  const level = mainLevel(example);
  const hasText = (topic: SectionTopic): boolean => (blocks.get(topic)?.length ?? 0) > 0;
  const kept = [...sections].filter(([, outer]) =>
    [...sections].some(([topic, inner]) => hasText(topic) && contains(outer, inner)),
  );
  const plan = kept.map(([topic, section]) => ({ topic, level: section.level, heading: headingOf(section) }));
  // A subsection whose parent has no topic, and so is left out, moves up.
  for (const [at, entry] of plan.entries()) {
    entry.level = Math.min(entry.level, at === 0 ? level : (plan[at - 1]?.level ?? level) + 1);
  }
  const added = (topic: SectionTopic) =>
    hasText(topic) && !sections.has(topic) ? [{ topic, level, heading: termFor(topic, language) }] : [];
  const afterMetadata = plan.findIndex(({ topic }) => ![...FIELD_SECTIONS, 'changelog'].includes(topic));
  plan.splice(afterMetadata < 0 ? plan.length : afterMetadata, 0, ...added('context'));
  plan.push(...added('decision'));

  const body = plan.flatMap((entry) => [
    ...syntax.heading(entry.level, entry.heading),
    '',
    ...linesOfBlocks(blocks.get(entry.topic) ?? []),
    '',
  ]);
  const text = [...headLines(style, metadata), '', ...body].join('\n');
  const withoutEmptyFrontMatter = text.replace(/^(---|\+\+\+)\n+\1\n/, '');
  const tidy = `${withoutEmptyFrontMatter.replace(/\n{3,}/g, '\n\n').trim()}\n`;
  return tidy.replaceAll('\n', lineEndOf(example.text));
}

/** A heading without a template's "(optional)", or what one record put after a colon. */
const headingOf = ({ heading }: Section): string =>
  heading.replace(/\s*(?:[[(](?:optional|required)[\])]|[:：].*)$/i, '');
