import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { byKind, keptFindings, type Investigation } from '../../src/domain/deliberation/investigation';
import type { State } from '../../src/domain/journal/state';
import { lastLineOf } from '../../src/domain/sources/context';
import { counted } from '../../src/util/text';
import { ClaimView, QuoteChip } from '../blocks/claim';
import { Research, Unfold } from '../blocks/speech';
import { Checkbox, toggled } from '../parts/controls';
import { Fold, Section } from '../parts/layout';
import { Lines } from '../parts/lines';
import type { Editing } from './editing';

/** What the investigation found, for the user to strike from or add to. */
export function Findings({ investigation, brief, change }: Editing & { investigation?: Investigation }): VNode {
  const { struck = [], facts = [] } = brief;
  const [open, setOpen] = useState(false);
  const groups = byKind(investigation?.findings ?? []);
  const aside = groups.length > 0 && (
    <span class="row muted small">
      Untick what is wrong <Unfold open={open} onToggle={setOpen} />
    </span>
  );
  return (
    <Section title={groups.length > 0 ? 'Findings' : 'Facts'} aside={aside}>
      {groups.map(({ title, findings }) => (
        <div key={title} class="stack tight">
          <h3 class="muted small">{title}</h3>
          <ul class="items stack tight findings">
            {findings.map((finding) => (
              <li key={finding.id} class={struck.includes(finding.id) ? `${finding.kind} struck` : finding.kind}>
                <Checkbox
                  label={`Keep ${finding.id.toLowerCase()}`}
                  checked={!struck.includes(finding.id)}
                  onChange={(kept) => change({ struck: toggled(struck, finding.id, !kept) })}
                />
                <ClaimView claim={finding} open={open} />
              </li>
            ))}
          </ul>
        </div>
      ))}
      {groups.length > 0 && facts.length > 0 && <h3 class="muted small">From you</h3>}
      <Lines noun="fact" lines={facts} onChange={(lines) => change({ facts: lines })} />
      {investigation && investigation.research.length > 0 && (
        <Fold title="What was read" detail={readingLine(investigation)}>
          <Reading investigation={investigation} />
        </Fold>
      )}
    </Section>
  );
}

/** The findings once the run has begun: read-only, and without those that the user struck. */
export function InvestigationFold({ investigation, brief }: Pick<State, 'investigation' | 'brief'>): VNode | null {
  const findings = keptFindings(investigation, brief);
  if (!investigation || findings.length + investigation.research.length === 0) return null;
  return (
    <Fold title="Investigation" detail={`${counted(findings.length, 'finding')}, ${readingLine(investigation)}`}>
      <div class="stack">
        {findings.map((finding) => (
          <ClaimView key={finding.id} claim={finding} open />
        ))}
        <Reading investigation={investigation} />
      </div>
    </Fold>
  );
}

const readingLine = ({ research, passages }: Investigation): string =>
  counted(research.length, 'lookup') +
  (passages.length > 0 ? `, ${counted(passages.length, 'passage')} passed on` : '');

function Reading({ investigation: { research, passages } }: { investigation: Investigation }): VNode {
  return (
    <div class="stack tight">
      <div class="chips">
        {passages.map((passage) => (
          <QuoteChip quote={{ ...passage, from: passage.firstLine, to: lastLineOf(passage) }} />
        ))}
      </div>
      <Research calls={research} />
    </div>
  );
}
