import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { choiceOf } from '../../src/domain/decision';
import { ADR_KEY, isFollowUp, quoteCounts, type State } from '../../src/domain/state';
import type { Verdict } from '../../src/domain/verdict';
import { InvestigationFold } from '../brief/findings';
import { Experiments } from '../experiments/experiments';
import { Action, FileLink } from '../parts/action';
import { Remark, Screen, Section } from '../parts/layout';
import { Masthead } from '../parts/masthead';
import { Meter } from '../parts/meter';
import { Prose } from '../parts/prose';
import { RunDock } from '../rounds/dock';
import { Paused } from '../rounds/pause';
import { PhaseView } from '../rounds/phase';
import { CastFold, Notes } from '../rounds/rounds';
import { send } from '../store';
import { Amended } from './amendments';
import { Decide, previewAdr } from './decide';
import { FollowUps, GoFurther, WhatChanged } from './further';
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
          <Action
            label="Export as Markdown"
            icon="export"
            bare
            harmless
            onClick={() => send({ type: 'do', action: 'export' })}
          />
        </Masthead>
        <Headline verdict={verdict} quotes={quoteCounts(state)} />
        <Experiments state={state} />
        <Written state={state} />
        <WhatChanged segments={state.segments} />
        {(verdict.problem || state.brief?.stakes) && (
          <Section title="At stake">
            <Prose text={`${verdict.problem} ${state.brief?.stakes ?? ''}`} />
          </Section>
        )}
        <Reasoning verdict={verdict} />
        <FollowUps segments={state.segments} />
        {complete ? <GoFurther state={state} /> : <Paused state={state} />}
        <Transcript state={state} />
      </div>
      {complete ? <Decide state={state} verdict={verdict} /> : <RunDock state={state} />}
    </Screen>
  );
}

function Copy({ action, label, icon }: { action: 'copySummary' | 'copyForAgent'; label: string; icon: string }): VNode {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), 2000);
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = (): void => {
    send({ type: 'do', action });
    setCopied(true);
  };
  return <Action label={label} icon={copied ? 'check' : icon} harmless onClick={copy} />;
}

/** Once there is a decision, its ADR stands beside that. */
function Written({ state: { files, decision } }: { state: State }): VNode {
  const paths = Object.entries(files).flatMap(([key, path]) => (key === ADR_KEY && decision ? [] : path));
  return (
    <div class="stack tight">
      {[...new Set(paths)].map((path) => (
        <Remark icon="file">
          Written to <FileLink path={path} />
        </Remark>
      ))}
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
          <CastFold segment={segment} />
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
