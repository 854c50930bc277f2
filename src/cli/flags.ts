import { parseArgs, type ParseArgsConfig } from 'node:util';
import type { OwnSettings } from '../domain/deliberation/brief';
import type { Answers } from '../domain/deliberation/pause';
import { InputError } from '../domain/fault';
import { Price, type Prices } from '../domain/model-call';
import { DEFAULT_SETTINGS, type Settings } from '../domain/settings';
import type { ChangeScope } from '../domain/sources/change';
import { FORMATS, type OutputFormat } from '../render/findings';
import { listed } from '../util/text';

export const text = { type: 'string' } as const;
export const texts = { type: 'string', multiple: true } as const;
export const toggle = { type: 'boolean' } as const;

const SHARED = {
  workspace: text,
  history: text,
  provider: text,
  'base-url': text,
  model: text,
  cap: text,
  price: text,
  short: toggle,
  'no-research': toggle,
  option: texts,
  quick: toggle,
  yes: toggle,
  decide: text,
  direction: text,
  reason: text,
  export: text,
  'save-adr': toggle,
  'adr-style': text,
  'adr-status': text,
  'adr-path': text,
  'adr-section': texts,
  'plain-adr': toggle,
  'preview-adr': toggle,
  supersede: texts,
  json: toggle,
} as const;

export const SOURCE_FLAGS = {
  file: texts,
  include: texts,
  paste: texts,
  exclude: texts,
  unmask: texts,
  'context-tokens': text,
} as const;

/** What decides the first context, for `run` and `context` alike. */
export const CONTEXT_FLAGS = {
  ...SOURCE_FLAGS,
  workspace: text,
  history: text,
  option: texts,
  draft: text,
  revisit: text,
  from: text,
} as const;

/** What only a brief that has yet to start can take. */
export const BRIEF_FLAGS = {
  stakes: text,
  'must-have': texts,
  'nice-to-have': texts,
  without: texts,
  protocol: text,
  'web-search': toggle,
  rounds: text,
  preset: text,
  deep: toggle,
  'all-fresh': toggle,
  task: text,
} as const;

export const RUN_FLAGS = { ...SHARED, ...CONTEXT_FLAGS, ...BRIEF_FLAGS, fact: texts } as const;

export const DOCUMENT_FLAGS = { ...SHARED, ...SOURCE_FLAGS } as const;

export const RESUME_FLAGS = {
  ...SHARED,
  ...BRIEF_FLAGS,
  fact: texts,
  ask: texts,
  answer: texts,
  conclude: toggle,
  withdraw: toggle,
  'follow-up': text,
  constraint: text,
  evidence: text,
  file: texts,
  'what-if': text,
  keep: toggle,
  'keep-as': text,
  drop: toggle,
  'back-to': text,
  question: text,
  format: text,
  dismiss: texts,
  reopen: texts,
  choose: texts,
  apply: texts,
  comment: texts,
} as const;

export const REVIEW_FLAGS = {
  ...SHARED,
  base: text,
  staged: toggle,
  format: text,
  exclude: texts,
  'context-tokens': text,
} as const;

type Options = NonNullable<ParseArgsConfig['options']>;
type Values<Known extends Options> = ReturnType<typeof parseArgs<{ options: Known }>>['values'];
export type Flags = Values<typeof SHARED>;
export type RunFlags = Values<typeof RUN_FLAGS>;
export type ResumeFlags = Values<typeof RESUME_FLAGS>;

export const parse = <Known extends Options>(args: string[], options: Known): Values<Known> =>
  parseArgs({ args, options }).values;

const ARGUMENTS = {
  question: 'Give one question, in quotes.',
  id: 'Give the id of one deliberation. "deliberate list" shows them.',
  path: 'Give the path of one ADR.',
  document: 'Give the path of one document.',
  decision: 'Give the id of one decision. "deliberate list --decisions --json" shows them.',
};

/** For a command that takes one argument beside its flags. Only a question may be left out. */
export function parseWith<Known extends Options>(
  argument: keyof typeof ARGUMENTS,
  args: string[],
  options: Known,
): [string, Values<Known>] {
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const [given = ''] = positionals;
  if (positionals.length > 1 || (!given && argument !== 'question')) throw new InputError(ARGUMENTS[argument]);
  return [given, values];
}

export function scopeFrom({ base, staged }: { base?: string; staged?: boolean }): ChangeScope | undefined {
  if (base === undefined) return staged ? { kind: 'staged' } : undefined;
  if (staged) throw new InputError('Give --base or --staged, not both.');
  if (!base.trim()) throw new InputError('--base is empty. Give a branch or a commit, such as origin/main.');
  return { kind: 'branch', base };
}

export function formatFrom({ json, format }: { json?: boolean; format?: string }): OutputFormat | 'json' {
  if (json && format !== undefined) throw new InputError('Give --json or --format, not both.');
  return json ? 'json' : flagChoice('format', format, FORMATS);
}

/** @param earlier What holds on resuming unless a flag says otherwise. */
export function settingsFrom(flags: Flags & { readonly 'context-tokens'?: string }, earlier?: OwnSettings): Settings {
  const { spendCap, length, research } = earlier ?? DEFAULT_SETTINGS;
  return {
    ...DEFAULT_SETTINGS,
    spendCap: positive('cap', flags.cap) ?? spendCap,
    prices: { ...earlier?.prices, ...priceFrom(flags) },
    contextTokens: positive('context-tokens', flags['context-tokens']) ?? DEFAULT_SETTINGS.contextTokens,
    length: flags.short ? 'short' : length,
    research: research && !flags['no-research'],
  };
}

function priceFrom({ price, model }: Flags): Prices {
  if (price === undefined) return {};
  const [input, output, cacheRead, ...rest] = price
    .split(/[,/]/)
    .map((part) => Number(part.replace('$', '').trim() || NaN));
  const parsed = Price.safeParse({ input, output, cacheRead });
  if (!parsed.success || rest.length > 0) {
    throw new InputError(`--price takes dollars for a million tokens in and out, such as 1.25,10, not "${price}".`);
  }
  if (model === undefined) throw new InputError('--price needs --model, to say whose price it is.');
  return { [model]: parsed.data };
}

/** Splits `NAME=VALUE`. `usage` begins the refusal of anything else. */
export function pairIn(given: string, usage: string): [string, string] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (name === undefined || value === undefined) throw new InputError(`${usage}, not "${given}".`);
  return [name, value];
}

export const answersFrom = ({ answer }: ResumeFlags): Answers | undefined =>
  answer && Object.fromEntries(answer.map((given) => pairIn(given, '--answer takes ID=VALUE')));

/** The first choice is the default. */
export function flagChoice<const Choices extends readonly [string, ...string[]]>(
  flag: string,
  given: string | undefined,
  choices: Choices,
): Choices[number] {
  const choice = choices.find((candidate) => candidate === (given?.trim().toLowerCase() ?? choices[0]));
  if (choice === undefined) {
    throw new InputError(`"${given}" is no choice for --${flag}. The choices are ${listed(choices)}.`);
  }
  return choice;
}

function positive(flag: string, given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  const value = Number(given);
  if (!(value > 0 && Number.isFinite(value))) {
    throw new InputError(`--${flag} takes a number above zero, such as 10, not "${given}".`);
  }
  return value;
}
