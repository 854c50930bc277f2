import { edited, endOfText, insertion, removal, valueEdits, type LineEdit } from '../document/edit';
import { fieldsOf, type Field } from '../document/fields';
import { BULLET, isPlaceholder, nextMarker } from '../document/markup';
import { bodySections, outlineOf, titleSection, type Outline, type Section } from '../document/outline';
import { syntaxOf } from '../document/syntax';
import { dateByPattern, dateIn } from '../language/dates';
import type { Topic } from '../language/languages';
import { termFor } from '../language/vocabulary';
import { recordOf } from '../reading/record';
import { leadOf } from '../reading/title';
import type { AdrContent } from './content';
import { titleLine, type AdrMetadata } from './head';
import { linesOf, passagesOf, sectionsByTopic } from './passages';
import { TemplatePlaceholders } from './placeholders';
import { languageOfOutline, statusFields } from './restate';
import type { Style } from './style';

/** One change to a draft, for the user to take or leave. */
export interface SectionChange {
  readonly id: string;
  readonly heading: string;
  readonly before: string;
  readonly after: string;
  readonly taken: boolean;
}

interface Change extends SectionChange {
  readonly edits: readonly LineEdit[];
}

/**
 * Completes a draft in place. A change that only adds text or clears a template's prompts is taken unless the user
 * says otherwise; one that removes the author's own words is not. `taken` lists the user's own choice.
 */
export function complete(
  path: string,
  text: string,
  content: AdrContent,
  style: Style,
  metadata: AdrMetadata,
  taken?: readonly string[],
): { text: string; sections: SectionChange[] } {
  const draft = new Completion(outlineOf(path, text), style);
  const changes = [
    ...draft.titleChange(path, metadata),
    ...draft.metadataChange(metadata.date),
    ...draft.sectionChanges(path, content),
  ].map((change) => ({ ...change, taken: taken?.includes(change.id) ?? change.taken }));
  return {
    text: edited(
      draft.outline,
      changes.flatMap((change) => (change.taken ? change.edits : [])),
    ),
    sections: changes.map(({ id, heading, before, after, taken }) => ({ id, heading, before, after, taken })),
  };
}

class Completion {
  private readonly prompts: TemplatePlaceholders;
  private readonly sections: readonly Section[];

  constructor(
    readonly outline: Outline,
    private readonly style: Style,
  ) {
    this.prompts = new TemplatePlaceholders(outline, style);
    this.sections = bodySections(outline);
  }

  titleChange(path: string, metadata: AdrMetadata): Change[] {
    const section = titleSection(this.outline);
    const { title } = recordOf(path, this.outline);
    if (!section || title === metadata.title) return [];
    const syntax = syntaxOf(this.outline);
    const isUnwritten = isPlaceholder(title) || this.prompts.isAt(section.line);
    const line = isUnwritten
      ? titleLine(this.style, metadata, syntax)
      : leadOf(section.heading, metadata.name) + syntax.text(metadata.title);
    const edit = { from: section.start, to: section.body, lines: syntax.heading(section.level, line) };
    return [this.change('title', 'Title', [edit], isUnwritten)];
  }

  /** Fills in a date that is still a prompt, and removes the other lines of metadata that are. */
  metadataChange(date: string): Change[] {
    const { outline } = this;
    const status = new Set(statusFields(outline).map(({ line }) => line));
    const fields = fieldsOf(outline).filter(
      ({ topic, place, line }) => topic !== 'status' && place !== 'section' && !status.has(line),
    );
    const dates = fields.filter(
      ({ topic, value }) => topic === 'date' && !dateIn(value) && (isPlaceholder(value) || /yyyy/i.test(value)),
    );
    const isPrompt = (field: Field): boolean =>
      !dates.includes(field) && field.place !== 'cell' && this.prompts.isValueOf(field);
    const kept = new Set(fields.filter((field) => !isPrompt(field)).map(({ line }) => line));
    const prompts = new Set(fields.map(({ line }) => line).filter((line) => !kept.has(line)));
    const edits = [
      ...valueEdits(
        outline,
        dates.map((field) => [field, dateByPattern(field.value, date)]),
      ),
      ...Array.from(prompts, removal),
    ];
    return edits.length > 0 ? [this.change('metadata', 'Metadata', edits, true)] : [];
  }

  sectionChanges(path: string, content: AdrContent): Change[] {
    const { outline } = this;
    const syntax = syntaxOf(outline);
    const language = languageOfOutline(outline);
    const byTopic = sectionsByTopic(this.sections);
    const authored = new Set(
      [...byTopic].flatMap(([topic, section]) => (this.prompts.isAuthored(section) ? [topic] : [])),
    );
    const passages = passagesOf(content, {
      syntax,
      language,
      sections: byTopic,
      authored,
      written: outline.text.toLowerCase(),
    });
    // Saving a second time adds nothing twice.
    const present = new Set(outline.lines);
    const blocksOn = (topic: Topic): string[] =>
      (passages.get(topic) ?? []).filter((block) => !block.split('\n').every((line) => present.has(line)));

    const changes: Change[] = [];
    let done = 0;
    for (const section of this.sections) {
      const { topic, start, body, heading } = section;
      if (start < done || topic === 'status' || topic === 'title' || topic === 'date' || topic === 'metadata') continue;
      const isHome = topic !== undefined && byTopic.get(topic) === section;
      const blocks = isHome ? blocksOn(topic) : [];
      const id = isHome ? topic : `section-${start + 1}`;
      const holdsAddition = [...byTopic].some(
        ([inner, { start: at }]) => at > start && at < section.end && blocksOn(inner).length > 0,
      );
      if (!holdsAddition && !this.prompts.isAuthored(section)) {
        done = section.end;
        const edit =
          blocks.length > 0
            ? this.rewrite(body, section.end, linesOf(blocks))
            : { from: start, to: section.end, lines: [] };
        const isEmptyOnPurpose =
          blocks.length === 0 && (topic === 'decision' || !this.prompts.areIn(start, section.end));
        if (!isEmptyOnPurpose) changes.push(this.change(id, heading, [edit], this.prompts.isStock(section)));
        continue;
      }
      if (isHome && topic === 'options') blocks.push(...this.missingOptions(path, content, section));
      changes.push(...this.additionTo(section, id, blocks));
    }

    const level = this.sections[0]?.level ?? 2;
    const end = endOfText(outline, 0, outline.lines.length);
    for (const topic of (['context', 'decision'] as const).filter(
      (needed) => !byTopic.has(needed) && blocksOn(needed).length > 0,
    )) {
      const lines = [...syntax.heading(level, termFor(topic, language)), '', ...linesOf(blocksOn(topic))];
      const next = topic === 'context' ? byTopic.get('decision') : byTopic.get('consequences');
      const edit = next ? insertion(next.start, [...lines, '']) : insertion(Math.max(end, done), ['', ...lines]);
      changes.push(this.change(topic, termFor(topic, language), [edit], true));
    }
    return changes;
  }

  /** Adds to what the author wrote. In the Decision section their earlier words can be dropped, as a second change. */
  private additionTo({ body, ownEnd, heading, topic }: Section, id: string, blocks: readonly string[]): Change[] {
    const { lines } = this.outline;
    const numbers = Array.from({ length: ownEnd - body }, (_, at) => body + at);
    const own = numbers.filter((line) => lines[line]?.trim() && !this.prompts.isAt(line));
    const [first, last] = [own[0], own.at(-1)];
    if (first === undefined || last === undefined) {
      return blocks.length > 0 || this.prompts.areIn(body, ownEnd)
        ? [this.change(id, heading, [this.rewrite(body, ownEnd, linesOf(blocks))], true)]
        : [];
    }
    // A template's label, such as "Pros:", stays with what was written under it.
    const isSpare = (line: number): boolean =>
      this.prompts.isAt(line) && !/^\W*\p{L}+(?: \p{L}+)?\W*:\W*$/u.test(lines[line] ?? '');
    const isGapAfterSpare = (line: number): boolean =>
      line > body && !lines[line]?.trim() && isSpare(line - 1) && !lines[line - 2]?.trim();
    const prompts = new Set(numbers.filter((line) => isSpare(line) || isGapAfterSpare(line)));
    const continuesList = topic === 'options' && BULLET.test(lines[last] ?? '');
    const addition =
      blocks.length > 0 ? [insertion(last + 1, [...(continuesList ? [] : ['']), ...linesOf(blocks)])] : [];
    const edits = [...Array.from(prompts, removal), ...addition];
    const changes = edits.length > 0 ? [this.change(id, heading, edits, true, [body, ownEnd])] : [];
    if (topic !== 'decision' || blocks.length === 0) return changes;
    const earlier = numbers.filter(
      (line) => line >= first - (lines[first - 1]?.trim() ? 0 : 1) && line <= last && !prompts.has(line),
    );
    return [
      ...changes,
      this.change(`${id}-earlier`, `${heading}: remove the earlier text`, earlier.map(removal), false),
    ];
  }

  /** Options that came up in the deliberation, for the author's list. */
  private missingOptions(path: string, { options }: AdrContent, section: Section): string[] {
    const listed = recordOf(path, this.outline).options.map((option) => option.toLowerCase());
    const missing = options.filter(({ name }) => !listed.some((option) => option.includes(name.toLowerCase())));
    const markers = this.outline.prose.slice(section.body, section.ownEnd).flatMap((line) => BULLET.exec(line) ?? []);
    const [outermost] = markers;
    let marker = markers.findLast((other) => other.search(/\S/) === outermost?.search(/\S/));
    if (marker === undefined || missing.length === 0) return [];
    const syntax = syntaxOf(this.outline);
    const items: string[] = [];
    for (const { name } of missing) {
      marker = nextMarker(marker);
      items.push(marker + syntax.text(name));
    }
    return [items.join('\n')];
  }

  private rewrite(from: number, to: number, lines: readonly string[]): LineEdit {
    return { from, to, lines: lines.length > 0 ? ['', ...lines, ''] : [''] };
  }

  private change(
    id: string,
    heading: string,
    edits: readonly LineEdit[],
    taken: boolean,
    range?: readonly [number, number],
  ): Change {
    const [from, to] = range ?? [
      edits.reduce((first, edit) => Math.min(first, edit.from), Infinity),
      edits.reduce((last, edit) => Math.max(last, edit.to), 0),
    ];
    const lines = this.outline.lines.slice(from, to);
    const shifted = edits.map((edit) => ({ ...edit, from: edit.from - from, to: edit.to - from }));
    const before = lines.join('\n');
    return {
      id,
      heading,
      before: before.trim(),
      after: edited({ ...this.outline, text: before, lines }, shifted).trim(),
      taken,
      edits,
    };
  }
}
