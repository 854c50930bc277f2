import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { isSettled } from '../../src/domain/deliberation/experiment';
import type { Answers, Pause, Question } from '../../src/domain/deliberation/pause';
import { needsKey, remedyIn } from '../../src/domain/fault';
import { mayWithdraw, type State } from '../../src/domain/journal/state';
import { draftOf, useDraft } from '../draft';
import { useFocus } from '../focus';
import { Choice } from '../parts/choice';
import { Button, isTyping, TextBox } from '../parts/controls';
import { Fold, Notice } from '../parts/layout';
import { Inline, Prose } from '../parts/prose';
import { command, send, useView } from '../store';

const INTERRUPTED: Pause = {
  cause: 'stopped',
  message: 'This deliberation was interrupted.',
  remedy: 'Resume continues from the last finished step. Nothing is paid for twice.',
};

const LOOKS = {
  stopped: { tone: 'neutral', icon: 'debug-pause' },
  question: { tone: 'neutral', icon: 'question' },
  experiment: { tone: 'neutral', icon: 'beaker' },
  cap: { tone: 'warning' },
  fault: { tone: 'bad' },
} as const;

/** The answers that the user has picked or typed. A suggestion alone is nobody's answer. */
export const typedAnswers = ({ pause }: State): Answers | undefined =>
  pause?.inquiry && (draftOf('answers', pause.inquiry.key) as Answers | undefined);

const resume = (answers?: Answers): void => send({ type: 'resume', answers });

/** Why an unfinished run has paused, and the ways to continue. Nothing while it runs. */
export function Paused({ state }: { state: State }): VNode | null {
  const { active, readOnly, pause: updated } = useView((view) => view.status);
  if (state.pause) return <PauseView state={state} pause={updated ?? state.pause} />;
  const interrupted = !active && !readOnly && state.stage !== 'complete';
  return interrupted ? <PauseView state={state} pause={INTERRUPTED} /> : null;
}

function PauseView({ state, pause }: { state: State; pause: Pause }): VNode {
  const { cause, message, remedy, fault, inquiry } = pause;
  // If a role's model cannot be used, choosing another one is a way out, whatever the pause asks.
  const unready = state.segments.at(-1)?.cast.filter(({ problem }) => problem) ?? [];
  // While an experiment has no result, resuming would only pause again.
  const waits = cause === 'experiment' && !state.experiments.every(isSettled);
  const back = mayWithdraw(state) && `Back to the ${state.verdict ? 'verdict' : 'brief'}`;
  const mayRetry = !waits && (cause !== 'question' || unready.length > 0 || !inquiry);
  // A stray key must not consent to anything, so no answer takes the focus, and a note being typed keeps it.
  const [typing] = useState(isTyping);
  // At the cap, resuming helps only once the setting has changed.
  const retryLeads = mayRetry && cause !== 'cap';
  const ref = useFocus(!typing && !retryLeads);
  // A tall pause is shown from its top, so that no suggested answer is confirmed unseen.
  useLayoutEffect(() => {
    if (typing) return undefined;
    const show = (): void => ref.current?.scrollIntoView({ block: 'start' });
    show();
    // The toolkit draws its controls a frame later.
    const frame = requestAnimationFrame(show);
    return () => cancelAnimationFrame(frame);
  }, [inquiry?.key]);
  const asked = inquiry && <Inquiry id={inquiry.key} questions={inquiry.questions} leads={!retryLeads} />;
  return (
    <section ref={ref} class="pause" aria-label="Paused" tabIndex={-1}>
      <Notice {...LOOKS[cause]}>
        <div class="stack">
          <div>
            <p class="lead">{message}</p>
            <p>{remedyIn('editor', remedy)}</p>
          </div>
          {!retryLeads && asked}
          <div class="row">
            {mayRetry && (
              <Button primary={retryLeads} onClick={() => resume()} focus={!typing && retryLeads}>
                Resume
              </Button>
            )}
            {[fault, ...unready.map((member) => member.fault)].some(needsKey) && (
              <Button onClick={command('setKey')}>Set API key</Button>
            )}
            {(unready.length > 0 || (fault && fault !== 'storage')) && (
              <Button onClick={command('chooseModel')}>Choose another model</Button>
            )}
            {back && <Button onClick={() => send({ type: 'withdraw' })}>{back}</Button>}
          </div>
          {retryLeads && asked}
        </div>
      </Notice>
    </section>
  );
}

/** With `leads`, answering is the main way to continue, and Resume is secondary or absent. */
function Inquiry({ id, questions, leads }: { id: string; questions: readonly Question[]; leads: boolean }): VNode {
  const suggested = Object.fromEntries(questions.map((question) => [question.id, question.suggested ?? '']));
  const [typed, setTyped] = useDraft<Answers>('answers', id, {});
  const answers = { ...suggested, ...typed };
  const [only] = questions;
  if (only && questions.length === 1 && !only.free) return <ClosedQuestion question={only} leads={leads} />;
  return (
    <>
      {questions.map((question) => (
        <OpenQuestion
          key={question.id}
          question={question}
          answer={answers[question.id] ?? ''}
          onAnswer={(answer) => setTyped({ ...typed, [question.id]: answer })}
        />
      ))}
      <div class="row">
        <Button
          primary
          disabled={questions.some((question) => !answers[question.id]?.trim())}
          onClick={() => resume(answers)}
        >
          Continue
        </Button>
      </div>
    </>
  );
}

/** A lone question with fixed answers takes one click. */
function ClosedQuestion({ question, leads }: { question: Question; leads: boolean }): VNode {
  const { id, text, choices, suggested } = question;
  return (
    <>
      <Prose text={text} />
      {choices.map(({ value, label, effect }) => (
        <div key={value} class="row">
          <Button
            primary={leads && (value === suggested || choices.length === 1)}
            onClick={() => resume({ [id]: value })}
          >
            {label}
          </Button>
          <span class="effect">
            <Inline text={effect} />
          </span>
        </div>
      ))}
    </>
  );
}

interface OpenQuestionProps {
  readonly question: Question;
  readonly answer: string;
  readonly onAnswer: (answer: string) => void;
}

function OpenQuestion({ question: { text, choices, free, suggested }, answer, onAnswer }: OpenQuestionProps): VNode {
  // What was typed stays in its field when a choice is clicked.
  const [ownWords, setOwnWords] = useState(choices.some(({ value }) => value === answer) ? '' : answer);
  const type = (value: string): void => {
    setOwnWords(value);
    onAnswer(value);
  };
  if (choices.length === 0) return <TextBox label={text} look="labelled" value={answer} onInput={onAnswer} />;
  const rows = choices.map(({ value, label, effect }) => ({
    value,
    label,
    detail: value === suggested ? `**Recommended.** ${effect}` : effect,
  }));
  return (
    <div class="stack tight open-question">
      <Prose text={text} />
      <Choice label={text} look="rows" value={answer} choices={rows} onChange={onAnswer} />
      {free && (
        <TextBox
          label={`In your own words: ${text}`}
          placeholder="Or answer in your own words"
          value={ownWords}
          onInput={type}
        />
      )}
    </div>
  );
}

/** Lets the user change the question while framing is paused. */
export function Reword({ state: { ask, brief, pause } }: { state: State }): VNode {
  const asked = brief?.question ?? ask.question;
  const [question, setQuestion] = useDraft('question', asked, asked);
  const changed = question.trim() !== '' && question !== asked;
  const submit = (): void => {
    if (changed) send({ type: 'reword', question });
  };
  return (
    <Fold title="Reword the question" startsOpen={pause?.fault === 'refusal' || changed}>
      <div class="composer">
        <TextBox label="Your question" value={question} onInput={setQuestion} onEnter={submit} />
        <Button disabled={!changed} onClick={submit}>
          Ask again
        </Button>
      </div>
    </Fold>
  );
}
