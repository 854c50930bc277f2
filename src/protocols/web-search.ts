import * as z from 'zod';
import type { List } from '../domain/deliberation/blocks';
import { optionsOf, type Brief } from '../domain/deliberation/brief';
import type { ExpectedPhase, Role } from '../engine/roles';
import { isModelFault, type Run } from '../engine/run';
import { prose, ReplyKind, several } from '../engine/steps/reply';
import { section, sections } from '../util/markdown';
import { bulleted } from './common/brief-text';
import { nonBlank } from './common/claims';

const PHASE = { key: 'web-search', title: 'Web search' };

// It is kept from the workspace, since whatever it knows can end up in a search query.
const RESEARCHER: Role = { id: 'web', title: 'Web researcher', seat: 99, tier: 'strong', sees: 'web' };

const FINDINGS = new ReplyKind('findings', 'What a web search found.', () =>
  z.object({
    findings: several(
      prose(300, 'One fact, with its date and the name of its source.'),
      [0, 8],
      'The facts that matter most.',
    ),
  }),
);

export const webSearchOutline = ({ webSearch }: Brief): ExpectedPhase[] =>
  webSearch ? [{ ...PHASE, roles: [RESEARCHER], words: 250 }] : [];

/** An opt-in step before any protocol. If it fails, as when an administrator has turned it off, the run continues. */
export async function searchWeb(run: Run): Promise<void> {
  await run.phase(PHASE);
  const failure = await run.observe('failure', z.string(), async () => {
    try {
      await search(run);
      return '';
    } catch (error) {
      if (isModelFault(error)) return error.message;
      throw error;
    }
  });
  if (failure) {
    run.caveats.add(`The web search failed, so none was used: ${failure}`);
    return;
  }
  // The journal answers this: the search above has finished.
  const { findings, block } = await search(run);
  await run.show('findings', block);
  run.additions.push(...findings.map((text) => ({ kind: 'web' as const, text })));
}

function search(run: Run): Promise<{ findings: string[]; block: List }> {
  return run.runStep({
    role: RESEARCHER,
    reusable: true,
    reply: FINDINGS.for({}),
    prompt: sections(
      section('## The decision', run.brief.question),
      section('## The options', bulleted(optionsOf(run.brief).map(({ name }) => name))),
      '## Your task',
      'Search the web for current facts that bear on this decision: limits, prices, licences, maintenance and known failures. Give each option the same care. Report facts, and recommend nothing.',
    ),
    read(reply, { webSources }) {
      const findings = nonBlank(reply.findings);
      const sources = new Map(webSources.map(({ title, url }) => [url, { text: title, url }]));
      const items = [...findings.map((text) => ({ text })), ...sources.values()];
      return { findings, block: { kind: 'list', title: 'From the web, unchecked', tone: 'warning', items } };
    },
  });
}
