import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Amendment } from '../../src/domain/deliberation/brief';
import type { State } from '../../src/domain/journal/state';
import { price } from '../../src/render/estimate';
import { Remark } from '../parts/layout';
import { send, useView } from '../store';

interface Wording {
  readonly label: string;
  readonly done: string;
  readonly example: string;
  /** What sending it does. */
  readonly effect: string;
}

export const AMENDMENTS: Record<Amendment['kind'], Wording> = {
  'follow-up': {
    label: 'Ask a follow-up',
    done: 'You asked',
    example: 'What would have to be true for the runner-up to win?',
    effect: 'The judge answers, and the verdict stands.',
  },
  'what-if': {
    label: 'Try a what-if',
    done: 'You tried',
    example: 'What if the team were two people?',
    effect: 'Deliberates again. Nothing changes unless you keep it.',
  },
  option: {
    label: 'Add an option',
    done: 'Option added',
    example: 'Name an option that was missed',
    effect: 'Deliberates again, reusing what still holds.',
  },
  evidence: {
    label: 'Add evidence',
    done: 'New evidence',
    example: 'Paste a figure, or a few lines of a log',
    effect: 'Rules again, and can quote it.',
  },
  constraint: {
    label: 'Change a constraint',
    done: 'Constraint changed',
    example: 'Say what is true now, such as: The team is two people',
    effect: 'Deliberates again, reusing what still holds.',
  },
};

export function Amended({
  amendment: { kind, text },
  children,
}: {
  amendment: Amendment;
  children?: ComponentChildren;
}): VNode {
  return (
    <Remark icon="account">
      <strong>{AMENDMENTS[kind].done}:</strong> {text}
      {children}
    </Remark>
  );
}

/** What an amendment of this kind would cost. Pricing may ask the model's server about itself, so it waits until wanted. */
export function usePrice({ segmentsBegun }: State, kind: Amendment['kind'], wanted: boolean): string | undefined {
  useEffect(() => {
    if (wanted) send({ type: 'price' });
  }, [wanted, segmentsBegun]);
  const estimate = useView(({ prices }) => prices?.[kind]);
  return wanted && estimate ? price(estimate) : undefined;
}
