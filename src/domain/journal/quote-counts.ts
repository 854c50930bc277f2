import { countQuotes, type Block, type Quote, type QuoteCounts } from '../deliberation/blocks';
import { keptFindings } from '../deliberation/investigation';
import { blocksIn, isFollowUp } from './segments';
import type { Segment, State } from './state';

/** The judge ruled again on new evidence, and no advocate spoke. Where no transcript was kept, they argue again. */
function isRulingOnly(segment: Segment): boolean {
  const { amendment, verdict } = segment;
  if (amendment?.kind !== 'evidence' || !verdict?.options.length) return false;
  const advocates = verdict.options.map(({ id }) => id);
  return !blocksIn(segment).some((block) => block.kind === 'speech' && advocates.includes(block.speaker.id));
}

function quotesIn(block: Block): Quote[] {
  if (block.kind === 'speech') return block.claims.flatMap(({ quotes }) => quotes);
  return block.kind === 'examination' ? block.answers.flatMap(({ claim }) => claim.quotes) : [];
}

/** How the quotes behind the latest verdict fared: those of the findings, the last full run and the follow-ups and rulings since. */
export function quoteCounts({ segments, investigation, brief }: State): QuoteCounts {
  const lastRun = segments.findLastIndex((segment) => !isFollowUp(segment) && !isRulingOnly(segment));
  const blocks = segments.slice(Math.max(lastRun, 0)).flatMap(blocksIn);
  const findings = keptFindings(investigation, brief);
  return countQuotes([...findings.flatMap(({ quotes }) => quotes), ...blocks.flatMap(quotesIn)]);
}
