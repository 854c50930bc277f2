import { omit, partition } from 'es-toolkit';
import type { SectionChange } from '../../domain/decisions/planned-adr';
import {
  edited,
  endOfText,
  insertion,
  lineRemovals,
  paragraphAfter,
  removal,
  replacement,
  valueEdits,
  type LineEdit,
  type NewValue,
} from '../document/edit';
import { fieldsOf, type MetadataField } from '../document/fields';
import type { AdrFile } from '../document/file';
import { BULLET, indentOf, isGap, nextMarker } from '../document/markup';
import {
  bodySections,
  childrenOf,
  contains,
  filledLines,
  outermost,
  outlineOf,
  titleSection,
  type Outline,
  type Section,
} from '../document/outline';
import { syntaxOf, type Syntax } from '../document/syntax';
import { dateByPattern, dateIn } from '../language/dates';
import type { Language, SectionTopic } from '../language/languages';
import { phrasesIn } from '../language/phrases';
import { languageOf, termFor } from '../language/vocabulary';
import { nameOf } from '../reading/name';
import { listedOptions } from '../reading/options';
import { leadOf, recordTitle } from '../reading/title';
import { lineHash } from './earlier-text';
import { habitsOf } from './habits';
import { titleLead } from './head';
import { layOut, type LinkedContent } from './layout';
import type { AdrMetadata } from './naming';
import { TemplatePlaceholders } from './placeholders';
import { isTextSection, linesOfBlocks, mainLevel, sectionsByTopic } from './sections';
import { statusFields } from './status-edits';
import type { Style } from './style';

export interface DraftFile extends AdrFile {
  /** The hashes of the lines that an earlier save added. */
  readonly added: ReadonlySet<string>;
  /** The author had written one option under Decision, and the user has chosen another. */
  readonly choiceLost: boolean;
}

interface Change extends SectionChange {
  readonly edits: readonly LineEdit[];
  /** A line of ours that introduces the author's own, and so has to stay when the draft is completed again. */
  readonly lead?: string;
}

/**
 * Completes a draft in place. A change that adds text, moves it or clears the template's placeholders is taken unless
 * the user says otherwise; one that removes the author's own words is not. `taken` lists the user's own choice.
 */
export function complete(
  draft: DraftFile,
  content: LinkedContent,
  style: Style,
  metadata: AdrMetadata,
  taken?: readonly string[],
): { text: string; sections: SectionChange[]; leads: string[] } {
  const completion = new DraftCompletion(draft, content, style, metadata);
  const changes = completion
    .changes()
    .map((change) => ({ ...change, taken: taken?.includes(change.id) ?? change.taken }));
  const edits = changes.flatMap((change) => (change.taken ? change.edits : []));
  return {
    text: edited(completion.outline, edits),
    sections: changes.map((change) => omit(change, ['edits', 'lead'])),
    leads: changes.flatMap(({ lead }) => lead ?? []),
  };
}

class DraftCompletion {
  readonly outline: Outline;
  private readonly syntax: Syntax;
  private readonly language: Language;
  private readonly placeholders: TemplatePlaceholders;
  private readonly byTopic: ReadonlyMap<SectionTopic, Section>;
  /** What we have to add on each topic. */
  private readonly blocks: Map<SectionTopic, string[]>;

  constructor(
    private readonly draft: DraftFile,
    private readonly content: LinkedContent,
    private readonly style: Style,
    private readonly metadata: AdrMetadata,
  ) {
    const outline = (this.outline = outlineOf(draft.path, draft.text));
    const syntax = (this.syntax = syntaxOf(outline));
    const language = (this.language = languageOf(outline.sections));
    const sections = (this.byTopic = sectionsByTopic(outline));
    this.placeholders = new TemplatePlaceholders(outline, style.templates);
    const authored = new Set(
      [...sections].flatMap(([topic, section]) => (this.placeholders.isAuthored(section) ? topic : [])),
    );
    const habits = habitsOf([outline, ...style.latest]);
    // A choice that lost needs a section of options to move to, and then the other options go there too.
    const needsOptions = draft.choiceLost && !sections.has('options') && !sections.has('comparison');
    const planned = new Map<SectionTopic, Pick<Section, 'level' | 'heading'>>(sections);
    if (needsOptions) planned.set('options', { level: mainLevel(outline), heading: termFor('options', language) });
    this.blocks = layOut(content, { syntax, language, habits, sections: planned, authored });
  }

  changes(): Change[] {
    return [
      ...this.title(),
      ...this.fields(),
      ...outermost(bodySections(this.outline)).flatMap((section) => this.section(section)),
      ...this.missingSections(),
      ...this.earlierChoice(),
      ...this.likelyPlaceholders(),
    ];
  }

  private title(): Change[] {
    const { outline, syntax, metadata, draft } = this;
    const section = titleSection(outline);
    if (!section) return [];
    const title = recordTitle(outline, fieldsOf(outline));
    if (title === metadata.title) return [];
    const isUnwritten = this.placeholders.isTitle(title);
    const name = nameOf(metadata.path);
    const lead = isUnwritten ? titleLead(this.style, name) : leadOf(section.heading, name);
    const lines = syntax.heading(section.level, lead + syntax.text(metadata.title));
    const isOurs = draft.added.has(lineHash(outline.lines[section.line] ?? ''));
    return [this.change('title', 'Title', [{ from: section.start, to: section.body, lines }], isUnwritten || isOurs)];
  }

  /** Fills in a date that is still a placeholder, and removes the template's other unfilled lines of metadata. */
  private fields(): Change[] {
    const { outline } = this;
    const status = new Set(statusFields(outline).map(({ line }) => line));
    const fields = fieldsOf(outline).filter(
      ({ topic, place, line }) => topic !== 'status' && place !== 'section' && !status.has(line),
    );
    const dates = fields.filter(
      ({ topic, value, line }) =>
        topic === 'date' &&
        !dateIn(value) &&
        (isGap(value) || /yyyy|^DATE$/i.test(value) || this.placeholders.isField(line, value)),
    );
    const isUnfilled = (field: MetadataField): boolean =>
      !dates.includes(field) && field.place !== 'cell' && this.placeholders.isField(field.line, field.value);
    const kept = new Set(fields.filter((field) => !isUnfilled(field)).map(({ line }) => line));
    const unfilled = fields.map(({ line }) => line).filter((line) => !kept.has(line));
    const dated = dates.map((field): NewValue => [field, dateByPattern(field.value, this.metadata.date)]);
    const edits = [...valueEdits(outline, dated), ...this.removals(unfilled)];
    return edits.length > 0 ? [this.change('metadata', 'Metadata', edits)] : [];
  }

  /** The changes to a section and those under it. A subsection that goes is part of its parent's change. */
  private section(section: Section): Change[] {
    const { start, end, body, heading, topic } = section;
    const isFirst = topic !== undefined && this.byTopic.get(topic) === section;
    const id = isFirst ? topic : `section-${start + 1}`;
    if (this.isUnneeded(section)) return [this.change(id, heading, [removal(start, end)])];

    const [unneeded, needed] = partition(childrenOf(this.outline, section), (child) => this.isUnneeded(child));
    const blocks = isFirst ? (this.blocks.get(topic) ?? []) : [];
    const edits = [
      ...(isTextSection(section) ? this.additions(section, blocks, isFirst && topic === 'options') : []),
      ...unneeded.map((child) => removal(child.start, child.end)),
    ];
    const shownTo = edits.some(({ to }) => to > section.ownEnd) ? end : section.ownEnd;
    return [
      ...(edits.length > 0 ? [this.change(id, heading, edits, true, [body, shownTo])] : []),
      ...needed.flatMap((child) => this.section(child)),
    ];
  }

  private isUnneeded(section: Section): boolean {
    const gainsText = [...this.byTopic].some(
      ([topic, inner]) => contains(section, inner) && (topic === 'decision' || !!this.blocks.get(topic)?.length),
    );
    return isTextSection(section) && !gainsText && this.placeholders.isUnused(section);
  }

  /** Clears a section's placeholders, and adds our text after the author's. */
  private additions(section: Section, blocks: readonly string[], listsOptions: boolean): LineEdit[] {
    const { body, ownEnd } = section;
    const { lines } = this.outline;
    const written = filledLines(lines, body, ownEnd);
    const isSpare = (line: number): boolean =>
      blocks.length > 0 ? this.placeholders.isUnwritten(line) : this.placeholders.isAt(line);
    const last = written.findLast((line) => !isSpare(line));
    if (last === undefined) {
      if (blocks.length === 0 && written.length === 0) return [];
      return [{ from: body, to: ownEnd, lines: blocks.length > 0 ? ['', ...linesOfBlocks(blocks), ''] : [''] }];
    }
    // A template's label, such as "Pros:", stays with what was written under it.
    const isLabel = (line: number): boolean => /^\W*\p{L}+(?: \p{L}+)?\W*:\W*$/u.test(lines[line] ?? '');
    const cleared = this.removals(written.filter((line) => isSpare(line) && !isLabel(line)));
    if (blocks.length === 0) return [...cleared, ...(listsOptions ? this.missingOptions(section) : [])];
    return [...cleared, paragraphAfter(this.outline, body, last + 1, linesOfBlocks(blocks))];
  }

  /** Continues the author's list with the options that came up in the deliberation. */
  private missingOptions({ body, ownEnd }: Section): LineEdit[] {
    const { lines, prose } = this.outline;
    const listed = listedOptions(this.outline).map((option) => option.toLowerCase());
    const isListed = (name = ''): boolean => !!name && listed.some((option) => option.includes(name.toLowerCase()));
    const missing = this.content.options.filter(({ name, formerName }) => !isListed(name) && !isListed(formerName));
    const items = filledLines(lines, body, ownEnd).filter(
      (line) => BULLET.test(prose[line] ?? '') && !this.placeholders.isAt(line),
    );
    const indent = (line = -1): number => indentOf(prose[line]);
    const lastItem = items.findLast((line) => indent(line) === indent(items[0]));
    if (lastItem === undefined || missing.length === 0) return [];
    let end = lastItem + 1;
    for (const line of filledLines(lines, end, ownEnd)) {
      if (this.placeholders.isAt(line) || (line > end && indent(line) <= indent(lastItem))) break;
      end = line + 1;
    }
    let marker = BULLET.exec(prose[lastItem] ?? '')?.[0] ?? '';
    const added = missing.map(({ name }) => (marker = nextMarker(marker)) + this.syntax.text(name));
    return [insertion(end, added)];
  }

  /** What the author had written under Decision moves under the options if it lost. Otherwise the user may drop it. */
  private earlierChoice(): Change[] {
    const { outline, language } = this;
    const decision = this.byTopic.get('decision');
    if (!decision || !this.blocks.get('decision')?.length) return [];
    const parts = childrenOf(outline, decision).filter((child) => !child.topic && !this.isUnneeded(child));
    const own = [
      ...filledLines(outline.lines, decision.body, decision.ownEnd),
      ...parts.flatMap(({ start, end }) => filledLines(outline.lines, start, end)),
    ].filter((line) => !this.placeholders.isUnwritten(line));
    const [, label = '', runIn = ''] = /^([^:：]*[:：][*_]*)\s*(.*)/.exec(outline.lines[decision.line] ?? '') ?? [];
    const hasRunIn = this.draft.choiceLost && runIn !== '' && !isGap(runIn);
    if (own.length === 0 && !hasRunIn) return [];
    // Each line goes with the blank lines above it.
    const removals = own.map((line) => removal(endOfText(outline, decision.body, line), line + 1));
    if (!this.draft.choiceLost) {
      return [this.change('decision-earlier', `${decision.heading}: remove the earlier text`, removals, false)];
    }

    const moved = removals
      .flatMap(({ from, to }) => outline.lines.slice(from, to))
      .join('\n')
      .replace(/^\s*\n/, '');
    const lead = `${phrasesIn(this.content.language ?? language.code).firstProposed}:${hasRunIn ? ` ${runIn}` : ''}`;
    const text = linesOfBlocks([lead, ...(moved ? [moved] : [])]);
    const options = this.byTopic.get('options') ?? this.byTopic.get('comparison');
    const arrival =
      options && !this.isUnneeded(options)
        ? insertion(options.end, [...(outline.lines[options.end - 1]?.trim() ? [''] : []), ...text, ''])
        : insertion(decision.start, [...text, '']);
    const edits = [
      arrival,
      ...(hasRunIn ? [replacement(decision.line, label.replace(/[:：]$/, ''))] : []),
      ...removals,
    ];
    const heading = 'Move the choice that lost under the options';
    return [{ id: 'decision-moved', heading, before: moved, after: text.join('\n'), taken: true, edits, lead }];
  }

  private missingSections(): Change[] {
    const { outline, byTopic } = this;
    const end = endOfText(outline, 0, outline.lines.length);
    return (['context', 'options', 'decision'] as const).flatMap((topic) => {
      const blocks = this.blocks.get(topic) ?? [];
      if (byTopic.has(topic) || blocks.length === 0) return [];
      const heading = termFor(topic, this.language);
      const lines = [...this.syntax.heading(mainLevel(outline), heading), '', ...linesOfBlocks(blocks)];
      const next =
        topic === 'decision' ? byTopic.get('consequences') : (byTopic.get('options') ?? byTopic.get('decision'));
      const edit = next
        ? insertion(next.start, [...lines, ''])
        : insertion(outline.lines.length, [...(end < outline.lines.length ? [] : ['']), ...lines, '']);
      return [this.change(topic, heading, [edit])];
    });
  }

  private likelyPlaceholders(): Change[] {
    const { outline, placeholders } = this;
    const lines = bodySections(outline)
      .filter(isTextSection)
      .flatMap(({ body, ownEnd }) => filledLines(outline.lines, body, ownEnd))
      .filter((line) => placeholders.mayBeAt(line) && !placeholders.isUnwritten(line));
    if (lines.length === 0) return [];
    const heading = 'Remove the lines that look like placeholders';
    const before = lines.map((line) => outline.lines[line]).join('\n');
    return [{ id: 'placeholders', heading, before, after: '', taken: false, edits: this.removals(lines) }];
  }

  private removals(lines: readonly number[]): LineEdit[] {
    return lines.length > 0 ? lineRemovals(this.outline, new Set(lines)) : [];
  }

  /** A change that shows the lines which it edits, and any more that are in `range`. */
  private change(id: string, heading: string, edits: LineEdit[], taken = true, range?: [number, number]): Change {
    const from = edits.reduce((first, edit) => Math.min(first, edit.from), range?.[0] ?? Infinity);
    const to = edits.reduce((last, edit) => Math.max(last, edit.to), range?.[1] ?? 0);
    const lines = this.outline.lines.slice(from, to);
    const shifted = edits.map((edit) => ({ ...edit, from: edit.from - from, to: edit.to - from }));
    const before = lines.join('\n');
    const after = edited({ ...this.outline, text: before, lines }, shifted);
    return { id, heading, before: before.trim(), after: after.trim(), taken, edits };
  }
}
