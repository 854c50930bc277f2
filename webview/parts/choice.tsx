import type { VNode } from 'preact';
import { useContext, useId } from 'preact/hooks';
import { useFocus } from '../focus';
import { Locked } from './controls';
import { Inline } from './prose';

interface ChoiceProps<Value extends string> {
  readonly label: string;
  readonly value: string | undefined;
  readonly choices: readonly { readonly value: Value; readonly label: string; readonly detail?: string }[];
  readonly onChange: (value: Value) => void;
  /** `tabs` is a row of short labels. `rows` has room for each choice's detail. */
  readonly look: 'tabs' | 'rows';
  readonly focus?: unknown;
}

/**
 * One of a few. Native radio buttons bring the keyboard's conventions with them. A click on a row that was already
 * selected is reported too, since it confirms a suggestion.
 */
export function Choice<Value extends string>(props: ChoiceProps<Value>): VNode {
  const { label, value, choices, onChange, look, focus = false } = props;
  const name = useId();
  const disabled = useContext(Locked);
  const ref = useFocus<HTMLInputElement>(focus);
  const current = choices.find((choice) => choice.value === value) ?? choices[0];
  return (
    <div class={`choice ${look}`} role="radiogroup" aria-label={label}>
      {choices.map((choice, index) => (
        <label key={choice.value}>
          <input
            ref={choice === current ? ref : undefined}
            type="radio"
            {...{ name, disabled }}
            aria-label={choice.label}
            aria-describedby={choice.detail ? `${name}-${index}` : undefined}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
            onClick={() => look === 'rows' && choice.value === value && onChange(choice.value)}
          />
          <span class="choice-label">{choice.label}</span>
          {choice.detail && (
            <span id={`${name}-${index}`} class="muted">
              <Inline text={choice.detail} />
            </span>
          )}
        </label>
      ))}
    </div>
  );
}
