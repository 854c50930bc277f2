import type { Brief } from '../../domain/deliberation/brief';
import type { Verdict } from '../../domain/deliberation/verdict';
import type { Settings } from '../../domain/settings';
import type { Run } from '../../engine/run';
import { blockMarkdown, caveatsMarkdown, confidenceMarkdown } from '../../render/result';
import { bullets, inline, section, sections } from '../../util/markdown';
import { slug } from '../../util/slug';
import { measuredAndActions } from '../common/experiments';
import type { DebateSetup } from './setup';

const UNDECIDED = 'Not made yet.';

export const recordPath = ({ question }: Brief, { debateFolder }: Settings): string =>
  `${debateFolder}/debate-${slug(question)}.md`;

export function debateRecord(
  run: Run,
  { subject, preset, deep, allFresh, angles }: DebateSetup,
  verdict: Verdict,
): string {
  const wolf = angles.find(({ isWolf }) => isWolf);
  const text = sections(
    `# Debate: ${inline(run.brief.question)}`,
    caveatsMarkdown([...run.caveats]),
    bullets([
      `Date: ${run.today}`,
      `Preset: ${preset}`,
      `Depth: ${deep ? 'deep' : 'standard'}`,
      `Context: ${allFresh ? 'all-fresh' : 'hybrid'}`,
      `Lone wolf: ${wolf ? inline(wolf.title) : 'none'}`,
      'Status: decision needed',
    ]),
    section('## Subject', inline(subject)),
    section(
      '## Changed constraints',
      bullets(run.additions.flatMap(({ kind, text }) => (kind === 'constraint' ? inline(text) : []))),
    ),
    section('## Angles', bullets(angles.map(({ title, cares }) => inline(`${title}: ${cares}`)))),
    ...verdict.blocks.map((block) => blockMarkdown(block, 2)),
    section(
      '## Recommendation',
      sections(`**${inline(verdict.headline)}**`, inline(verdict.summary), confidenceMarkdown(verdict)),
    ),
    measuredAndActions(verdict, run.experiments),
    section('## Decision', UNDECIDED),
  );
  return `${text}\n`;
}

/** Sets the status and the first line of the Decision section, and leaves whatever the user has added. */
export function fillDecision(record: string, decision: string | undefined): string {
  return record
    .replace(
      /^- Status: (decision needed|decided)/m,
      `- Status: ${decision === undefined ? 'decision needed' : 'decided'}`,
    )
    .replace(
      /^(## Decision\s*\n)(Not made yet\.|Decided: .*)/m,
      (_, heading: string) => heading + (decision === undefined ? UNDECIDED : `Decided: ${inline(decision)}`),
    );
}
