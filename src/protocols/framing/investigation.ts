import type { Brief } from '../../domain/deliberation/brief';
import {
  byKind,
  findingId,
  keptFindings,
  type Finding,
  type Investigation,
} from '../../domain/deliberation/investigation';
import { includedItems, type Context, type Excerpt } from '../../domain/sources/context';
import { joinPassages, linesWithin } from '../../domain/sources/passages';
import type { Citation } from '../../domain/sources/quotes';
import type { LookupBudget, StepContext } from '../../engine/roles';
import { passagesText } from '../../engine/steps/prefix';
import { section, sections } from '../../util/markdown';
import { sameName } from '../../util/text';
import { bulleted } from '../common/brief-text';
import { claimText } from '../common/transcript';
import type { Framed } from './reply';

// The investigation is the first half of framing's conversation, so that its findings cost no call of their own.

export const LOOKUPS: LookupBudget = { full: 20, short: 3, perTurn: 5 };
/** For the history, which even a workspace that is wholly in the context has. */
const SPARE_LOOKUPS = 3;

export const INVESTIGATION_WORDS = 500;

export const INVESTIGATION_TASK = `First investigate, as an engineer would before a design meeting. The text above was picked by keywords, so the code that matters may be missing or cut short. Find the code that this decision would change and read it, then what calls it, and its limits and settings. Ask git_blame or git_log why it is as it is, and what was tried before. Search for the names that the code itself would use. Stop as soon as another lookup would not change the options.

Report what you found, and take no side: the findings go to every speaker, so recommend nothing in them and compare no options. If the code contradicts something that the question takes for granted, report that first. Say that something is absent only if a finished search showed so, and say what you searched for.`;

/** A workspace with few files left to read gets a lookup for every second one. */
export function lookupsFor(context: Context): LookupBudget {
  const whole = new Set(includedItems(context).flatMap(({ path, partial }) => (partial ? [] : path)));
  const useful = SPARE_LOOKUPS + Math.ceil(Math.max(0, (context.fileCount ?? Infinity) - whole.size) / 2);
  return { ...LOOKUPS, full: Math.min(LOOKUPS.full, useful) };
}

export interface InvestigationInput extends Pick<StepContext, 'check' | 'research'> {
  /** The context, and everything that was looked up. */
  readonly sources: readonly Excerpt[];
  readonly context: Context;
  /** The most that the central passages may take. */
  readonly tokens: number;
}

/** Adds to what an earlier framing found, so that the numbers of the findings that the user struck still hold. */
export function readInvestigation(
  said: Required<Pick<Framed, 'findings' | 'central'>>,
  reading: InvestigationInput,
  earlier?: Investigation,
): Investigation {
  const { sources, context, check, research, tokens } = reading;
  const known = earlier?.findings ?? [];
  const fresh = said.findings.filter(
    (finding) => finding.headline.trim() && !known.some((other) => sameName(other.headline, finding.headline)),
  );
  const findings = byKind(fresh.map((finding) => ({ ...finding, id: '', quotes: check(finding.quotes.map(neutral)) })))
    .flatMap((group) => group.findings)
    .map((finding, index) => ({ ...finding, id: findingId(known.length + index + 1) }));
  const central = said.central.flatMap((range) => linesWithin(sources, range));
  return {
    findings: [...known, ...findings],
    passages: joinPassages([...central, ...(earlier?.passages ?? [])], includedItems(context), tokens),
    research: [...(earlier?.research ?? []), ...research],
  };
}

/** The investigation argues for no change. */
const neutral = (citation: Citation): Citation => ({ ...citation, wouldChange: false });

/** The passages and the findings that the user kept, as roles read them. */
export function investigationText(investigation: Investigation | undefined, brief: Brief): string {
  const { passages = [], research = [] } = investigation ?? {};
  const inPassages = ({ quotes }: Finding): boolean => quotes.every((quote) => linesWithin(passages, quote).length > 0);
  const groups = byKind(keptFindings(investigation, brief)).map(({ title, findings }) =>
    sections(`${title}:`, ...findings.map((finding) => claimText(finding, { judge: !inPassages(finding) }))),
  );
  return sections(
    section('## Passages that a neutral investigation marked as central', passagesText(passages)),
    section('## Its findings, which you may rely on or dispute', sections(...groups)),
    // An absence has no quote, so this is its only evidence.
    section('## Its lookups, as code recorded them', bulleted(research)),
  );
}
