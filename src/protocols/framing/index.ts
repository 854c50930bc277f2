import {
  answered,
  answerLines,
  nextOptionId,
  optionsOf,
  type Ask,
  type Brief,
  type Framing,
  type Option,
} from '../../domain/deliberation/brief';
import type { Investigation } from '../../domain/deliberation/investigation';
import type { Settings } from '../../domain/settings';
import type { Context } from '../../domain/sources/context';
import { lookupsOf, type ExpectedPhase, type LookupBudget, type Role, type Step } from '../../engine/roles';
import { NONE } from '../../engine/steps/reply';
import { section, sections } from '../../util/markdown';
import { oneLine, sameName } from '../../util/text';
import { protocolNamed } from '..';
import { bulleted, ONE_SENTENCE } from '../common/brief-text';
import { idsOf, nonBlank } from '../common/claims';
import { isEasy, raised, THRESHOLD } from '../common/signals';
import {
  INVESTIGATION_TASK,
  INVESTIGATION_WORDS,
  investigationText,
  lookupsFor,
  readInvestigation,
  type InvestigationInput,
} from './investigation';
import { framingReply, POOR_FITS, type Framed, type SaidOption } from './reply';

const FRAMER: Role = { id: 'framer', title: 'Framing', seat: 0, tier: 'strong', sees: 'context' };
const INVESTIGATOR: Role = { ...FRAMER, title: 'Investigation', sees: 'research' };
const WORDS = 500;
const FINDINGS_ON_FRAMING_AGAIN = 4;

/** What the investigation may look up, or undefined if there is to be none. */
function investigationLookups(context: Context, settings: Settings): LookupBudget | undefined {
  return lookupsOf(INVESTIGATOR, settings) > 0 ? lookupsFor(context) : undefined;
}

export function framingPhase(context: Context, settings: Settings): ExpectedPhase {
  const lookups = investigationLookups(context, settings);
  const words = WORDS + (lookups ? INVESTIGATION_WORDS : 0);
  return { key: '', title: 'Framing', roles: [lookups ? { ...INVESTIGATOR, lookups } : FRAMER], words };
}

interface FramingInput {
  readonly ask: Ask;
  /** What the user has settled so far. */
  readonly brief: Brief;
  readonly bindingAdrs: readonly string[];
  readonly context: Context;
  readonly settings: Settings;
  /** What an earlier framing found. */
  readonly investigation?: Investigation;
}

/** The brief before any model has seen it. */
export function briefOf({ question, options: names, protocol, setup, webSearch = false }: Ask): Brief {
  const options: Option[] = [];
  for (const name of names) options.push({ id: nextOptionId(options), name, summary: '', included: true });
  return { question, stakes: '', options, mustHaves: [], niceToHaves: [], questions: [], protocol, setup, webSearch };
}

export function framing(input: FramingInput): Pick<Step<Framed, never>, 'role' | 'prompt' | 'reply'> {
  const { ask, brief, bindingAdrs, investigation } = input;
  const protocol = protocolNamed(brief.protocol);
  const lookups = investigationLookups(input.context, input.settings);
  const given = optionsOf(brief);
  const hasDraft = Boolean(ask.draft?.decision.trim());
  const struck = investigation?.findings.filter(({ id }) => brief.struck?.includes(id)) ?? [];
  const again = investigation !== undefined;
  const kind = framingReply({ protocol, bindingAdrs, hasDraft, investigates: lookups !== undefined });
  return {
    // Framing again builds on the first investigation, with a speaker's few lookups.
    role: lookups ? { ...INVESTIGATOR, lookups: again ? undefined : lookups } : FRAMER,
    reply: kind.for({ given: idsOf(given), mostFindings: again ? FINDINGS_ON_FRAMING_AGAIN : undefined }),
    prompt: sections(
      investigationText(investigation, brief),
      section(
        '## Findings that the user struck: do not rely on them',
        bulleted(struck.map(({ headline }) => headline)),
      ),
      section(
        "## The user's question",
        brief.question.trim() || 'None was given. Find the decision that the selection or the open documents raise.',
      ),
      section("## The user's options", bulleted(given.map(({ id, name }) => `${id}: ${name}`))),
      hasDraft && section("## The draft's decision", ask.draft?.decision ?? ''),
      section(
        '## Criteria so far',
        bulleted([
          ...brief.mustHaves.map((text) => `Must: ${text}`),
          ...brief.niceToHaves.map((text) => `Nice: ${text}`),
        ]),
      ),
      section('## Facts from the user', bulleted(answerLines(brief))),
      '## Your task',
      lookups &&
        (again ? 'The findings above stand. Add only those that are new, and keep them neutral.' : INVESTIGATION_TASK),
      `${lookups ? 'Then frame' : 'Frame'} this decision. Others will argue it from your question, stakes and criteria, so keep those neutral.`,
      bulleted([
        protocol.options &&
          'Add an option only if a sensible engineer here might take it and it differs in kind from the rest. Keeping things as they are often counts. Invent none to make up a number.',
        protocol.options &&
          hasDraft &&
          "Describe the draft's decision like any other option, and reveal nowhere that the draft prefers it.",
        "Take the criteria from this project's documents and code, not from a general checklist.",
        protocol.asksQuestions &&
          'Ask the user only what the files cannot tell and could change the choice: constraints, why now, what was tried or ruled out, who is affected, what success looks like.',
        protocol.preparation && `For \`setup\`: ${protocol.preparation.instructions(brief.setup)}`,
      ]),
    ),
  };
}

export function readFraming(
  input: FramingInput,
  reply: Framed,
  reading: InvestigationInput,
): { framing: Framing; brief: Brief; investigation?: Investigation } {
  const { brief, investigation } = input;
  const protocol = protocolNamed(brief.protocol);
  const { findings, central = [], questions = [], quickAnswer } = reply;
  const options = optionsFrom(input, reply);
  const typed = brief.question.trim();
  const kept = answered(brief);
  const fresh = nonBlank(questions).filter((text) => !kept.some((question) => question.text === text));
  return {
    investigation: findings ? readInvestigation({ findings, central }, reading, investigation) : investigation,
    brief: {
      ...brief,
      question: typed && typed.length <= ONE_SENTENCE ? typed : oneLine(reply.question) || typed,
      stakes: reply.stakes,
      options,
      mustHaves: nonBlank(reply.mustHaves),
      niceToHaves: nonBlank(reply.niceToHaves),
      questions: [...kept, ...fresh.map((text) => ({ text, answer: '' }))],
      setup: { ...protocol.preparation?.setup(reply.setup, reading.sources), ...brief.setup },
    },
    framing: {
      quickAnswer: {
        option: options.find(({ name }) => sameName(name, quickAnswer.option ?? ''))?.id ?? null,
        text: quickAnswer.text,
      },
      signals: reply.signals,
      suggestion: reply.suggestion,
      advice: adviceFrom(reply),
      easy: isEasy(reply),
    },
  };
}

/** The user's options are kept as given. Beside two or more of those, framing's own are only offered. */
function optionsFrom({ brief, settings }: FramingInput, reply: Framed): Option[] {
  const described = (said: SaidOption | undefined): Pick<Option, 'summary' | 'contradicts'> => ({
    summary: said?.summary ?? '',
    ...(said?.contradicts &&
      said.contradicts.adr !== NONE && { contradicts: { path: said.contradicts.adr, why: said.contradicts.why } }),
  });
  const options: Option[] = optionsOf(brief).map((option) => {
    const said = described(reply.given?.[option.id]);
    return { ...option, ...said, summary: option.summary || said.summary };
  });
  const room = Math.min(settings.maxOptions, protocolNamed(brief.protocol).options?.most ?? Infinity);
  const offeredOnly = options.length >= 2;
  const add = (said: SaidOption & { name: string }, wanted: boolean): void => {
    if (!said.name.trim() || options.some(({ name }) => sameName(name, said.name))) return;
    const included = wanted && options.filter((option) => option.included).length < room;
    options.push({ id: nextOptionId(options), name: oneLine(said.name), included, ...described(said) });
  };
  if (reply.drafted?.sameAs === NONE) add(reply.drafted, true);
  for (const other of reply.others ?? []) add(other, !offeredOnly);
  const { drafted } = reply;
  const own = drafted && options.find(({ id, name }) => id === drafted.sameAs || sameName(name, drafted.name));
  return options.map((option) => (option === own ? { ...option, isDrafted: true } : option));
}

function adviceFrom(reply: Framed): string[] {
  return nonBlank([
    POOR_FITS[reply.fit] ?? '',
    reply.tooEarly ? 'This decision is not ready: more than ten questions would have to be answered first.' : '',
    reply.obviousWinner ? 'One option seems to win plainly, so the quick answer may be enough.' : '',
    raised(reply.signals).length < THRESHOLD ? 'Fewer than two signals hold, so this may not need a deliberation.' : '',
  ]);
}
