import * as z from 'zod';
import { Examination, isFound, isSourced, Speech, type Claim, type Quote } from '../../domain/blocks';
import { placeOf } from '../../domain/quotes';
import { fenced, oneLine, section, sections } from '../../util/markdown';
import { claimSentence } from './claims';

export interface TranscriptView {
  /** A judge sees the lines around each quote. */
  readonly judge?: boolean;
  readonly reversed?: boolean;
  /** Leaves out what was entered off the record. */
  readonly afresh?: boolean;
  /** Claims of which only the headline is left, so that replies to them still make sense. */
  readonly withdrawn?: ReadonlySet<string>;
}

const Entry = z.object({
  title: z.string(),
  blocks: z.array(z.union([Speech, Examination])).readonly(),
  offRecord: z.boolean(),
});
type Entry = z.infer<typeof Entry>;

export const SavedTranscript = z.object({
  entries: z.array(Entry),
  withdrawn: z.array(z.string()),
  conceded: z.array(z.string()),
});
type SavedTranscript = z.infer<typeof SavedTranscript>;

/** What has been said, as roles read it. Struck quotes never get this far. */
export class Transcript {
  /** The ids of the claims that their speakers took back. */
  readonly withdrawn = new Set<string>();
  /** The ids of the speakers who gave up their case. */
  readonly conceded = new Set<string>();
  private readonly entries: Entry[] = [];

  static from({ entries, withdrawn, conceded }: SavedTranscript): Transcript {
    const transcript = new Transcript();
    transcript.entries.push(...entries);
    for (const id of withdrawn) transcript.withdrawn.add(id);
    for (const id of conceded) transcript.conceded.add(id);
    return transcript;
  }

  get saved(): SavedTranscript {
    return { entries: this.entries, withdrawn: [...this.withdrawn], conceded: [...this.conceded] };
  }

  add(title: string, blocks: Entry['blocks'], { offRecord = false } = {}): void {
    this.entries.push({ title, blocks, offRecord });
  }

  /** Every claim, or one speaker's. */
  claims(speakerId?: string): Claim[] {
    return this.entries
      .flatMap(({ blocks }) => blocks)
      .flatMap((block) =>
        block.kind === 'speech' ? block.claims.map((claim) => ({ speaker: block.speaker, claim })) : block.answers,
      )
      .flatMap(({ speaker, claim }) => (speakerId === undefined || speaker.id === speakerId ? claim : []));
  }

  /** The same, without those that were withdrawn. */
  standing(speakerId?: string): Claim[] {
    return this.claims(speakerId).filter(({ id }) => !this.withdrawn.has(id));
  }

  text(asked: TranscriptView = {}): string {
    const reading = { ...asked, withdrawn: this.withdrawn };
    const ordered = <Item>(items: readonly Item[]): readonly Item[] => (reading.reversed ? items.toReversed() : items);
    const blockText = (block: Speech | Examination): string =>
      block.kind === 'speech'
        ? speechText(block, reading)
        : sections(
            `### Question: ${oneLine(block.question)}`,
            ...ordered(block.answers).map(
              ({ speaker, claim }) => `${oneLine(speaker.title)}:\n${claimText(claim, reading)}`,
            ),
          );
    const entries = this.entries.filter(({ offRecord }) => !(offRecord && reading.afresh));
    return sections(
      ...entries.map(({ title, blocks }) => section(`## ${title}`, sections(...ordered(blocks).map(blockText)))),
    );
  }
}

export function speechText({ speaker, lead, claims, remarks }: Speech, reading: TranscriptView = {}): string {
  return sections(
    `### ${oneLine(speaker.title)}`,
    lead.trim() && `In short: ${oneLine(lead)}`,
    ...claims.map((claim) => claimText(claim, reading)),
    remarks.map(({ label, text }) => `${oneLine(label)}: ${oneLine(text)}`).join('\n'),
  );
}

/** A speaker's words are kept to one line, so that they cannot pass for a quote that code has found. */
export function claimText(claim: Claim, reading: TranscriptView = {}): string {
  if (reading.withdrawn?.has(claim.id)) return `[${claim.id}, withdrawn] ${oneLine(claim.headline)}`;
  return [
    `[${claim.id}, ${isSourced(claim) ? 'sourced' : 'unsourced'}] ${oneLine(claimSentence(claim))}`,
    ...quoteTexts(claim.quotes, reading),
  ].join('\n');
}

export function quoteTexts(quotes: readonly Quote[], { judge }: TranscriptView = {}): string[] {
  return quotes
    .filter(isFound)
    .map((quote) =>
      judge && quote.around && quote.around.trim() !== quote.text
        ? `${quote.picked ? 'Picked from a list' : 'Found'} at ${placeOf(quote)}: "${oneLine(quote.text)}", in:\n${fenced(quote.around)}`
        : `${quote.picked ? 'Picked from a list' : 'Found'} at ${placeOf(quote)}: "${oneLine(quote.text)}"`,
    );
}
