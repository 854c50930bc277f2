import { oneLine } from './text';

/** Makes text from users, files and models inert in Markdown: no HTML, image, link or change of structure. */

export const CODE_SPAN = /((?<!`)`[^`]+`(?!`))/;
// A bare address is broken up too: a renderer that links it swallows the backtick of a code span that follows.
const SPECIAL =
  /[\\`*[\]<~]|:(?=\/\/)|(?<!:\/?)\/(?=\/\w)|(?<=www)\.|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/giu;

/** One line of prose. Code spans are kept, since nothing inside one is live. */
export function inline(text: string): string {
  return escapeOutsideSpans(text, () => true)
    .replace(/^[#>+=|-]/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

export function paragraphs(text: string): string {
  return text
    .split(/\r?\n[ \t]*\r?\n/)
    .map(inline)
    .filter(Boolean)
    .join('\n\n');
}

export function cell(text: string): string {
  // Renderers disagree about a pipe inside a code span, so such a span is written as plain text.
  return escapeOutsideSpans(text, (span) => !span.includes('|')).replaceAll('|', '\\|');
}

export function code(text: string): string {
  const line = oneLine(text);
  const ticks = '`'.repeat(longestRun(line) + 1);
  return line.includes('`') ? `${ticks} ${line} ${ticks}` : `${ticks}${line || ' '}${ticks}`;
}

/** The exact text, in a fence that it cannot close. */
export function fenced(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestRun(text) + 1));
  return `${fence}\n${text}\n${fence}`;
}

/** Joins the parts that are not empty with blank lines. */
export function sections(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** A heading and its body, or nothing when there is no body. */
export const section = (heading: string, body: string): string => body && `${heading}\n\n${body}`;

export const bullets = (items: readonly string[]): string => items.map((item) => `- ${item}`).join('\n');

/** Markdown's tags, links and definitions, AsciiDoc's macros, and reStructuredText's directives. */
const MARKUP =
  /<[a-z/!?][^<>]*>?|\]\([^)]*\)?|\]:[^\n]*|\b(?:include|image|video|audio|link|pass):\S+|\.\. [^\n]{1,80}?::/gi;
const TYPE_ARGUMENTS = /^<(?!script|style)[\w, ]+>$/i;

/** Keeps a rewritten passage's own formatting, but no tag, link, image or include that the original did not have. */
export function defused(rewrite: string, original: string): string {
  return rewrite.replace(MARKUP, (markup, at: number) => {
    const known = /[>)\]]$/.test(markup) && original.includes(markup);
    if (known || (TYPE_ARGUMENTS.test(markup) && /\w/.test(rewrite[at - 1] ?? ''))) return markup;
    return markup
      .replaceAll('<', '&lt;')
      .replaceAll('](', ']&#40;')
      .replace(/:(?!\/\/)/g, '&#58;');
  });
}

function escapeOutsideSpans(text: string, keep: (span: string) => boolean): string {
  return oneLine(text)
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 1 && keep(part) ? part : part.replace(SPECIAL, '\\$&')))
    .join('');
}

function longestRun(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
}
