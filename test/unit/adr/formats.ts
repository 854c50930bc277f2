/** How each format writes a heading, a comment and a block of code. */
export const FORMATS = [
  {
    extension: 'md',
    heading: (level: number, text: string) => `${'#'.repeat(level)} ${text}`,
    comment: (text: string) => `<!--\n${text}\n-->`,
    code: (text: string) => `\`\`\`\n${text}\n\`\`\``,
  },
  {
    extension: 'adoc',
    heading: (level: number, text: string) => `${'='.repeat(level)} ${text}`,
    comment: (text: string) => `// ${text}`,
    code: (text: string) => `----\n${text}\n----`,
  },
  {
    extension: 'rst',
    heading: (level: number, text: string) => `${text}\n${'#*~'.charAt(level - 1).repeat(text.length * 2 + 2)}`,
    comment: (text: string) => `.. ${text}`,
    code: (text: string) => `::\n\n   ${text}`,
  },
];
