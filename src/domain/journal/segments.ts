import { countQuotes, type Block, type Quote, type QuoteCounts } from '../deliberation/blocks';
import { answerLines } from '../deliberation/brief';
import { keptFindings } from '../deliberation/investigation';
import type { Segment, State } from './state';

// Segments form a tree: each builds on the result that stood when it began. `state.segments` is the path to the
// present result, and only that path reaches a judge or an ADR. The others wait in `state.setAside`, so going back to
// one costs nothing.

type Segments = Pick<State, 'segments' | 'setAside'>;

/** In the order in which they began. */
export const allSegments = ({ segments, setAside }: Segments): Segment[] =>
  [...segments, ...setAside].sort((a, b) => a.number - b.number);

export const segmentNumbered = (state: Segments, number: number | undefined): Segment | undefined =>
  allSegments(state).find((segment) => segment.number === number);

/** The one that gave the present result. */
export const lastFinished = ({ segments }: Segments): Segment | undefined =>
  segments.findLast(({ verdict }) => verdict);

export const blocksIn = ({ phases }: Segment): Block[] =>
  phases.flatMap(({ blocks }) => blocks.map(({ block }) => block));

export const isFollowUp = ({ amendment }: Segment): boolean => amendment?.kind === 'follow-up';

/** A what-if that has its result, and that the user has neither kept nor dropped. */
export const isOpenWhatIf = ({ amendment, verdict, keptAs, dropped }: Segment): boolean =>
  amendment?.kind === 'what-if' && verdict !== undefined && keptAs === undefined && !dropped;

/** What a segment adds to the constraints, if anything. */
export function constraintIn({ amendment, keptAs }: Segment): string[] {
  return amendment?.kind === 'constraint' || amendment?.kind === 'what-if' ? [keptAs ?? amendment.text] : [];
}

/** The constraints that the user changed on the way to the present result. */
export function constraintsOf({ segments }: State): string[] {
  return segments.filter(({ verdict }) => verdict).flatMap(constraintIn);
}

/** All that the user has stated as true: on the brief, during a run, and by changing a constraint. */
export function factsFromUser(state: State): string[] {
  const notes = state.notes.flatMap(({ kind, text }) => (kind === 'fact' ? text : []));
  return [...(state.brief ? answerLines(state.brief) : []), ...notes, ...constraintsOf(state)];
}

export function changeSegment(state: State, number: number, change: Partial<Segment>): State {
  const changed = (segment: Segment): Segment => (segment.number === number ? { ...segment, ...change } : segment);
  return { ...state, segments: state.segments.map(changed), setAside: state.setAside.map(changed) };
}

/** The state whose present result is this segment's, with the follow-ups on it. Number 0 is the brief, before any. */
export function returnTo(state: State, number: number): State {
  const all = allSegments(state);
  const path: Segment[] = [];
  for (let step = segmentNumbered(state, number); step; step = segmentNumbered(state, step.parent)) path.unshift(step);
  for (const segment of all) {
    const isAnswered = isFollowUp(segment) && segment.verdict;
    if (isAnswered && segment.parent === path.at(-1)?.number) path.push(segment);
  }
  const { verdict, brief = state.brief && { ...state.brief, quick: undefined } } = path.at(-1) ?? {};
  const setAside = all.filter((segment) => !path.includes(segment));
  return {
    ...state,
    segments: path,
    setAside,
    verdict,
    brief,
    stage: verdict ? 'complete' : 'brief',
    pause: undefined,
  };
}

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
