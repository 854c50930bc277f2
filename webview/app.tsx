import type { VNode } from 'preact';
import { reviewOf } from '../src/domain/jobs/review';
import { isFollowUp } from '../src/domain/journal/segments';
import type { JobState, State } from '../src/domain/journal/state';
import { AgendaScreen } from './agenda/agenda';
import { Announcer } from './announcer';
import { Ask } from './ask/ask';
import { BriefScreen } from './brief/brief';
import { Locked } from './parts/controls';
import { Icon } from './parts/icon';
import { Dock } from './parts/layout';
import { ReviewScreen } from './review/review';
import { Framing, Rounds } from './rounds/rounds';
import { useView } from './store';
import { AdrScreen } from './synthesis/adr';
import { Synthesis } from './synthesis/synthesis';

export function App(): VNode {
  const { banner, readOnly } = useView((view) => view.status);
  const asking = useView((view) => view.asking);
  const state = useView((view) => view.state);
  return (
    <Locked.Provider value={readOnly !== undefined}>
      {banner && (
        <p class="banner" role="note">
          <Icon name="beaker" /> {banner}
        </p>
      )}
      {state ? <Deliberation state={state} /> : asking ? <Ask asking={asking} /> : <Dock>{null}</Dock>}
      <Announcer />
    </Locked.Provider>
  );
}

function Deliberation({ state }: { state: State }): VNode {
  const { stage, job, brief, segments, verdict } = state;
  const adr = useView((view) => view.adr);
  const segment = segments.at(-1);
  if (job) return <JobScreen state={state} job={job} />;
  if (stage === 'brief' && brief) return <BriefScreen state={state} proposed={brief} />;
  if (!segment) return <Framing state={state} />;
  // A follow-up is answered beneath the verdict that it asks about.
  if (!verdict || (stage !== 'complete' && !isFollowUp(segment))) return <Rounds state={state} progress={segment} />;
  if (adr) return <AdrScreen preview={adr} subject={String(state.adrs.length)} />;
  return <Synthesis state={state} verdict={verdict} />;
}

function JobScreen({ state, job }: { state: State; job: JobState }): VNode {
  const review = reviewOf(state);
  if (review) return <ReviewScreen state={state} review={review} />;
  if (job.result?.kind !== 'agenda') return <Rounds state={state} progress={job} />;
  return <AgendaScreen state={state} agenda={job.result} />;
}
