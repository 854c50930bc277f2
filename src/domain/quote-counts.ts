import { countQuotes, type Block, type Quote, type QuoteCounts } from './blocks';
import { keptFindings } from './investigation';
import { isFollowUp } from './segments';
import type { Segment, State } from './state';

/** The judge ruled again on new evidence, over what was argued before. */
const isRulingOnly = ({ amendment, verdict }: Segment): boolean =>
  amendment?.kind === 'evidence' && Boolean(verdict?.options.length);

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
