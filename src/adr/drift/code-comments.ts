// Tells live code from comments. It knows how each family of languages marks a comment, and nothing more of them.

const STRING = String.raw`"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'`;
const TEMPLATE = String.raw`\x60[^\x60]{0,20000}\x60`;
const TRIPLE_QUOTED = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`;

const HASH = String.raw`(?<!\S)#.*`;
const SLASHES = String.raw`(?<![:\\])//.*`;
const BLOCK = String.raw`(?<![\\\w/*])/\*[^]*?(?:\*/|$)`;
const DASHES = '--.*';
const MARKUP = '<!--[^]*?(?:-->|$)';
const lineOf = (marker: string): string => String.raw`${marker}(?<=(?:^|\n)[ \t]{0,80}${marker}).*`;

/** The first group is a comment. The rest is text in which a comment's mark means nothing. */
const syntax = (comments: readonly string[], ...texts: readonly string[]): RegExp =>
  new RegExp([`(${comments.join('|')})`, ...texts].join('|'), 'g');

const SYNTAXES: readonly (readonly [name: RegExp, syntax: RegExp])[] = [
  [/\.(?:md|markdown|mdx|xml|xaml|\w{2}proj|props|plist|config|svg)$/i, syntax([MARKUP])],
  [/\.(?:txt|rst|adoc|asciidoc|csv)$/i, syntax([lineOf('#'), lineOf('//')])],
  [/\.(?:html?|vue|svelte|astro)$/i, syntax([MARKUP, SLASHES, BLOCK], STRING)],
  [
    /\.(?:[ch](?:pp|xx)?|cc|mm?|cs)$/i,
    syntax([SLASHES, BLOCK, String.raw`#if (?:0|false)\b[^]*?(?:#endif|#else|$)`], STRING),
  ],
  [
    /\.(?:[cm]?[jt]sx?|json[c5]?|go|rs|java|kts?|scala|groovy|gradle|swift|dart|zig|fs|s?css|less|proto|prisma|bicep)$/i,
    syntax([SLASHES, BLOCK], STRING, TEMPLATE),
  ],
  [/\.(?:php|tf|hcl|nix)$/i, syntax([SLASHES, BLOCK, String.raw`(?<!\S)#(?!\[).*`], STRING)],
  // A string that is handed to nothing is Python's block comment.
  [
    /\.py[iw]?$/i,
    syntax([HASH, String.raw`(?=["']{3})(?<![=(,[+\w]\s{0,200})(?:${TRIPLE_QUOTED})`], TRIPLE_QUOTED, STRING),
  ],
  [/\.rb$/i, syntax([HASH, String.raw`=begin\b[^]*?(?:\n=end|$)`], STRING)],
  [/\.(?:sql|lua|hs|elm)$/i, syntax([String.raw`--\[\[[^]*?(?:\]\]|$)`, DASHES, BLOCK], STRING)],
  [/\.(?:clj[sc]?|edn|el|lisp|scm)$/i, syntax([';.*'], STRING)],
  [/\.(?:erl|hrl|tex)$/i, syntax(['%.*'], STRING)],
];
const OTHER = syntax([HASH, lineOf(';'), lineOf('//')], STRING);

/** A line that is commented out in a language within the file's own, such as SQL in a string. */
const INNER_COMMENT = /^[ \t]*(?:#|--|\/\/) /;

/** A test for whether an offset in a file is in a comment. */
export function commentsIn(path: string, text: string): (offset: number) => boolean {
  const pattern = SYNTAXES.find(([name]) => name.test(path))?.[1] ?? OTHER;
  const isMarkdown = /\.(?:md|markdown|mdx)$/i.test(path);
  const marks = new Uint8Array(text.length);
  for (const { 1: comment, index } of text.matchAll(pattern)) if (comment) marks.fill(1, index, index + comment.length);
  return (offset) =>
    marks[offset] === 1 ||
    (!isMarkdown && INNER_COMMENT.test(text.slice(text.lastIndexOf('\n', offset) + 1, offset + 3)));
}
