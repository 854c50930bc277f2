import { readFiles, type AdrFile } from '../../../adr/document/file';
import { formatOf } from '../../../adr/document/markup';
import { bodySections } from '../../../adr/document/outline';
import { findAdrs, type AdrCollection } from '../../../adr/reading/find';
import { readRecord } from '../../../adr/reading/record';
import type { AdrContent } from '../../../adr/writing/content';
import { withoutEarlierText } from '../../../adr/writing/earlier-text';
import { placeFor, type AdrChoices, type AdrSubject } from '../../../adr/writing/plan';
import type { Estimate } from '../../../domain/deliberation/plan';
import { includedItems } from '../../../domain/sources/context';
import { estimate } from '../../../engine/cost/estimate';
import { pauseFor } from '../../../engine/pause-signal';
import type { Model } from '../../../engine/ports/model';
import type { Role } from '../../../engine/roles';
import type { RunContext } from '../../../engine/run-context';
import { StepRunner, type Finished } from '../../../engine/steps/runner';
import { hash } from '../../../util/hash';
import { counted, oneLine } from '../../../util/text';
import { estimateTokens } from '../../../util/tokens';
import type { Deliberation } from '../../deliberate/deliberation';
import { subjectOf } from '../plan';
import { withWording } from './apply';
import { notesOf, type Sources } from './notes';
import { wordingPrompt, wordingReply, type Voice, type Wording } from './prompt';

export interface WordedAdr {
  /** Undefined if the call failed, or its wording could not be used. */
  readonly content?: AdrContent;
  readonly notice?: string;
}

export interface WordingPorts {
  /** Asked before the call that words it. */
  readonly maySendTo?: (model: Model) => Promise<boolean>;
  /** Told before that call is made, and not if the journal has its reply. */
  readonly showPrice?: (estimate: Estimate) => void;
}

const WRITER: Role = { id: 'writer', title: 'ADR writer', seat: 0, tier: 'strong', sees: 'nothing' };
const WORDS = 700;
const SAMPLES = { full: { count: 3, length: 4000 }, short: { count: 1, length: 1500 } };
const MOST_TITLES = 6;
const MOST_RELATED = 6;
const LONGEST_DRAFT = 8000;
const LONGEST_INVENTION = 120;

/** Has the model word the ADR in the team's voice, in one journalled call. A failure costs only the wording. */
export async function wordAdr(
  deliberation: Deliberation,
  choices: AdrChoices,
  signal: AbortSignal,
  { maySendTo, showPrice }: WordingPorts,
): Promise<WordedAdr> {
  try {
    return await deliberation.aside(signal, async (runContext) =>
      (await maySendTo?.(runContext.models.strong)) === false ? {} : word(runContext, deliberation, choices, showPrice),
    );
  } catch (error) {
    return signal.aborted ? {} : { notice: `The text is in the result's own words. ${pauseFor(error).message}` };
  }
}

async function word(
  runContext: RunContext,
  deliberation: Deliberation,
  choices: AdrChoices,
  showPrice: WordingPorts['showPrice'],
): Promise<WordedAdr> {
  const { folder, eventLog, models, settings } = runContext;
  const collection = await findAdrs(folder);
  const { subject, state } = await subjectOf(folder, collection, deliberation);
  const voice = await voiceOf(runContext, collection, subject, choices);
  const notes = notesOf(state, subject.content, await sourcesOf(runContext, collection, subject));
  const prompt = wordingPrompt(subject.content, notes, voice);
  const reply = wordingReply(subject.content, notes, voice);

  const fingerprint = hash(prompt);
  if (!eventLog.events.some((event) => event.type === 'step' && event.prompt === fingerprint)) {
    const phase = { key: 'adr', title: 'ADR', roles: [WRITER], words: WORDS, promptTokens: estimateTokens(prompt) };
    const workload = { replies: [{ tool: reply.general }], outline: [phase], context: state.context };
    showPrice?.(estimate(workload, { models, settings, calls: eventLog.calls }));
  }

  // The key follows the prompt, so that the same decision is worded, and paid for, only once.
  const task = { role: { ...WRITER, id: `writer-${fingerprint}` }, prompt, reply };
  const steps = new StepRunner(runContext, { segment: 0, replyTools: [reply.general], speakers: [WRITER] });
  const [outcome] = await steps.take('adr', [task], async (_, { value }: Finished<Wording>) => value);
  if (outcome?.status !== 'fulfilled') throw outcome?.reason;

  const { content, inventions } = withWording(subject.content, outcome.value, notes, voice);
  const [first] = inventions;
  if (first === undefined) return { content };
  const example = `such as ${oneLine(first).slice(0, LONGEST_INVENTION)}`;
  const notice = content
    ? `Left out ${counted(inventions.length, 'passage')} of the model's wording that the result does not back, ${example}.`
    : `The text is in the result's own words. The model's wording had too much that the result does not back, ${example}.`;
  return { content, notice };
}

/** The files that may be sent. With research off, that is only what the user saw in the context. */
function readable({ workspace, settings, eventLog }: RunContext, paths: readonly string[]): Promise<AdrFile[]> {
  const seen = new Set(includedItems(eventLog.state.context).map(({ path }) => path));
  return readFiles(workspace, settings.research ? paths : paths.filter((path) => seen.has(path)));
}

async function voiceOf(
  runContext: RunContext,
  collection: AdrCollection,
  subject: AdrSubject,
  choices: AdrChoices,
): Promise<Voice> {
  const { series, style } = await placeFor(runContext.folder, collection, subject, { ...choices, path: undefined });
  const { count, length } = SAMPLES[runContext.settings.length];
  const written = series.records.filter(
    ({ path, decision, status }) =>
      path !== subject.draft?.path && status !== 'draft' && (decision || status !== 'unknown'),
  );
  const paths = written.map(({ path }) => path);
  const latest = await readable(runContext, paths.slice(-MOST_TITLES).reverse());
  return {
    samples: latest
      .slice(0, count)
      .map(({ text }) => (text.length > length ? `${text.slice(0, length)}\n…` : text).trim()),
    titles: latest.map(({ path, text }) => readRecord(path, text).title),
    topics: new Set(bodySections(style.example).map(({ topic }) => topic)),
  };
}

async function sourcesOf(
  runContext: RunContext,
  { records }: AdrCollection,
  { content, draft }: AdrSubject,
): Promise<Sources> {
  const inContext = includedItems(runContext.eventLog.state.context).filter(({ path }) => formatOf(path));
  const paths = [...new Set([...content.conflicts, ...content.related, ...inContext].map(({ path }) => path))];
  const others = paths.filter((path) => path !== draft?.path && records.some((record) => record.path === path));
  const [own] = await readable(runContext, draft ? [draft.path] : []);
  const related = await readable(runContext, others.slice(0, MOST_RELATED));
  return {
    draft: draft && own && withoutEarlierText(own.path, own.text, draft.added).slice(0, LONGEST_DRAFT),
    records: related.map(({ path, text }) => readRecord(path, text)),
  };
}
