import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isSourced, type QuoteCounts } from '../../src/domain/deliberation/blocks';
import { isShown, type Confidence, type Factor, type Level, type Verdict } from '../../src/domain/deliberation/verdict';
import { amendmentLines } from '../../src/render/result';
import { capitalised, counted } from '../../src/util/text';
import { BlockView, ListView } from '../blocks/block';
import { ClaimView } from '../blocks/claim';
import { Unfold } from '../blocks/speech';
import { useFocus } from '../focus';
import { FileLink } from '../parts/action';
import { Notice, Remark, Section, Tag } from '../parts/layout';
import { Inline, Prose } from '../parts/prose';

export function Caveats({ caveats }: { caveats: readonly string[] }): VNode | null {
  if (caveats.length === 0) return null;
  return (
    <Notice tone="warning">
      <ul aria-label="Caveats">
        {caveats.map((caveat) => (
          <li>{caveat}</li>
        ))}
      </ul>
    </Notice>
  );
}

/** The point, in ten seconds: what weakened the debate, then what came of it and how firmly. */
export function Headline({ verdict, quotes }: { verdict: Verdict; quotes: QuoteCounts }): VNode {
  const { caveats, headline, summary, recommendation, confidence, hingesOn } = verdict;
  return (
    <section ref={useFocus()} class="stack" aria-label="Verdict" tabIndex={-1}>
      <Caveats caveats={caveats} />
      <div class={recommendation ? 'card stack verdict recommends' : 'card stack verdict'}>
        <div class="row spread">
          <p class="eyebrow">{recommendation ? 'Recommendation' : 'Result'}</p>
          {confidence && <Gauge level={confidence.level} />}
        </div>
        <h2>
          <Inline text={headline} />
        </h2>
        <Prose text={summary} />
        <div class="stack grounds">
          {amendmentLines(verdict).map(({ label, text }) => (
            <Remark icon="edit">
              <strong>{label}:</strong> <Inline text={text} />
            </Remark>
          ))}
          {hingesOn && (
            <Remark icon="milestone">
              <strong>Hinges on:</strong> <Inline text={hingesOn} />
            </Remark>
          )}
          {confidence && <Reasons confidence={confidence} />}
          <Remark icon="quote">
            {counted(quotes.found, 'quote')} found in the files,{' '}
            {quotes.picked && `${quotes.picked} picked from a menu, `}
            {quotes.struck} struck.
          </Remark>
        </div>
      </div>
    </section>
  );
}

export function Gauge({ level }: { level: Level }): VNode {
  return (
    <span class={`gauge ${level}`}>
      <span class="gauge-bars" aria-hidden="true">
        <i />
        <i />
        <i />
      </span>
      {capitalised(level)} confidence
    </span>
  );
}

function Reasons({ confidence: { level, rated, reason, doubts } }: { confidence: Confidence }): VNode {
  return (
    <>
      <Remark icon="law">
        {rated !== level && `Rated ${rated}, then lowered to ${level}. `}
        <Inline text={reason} />
      </Remark>
      {doubts.map((doubt) => (
        <Remark tone="warning" icon="arrow-down">
          {doubt}
        </Remark>
      ))}
    </>
  );
}

export function Reasoning({ verdict }: { verdict: Verdict }): VNode {
  const { factors, blocks, dissent, givenUp, verify, steps, sideFindings, revisit, quickAnswer } = verdict;
  return (
    <>
      {factors.length > 0 && (
        <Section title={verdict.recommendation ? 'Deciding factors' : 'What was learned'}>
          <ol class="items numbered stack factors">
            {factors.map((factor) => (
              <FactorView factor={factor} />
            ))}
          </ol>
        </Section>
      )}
      {verify.length > 0 && (
        <ListView
          title="Verify before committing"
          tone="warning"
          items={verify.map(({ claim, check }) => ({ text: claim, detail: check }))}
        />
      )}
      {steps.length > 0 && <Steps steps={steps} />}
      {sideFindings.length > 0 && <ListView title="Found on the way" tone="neutral" items={sideFindings} />}
      {blocks.map((block) => (
        <BlockView block={block} startsOpen />
      ))}
      <div class="pair">
        {dissent && (
          <Section title="Strongest dissent">
            <blockquote class="stack tight dissent">
              <Prose text={dissent.text} />
              <p class="muted small">{dissent.by}</p>
            </blockquote>
          </Section>
        )}
        {givenUp && (
          <Section title="What is given up">
            <Prose text={givenUp} />
          </Section>
        )}
      </div>
      {revisit.length > 0 && (
        <ListView title="When to revisit" tone="neutral" items={revisit.map((text) => ({ text }))} />
      )}
      {quickAnswer && (
        <Remark icon="zap">
          <Inline text={quickAnswer} />
        </Remark>
      )}
    </>
  );
}

function FactorView({ factor }: { factor: Factor }): VNode {
  const { text, claims } = factor;
  const [open, setOpen] = useState(false);
  return (
    <li>
      <div class="stack tight">
        <Prose text={text} />
        {!isShown(factor) && (
          <div class="chips">
            <Tag tone="warning">{claims.some(isSourced) ? 'Inferred: the quotes do not show it' : 'Unsourced'}</Tag>
          </div>
        )}
        {claims.map((claim) => (
          <ClaimView key={claim.id} claim={claim} open={open} />
        ))}
      </div>
      {claims.length > 0 && <Unfold open={open} onToggle={setOpen} />}
    </li>
  );
}

function Steps({ steps }: Pick<Verdict, 'steps'>): VNode {
  return (
    <Section title="Proposed steps">
      <ol class="items numbered stack factors">
        {steps.map(({ text, files }) => (
          <li>
            <div class="stack tight">
              <Prose text={text} />
              <div class="step-files small">
                {files.map(({ path, isNew }) =>
                  isNew ? (
                    <span class="muted">
                      {path} <Tag>new</Tag>
                    </span>
                  ) : (
                    <FileLink path={path} />
                  ),
                )}
              </div>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}
