import type { VNode } from 'preact';
import type { Progress } from '../../src/domain/journal/state';
import { useFocus } from '../focus';
import { Icon } from '../parts/icon';

/** With more steps than this, the finished ones shrink to their ticks. */
const MOST_TITLES = 6;

export function PhaseStrip({ progress, running }: { progress: Progress; running: boolean }): VNode {
  const { phases: begun, outline } = progress;
  const ahead = outline.slice(outline.findLastIndex(({ key }) => begun.some((phase) => phase.key === key)) + 1);
  const titles = [...begun, ...(progress.concluding ? ahead.slice(-1) : ahead)].map(({ title }) => title);
  const current = begun.length - 1;
  const icon = (index: number): string => {
    if (index === current) return running ? 'circle-large-filled' : 'debug-pause';
    return index < current ? 'check' : 'circle-large';
  };
  return (
    <ol
      ref={useFocus(running)}
      tabIndex={-1}
      class={titles.length > MOST_TITLES ? 'strip long' : 'strip'}
      aria-label="Phases"
    >
      {titles.map((title, index) => (
        <li
          key={index}
          class={index < current ? 'done' : undefined}
          aria-current={index === current && 'step'}
          title={title}
        >
          <Icon name={icon(index)} />
          <span class="strip-title">{title}</span>
        </li>
      ))}
    </ol>
  );
}
