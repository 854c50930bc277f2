import * as z from 'zod';
import { Examination, isFound, isSourced, Speech, type Claim, type Quote } from '../../domain/deliberation/blocks';
import { placeOf } from '../../domain/sources/quotes';
import { Weaknesses, type Run } from '../../engine/run';
import { fenced, section, sections } from '../../util/markdown';
import { oneLine } from '../../util/text';
import { claimSentence } from './claims';

export interface TranscriptView {
  /** A judge sees the lines around each quote. */
  readonly judge?: boolean;
  readonly reversed?: boolean;
  /** Leaves out what was entered off the record. */
  readonly afresh?: boolean;
}

const Entry = z.object({
  title: z.string(),
  blocks: z.array(z.union([Speech, Examination])).readonly(),
  offRecord: z.boolean(),
});
type Entry = z.infer<typeof Entry>;

const SavedTranscript = z.object({
  entries: z.array(Entry),
  withdrawn: z.array(z.string()),
  conceded: z.array(z.string()),
});
type SavedTranscript = z.infer<typeof SavedTranscript>;

/** What has been said, as roles read it. Struck quotes never get this far. */
export class Transcript {
  /** The ids of the claims that their speakers took back. */
  readonly withdrawn: Set<string>;
  /** The ids of the speakers who gave up their case. */
  readonly conceded: Set<string>;
  readonly entries: Entry[];

  constructor(saved?: SavedTranscript) {
    this.entries = saved?.entries ?? [];
    this.withdrawn = new Set(saved?.withdrawn);
    this.conceded = new Set(saved?.conceded);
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

  text(view: TranscriptView = {}): string {
    const ordered = <Item>(items: readonly Item[]): readonly Item[] => (view.reversed ? items.toReversed() : items);
    // A withdrawn claim keeps its headline, so that replies to it still make sense.
    const textOf = (claim: Claim): string =>
      this.withdrawn.has(claim.id) ? `[${claim.id}, withdrawn] ${oneLine(claim.headline)}` : claimText(claim, view);
    const blockText = (block: Speech | Examination): string =>
      block.kind === 'speech'
        ? speechText(block, textOf)
        : sections(
            `### Question: ${oneLine(block.question)}`,
            ...ordered(block.answers).map(({ speaker, claim }) => `${oneLine(speaker.title)}:\n${textOf(claim)}`),
          );
    const entries = this.entries.filter(({ offRecord }) => !(offRecord && view.afresh));
    return sections(
      ...entries.map(({ title, blocks }) => section(`## ${title}`, sections(...ordered(blocks).map(blockText)))),
    );
  }
}

const Memory = z.object({ transcript: SavedTranscript, weaknesses: Weaknesses });

/**
 * What the judge is to rule on. After new evidence that is what was argued before, so only the ruling is paid for.
 * @returns `memory` is for the protocol's outcome, where the next ruling finds it.
 */
export async function argued(
  run: Run,
  argue: () => Promise<Transcript>,
): Promise<{ transcript: Transcript; memory: unknown }> {
  const earlier = run.segment.amendment?.kind === 'evidence' ? Memory.safeParse(run.earlier?.memory).data : undefined;
  if (earlier) run.restore(earlier.weaknesses);
  const transcript = earlier ? new Transcript(earlier.transcript) : await argue();
  return { transcript, memory: { transcript: transcript.saved, weaknesses: run.weaknesses } };
}

export function speechText({ speaker, lead, claims, remarks }: Speech, textOf = claimText): string {
  return sections(
    `### ${oneLine(speaker.title)}`,
    lead.trim() && `In short: ${oneLine(lead)}`,
    ...claims.map((claim) => textOf(claim)),
    remarks.map(({ label, text }) => `${oneLine(label)}: ${oneLine(text)}`).join('\n'),
  );
}

/** A speaker's words are kept to one line, so that they cannot pass for a quote that code has found. */
export function claimText(claim: Claim, view: TranscriptView = {}): string {
  const words = `[${claim.id}, ${isSourced(claim) ? 'sourced' : 'unsourced'}] ${oneLine(claimSentence(claim))}`;
  return [words, ...quoteTexts(claim.quotes, view)].join('\n');
}

export function quoteTexts(quotes: readonly Quote[], { judge }: TranscriptView = {}): string[] {
  return quotes.filter(isFound).map((quote) => {
    const { picked, text, around } = quote;
    const line = `${picked ? 'Picked from a list' : 'Found'} at ${placeOf(quote)}: "${oneLine(text)}"`;
    return judge && around && around.trim() !== text ? `${line}, in:\n${fenced(around)}` : line;
  });
}
