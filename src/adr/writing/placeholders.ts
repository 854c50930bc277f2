import { BULLET, isGap, isPlaceholder, LONGEST_PHRASE } from '../document/markup';
import { filledLines, subsectionsOf, type Outline, type Section } from '../document/outline';

/** The slots of the published MADR templates, which drafts are copied from even where the folder has no template. */
const MADR_SLOT =
  /[{[](?:(?:title of |decision )?(?:option|driver) \d|argument [a-d][}\]]|justification|(?:positive|negative) consequence|short title|title[}\]]|example \| description|describe (?:how the implementation|the context and problem)|list everyone|e\.g\., (?:improvement of|compromising) quality|link(?: type| to ADR)?[}\]]|you might want to provide additional)[^{}[\]]*[}\]]?/gi;
const MADR_WORDS = /chosen option|good|bad|neutral|because/gi;

const MADR_COMMENT = /<!-- (?:optional|numbers of [a-z ]+ can vary|example: [^<>]+) -->/;

function isMadrSlot(line: string): boolean {
  if (line.length > LONGEST_PHRASE) return false;
  const rest = line.replace(MADR_SLOT, '').replace(MADR_COMMENT, '');
  return rest !== line && !/[\p{L}\p{N}]/u.test(rest.replace(BULLET, '').replace(MADR_WORDS, ''));
}

/** What looks like a placeholder, but is a figure, a tag, code, a link or an answer. */
const REAL_CONTENT = /!\[|^image:|^<|^\{[%{]|`|\[!|^\[[^\]]+\][(:[]|^\W*(?:n\/a|none)\W*$|^\P{L}*$/iu;

/** Tells what a template left in a draft from what its author wrote. A line counts only if a template has it. */
export class TemplatePlaceholders {
  private readonly templateLines: ReadonlySet<string>;
  private readonly templateHeadings: ReadonlySet<string>;
  private readonly lines = new Set<number>();

  constructor(
    private readonly draft: Outline,
    private readonly templates: readonly Outline[],
  ) {
    this.templateLines = new Set(templates.flatMap(({ lines }) => lines.map((line) => line.trim())));
    this.templateHeadings = new Set(templates.flatMap(({ sections }) => sections.map(({ heading }) => heading)));
    // The lines of the comment or code block being passed. A last line of text makes sure that it ends.
    let hidden: number[] = [];
    for (const [line, text] of [...draft.lines, 'the end'].entries()) {
      if (!text.trim()) continue;
      if (draft.prose[line]?.trim() === '') {
        hidden.push(line);
        continue;
      }
      // Half of a comment or a code block would change what follows, so one goes whole or not at all.
      if (hidden.every((at) => this.isInTemplate(at))) for (const at of hidden) this.lines.add(at);
      hidden = [];
      if (this.isPlaceholderLine(line)) this.lines.add(line);
    }
  }

  /** Whether a line is the template's, and can go. */
  isAt(line: number): boolean {
    return this.lines.has(line);
  }

  /** A line that is probably a placeholder, from a template that the folder lacks. Only the user can tell. */
  mayBeAt(line: number): boolean {
    const text = this.draft.prose[line]?.trim() ?? '';
    return !this.isAt(line) && isPlaceholder(text) && !REAL_CONTENT.test(text);
  }

  /** Whether the title, without its number, is still the template's. */
  isTitle(title: string): boolean {
    const isSlot = ({ sections }: Outline): boolean => !!sections[0]?.heading.endsWith(title);
    return isGap(title) || isMadrSlot(title) || /^title$/i.test(title) || this.templates.some(isSlot);
  }

  /** Whether a line of metadata is still as the template has it, with a slot for its value. */
  isField(line: number, value: string): boolean {
    return (
      isMadrSlot(value) ||
      (this.isInTemplate(line) && isPlaceholder(value.replace(/^["']|["']$/g, '')) && /^["']?[{[<]/.test(value))
    );
  }

  /** Whether a section holds only what the template put there, its headings included. */
  isUnused(section: Section): boolean {
    const isTemplates = ({ heading, topic }: Section): boolean =>
      this.templateHeadings.has(heading) || isMadrSlot(heading) || (this.templates.length === 0 && topic !== undefined);
    const sections = [section, ...subsectionsOf(this.draft, section)];
    const hasSlot =
      sections.some(({ heading }) => isPlaceholder(heading)) || this.bodyLines(section).some((line) => this.isAt(line));
    return hasSlot && sections.every(isTemplates) && this.bodyLines(section).every((line) => this.isUnwritten(line));
  }

  /** Whether the author wrote anything in a section or under it, a subheading of their own included. */
  isAuthored(section: Section): boolean {
    const isOwn = (inner: Section): boolean => !inner.topic && !this.isUnused(inner);
    const isWritten = (line: number): boolean =>
      !this.isUnwritten(line) && !this.mayBeAt(line) && !!this.draft.prose[line]?.trim();
    return subsectionsOf(this.draft, section).some(isOwn) || this.bodyLines(section).some(isWritten);
  }

  /** The template's line, or a mere "TBD". */
  isUnwritten(line: number): boolean {
    return this.isAt(line) || (!!this.draft.prose[line]?.trim() && isGap(this.draft.lines[line] ?? ''));
  }

  private isInTemplate(line: number): boolean {
    return this.templateLines.has(this.draft.lines[line]?.trim() ?? '');
  }

  private isPlaceholderLine(line: number): boolean {
    const text = this.draft.lines[line] ?? '';
    const halfComment = text.includes('<!--') !== text.includes('-->');
    // A table's header or a rule stays, since the author's own rows may need it.
    if (halfComment || text.trimStart().startsWith('|') || !/[\p{L}…]|\.\.\./u.test(text)) return false;
    return this.isInTemplate(line) || isMadrSlot(text);
  }

  /** The lines of a section and its subsections that are neither blank nor headings. */
  private bodyLines(section: Section): number[] {
    const sections = [section, ...subsectionsOf(this.draft, section)];
    return sections.flatMap(({ body, ownEnd }) => filledLines(this.draft.lines, body, ownEnd));
  }
}
