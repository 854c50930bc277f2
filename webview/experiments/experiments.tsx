import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Experiment } from '../../src/domain/deliberation/experiment';
import type { State } from '../../src/domain/journal/state';
import { expectedTime } from '../../src/render/experiment';
import { Icon } from '../parts/icon';
import { Tag } from '../parts/layout';
import { Inline } from '../parts/prose';
import { useView } from '../store';
import { Result } from './result';
import { Output, Script } from './run';

export function Experiments({ state }: { state: State }): VNode {
  return (
    <>
      {state.experiments.map((experiment) => (
        <Card key={experiment.id} experiment={experiment} state={state} />
      ))}
    </>
  );
}

function Card({ experiment, state }: { experiment: Experiment; state: State }): VNode {
  const { id, by, question, outcomes, result, skipped } = experiment;
  const trial = useView((view) => (view.trial?.id === id ? view.trial : undefined));
  const ref = useRef<HTMLElement>(null);
  const isRunning = trial !== undefined && !trial.ending;
  // The script folds away when it starts, which could leave the question above the window.
  useLayoutEffect(() => {
    if (trial) ref.current?.scrollIntoView({ block: 'nearest' });
  }, [trial === undefined, isRunning]);
  return (
    <section ref={ref} class="card stack experiment" aria-label={`Experiment ${id}`}>
      <header class="stack tight">
        <div class="row spread">
          <p class="eyebrow">
            <Icon name="beaker" /> Experiment {id} · proposed by {by}
          </p>
          {result && <Tag tone="good">measured</Tag>}
          {!result && !trial?.ending && <Tag>{skipped && !trial ? 'skipped' : expectedTime(experiment)}</Tag>}
        </div>
        <h2>
          <Inline text={question} />
        </h2>
      </header>
      <ul class="columns outcomes" aria-label="What each result would mean">
        {outcomes.map((outcome) => (
          <li class="card stack tight">
            <span>
              <Inline text={outcome.result} />
            </span>
            <span class="muted">
              <Icon name="arrow-right" /> favours{' '}
              <strong>
                <Inline text={outcome.favours} />
              </strong>
            </span>
          </li>
        ))}
      </ul>
      {result && <Result experiment={experiment} result={result} state={state} />}
      {!result && trial && <Output trial={trial} state={state} />}
      {!result && !trial && <Script experiment={experiment} state={state} />}
    </section>
  );
}
