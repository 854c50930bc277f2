import { isDummyValue, looksRandom, type Span } from './values';

// Every pattern here starts at a fixed prefix and either bounds its repeats or cannot fail after them. That is what
// keeps hostile text to linear time.

/** Credentials that their issuers made recognisable by a prefix. */
const TOKENS = [
  /sk-(?=[\w-]{0,40}[A-Z])(?=[\w-]{0,60}\d)[\w-]{20,}/, // OpenAI and those who copy its format
  /sk-(?:ant|proj|or|svcacct|admin)-[\w-]{20,}|sk-[a-f\d]{32,}/, // Anthropic, OpenAI, OpenRouter, DeepSeek
  /(?:AKIA|ASIA|ABIA|ACCA|A3T[A-Z\d])[A-Z\d]{16}\b/, // AWS
  /AIza[\w-]{30,}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{30,}/, // GitHub
  /gl(?:pat|rt|dt|ptt|cbt|ffct|ft|imt|agent|oas|soat)-[\w-]{20,}(?:\.\w{2,9}){0,2}/, // GitLab
  /(?:xoxe\.)?(?:xox[a-z]|xapp)-\d[A-Za-z\d-]{10,}/, // Slack
  /[sr]k_(?:live|test|prod)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{20,}/, // Stripe
  /npm_[A-Za-z\d]{36,}|pypi-AgE[\w-]{30,}|dckr_pat_[\w-]{20,}/, // package registries
  /hf_[A-Za-z\d]{30,}|gsk_[A-Za-z\d]{40,}|xai-[A-Za-z\d]{40,}/, // Hugging Face, Groq, xAI
  /SG\.[\w-]{16,64}\.[\w-]{16,}/, // SendGrid
  /shp(?:at|ca|pa|ss)_[a-fA-F\d]{32,}/, // Shopify
  /hv[sbr]\.[\w-]{24,}|ops_ey[\w+/=-]{60,}|AGE-SECRET-KEY-1[A-Z\d]{50,}/, // Vault, 1Password, age
  /do[por]_v1_[a-f\d]{64}|dapi[a-f\d]{32}|glsa_\w{32,}|glc_[\w+/=]{32,}/, // DigitalOcean, Databricks, Grafana
  /lin_api_\w{32,}|ntn_\w{40,}|figd_[\w-]{40,}/, // Linear, Notion, Figma
  /eyJ(?<![_-]eyJ)[\w-]{8,2000}\.eyJ[\w-]{8,}(?:\.[\w-]*)?/, // JSON Web Tokens
  /A3-[A-Z\d]{6}(?:-[A-Z\d]{5,11}){4,5}|SK[a-fA-F\d]{32}\b|\d{8,10}:AA[\w-]{33}/, // 1Password, Twilio, Telegram
  /pat[A-Za-z\d]{14}\.[a-f\d]{64}|v1\.0-[a-f\d]{24}-[a-f\d]{100,}/, // Airtable, Cloudflare
  /[ps]at\.[\w-]{22}\.\w{24}\.\w{20}/, // Harness
];

/** Further issuers' prefixes. Some are short or ordinary words, so what follows must look random. */
const PREFIXES = `
  ABSK AKCp API- CLOJARS_ EAAA EAAC EAAM EZAK EZTK FLWSECK- FLWSECK_TEST- GR1348941 HRKU- LTAI NRAK- NRII- PMAK- ATATT3
  ZXlK api_org_ bedrock-api-key- cmVmd dp.pt. dp.st. dt0c01. duffel_live_ duffel_test_ eyJrIjoi fio-u- fm1a_ fm1r_ fm2_
  fo1_ ico- p8e- pnu_ pplx- pscale_oauth_ pscale_pw_ pscale_tkn_ pul- rdme_ rubygems_ s-s4t2af- s-s4t2ud- sgp_ sha256~
  shippo_live_ shippo_test_ sm_aat_ sm_pat_ sm_sat_ sntrys_ sntryu_ sq0atp- sq0csp- tk-us- xkeysib-`;
/** A token begins a word or follows an escape. Written as a choice of two lookbehinds, this doubles the scan's time. */
const WORD_START = String.raw`(?<![A-Za-z\d](?<!\\[nt]|%3D|%20))`;
const TOKEN = new RegExp(`${WORD_START}(?:${TOKENS.map(({ source }) => source).join('|')})`, 'g');
const PREFIXED = new RegExp(
  String.raw`${WORD_START}(?:${PREFIXES.trim().replaceAll('.', '\\.').replace(/\s+/g, '|')})([\w+/=.-]{15,}[\w=])`,
  'g',
);

/** What separates a command's words, on a command line or in a list of arguments. */
const GAP = `["', ]{1,5}`;
/** A one-letter flag gives a password to only some programs. */
const flagOf = (program: string, flag: string): RegExp =>
  new RegExp(String.raw`\b${program}(?:${GAP}[^\s"',]{1,60}){0,8}?${GAP}${flag}([^\s"']{4,})`, 'dg');

/** In each of these the first group is the secret. */
const CARRIERS = [
  /:\/\/[^\s:/?#"'`]{0,128}:(?!\d{1,5}[/?#,])([^\s"'`]{1,200})@[\w[$%{]/dg,
  // Above, digits before a slash are a port. A database's address has no path with an @ in it.
  /\b(?:postgres(?:ql)?|mysql|mariadb|mongodb|rediss?|amqps?):\/\/[\w.-]{0,128}:(\d{1,5}[/#][^\s"'`?]{1,200})@\w/dg,
  /:\/\/([A-Za-z\d]{32,200})@/dg,
  /@tcp\((?<=:([^\s:"'`]{1,200})@tcp\()/dg, // Go's MySQL driver
  /\b(?:jdbc:oracle:\w{1,8}:|(?:sqlplus|expdp|impdp) (?:-\w{1,8} )?)\w{1,64}\/["']?([^\s"'@]{1,200})["']?@/dg,
  /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks|\.office\.com\/webhookb2)\/([\w+/@-]{20,})/dg,
  /_mmk\b(?<=(\w{36})_mmk)/dg, // MaxMind
  /\.atlasv1\.([\w=-]{60,})/dg, // Terraform Cloud
  /\dQ~(?<=(?<![\w~.-])[\w~.]{3}\dQ~)([\w~.-]{31,34})/dg, // Microsoft Entra
  /(?:_session|sessionid|\.sid)=([\w%.-]{24,})/dgi,
  /\b(?:HTTPBasicAuth|NetworkCredential|[bB]asicAuth|auth ?= ?)\(["'][^"'\n]{0,80}["'], ?["']([^"'\n]{1,200})["']/dg,
  /\bgetConnection\([^,\n]{1,200}, ?[^,\n]{1,80}, ?"([^"\n]{1,200})"/dg,
  /\b(?:Bearer|Basic|Token) (?=[\w.~+/-]{0,60}[\d=])([\w.~+/-]{16,}=*)/dg,
  /\bAuthorization["']?[ \t]{0,3}[:=,][ \t]{0,3}["']?(?:Bearer|Basic) ([\w.~+/-]{12,}=*)/dgi,
  /[?&](?:sig|signature|x-amz-signature|key)=([\w%+/=-]{20,})/dgi,
  /\s(?:-u|--user) ["']?[\w.@-]{1,64}:(?!\d+\s)([^\s"']{4,})/dg,
  flagOf(String.raw`mysql\w{0,5}`, String.raw`-p["']?(?!\d+:)`),
  flagOf(`(?:sshpass|docker${GAP}login|mongo(?:sh|dump|restore)?)`, `-p${GAP}`),
  flagOf('redis-cli', `-a${GAP}`),
  flagOf('sqlcmd', `-P${GAP}`),
  /\bidentified (?:with \w{1,40} )?by (?:["']|(?=\w{0,40}\d\w{0,40};))([^\s"';][^\s"']{0,200}?)(?=["']|;?\s|;$)/dgi,
  /ConvertTo-SecureString (?:-String )?["']([^"'\n]{1,200})/dgi,
  /\bjwt\.(?:sign|verify|encode|decode)\((?:\{[^{}]{0,200}\}|[\w.]{1,60}), ?["']([^"'\n]{1,200})/dg,
  /--from-literal[= ](?<=create secret [^]{0,400})["']?[\w.-]{1,80}=["']?([^\s"']{1,400})/dg,
];

const PRIVATE_KEY = /-----BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?-----/g;
const BASE64 = /[A-Za-z\d+/]{16,}=*/g;

/** Secrets that need no name: they are known by their own form, or by the URL, command or call that holds them. */
export const recognisedSecrets = (text: string): Span[] => [...privateKeys(text), ...tokens(text), ...carried(text)];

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
  for (const { 0: token, 1: body = '', index } of text.matchAll(PREFIXED)) {
    // A `+` or `/` before the prefix would put it in the middle of some encoded data.
    const isToken =
      !/[+/]/.test(text.charAt(index - 1)) && (looksRandom(body) || /^(?=\D{0,24}\d)[^_./-]{24}/.test(body));
    if (isToken) yield [index, index + token.length];
  }
}

function* carried(text: string): Generator<Span> {
  for (const carrier of CARRIERS) {
    for (const match of text.matchAll(carrier)) {
      const span = match.indices?.[1];
      const value = span ? text.slice(...span) : '';
      if (span && !isDummyValue(value) && !/^pass(?:word)?$/i.test(value)) yield span;
    }
  }
}
