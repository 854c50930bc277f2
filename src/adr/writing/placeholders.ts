import { fieldText, type Field } from '../document/fields';
import { BULLET, isPlaceholder } from '../document/markup';
import { bodySections, type Outline, type Section } from '../document/outline';
import type { Style } from './style';

/** What looks like a placeholder but is meant. */
const MEANT = [
  /!\[|^image:/, // a figure
  /^<(?:\/|[\w.+-]+[ />@])/, // a tag, a component or an address
  /^\{(?:%|\{[<%])/, // an order to a site generator
  /`|\[!/, // code or an alert
  /^\[(?:source|cols|[A-Z]+\])/, // a block's kind
  /^\[[^\]]+\][(:[]/, // a link or its definition
  /^\W*(?:n\/a|none)\W*$/i,
];

/** Tells what a template left in a draft from what its author wrote. When in doubt, it is the author's. */
export class TemplatePlaceholders {
  private readonly templateLines: ReadonlySet<string>;
  private readonly templateHeadings: ReadonlySet<string>;
  /** Words in brackets are a link once the draft defines them. */
  private readonly linkLabels: ReadonlySet<string>;

  constructor(
    private readonly draft: Outline,
    { model: { outline }, isTemplate }: Style,
  ) {
    const sections = isTemplate ? bodySections(outline) : [];
    const headingLines = new Set(sections.map(({ line }) => line));
    const lines = isTemplate ? outline.lines.filter((_, line) => !headingLines.has(line)) : [];
    this.templateLines = new Set(lines.map((line) => line.trim()));
    this.templateHeadings = new Set(sections.map(({ heading }) => heading));
    this.linkLabels = new Set(draft.prose.flatMap((line) => /^\[[^\]]+\](?=:)/.exec(line)?.[0].toLowerCase() ?? []));
  }

  /** A line of the template's, or one that only marks a gap. */
  isAt(line: number): boolean {
    const text = this.draft.lines[line]?.trim() ?? '';
    const prose = this.draft.prose[line]?.trim() ?? '';
    if (!/[\p{L}…]|\.\.\./u.test(text) || text.startsWith('```')) return false;
    if (this.templateLines.has(text)) return !text.startsWith('|');
    return prose !== '' && isPlaceholder(prose) && !this.isMeant(line);
  }

  private isMeant(line: number): boolean {
    const { format, lines, prose } = this.draft;
    const text = prose[line] ?? '';
    const isIndentedCode = format === 'markdown' && /^(?: {4}|\t)/.test(text) && !BULLET.test(text);
    const isAboutBlock = format === 'asciidoc' && text.startsWith('[') && !!lines[line + 1]?.trim();
    const isLink = this.linkLabels.has(text.replace(BULLET, '').trim().toLowerCase());
    return isIndentedCode || isAboutBlock || isLink || MEANT.some((pattern) => pattern.test(text.trim()));
  }

  /** People put real names and lists in brackets too, so only the template's own words or a plain phrase count. */
  isValueOf(field: Field): boolean {
    const words = fieldText(this.draft, field);
    const isTemplates = this.templateLines.has(this.draft.lines[field.line]?.trim() ?? '');
    return /^\{\p{Ll}+(?: [\p{Ll}()/;-]+)+\}$/u.test(words) || (isTemplates && /^[{[].*[}\]]$/.test(words));
  }

  /** A heading that any record might have, as opposed to one that the author thought of. */
  isStock({ topic, heading }: Section): boolean {
    return topic !== undefined || isPlaceholder(heading) || this.templateHeadings.has(heading);
  }

  areIn(from: number, to: number): boolean {
    const hasBlankHeading = this.draft.sections.some(
      ({ start, heading }) => start >= from && start < to && isPlaceholder(heading),
    );
    return hasBlankHeading || this.draft.lines.slice(from, to).some((_, at) => this.isAt(from + at));
  }

  /** Whether the author wrote anything in a section or under it, a subheading included. */
  isAuthored({ body, end }: Section): boolean {
    const stock = this.draft.sections.filter(
      (inner) => inner.start >= body && inner.start < end && this.isStock(inner),
    );
    const isStockHeading = (line: number): boolean => stock.some((inner) => line >= inner.start && line < inner.body);
    return this.draft.lines
      .slice(body, end)
      .some((text, at) => text.trim() && !this.isAt(body + at) && !isStockHeading(body + at));
  }
}
