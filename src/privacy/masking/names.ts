import { isLongKey, isDummyValue, looksMadeUp, looksRandom, namesAStandard } from './values';

/** `pass` also means to hand on or to succeed, so it counts only at the end of a name or after an owner such as `db`. */
const PASS = String.raw`pass(?:(?<=(?:db|sql|pg|redis|smtp|mail|ftp|ssh|wifi|auth|user|admin|root|store|key|require)_?pass)|(?<!(?:[a-z]|proxy_|gi_|grpc_)pass)(?![\w-]))`;
const PASSWORD = String.raw`pass(?:word|wd|phrase|wort)|kennwort|mot_?de_?passe|contrase[nñ]a|pwd|secret|masterauth|${PASS}|pw(?<=(?:[_.-]|db|root|bind)pw)(?![\w-])`;
const KEY = String.raw`token|credentials?|(?:api|access|account|private|sign(?:ing)?|encrypt(?:ion)?|decryption|master|licen[cs]e|auth|app|client|jwt|session|hmac|cipher|crypto?|aes|shared|security|subscription|webhook)[_.: -]{0,2}key`;
const HINT = String.raw`key|(?<![a-z])(?:auth|salt|pepper|psk|creds?|pat)(?![a-z])`;

/**
 * The words that mark a secret, in three kinds. After a password any value counts. After a key the value must be long,
 * which rules out a lexer's token. After a mere hint, such as `key` or `salt`, it must look random.
 * The suffix is not consumed, since it may hold a name of its own, as `TOKEN_STORE_PASSWORD` does.
 */
const NAME = new RegExp(String.raw`(?:${PASSWORD}|(?<key>${KEY})|(?<hint>${HINT}))(?=(?<suffix>[\w-]{0,40}))`, 'gi');

/** A suffix that begins a new word, as in `SECRET_KEY` or `passwordProd` but not `secretary`. */
const NEW_WORD = /^(?:$|[_\d-]|[A-Z][a-z]|KEY)/;
/** These words make a name describe a secret and not hold one. Only whole words count: `ADMIN` is no minimum. */
const ABOUT =
  /\b(?:url|uri|(?:file)?path|file|dir(?:ectory)?|(?:file|user)?name|field|label|text|hint|placeholder|len|(?:min|max)?length|min(?:imum|ute)?|max(?:imum|age)?|size|type|kind|ttl|expir\w+|(?:life)?time(?:out|stamp)?|count(?:er)?|limit|header|prefix|regexp?|pattern|policy|reset|required|enabled|authentication|error|message|title|endpoint|encoder|algorithm|provider|manager|logger|store|input|class|param(?:eter)?|column)s?\b|\b(?:id|uuid|arn|ref|env|var)$/i;
/** These mostly name a setting, as in `SECRET_BACKEND`, but may name the secret's owner. The value decides. */
const SETTING =
  /\b(?:backend|driver|engine|source|storage|location|mount|region|namespace|version|method|mode|scheme|strategy|format|strength|level|cost|round|day|hour|second|interval|history|age|rule|check|prompt|command|hash(?:er)?|validator|issuer|audience|scope|(?!produc|integra|applica|migra|replica)[a-z]{3,}tion|(?!stag|test|sign)[a-z]{3,}ing|[a-z]{4,}(?:ity|ed))s?$/i;
/** Before `key`, these say that it is there to be seen or to look something up. */
const OPEN_KEY =
  /(?:pub(?:lic|lishable)?|site|cache|primary|foreign|partition|sort|row|idempotency|object|s3|storage|routing|host|gpg|project|mon|hot|tur)[_. -]?$/i;

/** Before `secret`, these make it the name of a Kubernetes Secret. */
const SECRET_REFERENCE = /(?:existing|pull|tls)[_-]?$/i;

/** A name that may hold a secret. Offsets are in the text where it was found. */
export interface SecretName {
  readonly start: number;
  readonly end: number;
  /** It is a word such as `key`, which mostly names no secret. */
  readonly isHint: boolean;
  /** Whether a value given to this name is the secret. */
  holds(value: string): boolean;
}

export function* secretNames(text: string): Generator<SecretName> {
  for (const { 0: word, index: start, groups = {} } of text.matchAll(NAME)) {
    const { key, hint, suffix = '' } = groups;
    const words = suffix.replace(/[_\d-]+|(?<=[a-z])(?=[A-Z])/g, ' ');
    if (!NEW_WORD.test(suffix) || ABOUT.test(words)) continue;
    const before = text.slice(Math.max(0, start - 12), start);
    if (SECRET_REFERENCE.test(before) && /^secret$/i.test(word)) continue;
    if (hint && (words.trim() || OPEN_KEY.test(before))) continue;
    const mayBeSetting = SETTING.test(words.trim());
    const holds = (value: string): boolean => {
      if (isDummyValue(value) || namesAStandard(value)) return false;
      if (mayBeSetting && !looksMadeUp(value.trim())) return false;
      return hint ? looksRandom(value.trim()) : !key || isLongKey(value.trim());
    };
    yield { start, end: start + word.length + suffix.length, isHint: hint !== undefined, holds };
  }
}

/** Whether a value is a secret, given a name that stands apart from it, such as the head of its column. */
export const isSecretOf = (name: string, value: string): boolean =>
  [...secretNames(name)].some((found) => found.end === name.length && found.holds(value));
