import type { VNode } from 'preact';
import type { Note } from '../../src/domain/deliberation/brief';
import type { Phase, Progress, Segment, State } from '../../src/domain/journal/state';
import { BlockView } from '../blocks/block';
import { InvestigationFold } from '../brief/findings';
import { Experiments } from '../experiments/experiments';
import { Cast, castLine } from '../parts/cast';
import { Fold, Remark, Screen } from '../parts/layout';
import { Masthead } from '../parts/masthead';
import { useView } from '../store';
import { Amended } from '../synthesis/amendments';
import { RunDock } from './dock';
import { useFollow } from './follow';
import { Paused, Reword } from './pause';
import { PhaseBody, PhaseView } from './phase';
import { PhaseStrip } from './strip';

/** How many of the latest phases are unfolded when a long run is opened. */
const RECENT_PHASES = 3;

export function Framing({ state }: { state: State }): VNode {
  const active = useView(({ status }) => status.active);
  const title = state.brief?.question || state.ask.question || 'Finding the question';
  return (
    <Screen name="Framing" width="narrow">
      <div class="page">
        <Masthead state={state} title={title} focus={active} />
        {active && <p class="muted">Reading first, to propose a brief for you to edit.</p>}
        <PhaseBody phase={{ key: '', blocks: [] }} />
        <Paused state={state} />
        {state.pause && !state.job && <Reword state={state} />}
      </div>
      <RunDock state={state} />
    </Screen>
  );
}

/** A segment or a job that has not finished. */
export function Rounds({ state, progress }: { state: State; progress: Progress & Pick<Segment, 'amendment'> }): VNode {
  const { active, readOnly } = useView((view) => view.status);
  const { cast, phases, amendment } = progress;
  useFollow();
  // Each phase may show the ledger as it then stood. While the run continues, only the present one is wanted.
  const isLedger = ({ block }: Phase['blocks'][number]): boolean => block.kind === 'ledger';
  const ledger = phases.flatMap(({ blocks }) => blocks).findLast(isLedger);
  const spoken = phases.map((phase) => ({ ...phase, blocks: phase.blocks.filter((shown) => !isLedger(shown)) }));
  return (
    <Screen name="Rounds" width="wide">
      <div class="page">
        <Masthead state={state} />
        <PhaseStrip progress={progress} running={state.stage === 'running' && (active || readOnly !== undefined)} />
        {amendment && (
          <Amended amendment={amendment}>
            {state.verdict && <p>The verdict before: {state.verdict.headline}</p>}
          </Amended>
        )}
        <div class={ledger ? 'proceedings with-ledger' : 'proceedings'}>
          <div>
            <CastFold cast={cast} />
            <InvestigationFold investigation={state.investigation} brief={state.brief} />
            {spoken.map((phase, index) => (
              <PhaseView key={phase.key} phase={phase} startsOpen={index >= phases.length - RECENT_PHASES} />
            ))}
          </div>
          {ledger && <BlockView block={ledger.block} />}
        </div>
        <Notes notes={state.notes} />
        <Paused state={state} />
        {state.pause?.cause === 'experiment' && <Experiments state={state} />}
      </div>
      <RunDock state={state} debating={cast.length > 1} />
    </Screen>
  );
}

export function CastFold({ cast }: Pick<Progress, 'cast'>): VNode | null {
  if (cast.length === 0) return null;

  const troubled = cast.some(({ problem, isolated }) => problem || !isolated);
  return (
    <Fold key={troubled} title="Cast" detail={castLine(cast)} startsOpen={troubled}>
      <Cast cast={cast} />
    </Fold>
  );
}

export function Notes({ notes }: { notes: readonly Note[] }): VNode {
  return (
    <div class="stack tight" aria-live="polite">
      {notes.map(({ kind, text }) => (
        <Remark icon="account">
          <strong>{kind === 'fact' ? 'You added' : 'You asked'}:</strong> {text}
        </Remark>
      ))}
    </div>
  );
}
