import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { nextOptionId, type Option } from '../../src/domain/deliberation/brief';
import { baseOf } from '../../src/util/paths';
import { Action, FileLink } from '../parts/action';
import { Checkbox, TextBox } from '../parts/controls';
import { Remark, Section } from '../parts/layout';
import { Inline } from '../parts/prose';
import type { Editing } from './editing';

export function Options({ brief: { options }, change, compared }: Editing & { compared: boolean }): VNode {
  const [added, setAdded] = useState<string>();
  const add = (): void => {
    const id = nextOptionId(options);
    change({ options: [...options, { id, name: '', summary: '', included: true }] });
    setAdded(id);
  };
  const ticked = options.filter(({ included, name }) => included && name.trim()).length;
  const hint = compared ? `${ticked} of ${options.length} to be argued` : 'Background for this protocol';
  return (
    <Section title="Options" hint={hint}>
      <ul class="items boxed options">
        {options.map((option, index) => (
          <OptionRow
            key={option.id}
            option={option}
            isNew={option.id === added}
            change={(part) => change({ options: options.with(index, { ...option, ...part }) })}
          />
        ))}
      </ul>
      <Action label="Add an option" icon="add" onClick={add} />
    </Section>
  );
}

interface OptionRowProps {
  readonly option: Option;
  readonly isNew: boolean;
  readonly change: (part: Partial<Option>) => void;
}

function OptionRow({ option: { id, name, summary, included, contradicts }, isNew, change }: OptionRowProps): VNode {
  return (
    <li class={included ? undefined : 'excluded'}>
      <Checkbox label={`Include option ${id}`} checked={included} onChange={(ticked) => change({ included: ticked })} />
      <div>
        <TextBox
          label={`Name of option ${id}`}
          look="seamless strong"
          placeholder="Name"
          value={name}
          onInput={(text) => change({ name: text })}
          focus={isNew}
        />
        <TextBox
          label={`Summary of option ${id}`}
          look="seamless muted"
          placeholder="What it means, in a line"
          value={summary}
          onInput={(text) => change({ summary: text })}
        />
        {contradicts && (
          <Remark tone="warning">
            Goes against <FileLink path={contradicts.path}>{baseOf(contradicts.path)}</FileLink>
            <p>
              <Inline text={contradicts.why} />
            </p>
          </Remark>
        )}
      </div>
      <span class="claim-id">{included ? id : 'not included'}</span>
    </li>
  );
}
