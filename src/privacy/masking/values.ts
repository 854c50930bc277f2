import { MASK } from '../../domain/context';

/** What decides whether a value without quotes is the secret itself or only the name of a variable. */
export type TextKind = 'code' | 'config' | 'prose';

/** `${A}`, `$A`, `{{ a }}`, `<a>`, `%s`, `%A%`, `!Ref a`, `***` and `?`. Spring puts `{noop}` before a real password. */
const FILLED_IN =
  /^(?:\$[{(]|\$[A-Z_]+\d?$|\$[a-z_]+$|\$\d$|#?\{(?!noop\})|<.*>$|%[sdv]$|%\(|%\w+%$|![A-Z]\w+ |[*x.…]+$|[?:]?$)/;
const VERSION = /^[~^]\d+\.\d/;
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|required|optional|string|number|object|function|inherit|include|omit|same-origin)$/i;

/** Stands for a value that is filled in elsewhere, or is a setting or a package's version. */
export function isPlaceholder(value: string): boolean {
  return value.startsWith(MASK) || FILLED_IN.test(value) || VERSION.test(value) || KEYWORD.test(value);
}

const VARIABLE = /^(?:[A-Z]{1,20}_){1,6}(?:PASSWORD|SECRET|TOKEN|KEY)$/;
const ROUTE = /^\/[a-z]+[/_-][a-z\d/_.-]+$/;

/** Whether a string only repeats its own name, names a variable or a route, or speaks of the secret. */
export function describes(value: string, name: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_:-]/g, '');
  if (letters(value).length >= 4 && letters(name).endsWith(letters(value))) return true;
  if (VARIABLE.test(value) || ROUTE.test(value)) return true;
  return /^[A-Z][A-Za-z,.!' ]+$/.test(value) && /\b(?:password|secret) | password\b/i.test(value);
}

const CALL_OR_LIST = /^(?:[A-Za-z_$][\w$.?:>-]{0,200})?[([]/;
const MEMBER = /^(?:process\.env|os\.environ|self|this|req|config|settings|var)\./;

export function isBareSecret(value: string, setting: TextKind): boolean {
  if (setting === 'code' || MEMBER.test(value)) return false;
  // A generated password may hold a bracket, but seldom one that closes.
  if (setting === 'config') return !(CALL_OR_LIST.test(value) && /[)\]]|[([]$/.test(value));
  return !CALL_OR_LIST.test(value) && value.length >= 5 && /\d|[!@#$%^&+=]./.test(value);
}

export function isLongKey(value: string): boolean {
  if (value.includes(' ') || value.includes('://') || /^\/[a-z]+\d?\//.test(value)) return false;
  return /\d/.test(value) ? value.length >= 8 : value.length >= 16 && !/token/i.test(value);
}
