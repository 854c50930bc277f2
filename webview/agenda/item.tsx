import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ItemState } from '../../src/domain/jobs/agenda-items';
import { Quotation } from '../blocks/claim';
import { useDraft } from '../draft';
import { useChanged, useFocus } from '../focus';
import { Action } from '../parts/action';
import { Button, TextBox } from '../parts/controls';
import { Dock, Fold, Notice, Screen, Section, Tag } from '../parts/layout';
import { Inline, Prose } from '../parts/prose';
import { SignalList } from '../parts/signals';
import { send } from '../store';
import { EditPreview, Remarks, Tags } from './status';

interface ItemProps {
  readonly entry: ItemState;
  readonly index: number;
  readonly total: number;
  /** Goes to another item, or without one to the list. */
  readonly go: (index?: number) => void;
}

const UNDO_LABELS = { applied: 'Reopen', dismissed: 'Restore' };

export function ItemScreen({ entry, index, total, go }: ItemProps): VNode {
  const { item, status, choice } = entry;
  const [declined, setDeclined] = useState(false);
  const moved = useChanged(`${status} ${choice?.name}`);
  const escalation = status === 'open' && !declined ? item.escalation : undefined;
  // If the item needs a deliberation, the button that starts one takes the focus instead.
  const heading = useFocus<HTMLHeadingElement>(!(status === 'open' && item.escalation?.automatic) && !moved);
  const settled = status === 'applied' || status === 'dismissed';
  const last = index === total - 1;
  const escalate = (): void => send({ type: 'escalate', item: item.id });
  return (
    <Screen name="Agenda" width="narrow">
      <div class="page">
        <header class="masthead">
          <p class="eyebrow">
            Item {index + 1} of {total}
          </p>
          <h1 ref={heading} tabIndex={-1}>
            <Inline text={item.title} />
          </h1>
          <Tags entry={entry} />
        </header>
        <div class="stack">
          <Prose text={item.detail} />
          <Quotation quote={item.quote} />
          <Fold title="Signals" startsOpen={item.escalation !== undefined}>
            <SignalList signals={item.signals} />
          </Fold>
        </div>
        {escalation && (
          <Notice tone="neutral" icon="law">
            <div class="stack">
              <p class="lead">
                {escalation.automatic ? 'This one goes to a deliberation.' : 'Is this worth a deliberation?'}
              </p>
              <Prose text={escalation.why} />
              <div class="row">
                <Button primary onClick={escalate} focus={escalation.automatic}>
                  Deliberate on this
                </Button>
                <Button onClick={() => setDeclined(true)}>Show the options</Button>
              </div>
            </div>
          </Notice>
        )}
        {!escalation && <Options entry={entry} focus={declined} />}
        <Remarks entry={entry} />
        {status === 'applied' && <p class="muted small">Reopen takes this edit out of the document again.</p>}
        {status === 'chosen' && choice && (
          <Section title="The edit" hint={choice.name}>
            <EditPreview entry={entry} focus={moved && choice.name} />
          </Section>
        )}
        <Comment entry={entry} />
      </div>
      <Dock>
        <div class="row spread">
          <div class="tools">
            <Action label="All items" icon="list-unordered" harmless onClick={() => go()} />
            {!escalation && !settled && (
              <Action
                label={status === 'deliberating' ? 'Open its deliberation' : 'Deliberate on this'}
                icon="law"
                onClick={escalate}
              />
            )}
            <Action
              label={settled ? UNDO_LABELS[status] : 'Dismiss'}
              icon={settled ? 'discard' : 'circle-slash'}
              onClick={() => send({ type: 'dismiss', item: item.id, dismissed: !settled })}
            />
          </div>
          <div class="tools">
            {index > 0 && <Action label="Previous" icon="arrow-left" harmless onClick={() => go(index - 1)} />}
            <Action
              label={last ? 'Finish' : 'Next'}
              icon={last ? 'check' : 'arrow-right'}
              harmless
              onClick={() => go(last ? undefined : index + 1)}
              focus={moved && settled}
            />
          </div>
        </div>
      </Dock>
    </Screen>
  );
}

function Options({ entry: { item, status, choice }, focus }: { entry: ItemState; focus: boolean }): VNode {
  const open = status !== 'applied' && status !== 'dismissed';
  return (
    <Section title="Options">
      <ol class="items boxed numbered">
        {item.options.map(({ name, summary }, option) => {
          const recommended = option === item.recommended;
          const chosen = choice?.name === name;
          return (
            <li key={option}>
              <div class="stack tight">
                <p>
                  <strong>
                    <Inline text={name} />
                  </strong>{' '}
                  {recommended && <Tag tone="good">recommended</Tag>} {chosen && <Tag>your choice</Tag>}
                </p>
                <Prose text={summary} />
                {recommended && <Prose text={item.why} muted />}
              </div>
              {open && (
                <Button
                  primary={recommended && status === 'open'}
                  onClick={() => send({ type: 'choose', items: [item.id], option })}
                  focus={focus && recommended}
                >
                  Choose<i class="unseen"> {name}</i>
                </Button>
              )}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

function Comment({ entry: { item, comment = '' } }: { entry: ItemState }): VNode {
  const [text, setText] = useDraft(`comment ${item.id}`, comment, comment);
  const save = (): void => send({ type: 'comment', item: item.id, text });
  return (
    <div class="composer">
      <TextBox
        label="Comment"
        look="labelled"
        placeholder="It goes into the exported agenda"
        value={text}
        onInput={setText}
        onEnter={save}
      />
      <Button disabled={text === comment} onClick={save}>
        Save comment
      </Button>
    </div>
  );
}
