import type { VNode } from 'preact';
import { isFile, type Mask } from '../../src/domain/sources/context';
import { counted } from '../../src/util/text';
import { FileLink } from '../parts/action';
import { Checkbox } from '../parts/controls';
import { Fold } from '../parts/layout';
import { send } from '../store';

const LONGEST_VALUE = 80;

/** Folded until asked for, since it shows the secrets themselves. */
export function Masks({ masks }: { masks: readonly Mask[] }): VNode | null {
  if (masks.length === 0) return null;
  const lifted = masks.filter((mask) => mask.lifted).length;
  const detail = `${counted(masks.length - lifted, 'value')}${lifted > 0 ? `, ${lifted} more sent unmasked` : ''}`;
  return (
    <Fold title="Masked" detail={detail}>
      <p class="muted small">
        Tick a value that is no secret. It is then sent wherever it stands, in this deliberation only.
      </p>
      <ul class="items masks">
        {masks.map((mask) => (
          <Row key={`${mask.path}:${mask.line}:${mask.before.length}:${mask.value}`} mask={mask} />
        ))}
      </ul>
    </Fold>
  );
}

function Row({ mask }: { mask: Mask }): VNode {
  const { path, line, before, value, lifted } = mask;
  const place = isFile(mask) ? `${path}:${line}` : path;
  return (
    <li>
      <div>
        {isFile(mask) ? (
          <FileLink path={path} from={line} to={line}>
            {place}
          </FileLink>
        ) : (
          <span>{place}</span>
        )}
        <code>
          {before}
          <mark>{value.length > LONGEST_VALUE ? `${value.slice(0, LONGEST_VALUE)}…` : value}</mark>
        </code>
      </div>
      <Checkbox
        label={`Send as it is: the value at ${place}`}
        checked={lifted}
        onChange={(ticked) => send({ type: 'lift', value, lifted: ticked })}
      >
        Send as it is
      </Checkbox>
    </li>
  );
}
