import { topicOfLabel } from '../language/vocabulary';
import { indentOf, underlinesInAsciidoc, type Format } from './markup';

/**
 * The lines of a document with its code blocks and comments blanked out, since nothing in them is a heading, a
 * status or an option. What is left keeps its line and column.
 */
export function proseOf(lines: readonly string[], format: Format): string[] {
  return format === 'rst' ? withoutIndentedBlocks(lines) : withoutFences(lines, format);
}

function withoutFences(lines: readonly string[], format: Format): string[] {
  let fence = '';
  let inComment = false;
  return lines.map((line, index) => {
    if (fence) {
      const mark = line.trim();
      if (mark.startsWith(fence) && mark === fence.charAt(0).repeat(mark.length)) fence = '';
      return '';
    }
    if (!inComment) {
      fence = /^\s*(?:[-*] +)?(`{3,}(?=[^`]*$)|~{3,})/.exec(line)?.[1] ?? '';
      if (format === 'asciidoc') fence ||= delimiterOf(line, lines[index - 1] ?? '');
      if (fence || (format === 'asciidoc' && /^\s*\/\//.test(line))) return '';
      // AsciiDoc has no such comments. A template that was converted from Markdown may, but only within a line.
      if (!line.includes('<!--') || (format === 'asciidoc' && !/<!--(?!.*<!--).*-->/.test(line))) return line;
    }
    const text = inComment ? `<!--${line}` : line;
    const opened = inComment;
    inComment = false;
    const blanked = text.replace(/`[^`]*`|\\<|<!--.*?(?:-->|$)/g, (found) => {
      if (!found.startsWith('<')) return found;
      inComment = !found.endsWith('-->');
      return ' '.repeat(found.length);
    });
    return blanked.slice(opened ? '<!--'.length : 0).trimEnd();
  });
}

/** In AsciiDoc, dashes as long as the words above them underline a heading; other dashes open a listing. */
function delimiterOf(line: string, above: string): string {
  const mark = /^(?:-{4,}|\.{4,}|\/{4,}|\+{4,})(?=\s*$)/.exec(line)?.[0] ?? '';
  return mark.startsWith('-') && underlinesInAsciidoc(mark, above) ? '' : mark;
}

const opensStatusBox = (line: string): boolean =>
  topicOfLabel(/^\.\. (?:admonition|topic)::(.{1,40})$/i.exec(line)?.[1] ?? '') === 'status';

/** In reStructuredText, comments, directives and literal blocks all last as long as their indent. */
function withoutIndentedBlocks(lines: readonly string[]): string[] {
  let indent = Infinity;
  return lines.map((line) => {
    const depth = indentOf(line);
    if (depth < 0 || depth > indent) return '';
    const directive = /^\s*\.\.(?:\s|$)/.test(line) && !opensStatusBox(line);
    indent = directive || (line.trimEnd().endsWith('::') && /\w/.test(line)) ? depth : Infinity;
    return directive ? '' : line;
  });
}
