import { MASK } from '../../domain/sources/context';

/** From a start offset up to, but not including, an end offset. */
export type Span = [number, number];

/** What decides whether a value without quotes is the secret itself or only the name of a variable. */
export type TextKind = 'code' | 'config' | 'prose';

/** `${A}`, `$A`, `{{ a }}`, `<a>`, `%s`, `%A%`, `!Ref a`, `***` and `?`. Spring puts `{noop}` before a real password. */
const FILLED_IN =
  /^(?:\$[{(]|\$[A-Z_]+\d?$|\$[a-z_]+$|\$\d$|#?\{(?!noop\})|<.*>$|%[sdv]$|%\(|%\w+%$|![A-Z]\w+ |[*x.…]+$|[?:]?$)/;
const VERSION = /^[~^]\d+\.\d/;
const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|required|optional|string|number|object|function|inherit|include|omit|same-origin)$/i;
const FILL_ME_IN = /^your[-_ ]?(?:[a-zA-Z]{1,12}[-_ ]?){0,3}?(?:key|token|secret|password)(?:[-_ ]here)?\.?$/i;

/** Stands for a value that is filled in elsewhere, or is a setting or a package's version. */
export function isDummyValue(value: string): boolean {
  return value.startsWith(MASK) || [FILLED_IN, VERSION, KEYWORD, FILL_ME_IN].some((pattern) => pattern.test(value));
}

const VARIABLE = /^(?:[A-Z]{1,20}_){1,6}(?:PASSWORD|SECRET|TOKEN|KEY)$/;
const CLASS_NAME = /^(?:[a-z_]{2,30}\.){2,12}[A-Z]\w+$/;
const ROUTE = /^\/[a-z]+[/_-][a-z\d/_.-]+$/;

/** Whether a string only repeats its own name, names a variable, a class or a route, or speaks of the secret. */
export function describes(value: string, name: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_:-]/g, '');
  if (letters(value).length >= 4 && letters(name).endsWith(letters(value))) return true;
  if ([VARIABLE, ROUTE, CLASS_NAME].some((pattern) => pattern.test(value))) return true;
  return /^[A-Z][A-Za-z,.!' ]+$/.test(value) && /\b(?:password|secret) | password\b/i.test(value);
}

const STANDARD =
  /^(?:argon2(?:id|i|d)?|[bs]crypt|yescrypt|pbkdf2(?:with\w{1,20})?|hkdf|(?:hmac)?sha\d{0,3}|md[45]|blake[23][bs]?|scram|hmac|aes\d{0,3}|3des|x?chacha20|poly1305|rsa\d{0,4}|ecdsa|[ex]d?25519|[hrep]s(?:256|384|512)|base(?:32|58|62|64)(?:url)?|utf\d{0,2}|x\.?509|pkcs#?\d{0,2}|oauth[12]?|oidc|saml2?|fido2|webauthn|[2m]fa|[th]otp|jwt|paseto|uuid(?:v\d)?|m?tls|kms|ntlm(?:v2)?|bits?|bytes?|chars|characters?)$/i;
/** What may stand beside a standard's name: a size, a version or a short word such as `gcm` or `hashed`. */
const QUALIFIER = /^(?:v?\d{1,3}|1024|2048|3072|4096|[a-z]{1,10}|[A-Z][a-z]{1,9}|[A-Z]{1,5})$/;

/** Whether a value says how secrets are made or kept, as `argon2id`, `scram-sha-256` and `128-bit` do. */
export function namesAStandard(value: string): boolean {
  const parts = value.split(/[-_/+ .,;()?]+/).filter(Boolean);
  return (
    parts.some((part) => STANDARD.test(part)) && parts.every((part) => STANDARD.test(part) || QUALIFIER.test(part))
  );
}

const WORD = /[A-Z]?[a-z]{3,}|[A-Z]{4,}(?![a-z])/g;
const CAMEL_CASE = /^[a-z]{2,}(?:[A-Z][a-z]+)+\d{0,2}$/;
const isSayable = (word: string): boolean => /[aeiouy]/i.test(word) && !/[^aeiouy]{5}|^[a-f]+$|q[^u]/i.test(word);

/**
 * Whether a value was generated, and not made of words. Counting distinct characters cannot tell the two apart at
 * these lengths, so this measures how much of the value can be read aloud.
 */
export function looksRandom(value: string): boolean {
  if (value.length < 16 || !/^[!-~]+$/.test(value) || !/[a-z]/i.test(value) || new Set(value).size < 8) return false;
  if (CAMEL_CASE.test(value)) return false;
  const words = value.match(WORD)?.filter(isSayable) ?? [];
  // Three letters in a row are sayable by chance, so they count for little.
  const sayable = words.reduce((sum, { length }) => sum + length - 2, 0);
  const separators = value.match(/[-_./:]/g)?.length ?? 0;
  // A name or a path in one letter case has more separators than chance would give it.
  return sayable + separators * (/[A-Z]/.test(value) && /[a-z]/.test(value) ? 1 : 2) < value.length / 3;
}

/** Whether a value mixes letters with digits or signs as passwords do, and as names such as `db_password2` do not. */
export function looksMadeUp(value: string): boolean {
  if (looksRandom(value)) return true;
  const isName = /^[a-z]+(?:[-_./:][a-z\d]+)+$|^[A-Z\d_]+$|[\s/]/.test(value);
  return !isName && value.length >= 6 && /[a-z]/i.test(value) && /\d|[!#$%^&*]/.test(value);
}

const CALL_OR_LIST = /^(?:[A-Za-z_$][\w$.?:>-]{0,200})?[([]/;
const MEMBER = /^(?:process\.env|os\.environ|self|this|req|config|settings|var)\./;
/** A reference, an array or a sized type, as a signature has after a parameter's name. */
const TYPE = /^(?:[&*]+(?:str|mut|String|\[)|[uif](?:8|16|32|64)\b|Uint8Array\b)/;

export function isBareSecret(value: string, setting: TextKind): boolean {
  if (setting === 'code' || MEMBER.test(value)) return false;
  // A generated password may hold a bracket, but seldom one that closes.
  if (setting === 'config') return !(CALL_OR_LIST.test(value) && /[)\]]|[([]$/.test(value));
  return !CALL_OR_LIST.test(value) && !TYPE.test(value) && value.length >= 5 && /\d|[!@#$%^&+=]./.test(value);
}

export function isLongKey(value: string): boolean {
  if (value.includes(' ') || value.includes('://') || /^(?:\/[a-z]+\d?|\.\.?|~)\//.test(value)) return false;
  const isStandIn = /^[a-z_-]*(?:token|session)[a-z_-]*\d?$/i.test(value) || /^(..?)\1+$/.test(value);
  return !isStandIn && value.length >= (/\d/.test(value) ? 8 : 16);
}
