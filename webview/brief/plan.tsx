import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Field, Framing } from '../../src/domain/deliberation/brief';
import { duration, price } from '../../src/render/estimate';
import { capitalised } from '../../src/util/text';
import { Action } from '../parts/action';
import { Cast, castLine } from '../parts/cast';
import { Button, Checkbox, Dropdown, TextBox } from '../parts/controls';
import { Dock, Remark, Section } from '../parts/layout';
import { Inline } from '../parts/prose';
import { ProtocolPicker, useProtocol } from '../parts/protocols';
import { command, useView } from '../store';
import type { Editing } from './editing';

/** How the brief would be deliberated: the protocol, its own choices and its cast. */
export function PlanView({ brief, change, suggestion }: Editing & { suggestion?: Framing['suggestion'] }): VNode {
  const plan = useView((view) => view.plan);
  const suggested = useProtocol(suggestion?.protocol);
  return (
    <div class="sections plan">
      <Section title="Protocol">
        <ProtocolPicker value={brief.protocol} onChange={(protocol) => change({ protocol })} />
        {suggestion && suggested && (
          <Remark icon="lightbulb">
            <strong>{suggested.title} is suggested.</strong> <Inline text={suggestion.why} />
          </Remark>
        )}
        {plan?.fields.map((field) => (
          <SetupField
            key={field.id}
            field={field}
            value={brief.setup[field.id] ?? field.value}
            onChange={(value) => change({ setup: { ...brief.setup, [field.id]: value } })}
          />
        ))}
        {plan?.canSearchWeb && (
          <SetupField
            field={WEB_SEARCH}
            value={String(brief.webSearch)}
            onChange={(value) => change({ webSearch: value === 'true' })}
          />
        )}
      </Section>
      {plan && plan.cast.length > 0 && (
        <Section title="Cast" aside={<Action label="Change model" icon="chip" onClick={command('chooseModel')} />}>
          <Cast cast={plan.cast} />
        </Section>
      )}
    </div>
  );
}

const WEB_SEARCH = {
  kind: 'toggle',
  label: 'Search the web first',
  hint: 'Search terms leave this machine, and what is found is unchecked.',
} as const;

interface SetupFieldProps {
  readonly field: Omit<Field, 'id' | 'value'>;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

function SetupField({ field: { kind, label, hint, choices = [] }, value, onChange }: SetupFieldProps): VNode {
  return (
    <div class={`stack field ${kind}`}>
      {kind === 'text' && <TextBox label={label} look="labelled" value={value} onInput={onChange} />}
      {kind === 'toggle' && (
        <Checkbox label={label} checked={value === 'true'} onChange={(on) => onChange(String(on))}>
          {label}
        </Checkbox>
      )}
      {kind === 'choice' && (
        <div class="row spread">
          <span aria-hidden="true">{label}</span>
          <Dropdown {...{ label, value, choices, onChange }} />
        </div>
      )}
      {hint && <p class="muted small">{hint}</p>}
    </div>
  );
}

export function StartDock({ change, onStart }: Editing & { onStart: () => void }): VNode {
  const plan = useView((view) => view.plan);
  const offer = useProtocol(plan?.obstacle?.protocol);
  // The offer's button goes once it is taken, and hands the focus back to Start.
  const [offers, setOffers] = useState(0);
  const take = (protocol: string): void => {
    change({ protocol });
    setOffers(offers + 1);
  };
  const problems = new Set(plan?.cast.flatMap(({ problem }) => problem ?? []));
  return (
    <Dock>
      <div class="stack tight" aria-live="polite">
        {[...problems, ...(plan?.warnings ?? [])].map((warning) => (
          <Remark tone="warning">{warning}</Remark>
        ))}
        {plan?.writes && <p class="muted small">Writes {plan.writes}</p>}
      </div>
      <div class="row spread">
        <div class="cost" aria-live="polite">
          {plan?.obstacle && (
            <Remark tone="warning">
              <strong>{plan.obstacle.message}</strong>
            </Remark>
          )}
          {plan && !plan.obstacle && (
            <>
              <p>
                <strong>{capitalised(price(plan.estimate))}</strong>
              </p>
              <p class="muted small">
                {capitalised(duration(plan.estimate))} · {castLine(plan.cast)}
              </p>
            </>
          )}
        </div>
        {offer && <Button onClick={() => take(offer.name)}>Switch to {offer.title}</Button>}
        <Button primary icon="play" disabled={plan?.obstacle !== undefined} onClick={onStart} focus={offers}>
          Start
        </Button>
      </div>
    </Dock>
  );
}
