import { countQuotes, type Block, type Quote, type QuoteCounts } from '../deliberation/blocks';
import { keptFindings } from '../deliberation/investigation';
import { isFollowUp } from './segments';
import type { Segment, State } from './state';

/** The judge ruled again on new evidence, and no advocate spoke. Where no transcript was kept, they argue again. */
function isRulingOnly({ amendment, verdict, phases }: Segment): boolean {
  if (amendment?.kind !== 'evidence' || !verdict?.options.length) return false;
  const isAdvocates = (block: Block): boolean =>
    block.kind === 'speech' && verdict.options.some(({ id }) => id === block.speaker.id);
  return !phases.some(({ blocks }) => blocks.some(({ block }) => isAdvocates(block)));
}

function quotesIn(block: Block): Quote[] {
  if (block.kind === 'speech') return block.claims.flatMap(({ quotes }) => quotes);
  return block.kind === 'examination' ? block.answers.flatMap(({ claim }) => claim.quotes) : [];
}

/** How the quotes behind the latest verdict fared: those of the findings, the last full run and the follow-ups and rulings since. */
export function quoteCounts({ segments, investigation, brief }: State): QuoteCounts {
  const lastRun = segments.findLastIndex((segment) => !isFollowUp(segment) && !isRulingOnly(segment));
  const phases = segments.slice(Math.max(lastRun, 0)).flatMap((segment) => segment.phases);
  return countQuotes([
    ...keptFindings(investigation, brief).flatMap(({ quotes }) => quotes),
    ...phases.flatMap(({ blocks }) => blocks.flatMap(({ block }) => quotesIn(block))),
  ]);
}
