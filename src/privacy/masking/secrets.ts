import { MASK } from '../../domain/context';
import { assignedSecrets, type Span } from './assignments';
import { isPlaceholder } from './values';

// Every pattern here starts at a fixed prefix and either bounds its repeats or cannot fail after them. That is what
// keeps hostile text to linear time.

/** Credentials that their issuers made recognisable. docs/privacy.md lists them. */
const TOKENS = [
  /sk-(?=[\w-]{0,40}[A-Z])(?=[\w-]{0,60}\d)[\w-]{20,}/, // OpenAI and those who copy its format
  /sk-(?:ant|proj|or)-[\w-]{20,}|sk-[a-f\d]{32,}/, // Anthropic, OpenAI, OpenRouter, DeepSeek
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/, // AWS
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,}/, // GitHub
  /gl(?:pat|rt|dt|ptt)-[\w-]{20,}/, // GitLab
  /(?:xox[a-z]|xapp)-\d[A-Za-z\d-]{10,}/, // Slack
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{20,}/, // Stripe
  /npm_[A-Za-z\d]{36,}|pypi-AgE[\w-]{30,}|dckr_pat_[\w-]{20,}/, // package registries
  /hf_[A-Za-z\d]{30,}|gsk_[A-Za-z\d]{40,}|xai-[A-Za-z\d]{40,}/, // Hugging Face, Groq, xAI
  /SG\.[\w-]{16,64}\.[\w-]{16,}/, // SendGrid
  /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32,}/, // Shopify
  /hv[sbr]\.[\w-]{24,}|ops_ey[\w+/=-]{60,}|AGE-SECRET-KEY-1[A-Z\d]{50,}/, // Vault, 1Password, age
  /do[por]_v1_[a-f\d]{64}|dapi[a-f\d]{32}|glsa_\w{32,}|glc_[\w+/=]{32,}/, // DigitalOcean, Databricks, Grafana
  /lin_api_\w{32,}|ntn_\w{40,}|figd_[\w-]{40,}/, // Linear, Notion, Figma
  /eyJ(?<![_-]eyJ)[\w-]{8,2000}\.eyJ[\w-]{8,}(?:\.[\w-]*)?/, // JSON Web Tokens
];
/** A token begins a word or follows an escape. Written as a choice of two lookbehinds, this doubles the scan's time. */
const WORD_START = String.raw`(?<![A-Za-z\d](?<!\\[nt]|%3D|%20))`;
const TOKEN = new RegExp(`${WORD_START}(?:${TOKENS.map(({ source }) => source).join('|')})`, 'g');

/** In each of these the first group is the secret. */
const CARRIERS = [
  /:\/\/[^\s:/?#"'`]{0,128}:(?!\d{1,5}[/?#,])([^\s"'`]{1,200})@[\w[$%{]/dg,
  // Above, digits before a slash are a port. A database's address has no path with an @ in it.
  /\b(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?):\/\/[\w.-]{0,128}:(\d{1,5}[/#][^\s"'`?]{1,200})@\w/dg,
  /:\/\/([A-Za-z\d]{32,200})@/dg,
  /@tcp\((?<=:([^\s:"'`]{1,200})@tcp\()/dg, // Go's MySQL driver
  /(?:hooks\.slack\.com\/services|discord\.com\/api\/webhooks)\/([\w/-]{20,})/dg,
  /\b(?:Bearer|Basic|Token) (?=[\w.~+/-]{0,60}[\d=])([\w.~+/-]{16,}=*)/dg,
  /\bAuthorization["']?[ \t]{0,3}[:=,][ \t]{0,3}["']?(?:Bearer|Basic) ([\w.~+/-]{12,}=*)/dgi,
  /[?&](?:sig|signature|x-amz-signature|key)=([\w%+/=-]{20,})/dgi,
  /\s(?:-u|--user) ["']?[\w.@-]{1,64}:(?!\d+\s)([^\s"']{4,})/dg,
  /\bmysql\w{0,5}(?: \S{1,60}){0,8}? -p["']?(?!\d+:)([^\s"']{4,})/dg,
  /\b(?:(?:sshpass|docker login)(?: \S{1,60}){0,6}? -p|redis-cli(?: \S{1,60}){0,6}? -a) ["']?([^\s"']{4,})/dg,
  /\bidentified by ["']([^\s"']{1,200})/dgi,
  /_key(?<!public_key)["']? ?[=:] ?["']?((?:key-)?(?=[a-z]{0,60}\d)[a-z\d]{24,}[\w+/=-]*)/dgi,
];

const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
const BASE64 = /[A-Za-z\d+/]{16,}=*/g;

/**
 * Puts a mask in place of each secret, and keeps every line break.
 * @param path Tells source code, where a bare word is a variable, from configuration, where it is the value itself.
 */
export function maskSecrets(text: string, path = ''): string {
  // Word processors and chat put in their own spaces and quotes. Each is swapped for one character, so offsets hold.
  const plain = text
    .replace(/[^\P{Zs} ]/gu, ' ')
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replaceAll('：', ':');
  const spans = [...privateKeys(plain), ...tokens(plain), ...carried(plain), ...assignedSecrets(plain, path)];
  const pieces: string[] = [];
  let done = 0;
  for (const [start, end] of merged(spans)) {
    pieces.push(text.slice(done, start), text.slice(start, end).replace(/\S[^\r\n]*/g, MASK));
    done = end;
  }
  return pieces.join('') + text.slice(done);
}

function* privateKeys(text: string): Generator<Span> {
  for (const header of text.matchAll(PRIVATE_KEY)) {
    const start = header.index + header[0].length;
    const next = text.indexOf('-----', start);
    const runs = [...text.slice(start, next < 0 ? undefined : next).matchAll(BASE64)];
    // Code that only mentions the markers has no key between them.
    if (!runs.some((run) => run.index < 400 && run[0].length >= 40)) continue;
    if (text.startsWith('-----END', next)) yield [start, next];
    else for (const run of runs) yield [start + run.index, start + run.index + run[0].length];
  }
}

function* tokens(text: string): Generator<Span> {
  for (const match of text.matchAll(TOKEN)) yield [match.index, match.index + match[0].length];
}

function* carried(text: string): Generator<Span> {
  for (const carrier of CARRIERS) {
    for (const match of text.matchAll(carrier)) {
      const span = match.indices?.[1];
      if (span && !isPlaceholder(text.slice(...span))) yield span;
    }
  }
}

function merged(spans: Span[]): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    const last = result.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}
