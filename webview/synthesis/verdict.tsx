import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Confidence, Level, Verdict } from '../../src/domain/verdict';
import { capitalised, counted } from '../../src/util/wording';
import { BlockView } from '../blocks/block';
import { ClaimView } from '../blocks/claim';
import { ListView } from '../blocks/list';
import { Unfold } from '../blocks/speech';
import { useFocus } from '../focus';
import { Notice, Remark, Section } from '../parts/layout';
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

interface HeadlineProps {
  readonly verdict: Verdict;
  readonly quotes: { readonly found: number; readonly struck: number };
}

/** The point, in ten seconds: what weakened the debate, then what came of it and how firmly. */
export function Headline({ verdict, quotes }: HeadlineProps): VNode {
  const { caveats, headline, summary, recommendation, confidence, quickAnswer } = verdict;
  return (
    <section ref={useFocus()} class="stack" aria-label="Verdict" tabIndex={-1}>
      <Caveats caveats={caveats} />
      <div class={recommendation ? 'verdict recommends' : 'verdict'}>
        <div class="row spread">
          <p class="eyebrow">{recommendation ? 'Recommendation' : 'Result'}</p>
          {confidence && <Gauge level={confidence.level} />}
        </div>
        <h2>
          <Inline text={headline} />
        </h2>
        <Prose text={summary} />
        <div class="grounds">
          {confidence && <Reasons confidence={confidence} />}
          <Remark icon="quote">
            {counted(quotes.found, 'quote')} found in the files, {quotes.struck} struck.
          </Remark>
          {quickAnswer && <Remark icon="zap">{quickAnswer}</Remark>}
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
  const { factors, blocks, dissent, givenUp, verify, revisit } = verdict;
  return (
    <>
      {factors.length > 0 && (
        <Section title={verdict.recommendation ? 'Deciding factors' : 'What was learned'}>
          <ol class="factors">
            {factors.map((factor) => (
              <Factor factor={factor} />
            ))}
          </ol>
        </Section>
      )}
      {blocks.map((block) => (
        <BlockView block={block} startsOpen />
      ))}
      <div class="pair">
        {dissent && (
          <Section title="Strongest dissent">
            <blockquote class="dissent">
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
      <div class="pair">
        {verify.length > 0 && (
          <Section title="Verify before committing">
            <ListView tone="warning" items={verify.map(({ claim, check }) => ({ text: claim, detail: check }))} />
          </Section>
        )}
        {revisit.length > 0 && (
          <Section title="When to revisit">
            <ListView tone="neutral" items={revisit.map((text) => ({ text }))} />
          </Section>
        )}
      </div>
    </>
  );
}

function Factor({ factor: { text, claims } }: { factor: Verdict['factors'][number] }): VNode {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <div class="stack tight">
        <Prose text={text} />
        {claims.map((claim) => (
          <ClaimView key={claim.id} claim={claim} open={open} />
        ))}
      </div>
      {claims.length > 0 && <Unfold open={open} onToggle={setOpen} />}
    </li>
  );
}
