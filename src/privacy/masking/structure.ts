import { isSecretOf } from './names';
import { treeEntries, type TreeEntry } from './tree';
import { describes, isBareSecret, isDummyValue, looksMadeUp, type Span, type TextKind } from './values';

/**
 * Reading the nesting costs more than all the patterns together, so a text must show a sign of one of the rules below:
 * a secret's name as a value or at the head of a block, or a bare `key` with a long value.
 */
const SIGNS = [
  /kubernetes_secret|secretGenerator/,
  /(?:kind|name|key)["']? ?[:=][ \t]{0,40}["']?[\w.-]{0,60}(?:secret|pass|pwd?|token|credential|key)/i,
  /(?:password|secret|token|keys|_key|apikey)s?["']? ?(?:[:=] ?[[{]|[:\]]\r?$)/im,
  /\bkey["']?[ \t]{0,40}[:=] ?["']?[^\s"']{8}/i,
];
const NAME_KEY = /^(?:name|key|parameter_?key|option_?name)$/i;
const VALUE_KEY = /^(?:value|default|parameter_?value)$/i;
const SECRET_DATA = /^(?:data|stringData)$/;
const BLOCK_HEADER = /^[|>][\d+-]{0,2}$/;

/** Secrets that are known by their position: the key that they are nested in, or a name beside or above them. */
export function* placedSecrets(text: string, file: TextKind): Generator<Span> {
  if (!SIGNS.some((sign) => sign.test(text))) return;
  const valueOf = ({ value }: TreeEntry): string => (value ? text.slice(...value) : '');
  const isLiteral = (span: Span): boolean =>
    /["']/.test(text.charAt(span[0] - 1)) || isBareSecret(text.slice(...span), file === 'code' ? file : 'config');

  for (const entry of treeEntries(text)) {
    const { children } = entry;
    const isSecret = children.some((child) => child.key === 'kind' && valueOf(child) === 'Secret');
    if (isSecret || valueOf(entry).startsWith('resource "kubernetes_secret')) {
      const data = children.filter(({ key }) => SECRET_DATA.test(key)).flatMap(membersOf);
      for (const member of data) {
        if (isSecret || (member.value && isLiteral(member.value))) yield* wholeValue(text, member);
      }
    }
    if (entry.key === 'literals' && entry.parent?.parent?.key === 'secretGenerator') {
      for (const { value } of children.flatMap((item) => item.children)) if (value) yield value;
    }

    const owner = entry.key || (entry.parent?.key ?? '');
    const label = children.find(({ key }) => NAME_KEY.test(key));
    for (const child of children) {
      if (!child.value || !isLiteral(child.value)) continue;
      const value = valueOf(child);
      const names = VALUE_KEY.test(child.key) ? [label ? valueOf(label) : owner] : [];
      // `Key` under `Jwt` is `Jwt.Key`.
      if (/^key$/i.test(child.key)) names.push(`${owner}.key`);
      if (isList(owner) && !NAME_KEY.test(child.key) && looksMadeUp(value)) names.push(owner.slice(0, -1));
      if (names.some((name) => isSecretOf(name, value) && !describes(value, name))) yield child.value;
    }
  }
}

/** `passwords` and `api_keys` hold secrets under any name. `secrets` often holds only their names, so values decide. */
const isList = (key: string): boolean => /(?:passwords|secrets|tokens|keys)$/i.test(key);

const membersOf = ({ children }: TreeEntry): TreeEntry[] =>
  children.flatMap((child) => (child.key ? child : child.children));

/** A value with all the lines that are nested under it. */
function* wholeValue(text: string, { value, body: [start, end] }: TreeEntry): Generator<Span> {
  const own = value ? text.slice(...value) : '';
  if (value && !BLOCK_HEADER.test(own) && !isDummyValue(own)) yield value;
  const below = text.slice(start, end).indexOf('\n');
  if (below >= 0) yield [start + below, end];
}

const DATA_CELL = /(?:^|[,;\t])("[^"]*"|[^,;\t]*)/g;
const MARKDOWN_CELL = /\|([^|]*)/g;

/** Secrets in a Markdown table or a CSV file, named by the head of their column or by the cell before them. */
export function* tabledSecrets(text: string, path: string): Generator<Span> {
  const isData = /\.[ct]sv$/i.test(path);
  let heads: string[] = [];
  let next = -1;
  for (const { 0: row, index } of text.matchAll(isData ? /^.+/gm : /^[ \t]{0,8}\|.*\|/gm)) {
    const cells = [...row.matchAll(isData ? DATA_CELL : MARKDOWN_CELL)].map(({ 0: cell, 1: raw = '', index: at }) => {
      const value = raw.replace(/^[\s"`*]+/, '').replace(/(?<![\s"`*])[\s"`*]+$/, '');
      return { value, start: index + at + cell.indexOf(value) };
    });
    const isHead = next < 0 || (!isData && /\n[^]*\n/.test(text.slice(next, index)));
    next = index + row.length;
    if (isHead) heads = cells.map(({ value }) => value);
    else {
      for (const [column, { value, start }] of cells.entries()) {
        const isUnderName = (isData || looksMadeUp(value)) && isSecretOf(heads[column] ?? '', value);
        const isAfterName = looksMadeUp(value) && isSecretOf(cells[column - 1]?.value ?? '', value);
        if (isUnderName || isAfterName) yield [start, start + value.length];
      }
    }
  }
}
