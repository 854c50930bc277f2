import { cloneDeepWith } from 'es-toolkit';
import * as z from 'zod';
import { advice, ANOTHER_MODEL, Fault } from '../../domain/fault';
import type { EventOf } from '../../domain/journal/events';
import type { Tool, Turn } from '../../domain/model-call';
import type { Excerpt, Lookup } from '../../domain/sources/context';
import { hash } from '../../util/hash';
import { bullets, sections } from '../../util/markdown';
import { counted, withoutDirectionControls } from '../../util/text';
import { estimateTokens } from '../../util/tokens';
import { sized, type Call } from '../cost/sizing';
import type { Exchange, Model, ModelLimits, Prefix } from '../ports/model';
import { lookupsOf, type Step } from '../roles';
import type { RunContext } from '../run-context';
import { longestReply, narrowings, shortened, withoutCutEnds } from './json-schema';
import type { StepProgress } from './progress';
import { quoteFormat, type QuoteFormat } from './quote-format';
import { callModel, type SilentServices } from './retry';

const LOOKUP_CALL_TOKENS = 200;
/** What the window must have left for one more lookup: a long result, and then the reply. */
const ROOM_FOR_LOOKUP = 3500;
/** What it must have left if the passages from earlier steps are sent. */
const ROOM_FOR_REPLY = 2000;
/** Turns that bring neither a reply nor research, before the step fails. */
const WASTED_TURNS = 4;
const THINKING_TOKENS = 4000;
const JSON_CHARACTERS_PER_TOKEN = 3;

export type Task<Value> = Omit<Step<Value, unknown>, 'read'>;

export type Finished<Value> = Omit<EventOf<'step'>, 'value' | 'at'> & { readonly value: Value };

interface Assignment<Value> extends Task<Value> {
  readonly key: string;
  readonly model: Model;
  readonly limits: ModelLimits;
  readonly prefix: Prefix;
  readonly prefixId: string;
  /** Passages from earlier steps. They go before the prompt, if the window has room. */
  readonly memory: string;
  /** What it may quote, before any research of its own. */
  readonly sources: readonly Excerpt[];
  readonly progress: StepProgress;
  readonly silentServices: SilentServices;
}

/** One step's turns with its model: research, repairs, then the reply. Turns in the journal are not asked for again. */
export class Conversation<Value> {
  private readonly tool: Tool;
  private readonly prompt: string;
  private readonly id: string;
  private readonly mostLookups: number;
  private readonly exchanges: Exchange[] = [];
  private readonly lookups: Lookup[] = [];
  /** Replies that were cut at the output limit. Each doubles it. */
  private cuts = 0;
  private wasted = 0;
  /** What was wrong with the last wasted turn. */
  private problem = '';

  constructor(
    private readonly runContext: RunContext,
    private readonly assignment: Assignment<Value>,
    private readonly generation = 0,
  ) {
    const { key, role, model, prefixId, reply, memory } = assignment;
    const lookups = lookupsOf(role, runContext.settings);
    this.mostLookups = lookups;
    const short = runContext.settings.length === 'short';
    this.tool = short ? { ...reply.exact, schema: shortened(reply.exact.schema) } : reply.exact;
    const narrower = narrowings(reply.general.schema, reply.exact.schema);
    this.prompt = sections(
      this.roomAfter(memory + assignment.prompt) >= ROOM_FOR_REPLY && memory,
      assignment.prompt,
      lookups > 0 &&
        `If a fact that matters is not in the text above, look for it first, with up to ${counted(lookups, 'lookup')}. Make several in one turn where you can.`,
      short && 'Whatever the limit above, keep every field to one sentence of under fifteen words.',
      `Finish by calling \`${this.tool.name}\`.${narrower.length > 0 ? ` This time:\n${bullets(narrower)}` : ''}`,
    );
    this.id = hash(JSON.stringify([key, generation, model.provider, model.id, prefixId, this.prompt]));
  }

  /** Runs to the reply, and journals the step. */
  async run(): Promise<Finished<Value>> {
    const known = this.runContext.eventLog.all('called', this.id).flatMap(({ turn }) => turn ?? []);
    let index = 0;
    for (; this.wasted < WASTED_TURNS; index++) {
      const turn = known[index] ?? (await this.ask());
      const reply = this.replyIn(turn);
      if (reply?.success) return this.finish(reply.data, turn);
      await this.answer(turn, index, reply?.error);
    }
    // It had already failed before this run, so the user has asked for a retry: begin afresh.
    if (index <= known.length) return new Conversation(this.runContext, this.assignment, this.generation + 1).run();
    const { model, role } = this.assignment;
    throw new Fault(
      'reply',
      `${model.id} gave no usable reply as ${role.title} in ${WASTED_TURNS} tries. ${this.problem}`,
      advice`Try again, or ${ANOTHER_MODEL}.`,
    );
  }

  nextCall(): Call {
    const { key, model, limits, prefix } = this.assignment;
    const { prompt, tool, mayResearch, outputLimit } = this;
    const reply = { ...tool, schema: this.quotes.ask(tool.schema) };
    const request = { prefix, prompt, reply, mayResearch, outputLimit, exchanges: [...this.exchanges] };
    return sized({ key, conversation: this.id, model, request }, this.runContext.budget.ratesOf(model), limits);
  }

  /** Worked out for each turn, as it may take a reply to learn that a model thinks. */
  private get outputLimit(): number {
    const { model } = this.assignment;
    const charactersPerToken = Math.min(JSON_CHARACTERS_PER_TOKEN, model.charactersPerToken ?? Infinity);
    const reply = Math.ceil(longestReply(this.tool.schema) / charactersPerToken) + LOOKUP_CALL_TOKENS;
    return (reply + (model.thinks ? THINKING_TOKENS : 0)) * 2 ** this.cuts;
  }

  private get mayResearch(): boolean {
    if (this.lookups.length >= this.mostLookups) return false;
    return this.roomAfter(this.prompt + this.lookups.map(({ text }) => text).join('')) >= ROOM_FOR_LOOKUP;
  }

  /** The tokens that the model's window has left after the prefix and this text. */
  private roomAfter(text: string): number {
    const { model, limits, prefix } = this.assignment;
    if (limits.window === undefined) return Infinity;
    const rates = this.runContext.budget.ratesOf(model);
    return limits.window - rates.tokens(estimateTokens(prefix.rules + prefix.context + text));
  }

  private get lookedUp(): Excerpt[] {
    return this.lookups.flatMap(({ excerpts }) => excerpts);
  }

  private get quotes(): QuoteFormat {
    return quoteFormat(this.assignment.model, this.assignment.sources, this.lookedUp);
  }

  private async ask(): Promise<Turn> {
    const { eventLog } = this.runContext;
    const { key, role, model, prefixId, progress, silentServices } = this.assignment;
    const call = this.nextCall();
    if (!eventLog.last('sent', this.id)) {
      await eventLog.append({
        type: 'sent',
        key,
        conversation: this.id,
        role: role.title,
        provider: model.provider,
        model: model.id,
        origin: model.origin,
        prefix: prefixId,
        prompt: this.prompt,
      });
    }
    return callModel(this.runContext, call, progress, silentServices);
  }

  /** Undefined if the turn submits no reply. */
  private replyIn({ stop, calls }: Turn): z.ZodSafeParseResult<Value> | undefined {
    const { name, schema } = this.tool;
    const submitted = calls.find((call) => call.name === name);
    if (stop !== 'done' || !submitted) return undefined;
    const reply = this.quotes.read(submitted.input, schema);
    // Only a local server cuts a text at its bound, and only short mode's bounds are tight.
    const mayBeCut = this.assignment.model.oneAtATime && this.runContext.settings.length === 'short';
    return this.assignment.reply.schema.safeParse(readable(mayBeCut ? withoutCutEnds(reply, schema) : reply));
  }

  private async finish(value: Value, lastTurn: Turn): Promise<Finished<Value>> {
    const { key, role, prompt } = this.assignment;
    const turns = [...this.exchanges.map(({ turn }) => turn), lastTurn];
    const step = {
      type: 'step' as const,
      key,
      value,
      role: role.title,
      prompt: hash(prompt),
      research: this.lookups.map(({ summary }) => summary),
      excerpts: this.lookedUp,
      webSources: turns.flatMap(({ webSources }) => webSources ?? []),
      ...(this.quotes.picked && { picked: true }),
    };
    await this.runContext.eventLog.append(step);
    return step;
  }

  /** Prepares the next turn after one that did not end the step. */
  private async answer(turn: Turn, index: number, schemaError: z.ZodError | undefined): Promise<void> {
    const finish = `Call \`${this.tool.name}\` now, with what you have.`;
    // A cut or garbled turn cannot be trusted or sent back, so the same request goes again.
    if (turn.stop === 'garbled') return this.waste('The reply was not valid JSON.');
    if (turn.stop === 'limit') {
      this.cuts++;
      return this.waste('The reply was cut at the output limit.');
    }
    if (turn.calls.length === 0) {
      this.exchanges.push({ turn, results: [], reminder: turn.stop === 'paused' ? undefined : finish });
      return this.waste('No reply was submitted.');
    }

    const before = this.lookups.length;
    const results: Exchange['results'][number][] = [];
    for (const [position, { id, name, input }] of turn.calls.entries()) {
      const lookup = await this.lookUp(index, position, name, input);
      if (lookup) {
        results.push({ id, text: lookup.text, isError: lookup.isError });
        this.assignment.progress.update({ research: this.lookups.map(({ summary }) => summary) });
      } else {
        const isReply = schemaError && name === this.tool.name;
        const why = isReply ? z.prettifyError(schemaError) : 'That tool is not open to you now.';
        results.push({ id, text: `${why}\n${finish}`, isError: true });
      }
    }
    const spent = this.lookups.length > before && !this.mayResearch;
    this.exchanges.push({ turn, results, reminder: spent ? `That was your last lookup. ${finish}` : undefined });
    if (this.lookups.length === before) {
      this.waste(schemaError ? 'The reply did not fit its schema.' : 'The wrong tool was called.');
    }
  }

  private waste(problem: string): void {
    this.problem = problem;
    this.wasted++;
    this.assignment.progress.retrying(problem, this.wasted + 1, WASTED_TURNS);
  }

  /** Undefined if the call is no lookup, or none is left. One that the journal has is always served again. */
  private async lookUp(turn: number, call: number, tool: string, input: unknown): Promise<Lookup | undefined> {
    const { eventLog, workspace } = this.runContext;
    const known = eventLog.all('looked', this.id).find((looked) => looked.turn === turn && looked.call === call);
    const isLookup = this.assignment.prefix.researchTools.some(({ name }) => name === tool);
    if (!known && !(isLookup && this.mayResearch)) return undefined;
    const lookup = known?.lookup ?? (await workspace.research(tool, input));
    this.lookups.push(lookup);
    if (!known) await eventLog.append({ type: 'looked', conversation: this.id, turn, call, lookup });
    return lookup;
  }
}

/** Removes text-direction controls, which can disguise words. Quotes stay exact, or they would not be found. */
function readable(reply: unknown): unknown {
  return cloneDeepWith(reply, (part: unknown, key) => {
    if (String(key).startsWith('quote')) return part;
    return typeof part === 'string' ? withoutDirectionControls(part) : undefined;
  });
}
