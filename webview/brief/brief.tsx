import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { answerLines, type Brief } from '../../src/domain/deliberation/brief';
import type { State } from '../../src/domain/journal/state';
import { discardDrafts, useDraft } from '../draft';
import { Experiments } from '../experiments/experiments';
import { Button, TextBox } from '../parts/controls';
import { Notice, Screen, Section } from '../parts/layout';
import { Lines } from '../parts/lines';
import { ShowSent } from '../parts/masthead';
import { Prose } from '../parts/prose';
import { useProtocol } from '../parts/protocols';
import { SignalList } from '../parts/signals';
import { send } from '../store';
import type { Editing } from './editing';
import { Findings } from './findings';
import { Options } from './options';
import { PlanView, StartDock } from './plan';

export function BriefScreen({ state, proposed }: { state: State; proposed: Brief }): VNode {
  const { framing } = state;
  // Framing again is one more call, which discards the edits to the last proposal.
  const [brief, setBrief] = useDraft('brief', state.meter.calls, proposed);
  useEffect(() => () => discardDrafts('brief'), []);
  const protocol = useProtocol(brief.protocol);
  const change = (part: Partial<Brief>): void => {
    setBrief({ ...brief, ...part });
    send({ type: 'brief', brief: tidy({ ...brief, ...part }) });
  };
  const editing = { brief, change };
  const quickAnswer = <QuickAnswer text={framing?.quickAnswer.text} brief={brief} />;

  return (
    <Screen name="Brief">
      <div class="page">
        <header class="masthead">
          <div class="row spread">
            <h1 class="eyebrow">Brief · edit anything, then start</h1>
            <ShowSent />
          </div>
          <TextBox
            label="Decision"
            look="seamless title"
            value={brief.question}
            onInput={(question) => change({ question })}
          />
          <TextBox
            label="What is at stake"
            look="seamless muted"
            placeholder="What is at stake"
            value={brief.stakes}
            onInput={(stakes) => change({ stakes })}
          />
        </header>
        {framing?.advice.map((advice) => (
          <Notice tone="neutral" icon="lightbulb">
            <Prose text={advice} />
          </Notice>
        ))}
        {framing?.easy && quickAnswer}
        <div class="brief">
          <div class="sections">
            <Options {...editing} compared={protocol?.comparesOptions ?? true} />
            <Findings {...editing} investigation={state.investigation} />
            <Experiments state={state} />
            <Criteria {...editing} />
            {protocol?.asksQuestions && brief.questions.length > 0 && <Questions {...editing} />}
            <FrameAgain brief={brief} framedFor={state.ask.protocol} />
            {!framing?.easy && quickAnswer}
            {framing && (
              <Section title="Is it worth deliberating?">
                <SignalList signals={framing.signals} />
              </Section>
            )}
          </div>
          <PlanView {...editing} suggestion={framing?.suggestion} />
        </div>
      </div>
      <StartDock {...editing} onStart={() => send({ type: 'start', brief: tidy(brief) })} />
    </Screen>
  );
}

/** Drops the lines that were added and left blank, and `quick`, which only the quick answer's button may set. */
function tidy(brief: Brief): Brief {
  const filled = (text: string): boolean => text.trim() !== '';
  return {
    ...brief,
    options: brief.options.filter(({ name, summary }) => filled(name + summary)),
    mustHaves: brief.mustHaves.filter(filled),
    niceToHaves: brief.niceToHaves.filter(filled),
    facts: brief.facts?.filter(filled),
    quick: undefined,
  };
}

function Criteria({ brief, change }: Editing): VNode {
  return (
    <div class="pair">
      <Section title="Must have">
        <Lines noun="must-have" lines={brief.mustHaves} onChange={(mustHaves) => change({ mustHaves })} />
      </Section>
      <Section title="Nice to have">
        <Lines noun="nice-to-have" lines={brief.niceToHaves} onChange={(niceToHaves) => change({ niceToHaves })} />
      </Section>
    </div>
  );
}

function Questions({ brief, change }: Editing): VNode {
  const { questions } = brief;
  return (
    <Section title="What the workspace cannot tell" hint="Skip any">
      {questions.map(({ text, answer }, index) => (
        <TextBox
          key={index}
          label={text}
          look="labelled"
          value={answer}
          onInput={(typed) => change({ questions: questions.with(index, { text, answer: typed }) })}
        />
      ))}
    </Section>
  );
}

/** Offered once the user has told framing something new, or chosen a protocol that it did not prepare for. */
function FrameAgain({ brief, framedFor }: { brief: Brief; framedFor: string }): VNode | null {
  if (answerLines(brief).length === 0 && !brief.struck?.length && brief.protocol === framedFor) return null;
  return (
    <div class="row">
      <Button icon="refresh" onClick={() => send({ type: 'frameAgain', brief: tidy(brief) })}>
        Frame again
      </Button>
      <span class="muted small">One more step, in case your changes affect the rest of the brief.</span>
    </div>
  );
}

function QuickAnswer({ text, brief }: { text?: string; brief: Brief }): VNode | null {
  if (!text?.trim()) return null;
  return (
    <Section title="Quick answer" hint="For you alone: no speaker sees it">
      <Prose text={text} />
      <div class="row">
        <Button icon="zap" onClick={() => send({ type: 'start', brief: { ...tidy(brief), quick: true } })}>
          Take the quick answer
        </Button>
        <span class="muted small">Skips the debate. You still decide, and can save an ADR.</span>
      </div>
    </Section>
  );
}
