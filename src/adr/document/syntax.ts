import { CODE_SPAN, fenced, inline } from '../../util/markdown';
import { LINE_END, oneLine } from '../../util/text';
import { BULLET, type Format } from './markup';
import type { Outline, Section } from './outline';

/** How to write in one document's format and manner. */
export interface Syntax {
  /** One line in which nothing is markup. All text from users, files and models goes through this. */
  text(words: string): string;
  strong(words: string): string;
  link(words: string, target: string): string;
  /** `text` is markup already. */
  heading(level: number, text: string): string[];
  code(text: string): string;
  /** The exact text, in a block that it cannot close. */
  codeBlock(text: string): string;
  /** The lines that nest these items under a list item, each after a line break. `items` are markup already. */
  sublist(items: readonly string[]): string;
  readonly bullet: string;
}

/** Also escapes braces, which MDX evaluates. Site generators run `{% include %}` even inside a code span. */
function inMarkdown(words: string): string {
  const unwrapped = words.replace(/`([^`]*)`/g, (span, code: string) => (/\{[{%]/.test(code) ? code : span));
  return inline(unwrapped)
    .split(/(\\.|(?<!`)`[^`]+`(?!`))/)
    .map((part, index) => (index % 2 ? part : part.replace(/\{|(?<=\{)%/g, '\\$&')))
    .join('');
}

/** AsciiDoc has no general escape, but passes character references through. */
function inAsciidoc(words: string): string {
  return oneLine(words).replace(
    /^[^\p{L}\p{N}`"(]|(?<=^\w{1,9})[.):](?= )|[[\]{*#^~+|\\]|<(?=!)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|([:;<$(`])(?=\1)|&(?=#?\w+;)/gu,
    (mark) => `&#${mark.codePointAt(0)};`,
  );
}

function inRst(words: string): string {
  const parts = oneLine(words).split(CODE_SPAN);
  // A literal counts as one only between spaces or punctuation. Anywhere else its content would be live.
  const isLiteral = (at: number): boolean =>
    at % 2 === 1 &&
    /(?:^|[ (])`\S(?:.*\S)?`(?:$|[ .,;)])/.test(`${parts[at - 1]?.slice(-1)}${parts[at]}${parts[at + 1]?.charAt(0)}`);
  return parts
    .map((part, at) =>
      isLiteral(at) ? `\`${part}\`` : part.replace(/[\\*`|<]|_(?![\p{L}\p{N}])|:(?! |\/\/|\d)/gu, '\\$&'),
    )
    .join('')
    .replace(/^(?:[^\p{L}\p{N}\\`"]|\w{1,4}[.)] )/u, '\\$&');
}

const indented = (text: string, indent: string): string =>
  text
    .split(LINE_END)
    .map((line) => (indent + line).trimEnd())
    .join('\n');

/** Site generators obey `{% … %}` and `{{ … }}` even in a code block. */
const withoutTemplateTags = (text: string): string => text.replace(/\{(?=[{%])/g, '{ ');

export const asUrl = (target: string): string =>
  encodeURI(target).replace(/[()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

/** The path that a link's target stands for. */
export function fromUrl(target: string): string {
  try {
    return decodeURIComponent(target);
  } catch {
    return target;
  }
}

const SYNTAXES: Readonly<Record<Format, Omit<Syntax, 'heading' | 'sublist'>>> = {
  markdown: {
    text: inMarkdown,
    strong: (words) => `**${inMarkdown(words)}**`,
    link(words, target) {
      const label = inMarkdown(words).replace(/^(\d+)\\/, '$1');
      return `[${label.replaceAll('|', '\\|')}](${asUrl(target)})`;
    },
    code: (text) => inMarkdown(text.includes('`') ? text : `\`${text}\``),
    codeBlock: (text) => fenced(withoutTemplateTags(text)),
    bullet: '-',
  },
  asciidoc: {
    text: inAsciidoc,
    strong: (words) => `*${inAsciidoc(words)}*`,
    link: (words, target) => `xref:${asUrl(target)}[${inAsciidoc(` ${words}`.replace(/^ (\d+)\./, '$1:'))}]`,
    code: (text) => `\`${inAsciidoc(text.replaceAll('`', ''))}\``,
    // Lines that are indented are literal, and neither a directive nor the end of a block can stand among them.
    codeBlock: (text) => ['....', indented(text, ' '), '....'].join('\n'),
    bullet: '*',
  },
  rst: {
    text: inRst,
    strong: (words) => `**${inRst(words.replaceAll('`', ''))}**`,
    link: (words, target) => `:doc:\`${oneLine(words).replace(/[\\`<]/g, '\\$&')} <${target.replace(/\.rst$/i, '')}>\``,
    code: (text) => inRst(`\`${text}\``),
    codeBlock: (text) => `::\n\n${indented(text, '   ')}`,
    bullet: '*',
  },
};

export function syntaxOf(outline: Outline): Syntax {
  const base = SYNTAXES[outline.format];
  const markers = outline.prose.map((line) => BULLET.exec(line)?.[0].trim());
  const bullet = markers.find((marker) => marker === '-' || marker === '*') ?? base.bullet;
  return {
    ...base,
    bullet,
    sublist(items) {
      const marker = outline.format === 'asciidoc' ? '**' : `  ${bullet}`;
      const lines = items.map((item) => `\n${marker} ${item}`).join('');
      return outline.format === 'rst' && lines ? `\n${lines}\n` : lines;
    },
    heading(level, text) {
      const peer = outline.sections.find((section) => section.level === level && isMarked(outline, section));
      if (peer && peer.body > peer.line + 1) {
        return underlined(text, outline.lines[peer.line + 1] ?? '', peer.start < peer.line);
      }
      if (outline.format === 'rst') return underlined(text, unusedAdornment(outline, level), false);
      const usesHashes =
        outline.format === 'markdown' || outline.sections.some(({ line }) => outline.lines[line]?.startsWith('#'));
      return [`${(usesHashes ? '#' : '=').repeat(Math.min(level, 6))} ${text.replace(/ (#+)$/, ' \\$1')}`];
    },
  };
}

const isMarked = ({ lines }: Outline, { line }: Section): boolean => !lines[line]?.startsWith('**');

function underlined(text: string, sample: string, overlined: boolean): string[] {
  // East Asian characters take two columns, and a short underline is an error.
  const width = text.length + (text.match(/[\u1100-\u115f\u2e80-\ud7af\uff00-\uff60]/g)?.length ?? 0);
  const rule = sample.charAt(0).repeat(Math.max(width, 3));
  return overlined ? [rule, text, rule] : [text, rule];
}

function unusedAdornment({ sections, lines }: Outline, level: number): string {
  const used = new Set(sections.map(({ line }) => lines[line + 1]?.charAt(0)));
  return ['=', '-', '~', '^', '"', '+'].filter((mark) => !used.has(mark))[Math.max(level - used.size - 1, 0)] ?? "'";
}

export const isQuoted = (value: string): boolean => /^["']/.test(value);

/** A value for front matter, quoted if the `old` one was. A JSON string is a valid string in YAML and TOML alike. */
export function scalar(words: string, old: string): string {
  const text = oneLine(words);
  const isPlain = /^\p{L}[\p{L}\p{N} ._()/-]*$/u.test(text) && !/^(?:true|false|null|yes|no|on|off|y|n)$/i.test(text);
  return isPlain && !isQuoted(old) ? text : JSON.stringify(text);
}
