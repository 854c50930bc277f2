import type { VNode } from 'preact';
import { choiceOf } from '../../src/domain/decisions/decision';
import { savedAdr } from '../../src/domain/decisions/logged';
import type { Verdict } from '../../src/domain/deliberation/verdict';
import { isFollowUp, quoteCounts } from '../../src/domain/journal/segments';
import type { State } from '../../src/domain/journal/state';
import { InvestigationFold } from '../brief/findings';
import { Experiments } from '../experiments/experiments';
import { Action, Copy, FileLink } from '../parts/action';
import { Remark, Screen, Section } from '../parts/layout';
import { Masthead } from '../parts/masthead';
import { Meter } from '../parts/meter';
import { Prose } from '../parts/prose';
import { RunDock } from '../rounds/dock';
import { Paused } from '../rounds/pause';
import { PhaseView } from '../rounds/phase';
import { CastFold, Notes } from '../rounds/rounds';
import { command } from '../store';
import { Amended } from './amendments';
import { Decide, previewAdr } from './decide';
import { GoFurther, WhatChanged, WhatIfs } from './further';
import { Timeline } from './timeline';
import { Headline, Reasoning } from './verdict';

export function Synthesis({ state, verdict }: { state: State; verdict: Verdict }): VNode {
  const complete = state.stage === 'complete';
  return (
    <Screen name="Synthesis">
      <div class="page">
        <Masthead state={state}>
          {complete && !state.decision && <Action label="Save as ADR" icon="save" onClick={previewAdr} />}
          <Copy action="copySummary" label="Copy summary" icon="copy" />
          {choiceOf(state.decision ?? { kind: 'recommendation' }, verdict) && (
            <Copy action="copyForAgent" label="Copy for a coding agent" icon="hubot" />
          )}
          <Action label="Export as Markdown" icon="export" bare harmless onClick={command('export')} />
        </Masthead>
        <Headline verdict={verdict} quotes={quoteCounts(state)} />
        <Experiments state={state} />
        <Written state={state} />
        {complete && <WhatIfs state={state} />}
        <WhatChanged segments={state.segments} />
        {(verdict.problem || state.brief?.stakes) && (
          <Section title="At stake">
            <Prose text={`${verdict.problem} ${state.brief?.stakes ?? ''}`} />
          </Section>
        )}
        <Reasoning verdict={verdict} />
        <Timeline state={state} />
        {complete ? <GoFurther state={state} /> : <Paused state={state} />}
        <Transcript state={state} />
      </div>
      {complete ? <Decide state={state} verdict={verdict} /> : <RunDock state={state} />}
    </Screen>
  );
}

/** The files that were written. Once the user has decided, the footer names the ADR instead. */
function Written({ state }: { state: State }): VNode {
  const { current, outdated, removed } = state.decision ? {} : savedAdr(state);
  const paths = [...state.segments.map(({ record }) => record), current].flatMap((path) => path ?? []);
  return (
    <div class="stack tight">
      {[...new Set(paths)].map((path) => (
        <Remark icon="file">
          Written to <FileLink path={path} />
        </Remark>
      ))}
      {outdated && (
        <Remark tone="warning">
          <FileLink path={outdated} /> proposes an earlier recommendation.
        </Remark>
      )}
      {removed && <Remark icon="file">The ADR that you saved is no longer in {removed}.</Remark>}
      {state.logged.problem && <Remark tone="warning">What was decided cannot be shown. {state.logged.problem}</Remark>}
    </div>
  );
}

function Transcript({ state }: { state: State }): VNode {
  const runs = state.segments.filter((segment) => !isFollowUp(segment));
  return (
    <Section title="Rounds" aside={state.stage === 'complete' && <Meter state={state} />}>
      {runs.map((segment, index) => (
        <div key={index} class="folded">
          {segment.amendment && <Amended amendment={segment.amendment} />}
          <CastFold cast={segment.cast} />
          {index === 0 && <InvestigationFold investigation={state.investigation} brief={segment.brief} />}
          {segment.phases
            .filter(({ blocks }) => blocks.length > 0)
            .map((phase) => (
              <PhaseView key={phase.key} phase={phase} startsOpen={false} />
            ))}
        </div>
      ))}
      <Notes notes={state.notes} />
    </Section>
  );
}
