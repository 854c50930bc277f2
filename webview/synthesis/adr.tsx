import { applyPatch, structuredPatch } from 'diff';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { price } from '../../src/render/estimate';
import type { AdrPreview } from '../../src/render/messages';
import { useDraft } from '../draft';
import { Action, FileLink } from '../parts/action';
import { Choice } from '../parts/choice';
import { Button, Checkbox, TextBox, toggled } from '../parts/controls';
import { Diff } from '../parts/diff';
import { Dock, Notice, Screen, Section } from '../parts/layout';
import { Inline } from '../parts/prose';
import { send } from '../store';

const STATUSES = [
  { value: 'proposed', label: 'Proposed' },
  { value: 'accepted', label: 'Accepted' },
] as const;

/** The text as the user has it, and the proposed text that they began from. */
interface Edited {
  readonly base: string;
  readonly text: string;
}

/** Carries a change in the proposed text, such as a new status, into the user's. False where the two collide. */
function carry({ base, text }: Edited, proposed: string): string | false {
  if (text === base) return proposed;
  return applyPatch(text, structuredPatch('', '', base, proposed, '', '', { context: 1 }), { fuzzFactor: 1 });
}

/** `subject` changes with each save. Until then edits are carried over, even to another decision. */
export function AdrScreen({ preview, subject }: { preview: AdrPreview; subject: string }): VNode {
  const { status, wording, estimate, sections, supersedes, alsoEdits, notices } = preview;
  const [ownPath, setPath] = useDraft<string | undefined>('adrPath', subject, undefined);
  const [edited, setEdited] = useDraft<Edited | undefined>('adrText', subject, undefined);
  // A text field knows only LF, so a record's own line ends are put back when it is saved.
  const lineEnd = preview.text.includes('\r\n') ? '\r\n' : '\n';
  const proposed = preview.text.replaceAll(lineEnd, '\n');
  const carried = useMemo(() => (edited ? carry(edited, proposed) : proposed), [edited, proposed]);
  const text = carried === false ? (edited?.text ?? '') : carried;
  const saved = (): string => (edited ? text.replaceAll('\n', lineEnd) : preview.text);
  const path = ownPath ?? preview.path;

  const choices = {
    status,
    path: ownPath,
    plain: wording === 'plain',
    sections: sections?.filter(({ taken }) => taken).map(({ id }) => id),
    supersedes: supersedes.filter(({ taken }) => taken).map((record) => record.path),
  };
  const choose = (change: Partial<typeof choices>): void => send({ type: 'previewAdr', ...choices, ...change });
  // The changes to a draft differ with the wording, so they go back to their defaults.
  const setPlain = (plain: boolean): void => choose({ plain, sections: undefined });
  const cost = estimate && `Cost: ${price(estimate)}.`;
  if (wording === 'pending') return <Wording cost={cost} onSkip={() => setPlain(true)} />;

  return (
    <Screen name="ADR preview" width="narrow">
      <div class="page">
        <header class="masthead">
          <p class="eyebrow">Nothing is written until you save</p>
          <h1>{sections ? 'Complete the draft' : 'Save as ADR'}</h1>
        </header>
        <div class="composer">
          <TextBox label="Path" look="labelled code" value={path} onInput={setPath} onEnter={() => choose({})} />
          {preview.hasStatus && (
            <Choice
              label="Status"
              look="tabs"
              value={status}
              choices={STATUSES}
              onChange={(to) => choose({ status: to })}
            />
          )}
        </div>
        {wording && (
          <div class="row">
            <Checkbox
              label="Word it in the team's voice"
              checked={wording === 'model'}
              onChange={(on) => setPlain(!on)}
            >
              Word it in the team's voice
            </Checkbox>
            {cost && <span class="muted small">{cost}</span>}
          </div>
        )}
        {notices.map((notice) => (
          <Notice tone="warning">{notice}</Notice>
        ))}
        {supersedes.length > 0 && (
          <Section title="Goes against">
            {supersedes.map(({ path: record, title, why, taken }) => (
              <div key={record} class="stack field toggle">
                <Checkbox
                  label={`Supersede ${title}`}
                  checked={taken}
                  onChange={(on) => choose({ supersedes: toggled(choices.supersedes, record, on) })}
                >
                  Supersede {title}
                </Checkbox>
                <p class="muted">
                  <Inline text={why} /> <FileLink path={record} />
                </p>
              </div>
            ))}
          </Section>
        )}
        {sections && sections.length > 0 && (
          <Section title="Changes to the draft" hint="Your words stay unless you tick">
            {sections.map(({ id, heading, before, after, taken }) => (
              <div key={id} class="stack tight">
                <Checkbox
                  label={`Change ${heading}`}
                  checked={taken}
                  onChange={(on) => choose({ sections: toggled(choices.sections ?? [], id, on) })}
                >
                  {heading}
                </Checkbox>
                <Diff before={before} after={after} />
              </div>
            ))}
          </Section>
        )}
        {carried === false && (
          <Notice tone="warning">
            <p>You have edited the lines that this choice changes, so the text below is still yours and lacks it.</p>
            <Button onClick={() => setEdited(undefined)}>Discard my edits</Button>
          </Notice>
        )}
        <TextBox
          label="Text"
          look="labelled code tall"
          value={text}
          onInput={(typed) => setEdited({ base: proposed, text: typed })}
        />
        {alsoEdits.map((edit) => (
          <Section key={edit.path} title="Also changes" aside={<FileLink path={edit.path} />}>
            <Diff before={edit.before} after={edit.after} />
          </Section>
        ))}
      </div>
      <Dock>
        <div class="row spread">
          <Action label="Back" icon="arrow-left" harmless onClick={() => send({ type: 'closeAdr' })} />
          <Button primary icon="save" onClick={() => send({ type: 'saveAdr', ...choices, path, text: saved() })} focus>
            Save ADR
          </Button>
        </div>
      </Dock>
    </Screen>
  );
}

function Wording({ cost, onSkip }: { cost?: string; onSkip: () => void }): VNode {
  return (
    <Screen name="Wording the ADR" width="narrow">
      <div class="page">
        <header class="masthead">
          <p class="eyebrow">Nothing is written until you save</p>
          <h1>Wording the ADR</h1>
        </header>
        <div role="status">
          <Notice tone="neutral" icon="loading">
            One model call reads the result and your team's latest records, and writes this one in their voice. Code
            then checks each reason, path and number against the result. {cost}
          </Notice>
        </div>
      </div>
      <Dock>
        <div class="row spread">
          <Action label="Back" icon="arrow-left" harmless focus onClick={() => send({ type: 'closeAdr' })} />
          <Button onClick={onSkip}>Use the result's own words</Button>
        </div>
      </Dock>
    </Screen>
  );
}
