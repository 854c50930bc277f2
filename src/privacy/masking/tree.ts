import type { Span } from './values';

/** A key, a list's item or a section, with what is nested in it. */
export interface TreeEntry {
  /** Blank for an item of a list. */
  readonly key: string;
  readonly parent?: TreeEntry;
  readonly children: TreeEntry[];
  /** Its own value on its own line, without quotes. */
  value?: Span;
  /** From after its key to the end of the last line that is nested in it. */
  readonly body: Span;
  readonly indent: number;
}

const LEAD = /^([ \t]*)((?:- +){0,8})/;
const SECTION = /^\[([\w. -]{1,80})\]$/;
const KEY = /(["']?)([\w.-]{1,120}|(?<=["'])[^"'\\]{1,120})\1[ \t]{0,40}(?::(?=[\s"'[{]|$)|=>?)/y;
const QUOTED = /"([^"\\]*(?:\\.[^"\\]*)*)"?|'([^']*)'?/y;
/** Between brackets a comma ends a value. Elsewhere only a comment does. */
const BARE_IN_BRACKETS = /[^\s,\]}]+/y;
const BARE_IN_LINE = /(?:\S|[ \t](?=[^\s#]))+/y;
/** No real file nests deeper, and the limit keeps the work linear. */
const DEEPEST = 50;

/**
 * The nesting of YAML, JSON, TOML or INI, by indents and brackets. A parser would not do: the text may be a template,
 * part of a document, or half of a diff.
 */
export function treeEntries(text: string): TreeEntry[] {
  const entries: TreeEntry[] = [];
  const add: Add = (parent, key, indent, at) => {
    const entry: TreeEntry = { key, parent, children: [], body: [at, at], indent };
    parent?.children.push(entry);
    entries.push(entry);
    return entry;
  };

  let last = add(undefined, '', -2, 0);
  for (const { 0: line, index } of text.matchAll(/^.*\S/gm)) {
    const [lead = '', blanks = '', dashes] = LEAD.exec(line) ?? [];
    const words = line.slice(blanks.length);
    if (words.startsWith('#')) continue;
    if (/^(?:---|```)/.test(words)) {
      last = add(undefined, '', -2, index);
      continue;
    }
    const section = SECTION.exec(line)?.[1];
    // A dash or a bracket may stand level with the key that it belongs to.
    const indent = section ? -1 : blanks.length + (dashes || /^[[{]/.test(words) ? 0.5 : 0);
    while (last.parent && last.indent >= indent) last = last.parent;
    if (section || dashes) last = add(last, section ?? '', indent, index + lead.length);
    const start = lead.length;
    if (!section) last = readLine(line.slice(start), index + start, Math.max(indent, start), last, add);
    for (let entry: TreeEntry | undefined = last, depth = 0; entry && depth < DEEPEST; entry = entry.parent, depth++) {
      entry.body[1] = index + line.length;
    }
  }
  return entries;
}

type Add = (parent: TreeEntry | undefined, key: string, indent: number, at: number) => TreeEntry;

/** Adds a line's entries, and returns the one that deeper lines belong to. */
function readLine(line: string, offset: number, indent: number, parent: TreeEntry, add: Add): TreeEntry {
  const open: TreeEntry[] = [];
  let awaitsValue: TreeEntry | undefined;
  let first: TreeEntry | undefined;
  let at = 0;
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = at;
    const match = pattern.exec(line);
    if (match) at = pattern.lastIndex;
    return match;
  };
  const entryFor = (key: string): TreeEntry => {
    const entry = awaitsValue ?? add(open.at(-1) ?? parent, key, indent, offset + at);
    awaitsValue = undefined;
    first ??= entry;
    return entry;
  };

  while (at < line.length && line[at] !== '#') {
    const start = at;
    const character = line.charAt(at);
    if (/[\s,\]}]/.test(character)) {
      if (/[\]}]/.test(character)) open.pop();
      at++;
    } else if (character === '[' || (character === '{' && line[at + 1] !== '{')) {
      open.push(entryFor(''));
      at++;
    } else {
      const key = awaitsValue ? undefined : take(KEY)?.[2];
      if (key !== undefined) {
        awaitsValue = entryFor(key);
        continue;
      }
      const quoted = take(QUOTED);
      const value = quoted ? (quoted[1] ?? quoted[2]) : take(open.length > 0 ? BARE_IN_BRACKETS : BARE_IN_LINE)?.[0];
      const from = offset + start + (quoted ? 1 : 0);
      entryFor('').value = [from, from + (value?.length ?? 0)];
    }
  }
  return open.at(-1) ?? first ?? parent;
}
