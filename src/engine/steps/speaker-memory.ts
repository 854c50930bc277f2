import { isFound, type Quote } from '../../domain/deliberation/blocks';
import type { Settings } from '../../domain/settings';
import type { Excerpt } from '../../domain/sources/context';
import { joinPassages, linesWithin } from '../../domain/sources/passages';
import { section, sections } from '../../util/markdown';
import { passagesText } from './prefix';

/** For each of the two parts. They are sent at the full price with every step. */
const TOKENS = { full: 3000, short: 400 };
const LINES_AROUND_QUOTE = 12;

/** Each step is a new conversation. This carries over what was looked up in the earlier ones, the latest first. */
export class SpeakerMemory {
  private readonly read = new Map<string, Excerpt[]>();
  private readonly quoted: Excerpt[] = [];

  /** @param inPrefix What every role has anyway. */
  constructor(
    private readonly inPrefix: readonly Excerpt[],
    private readonly length: Settings['length'],
  ) {}

  /** @param sources All that could be quoted, in which to find the lines around each quote. */
  add(roleId: string, read: readonly Excerpt[], quotes: readonly Quote[], sources: readonly Excerpt[]): void {
    this.read.set(roleId, [...read, ...(this.read.get(roleId) ?? [])]);
    const around = ({ path, from, to }: Quote): Excerpt[] =>
      linesWithin(sources, { path, from: from - LINES_AROUND_QUOTE, to: to + LINES_AROUND_QUOTE });
    const isNew = (quote: Quote): boolean => isFound(quote) && linesWithin(this.inPrefix, quote).length === 0;
    this.quoted.unshift(...quotes.filter(isNew).flatMap(around));
  }

  /** What any speaker quoted, and what this one read, if one is named. */
  textFor(roleId?: string): string {
    const own = joinPassages((roleId && this.read.get(roleId)) || [], this.inPrefix, TOKENS[this.length]);
    const quoted = joinPassages(this.quoted, [...this.inPrefix, ...own], TOKENS[this.length]);
    return sections(
      section('## What you looked up earlier', passagesText(own)),
      section('## Passages that speakers have quoted', passagesText(quoted)),
    );
  }
}
