import type { VNode } from 'preact';
import type { State } from '../../src/domain/journal/state';
import { useDraft } from '../draft';
import { Button, TextBox } from '../parts/controls';
import { Fold } from '../parts/layout';
import { send } from '../store';

/** The way back to the question while framing is paused. */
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
