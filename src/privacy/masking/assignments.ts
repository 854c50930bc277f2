import { secretNames } from './names';
import { describes, isBareSecret, looksMadeUp, type Span, type TextKind } from './values';

const CODE =
  /\.(?:[cm]?[jt]sx?|py[iw]?|rb|go|rs|java|kts?|scala|groovy|swift|cs|fs|vb|[ch](?:pp|xx)?|cc|mm?|php|pl|lua|dart|exs?|erl|hs|clj|r|jl|zig|vue|svelte|tf|sql|proto|graphql|prisma)$/i;
const CONFIG =
  /(?:\.(?:ya?ml|ini|cfg|conf|cnf|toml|properties|(?:ba|z)?sh|bat|cmd|service|\w+rc)|dockerfile(?:\.\w+)?|makefile)$/i;

export const kindOfText = (path: string): TextKind =>
  CODE.test(path) ? 'code' : CONFIG.test(path) ? 'config' : 'prose';

const BLANK = String.raw`[ \t]{0,40}`;
const TYPE_NAME = String.raw`&?(?:'static )?[\w.]{1,24}(?:[[<][\w.]{1,24}[\]>])?\??(?: \| (?:None|null|undefined))?`;
/** What a declaration puts after a name: a type, an array's size or a property's accessors. */
const DECLARED = String.raw`(?::${BLANK}${TYPE_NAME}[ \t](?==)|(?:string|\[\d{0,4}\]|\{ get; \w{3,4}; \})${BLANK})`;
/** A call whose first argument names a setting and whose second gives it a value. */
const SETTER = String.raw`(?<=[A-Z]|\b(?:put|set|setProperty|(?:add|set)Header)\(["'][\w.-]{1,60})`;
/** What may stand between a name and its value. */
const LINKS = {
  assigned: String.raw`(?:\\?["'\x60]|\*\*)?\]?${BLANK}${DECLARED}?(?:[!=]==?|=>|:=|\?=|:-|:\*\*|<-(?= ["'])|[=:])${BLANK}`,
  fallback: String.raw`["']?[\])]?${BLANK}(?:\?\?|\|\||or\b)${BLANK}(?=["'])`,
  secondArgument: String.raw`${SETTER}["'],${BLANK}(?=["'][^"'\n]{1,200}["'] ?\))`,
  namedDefault: String.raw`["'],[^()\n]{0,60}?\b(?:default(?:_?[vV]alue)?|fallback)${BLANK}[=:]${BLANK}(?=["'])|["']\) \{ (?=["'])`,
  argument: String.raw`(?:(?<=[dD])(?<!\b(?:prompt|ask|read|get)\w{0,20})|(?<=\b(?:set|with)\w{3,40}))\((?=["'])|(?<=[dD]) (?=[NE]?["'][^\s"']{1,200}["'])`,
  directive: String.raw`(?<=#define \w{1,60})${BLANK}(?=")|(?<=\bENV \w{1,60}|requirepass|-(?:store|key)pass|masterauth|rootpw|bindpw)[ \t]{1,40}`,
  terraform: String.raw`(?<=variable "[\w-]{1,60})" \{[^{}]{1,300}?\bdefault${BLANK}= `,
  element: String.raw`>(?=[^<\n]{1,200}</)|><!\[CDATA\[`,
  pair: String.raw`["']?,?\s{1,40}"?value"?[=:]${BLANK}`,
  property: String.raw`</name>\s{0,40}<value>`,
  resource: String.raw`(?<=name="[\w.-]{1,60})"[^<>\n]{0,40}>|</key>\s{0,40}<string>`,
  said: String.raw` (?:is|was):? `,
  flag: String.raw`(?<=--[\w-]{1,40}) (?!-)`,
  nextInList: String.raw`(?<=--[\w-]{1,40})["']?(?:,\s{0,80}(?=["'])|\r?\n${BLANK}- )(?!["']?-)`,
};
const LINK = new RegExp(
  Object.entries(LINKS)
    .map(([name, source]) => `(?<${name}>${source})`)
    .join('|'),
  'y',
);

const TEXT_BLOCK = /(?<== )("""|''')\r?\n(?<value>[^]{1,4000}?)\1/dy;
const QUOTED =
  /(?:(?:String::from|Buffer\.from|\[\]byte|SecretStr|(?=\(\r?\n))\()?(?:\r?\n[ \t]{0,80})?[bfruNEL@]?("""|'''|\\?["'`])(?<value>(?:\\.|[^\\\n]){0,4000}?)\1/dy;
const YAML_BLOCK = /[|>][\d+-]{0,2}(?: +#.{0,200})?\r?\n(?<value>([ \t]{1,80})\S.*(?:[\r\n]{1,8}\2.*){0,200})/dy;
const YAML_BELOW = /\r?\n[ \t]{1,80}(?<value>[^\s:#-][^\s:]{0,4000})$/dmy;
const REST_OF_LINE = /(?<value>[^\s#](?:\S|[ \t](?=[^\s#\\&|])){0,4000})/dy;
const WORD = /(?<value>(?:[^\s"'`<,;&}\]]|&(?!\w{1,40}=)|\](?!\]>)){1,4000})/dy;

/** Values given to a name such as `password` or `API_KEY`. Ordinary code that passes one around is left alone. */
export function* assignedSecrets(text: string, file: TextKind): Generator<Span> {
  let examined = 0;
  for (const name of secretNames(text)) {
    const link = name.start < examined ? null : matchAt(LINK, text, name.end);
    if (!link) continue;
    const near = text.slice(Math.max(0, name.start - 120), name.start);
    const before = near.slice(near.lastIndexOf('\n') + 1);
    // In `secure ? 'password' : 'text'` nothing is assigned.
    if (/\? ["'][\w-]*$/.test(before) && /^["']/.test(link[0])) continue;

    const start = name.end + link[0].length;
    const literal = matchAt(TEXT_BLOCK, text, start) ?? matchAt(QUOTED, text, start);
    const setting = settingOf(file, before, link);
    const value = literal ?? bareValue(text, start, setting === 'config' && /[\s:]$/.test(link[0]));
    const span = value?.indices?.groups?.value;
    if (!span) continue;

    const words = text.slice(...span);
    const lead = before + text.slice(name.start, start);
    const isSecret = literal
      ? !describes(words, before + text.slice(name.start, name.end)) && !liesBetweenStrings(words, lead, literal[1])
      : isBareSecret(words, setting);
    if (isSecret && name.holds(words)) {
      yield span;
      examined = span[1];
    } else {
      // A value may hold an assignment of its own. Looking again at all of a long one would take quadratic time.
      examined = span[1] - 200;
    }
  }
}

const NEXT_STRING = /["']?[^"'\n;]{1,60}(["'])(?<value>[^\s"'\\]{8,200})\1/dy;
const VALUE_BEFORE = /\bvalue="(?<value>[^\s"]{1,200})" +(?:key|name)="[\w.:-]*$/d;

/**
 * Strings that stand near a secret's name without being assigned to it, as a default or an argument does. No list of
 * such calls would be complete, so only a value that looks generated counts: it has digits and both letter cases,
 * and is no word.
 */
export function* nearbySecrets(text: string): Generator<Span> {
  for (const name of secretNames(text)) {
    const from = Math.max(0, name.start - 240);
    const earlier =
      text[name.end] === '"' ? VALUE_BEFORE.exec(text.slice(from, name.start))?.indices?.groups?.value : undefined;
    if (earlier && name.holds(text.slice(from + earlier[0], from + earlier[1]))) {
      yield [from + earlier[0], from + earlier[1]];
    }

    const span = name.isHint ? undefined : matchAt(NEXT_STRING, text, name.end)?.indices?.groups?.value;
    const value = span ? text.slice(...span) : '';
    const isMixed =
      [/[a-z]/, /[A-Z]/, /\d\D/].every((kind) => kind.test(value)) &&
      !/[A-Z][a-z]{3}.*[A-Z][a-z]{3}|[(){}<>=,:]/.test(value);
    if (span && isMixed && looksMadeUp(value) && name.holds(value)) yield span;
  }
}

/** In `'password: ' + value + '.'` the quote after the name closes a string, and what follows it is code. */
function liesBetweenStrings(value: string, lead: string, quote = '"'): boolean {
  const isOpen = lead.split(quote).length % 2 === 0;
  return /^ [+,]/.test(value) || (isOpen && /^[,;:)+]/.test(value));
}

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function bareValue(text: string, start: number, fillsLine: boolean): RegExpExecArray | null {
  if (!fillsLine) return matchAt(WORD, text, start);
  return matchAt(YAML_BLOCK, text, start) ?? matchAt(YAML_BELOW, text, start) ?? matchAt(REST_OF_LINE, text, start);
}

/** Comments and strings in code read like prose. `A_PASSWORD=value` and XML read like configuration anywhere. */
function settingOf(file: TextKind, before: string, { 0: link, groups = {} }: RegExpExecArray): TextKind {
  const isInString = /["'`][^"'`,)]*$/.test(before) && !/^["'`]/.test(link);
  if (file === 'code' && !isInString && !/\/\/|\/\*|#|--|^\s*\*/.test(before)) return 'code';
  if (groups.said !== undefined || groups.flag !== undefined) return 'prose';
  if (file === 'config' || (groups.element ?? groups.property) !== undefined) return 'config';
  return link === '=' && /(?:[A-Z]_|[;?&]|^|export )$/.test(before) ? 'config' : 'prose';
}
