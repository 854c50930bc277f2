import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Agenda } from '../../src/domain/jobs/agenda';
import { isRoutine, itemStates, type ItemState } from '../../src/domain/jobs/agenda-items';
import type { State } from '../../src/domain/journal/state';
import { baseOf } from '../../src/util/paths';
import { counted } from '../../src/util/text';
import { QuoteChip } from '../blocks/claim';
import { useDraft } from '../draft';
import { useChanged, useFocus } from '../focus';
import { Action, FileLink } from '../parts/action';
import { Button, Checkbox, toggled } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Dock, Notice, Remark, Screen } from '../parts/layout';
import { Masthead } from '../parts/masthead';
import { Meter } from '../parts/meter';
import { Inline } from '../parts/prose';
import { command, send } from '../store';
import { Caveats } from '../synthesis/verdict';
import { ItemScreen } from './item';
import { EditPreview, Remarks, Tags } from './status';

export function AgendaScreen({ state, agenda }: { state: State; agenda: Agenda }): VNode {
  const [index, go] = useDraft<number | undefined>('item', 0, undefined);
  const entries = itemStates(state);
  const entry = index === undefined ? undefined : entries[index];
  if (index === undefined || !entry) return <Overview {...{ state, agenda, entries, go }} />;
  return <ItemScreen key={index} entry={entry} index={index} total={entries.length} go={go} />;
}

interface OverviewProps {
  readonly state: State;
  readonly agenda: Agenda;
  readonly entries: readonly ItemState[];
  readonly go: (index: number) => void;
}

function Overview({ state, agenda, entries, go }: OverviewProps): VNode {
  const [ticks, setTicks] = useState<readonly string[]>([]);
  const open = entries.filter(({ status }) => status === 'open').map(({ item }) => item);
  const ticked = open.map(({ id }) => id).filter((id) => ticks.includes(id));
  const routine = entries.filter(isRoutine).map(({ item }) => item.id);
  const pending = entries.findIndex(({ status }) => status === 'open' || status === 'chosen');

  return (
    <Screen name="Agenda" width="narrow">
      <div class="page">
        <Masthead state={state} title={`${agenda.title}: ${baseOf(agenda.path)}`} focus>
          {entries.length > 0 && <Action label="Export agenda" icon="export" harmless onClick={command('export')} />}
        </Masthead>
        <Caveats caveats={agenda.caveats} />
        {entries.length === 0 ? (
          <Notice tone="good">
            <div>
              <p class="lead">{agenda.headline}</p>
              <p>
                <Inline text={agenda.summary} /> <FileLink path={agenda.path} />
              </p>
            </div>
          </Notice>
        ) : (
          <div class="stack">
            <div class="row spread">
              <p class="muted">
                {counted(entries.length, 'item')} in <FileLink path={agenda.path} />, {open.length} open.{' '}
                <Inline text={agenda.summary} />
              </p>
              {routine.length > 0 && <Action label="Select all" icon="checklist" onClick={() => setTicks(routine)} />}
            </div>
            <ul class="items boxed agenda" aria-label="Items">
              {entries.map((entry, index) => (
                <Row
                  key={entry.item.id}
                  entry={entry}
                  ticked={ticked.includes(entry.item.id)}
                  onTick={(on) => setTicks(toggled(ticked, entry.item.id, on))}
                  onOpen={() => go(index)}
                />
              ))}
            </ul>
          </div>
        )}
      </div>
      <Dock>
        <div class="row spread">
          <Meter state={state} />
          {pending >= 0 && (
            <div class="row">
              <Button disabled={ticked.length === 0} onClick={() => send({ type: 'choose', items: ticked })}>
                Take the recommendations
              </Button>
              <Button primary onClick={() => go(pending)}>
                Go through them
              </Button>
            </div>
          )}
        </div>
      </Dock>
    </Screen>
  );
}

interface RowProps {
  readonly entry: ItemState;
  readonly ticked: boolean;
  readonly onTick: (ticked: boolean) => void;
  readonly onOpen: () => void;
}

const MARKS = { dismissed: 'circle-slash', deliberating: 'law', chosen: 'edit', applied: 'pass-filled' };

function Row({ entry, ticked, onTick, onOpen }: RowProps): VNode {
  const { item, status, choice, comment } = entry;
  // Applying an edit takes its button away.
  const title = useFocus<HTMLButtonElement>(useChanged(status) && status === 'applied');
  const answer = (choice ?? item.options[item.recommended])?.name;
  return (
    <li class={status}>
      {status === 'open' ? (
        <Checkbox label={`Select ${item.title}`} checked={ticked} onChange={onTick} />
      ) : (
        <Icon name={MARKS[status]} />
      )}
      <div class="stack tight">
        <button ref={title} type="button" class="link item-title" onClick={onOpen}>
          <Inline text={item.title} />
        </button>
        {answer && status !== 'dismissed' && (
          <p class="muted">
            {choice ? 'Chosen' : 'Recommended'}: <Inline text={answer} />
          </p>
        )}
        <div class="chips">
          <QuoteChip quote={item.quote} />
          <Tags entry={entry} />
        </div>
        {comment && <Remark icon="comment">{comment}</Remark>}
        <Remarks entry={entry} />
        <EditPreview entry={entry} />
      </div>
    </li>
  );
}
