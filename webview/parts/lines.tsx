import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised } from '../../src/util/text';
import { Action } from './action';
import { TextBox } from './controls';
import { Icon } from './icon';

interface LinesProps {
  readonly noun: string;
  readonly lines: readonly string[];
  readonly onChange: (lines: string[]) => void;
}

/** A short list that is edited in place. */
export function Lines({ noun, lines, onChange }: LinesProps): VNode {
  // A new line takes the focus. When one is removed, the button that adds them does.
  const [edit, setEdit] = useState<{ added?: number; removed?: number }>();
  const add = (): void => {
    onChange([...lines, '']);
    setEdit({ added: lines.length });
  };
  const remove = (index: number): void => {
    onChange(lines.toSpliced(index, 1));
    setEdit({ removed: index });
  };
  const adding = `Add ${/^[aeiou]/.test(noun) ? 'an' : 'a'} ${noun}`;
  return (
    <div class="lines">
      {lines.map((line, index) => (
        <div key={index} class="line">
          <Icon name="circle-small-filled" />
          <TextBox
            label={`${capitalised(noun)} ${index + 1}`}
            look="seamless"
            placeholder={capitalised(noun)}
            value={line}
            onInput={(text) => onChange(lines.with(index, text))}
            onEnter={add}
            focus={edit?.added === index && edit}
          />
          <Action label={`Remove ${noun} ${index + 1}`} icon="close" bare onClick={() => remove(index)} />
        </div>
      ))}
      <Action label={adding} icon="add" onClick={add} focus={edit?.removed !== undefined && edit} />
    </div>
  );
}
