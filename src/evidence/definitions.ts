/** A function, class, type, table or the like. Lines count from 1, and `to` is included. */
export interface Definition {
  readonly name: string;
  /** The line that has the name. */
  readonly line: number;
  /** The first line of the comments and annotations above it. */
  readonly from: number;
  readonly to: number;
}

const LONGEST_HEAD = 240;

const MODIFIERS = String.raw`(?:(?:export|default|declare|pub(?:\([\w ]+\))?|public|private|protected|internal|static|abstract|final|open|override|sealed|data|partial|async|suspend|unsafe|extern|inline|virtual|readonly|get|set)\s+)*`;
const KEYWORDS =
  'function\\*?|func|fun|fn|def|defp|defmodule|class|interface|struct|enum|trait|impl|object|record|module|namespace|protocol|extension|type|message|service|rpc';
const NAME = String.raw`([\p{L}_$][\p{L}\p{N}_$]*)`;

/** The first line of a definition. These go by the look of common languages, so they need no parser for any. */
const HEADS = [
  // After a keyword, and in Go after the receiver.
  String.raw`^\s*${MODIFIERS}(?:${KEYWORDS})(?:<[^>]*>)?\s+(?:\([^)]*\)\s*|self\.)?${NAME}`,
  // A value at the top of a file.
  String.raw`^${MODIFIERS}(?:const|let|var|val|static)\s+${NAME}(?= ?[:=;]| [\w.[\]*]+(?: =|$))`,
  String.raw`^([A-Z][A-Z\d_]+)\s*(?::[^=]+)?=`,
  String.raw`^(?:CREATE|create)\s(?:[A-Za-z ]*\s)?(?:TABLE|INDEX|VIEW|FUNCTION|TYPE|table|index|view|function|type)\s+(?:IF NOT EXISTS\s+|if not exists\s+)?(?:\w+\.)?["\x60]?${NAME}`,
  String.raw`^(?:resource "[\w-]+"|module|variable) "([\w-]+)"`,
  // A method, or a function in the C family: a name, its parameters, and an opening brace.
  String.raw`^\s*(?:[\w<>[\],.?*&:]+ ){0,6}[*&]?(?:\w+::)?${NAME}(?:<[^>]*>)?\([^;"'\x60]*\)(?::[^;=]+| [\w, ]+)? ?\{$`,
  String.raw`^(?:[\w*&:]+ ){1,6}[*&]?(?:\w+::)?${NAME}\([^;"']*[,)]$`,
  // The same with the rest on later lines. Only a modifier tells it from a call.
  String.raw`^\s*(?:public|private|protected|internal|static|override|async) (?:[\w<>[\],.?]+ ){0,6}${NAME}(?:<[^>]*>)?\([^;]*$`,
].map((source) => new RegExp(source, 'u'));

const STATEMENT = /^\s*(?:if|else|for|foreach|while|switch|catch|return|await|new|match|defer|go|with|using|lock)\b/;
const ABOVE = /^\s*(?:\/\/|\/\*|\*|#(?!\s*include)|--|@|\[[A-Z])/;
/** A line at the head's own depth that still belongs to it. */
const CONTINUES = /^\s*(?:[)\]{}>]|end\b|where\b|(?:public|private|protected):)/;

const firstColumn = (line: string): number => line.search(/\S/);

/** In the order of their lines. A definition ends where its indentation does. */
export function definitionsIn(lines: readonly string[]): Definition[] {
  const definitions: Definition[] = [];
  const open: { to: number; indent: number }[] = [];
  for (const [index, line] of lines.entries()) {
    const indent = firstColumn(line);
    if (indent < 0) continue;
    const deepest = CONTINUES.test(line) ? indent : indent - 1;
    while ((open.at(-1)?.indent ?? -1) > deepest) open.pop();
    for (const outer of open) outer.to = index + 1;

    const name = definedName(line);
    if (name === undefined) continue;
    let above = index;
    while (above > 0 && ABOVE.test(lines[above - 1] ?? '')) above--;
    const definition = { name, line: index + 1, from: above + 1, to: index + 1, indent };
    definitions.push(definition);
    open.push(definition);
  }
  return definitions;
}

/** The name that this line defines, if it is the first line of a definition. */
export function definedName(line: string): string | undefined {
  if (line.length > LONGEST_HEAD || STATEMENT.test(line)) return undefined;
  for (const head of HEADS) {
    const name = head.exec(line)?.[1];
    if (name !== undefined) return name === 'function' || name === 'func' ? undefined : name;
  }
  return undefined;
}
