import type { Quote } from '../../domain/deliberation/blocks';
import { Fault, throwIfStopped } from '../../domain/fault';
import type { Tool } from '../../domain/model-call';
import { includedItems, type Excerpt } from '../../domain/sources/context';
import { checkQuote } from '../../domain/sources/quotes';
import { hash } from '../../util/hash';
import { sections } from '../../util/markdown';
import type { Model, Prefix } from '../ports/model';
import { lookupsOf, modelOf, readiness, seesWorkspace, speakerOf, type Role, type StepContext } from '../roles';
import type { RunContext } from '../run-context';
import { Conversation, type Finished, type Task } from './conversation';
import { contextText, rulesFor } from './prefix';
import { StepProgress } from './progress';
import type { SilentServices } from './retry';
import { SpeakerMemory } from './speaker-memory';

export type { Finished };

const WEB_SEARCHES = 3;

/** Where steps stand in the journal, and what their cached prefixes hold. */
export interface StepScope {
  /** The number of the segment; 0 for framing. */
  readonly segment: number;
  readonly replyTools: readonly Tool[];
  /** One entry for each call expected, which tells whether a prefix is worth caching. */
  readonly speakers: readonly Role[];
  /** Follows the context in the prefix of each role that may see the workspace. */
  readonly findings?: { readonly text: string; readonly passages: readonly Excerpt[] };
}

/** Answers steps from the journal where it can, and from the models where it must. */
export class StepRunner {
  /** What can be quoted: the prefix, and what was looked up in framing, in earlier segments and in earlier phases. */
  readonly sources: Excerpt[];
  private readonly memory: SpeakerMemory;
  private readonly prefixes = new Map<string, { prefix: Prefix; prefixId: string }>();
  private readonly silentServices: SilentServices = new Map();

  constructor(
    private readonly runContext: RunContext,
    private readonly scope: StepScope,
  ) {
    const { state, events } = runContext.eventLog;
    const inPrefix = [...includedItems(state.context), ...(scope.findings?.passages ?? [])];
    const lookedUp = events.flatMap((event) =>
      event.type === 'step' && Number.parseInt(event.key) < scope.segment ? (event.excerpts ?? []) : [],
    );
    this.sources = [...inPrefix, ...lookedUp];
    this.memory = new SpeakerMemory(inPrefix, runContext.settings.length);
  }

  /** What a protocol reads a reply with. Each quote that it has looked up is added to `checked`. */
  contextOf(role: Role, finished: Finished<unknown>, checked: Quote[] = []): Omit<StepContext, 'say'> {
    const { picked, excerpts = [], research = [], webSources = [] } = finished;
    const sources = seesWorkspace(role) ? [...this.sources, ...excerpts] : [];
    return {
      research,
      webSources,
      check(citations) {
        // A blank is a model's way of giving no quote.
        const quotes = citations
          .filter(({ text }) => text.trim())
          .map((citation) => ({ ...checkQuote(citation, sources), ...(picked && { picked }) }));
        checked.push(...quotes);
        return quotes;
      },
    };
  }

  /** Lets later steps quote, and be reminded of, what this role read and quoted. */
  share(role: Role, read: readonly Excerpt[], quotes: readonly Quote[]): void {
    this.sources.push(...read);
    this.memory.add(role.id, read, quotes, this.sources);
  }

  /**
   * Runs a phase's steps in parallel, telling `onFinish` of each as it ends. One failure does not cut the others
   * short, since they are being paid for.
   */
  async take<Value, Given extends Task<Value>, Result>(
    phase: string,
    tasks: readonly (Given & Task<Value>)[],
    onFinish: (task: Given, finished: Finished<Value>) => Promise<Result>,
  ): Promise<PromiseSettledResult<Result>[]> {
    const { eventLog, budget } = this.runContext;
    const prepared = await Promise.all(
      tasks.map(async (task) => {
        const place = { key: `${phase}/${task.role.id}`, phase, speaker: speakerOf(task.role) };
        const progress = new StepProgress(eventLog, place);
        return { task, progress, source: this.recall(phase, task) ?? (await this.open(phase, task, progress)) };
      }),
    );
    budget.admit(prepared.flatMap(({ source }) => (source instanceof Conversation ? source.nextCall().charge : [])));

    return Promise.allSettled(
      prepared.map(async ({ task, progress, source }) => {
        if (!(source instanceof Conversation)) return onFinish(task, source);
        try {
          return await onFinish(task, await source.run());
        } finally {
          progress.update({ done: true });
        }
      }),
    );
  }

  /** The journal's reply. An earlier segment's serves too, if it is `reusable` or had the same prompt, and still fits. */
  private recall<Value>(phase: string, { role, prompt, reply, reusable }: Task<Value>): Finished<Value> | undefined {
    for (let segment = this.scope.segment; segment >= 0; segment--) {
      const step = this.runContext.eventLog.last('step', keyOf(segment, phase, role));
      // What was said under a what-if, or on a path that the user left, must not come back under another prompt.
      const isSetAside = this.runContext.eventLog.state.setAside.some(({ number }) => number === segment);
      const mayReuse = reusable && !isSetAside;
      if (!step || !(segment === this.scope.segment || mayReuse || step.prompt === hash(prompt))) continue;
      const parsed = reply.schema.safeParse(step.value);
      if (parsed.success) return { ...step, value: parsed.data };
    }
    return undefined;
  }

  private async open<Value>(phase: string, task: Task<Value>, progress: StepProgress): Promise<Conversation<Value>> {
    const { role, reply, afresh } = task;
    const { models, signal } = this.runContext;
    const model = modelOf(models, role);
    const ready = await readiness(model, signal);
    throwIfStopped(signal);
    // After a retryable fault the call is made anyway, so that the user sees its retries.
    if (ready instanceof Fault && !ready.retryable) throw ready;
    return new Conversation(this.runContext, {
      ...task,
      ...(await this.prefixFor(role, model, reply.general)),
      key: keyOf(this.scope.segment, phase, role),
      model,
      limits: ready instanceof Fault ? {} : ready,
      memory: seesWorkspace(role) ? this.memory.textFor(afresh ? undefined : role.id) : '',
      sources: seesWorkspace(role) ? [...this.sources] : [],
      progress,
      silentServices: this.silentServices,
    });
  }

  private async prefixFor(role: Role, model: Model, reply: Tool): Promise<{ prefix: Prefix; prefixId: string }> {
    const { eventLog } = this.runContext;
    const name = `${role.tier} ${seesWorkspace(role) || role.sees}`;
    const known = this.prefixes.get(name);
    if (known) return known;

    const prefix = this.newPrefix(role, model, reply);
    const { rules, context } = prefix;
    const tools = [...prefix.researchTools, ...prefix.replyTools];
    const prefixId = hash(JSON.stringify([rules, context, tools]));
    this.prefixes.set(name, { prefix, prefixId });
    if (!eventLog.last('prefix', prefixId)) {
      await eventLog.append({ type: 'prefix', id: prefixId, rules, context, tools });
    }
    return { prefix, prefixId };
  }

  private newPrefix(role: Role, model: Model, reply: Tool): Prefix {
    const { eventLog, models, settings, workspace } = this.runContext;
    const { segment, speakers, replyTools, findings } = this.scope;
    const inside = seesWorkspace(role);
    const bare = { rules: rulesFor(inside), context: '', researchTools: [] };
    if (role.sees === 'web') return { ...bare, replyTools: [reply], reused: false, webSearches: WEB_SEARCHES };

    const sharing = speakers.filter(
      (other) => modelOf(models, other).id === model.id && seesWorkspace(other) === inside,
    );
    const researches = sharing.some((other) => lookupsOf(other, settings) > 0);
    return {
      ...bare,
      ...(inside && { context: sections(contextText(eventLog.state.context), findings?.text) }),
      ...(researches && { researchTools: workspace.researchTools }),
      replyTools,
      reused: researches || sharing.length > 1,
      ...(segment === 0 && { briefly: true }),
    };
  }
}

const keyOf = (segment: number, phase: string, role: Role): string => `${segment}/${phase}/${role.id}`;
