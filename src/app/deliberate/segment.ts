import { uniq } from 'es-toolkit';
import { findRecords } from '../../adr/reading/find';
import type { Brief } from '../../domain/deliberation/brief';
import { keptFindings } from '../../domain/deliberation/investigation';
import type { Verdict } from '../../domain/deliberation/verdict';
import { isFollowUp } from '../../domain/journal/segments';
import type { Segment, State } from '../../domain/journal/state';
import { includedItems } from '../../domain/sources/context';
import type { EventLog } from '../../engine/event-log';
import type { Folder } from '../../engine/ports/folder';
import { propose } from '../../engine/proposals';
import { castOf, phasesOf, throwIfUnready } from '../../engine/roles';
import { Run } from '../../engine/run';
import type { RunContext } from '../../engine/run-context';
import { StepRunner, type Finished } from '../../engine/steps/runner';
import { protocolNamed } from '../../protocols';
import { mayPropose, withExperiments } from '../../protocols/common/experiments';
import { followUpTo } from '../../protocols/follow-up';
import { briefOf, framing, readFraming } from '../../protocols/framing';
import { investigationText } from '../../protocols/framing/investigation';
import type { Framed } from '../../protocols/framing/reply';
import { quickVerdict } from '../../protocols/quick-answer';
import { searchWeb, webSearchOutline } from '../../protocols/web-search';
import { hash } from '../../util/hash';
import { userSetup, withUserEdits } from './brief-edits';
import { contextBudget } from './first-call';

/** The most that the investigation's central passages add to the prefix, or a quarter of a smaller context budget. */
const PASSAGE_TOKENS = 6000;

/** Investigates and frames what the user has said so far, and journals the brief. */
export async function frame(runContext: RunContext): Promise<void> {
  const { eventLog, folder, models, settings } = runContext;
  const { ask, context, investigation, brief: latest = briefOf(ask) } = eventLog.state;
  // What the last framing proposed is proposed anew. Only the user's own choices stand.
  const brief = { ...latest, setup: { ...ask.setup, ...userSetup(eventLog.events) } };
  const shown = new Set(includedItems(context).map(({ path }) => path));
  const records = await findRecords(folder);
  const bindingAdrs = records.filter(({ path, binds }) => binds && shown.has(path)).map(({ path }) => path);

  const unframed = { ask, brief, bindingAdrs, investigation, context, settings };
  const step = framing(unframed);
  const steps = new StepRunner(runContext, { segment: 0, replyTools: [step.reply.general], speakers: [step.role] });
  steps.sources.push(...(investigation?.passages ?? []));
  // The key follows the prompt, so that framing again is a new step and a retry is not.
  const task = { ...step, role: { ...step.role, id: `framing-${hash(step.prompt)}` } };
  const [outcome] = await steps.take('', [task], async (_, finished: Finished<Framed>) => {
    const reading = {
      ...steps.contextOf(step.role, finished),
      context,
      sources: [...steps.sources, ...(finished.excerpts ?? [])],
      tokens: Math.min(PASSAGE_TOKENS, (await contextBudget(models, settings)) / 4),
    };
    if (mayPropose(settings)) await propose(eventLog, step.role.title, finished.value.experiments ?? []);
    const framed = readFraming(unframed, finished.value, reading);
    await eventLog.append({ type: 'framed', ...framed, brief: withUserEdits(framed.brief, eventLog.events) });
  });
  if (outcome?.status === 'rejected') throw outcome.reason;
}

/** Runs a segment's protocol from its beginning, over the journal, and journals its verdict. */
export async function runSegment(runContext: RunContext, segment: Segment): Promise<void> {
  const { eventLog, models } = runContext;
  const { brief } = segment;
  const followsUp = isFollowUp(segment);
  if (brief.quick && !followsUp) return takeQuickAnswer(eventLog, brief);
  const named = protocolNamed(segment.protocol);
  const protocol = followsUp ? followUpTo(named) : named;
  const search = followsUp ? [] : webSearchOutline(brief);
  const outline = [...search, ...protocol.outline(brief)];
  // A follow-up shares the prefix of the run before it.
  const sharing = followsUp ? [...outline, ...named.outline(brief)] : outline;
  const { investigation } = eventLog.state;
  const run = new Run(runContext, segment, {
    segment: eventLog.state.segmentsBegun,
    replyTools: protocol.replies.map(({ tool }) => tool),
    speakers: sharing.flatMap(({ roles }) => roles),
    findings: { text: investigationText(investigation, brief), passages: investigation?.passages ?? [] },
  });

  const phases = phasesOf(outline);
  let cast = await run.showCast(castOf(outline), phases);
  if (protocol.recast) cast = await run.showCast(protocol.recast(run, cast), phases);
  throwIfUnready(cast);

  if (search.length > 0 && models.strong.searchesWeb) await searchWeb(run);
  else if (search.length > 0) run.caveats.add(`${models.strong.id} cannot search the web, so no search was made.`);

  const { verdict, ...rest } = await protocol.run(run);
  if (run.unreadNotes > 0) run.caveats.add('A note of yours came after the last phase had begun, so nobody heard it.');
  await eventLog.append({
    type: 'verdict',
    ...rest,
    ...(!followsUp && { supplied: run.suppliedTaken }),
    verdict: {
      ...(followsUp ? verdict : withExperiments(verdict, run.experiments)),
      caveats: uniq([...run.caveats, ...verdict.caveats]),
      steps: await withNewFilesMarked(verdict.steps, runContext.folder),
      quickAnswer: quickAnswerLine(eventLog.state),
    },
  });
}

async function takeQuickAnswer(eventLog: EventLog, brief: Brief): Promise<void> {
  const framed = eventLog.last('framed');
  if (!framed) throw new Error('there is no quick answer to take');
  const verdict = quickVerdict(framed.framing, framed.brief, keptFindings(framed.investigation, brief));
  // The answer was given before any experiment ran, so it has weighed no result.
  const unmeasured = eventLog.state.experiments.filter(({ result }) => !result);
  await eventLog.append({ type: 'verdict', verdict: withExperiments(verdict, unmeasured), record: '' });
}

/** A step may add a file, or name one that a model made up. Neither is offered as a link. */
function withNewFilesMarked(steps: Verdict['steps'], folder: Folder): Promise<Verdict['steps']> {
  const marked = async ({ path }: { path: string }) => ({ path, isNew: (await folder.resolve(path)) === undefined });
  return Promise.all(steps.map(async ({ text, files }) => ({ text, files: await Promise.all(files.map(marked)) })));
}

/** It does not say whether the verdict agrees with it, since the user or the advocates may have changed the options. */
function quickAnswerLine({ framing: advice, brief }: State): string {
  const text = !brief?.quick && advice?.quickAnswer.text.trim();
  return text ? `Before the debate, the quick answer was: ${text}` : '';
}
