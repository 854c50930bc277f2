import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { price } from '../../src/render/estimate';
import type { Asking, Form } from '../../src/render/messages';
import { capitalised } from '../../src/util/text';
import { discardDrafts, useDraft } from '../draft';
import { Action, FileLink } from '../parts/action';
import { Button, TextBox } from '../parts/controls';
import { Icon } from '../parts/icon';
import { Dock, Remark, Screen, Section } from '../parts/layout';
import { Lines } from '../parts/lines';
import { ProtocolPicker, useProtocol } from '../parts/protocols';
import { command, send } from '../store';
import { ContextList } from './context';

export function Ask({ asking }: { asking: Asking }): VNode {
  const { job, origin, firstCall } = asking;
  const isIdle = asking.isChange && asking.context.items.length === 0;
  const [form, setForm] = useDraft('form', 0, asking.form);
  // Once this screen is left, the journal has the text with its secrets masked, so the unmasked drafts must go.
  useEffect(() => () => discardDrafts('form', 'source'), []);

  const change = (part: Partial<Form>): void => {
    setForm({ ...form, ...part });
    send({ type: 'form', form: { ...form, ...part } });
  };
  const ask = (): void => send({ type: 'ask', form: { ...form, options: form.options.filter((name) => name.trim()) } });
  const cost = firstCall ? <strong>{capitalised(price(firstCall.estimate))}</strong> : 'No model is set up yet';

  return (
    <Screen name="Ask" width="narrow">
      <div class="page">
        <header class="masthead">
          <p class="eyebrow">{origin ?? 'New deliberation'}</p>
          <h1>{job?.title ?? 'What are you deciding?'}</h1>
          {job?.path && (
            <Remark icon="file">
              <FileLink path={job.path} />
            </Remark>
          )}
          {!job && (
            <TextBox
              label="What are you deciding?"
              look="large"
              placeholder="Ask in a sentence, or leave this blank to have the question proposed"
              value={form.question}
              onInput={(question) => change({ question })}
              onEnter={ask}
              focus
            />
          )}
        </header>
        {!job && <Approach form={form} change={change} />}
        <ContextList asking={asking} />
      </div>
      <Dock>
        <div class="row spread">
          <div class="cost">
            <p>
              {isIdle ? 'Nothing to send' : cost}{' '}
              <Action label={firstCall?.model ?? 'Choose a model'} icon="chip" onClick={command('chooseModel')} />
            </p>
            <p class="muted small">
              <Icon name="lock-small" /> Nothing has left this machine yet.
            </p>
          </div>
          <Button primary disabled={isIdle} onClick={ask} focus={job !== undefined}>
            {job?.action ?? 'Frame the decision'}
          </Button>
        </div>
      </Dock>
    </Screen>
  );
}

function Approach({ form, change }: { form: Form; change: (part: Partial<Form>) => void }): VNode {
  const compares = useProtocol(form.protocol)?.comparesOptions;
  return (
    <>
      <Section title="Protocol">
        <ProtocolPicker value={form.protocol} onChange={(protocol) => change({ protocol })} />
      </Section>
      {(compares || form.options.length > 0) && (
        <Section title="Options" hint="Optional: framing proposes them otherwise">
          <Lines noun="option" lines={form.options} onChange={(options) => change({ options })} />
        </Section>
      )}
    </>
  );
}
