import * as z from 'zod';
import type { Excerpt, Lookup } from '../../domain/context';
import { Fault } from '../../domain/fault';
import { advice, ANOTHER_MODEL } from '../../domain/remedy';
import type { Tool, Turn } from '../../domain/turn';
import { withoutDirectionControls } from '../../util/direction';
import { hash } from '../../util/hash';
import { bullets, sections } from '../../util/markdown';
import { estimateTokens } from '../../util/tokens';
import { counted } from '../../util/wording';
import type { Charge } from '../cost/budget';
import { sized, type Sized } from '../cost/sizing';
import type { Exchange, Model, ModelLimits, Prefix } from '../ports/model';
import type { RunContext } from '../run-context';
import type { StepProgress } from './progress';
import { quoteFormat, type QuoteFormat } from './quote-format';
import type { ReplySchema } from './reply';
import { longestReply, narrowings, shortened, withoutCutEnds } from './reply-schema';
import { callModel } from './retry';

const LOOKUP_CALL_TOKENS = 200;
/** What the window must have left for one more lookup: a long result, and then the reply. */
const ROOM_FOR_LOOKUP = 3500;
/** What it must have left if the passages from earlier steps are sent. */
const ROOM_FOR_REPLY = 2000;
/** Turns that bring neither a reply nor research, before the step fails. */
const WASTED_TURNS = 4;
const THINKING_TOKENS = 4000;
const JSON_CHARACTERS_PER_TOKEN = 3;

export interface Assignment<Value> {
  readonly key: string;
  readonly role: string;
  readonly model: Model;
  readonly limits: ModelLimits;
  readonly prefix: Prefix;
  readonly prefixId: string;
  readonly prompt: string;
  readonly reply: ReplySchema<Value>;
  /** Passages from earlier steps. They go before the prompt, if the window has room. */
  readonly memory: string;
  /** The most that it may make. */
  readonly lookups: number;
  /** What it may quote, before any research of its own. */
  readonly sources: readonly Excerpt[];
}

export interface StepAnswer<Value> {
  readonly value: Value;
  /** Its quotes were picked from a menu. */
  readonly picked: boolean;
  readonly lookups: readonly Lookup[];
  readonly webSources: NonNullable<Turn['webSources']>;
}

/** One step's turns with its model: research, repairs, then the reply. Turns in the journal are not asked for again. */
export class Conversation<Value> {
  private readonly tool: Tool;
  private readonly prompt: string;
  private readonly id: string;
  private readonly exchanges: Exchange[] = [];
  private readonly lookups: Lookup[] = [];
  /** Replies that were cut at the output limit. Each doubles it. */
  private cuts = 0;
  private wasted = 0;
  private complaint = '';

  constructor(
    private readonly runContext: RunContext,
    private readonly assignment: Assignment<Value>,
    private readonly generation = 0,
  ) {
    const { key, model, prefixId, reply, memory, lookups } = assignment;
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

  get firstCharge(): Charge {
    return this.nextCall().charge;
  }

  async hold(progress: StepProgress): Promise<StepAnswer<Value>> {
    const { name } = this.tool;
    const known = this.runContext.eventLog.all('called', this.id).flatMap(({ turn }) => turn ?? []);
    let index = 0;
    for (; this.wasted < WASTED_TURNS; index++) {
      const turn = known[index] ?? (await this.ask(progress));
      const submitted = turn.stop === 'done' ? turn.calls.find((call) => call.name === name) : undefined;
      const { quotes } = this;
      const reply = quotes.read(submitted?.input, this.tool.schema);
      // Only a local server cuts a text at its bound, and only short mode's bounds are tight.
      const mayBeCut = this.assignment.model.oneAtATime && this.runContext.settings.length === 'short';
      const input = mayBeCut ? withoutCutEnds(reply, this.tool.schema) : reply;
      const parsed = submitted && this.assignment.reply.schema.safeParse(readable(input));
      if (parsed?.success) {
        const turns = [...this.exchanges.map((exchange) => exchange.turn), turn];
        return {
          value: parsed.data,
          picked: quotes.picked,
          lookups: this.lookups,
          webSources: turns.flatMap(({ webSources }) => webSources ?? []),
        };
      }
      await this.answer(turn, index, parsed?.error, progress);
    }
    // It had already failed before this run, so the user has asked for a retry: begin afresh.
    if (index <= known.length) {
      return new Conversation(this.runContext, this.assignment, this.generation + 1).hold(progress);
    }
    const { model, role } = this.assignment;
    throw new Fault(
      'reply',
      `${model.id} gave no usable reply as ${role} in ${WASTED_TURNS} tries. ${this.complaint}`,
      advice`Try again, or ${ANOTHER_MODEL}.`,
    );
  }

  /** Worked out for each turn, as it may take a reply to learn that a model thinks. */
  private get outputLimit(): number {
    const { model } = this.assignment;
    const charactersPerToken = Math.min(JSON_CHARACTERS_PER_TOKEN, model.charactersPerToken ?? Infinity);
    const reply = Math.ceil(longestReply(this.tool.schema) / charactersPerToken) + LOOKUP_CALL_TOKENS;
    return (reply + (model.thinks ? THINKING_TOKENS : 0)) * 2 ** this.cuts;
  }

  private get mayResearch(): boolean {
    if (this.lookups.length >= this.assignment.lookups) return false;
    return this.roomAfter(this.prompt + this.lookups.map(({ text }) => text).join('')) >= ROOM_FOR_LOOKUP;
  }

  /** The tokens that the model's window has left after the prefix and this text. */
  private roomAfter(text: string): number {
    const { model, limits, prefix } = this.assignment;
    if (limits.window === undefined) return Infinity;
    return (
      limits.window - this.runContext.budget.ratesOf(model).tokens(estimateTokens(prefix.rules + prefix.context + text))
    );
  }

  private get quotes(): QuoteFormat {
    const { model, sources } = this.assignment;
    return quoteFormat(
      model,
      sources,
      this.lookups.flatMap(({ excerpts }) => excerpts),
    );
  }

  private nextCall(): Sized {
    const { key, model, limits, prefix } = this.assignment;
    const { prompt, tool, mayResearch, outputLimit } = this;
    const reply = { ...tool, schema: this.quotes.ask(tool.schema) };
    return sized(key, model, this.runContext.budget.ratesOf(model), limits, {
      prefix,
      prompt,
      reply,
      mayResearch,
      outputLimit,
      exchanges: [...this.exchanges],
    });
  }

  private async ask(progress: StepProgress): Promise<Turn> {
    const { eventLog } = this.runContext;
    const { key, role, model, prefixId } = this.assignment;
    const call = { key, conversation: this.id, model, ...this.nextCall() };
    if (!eventLog.last('sent', this.id)) {
      await eventLog.append({
        type: 'sent',
        key,
        conversation: this.id,
        role,
        provider: model.provider,
        model: model.id,
        origin: model.origin,
        prefix: prefixId,
        prompt: this.prompt,
      });
    }
    return callModel(this.runContext, call, progress);
  }

  /** Prepares the next turn after one that did not end the step. */
  private async answer(
    turn: Turn,
    index: number,
    misfit: z.ZodError | undefined,
    progress: StepProgress,
  ): Promise<void> {
    const finish = `Call \`${this.tool.name}\` now, with what you have.`;
    if (turn.stop === 'limit' || turn.stop === 'garbled') {
      // Such a turn cannot be trusted or sent back, so the same request goes again.
      if (turn.stop === 'limit') this.cuts++;
      return this.waste(
        turn.stop === 'limit' ? 'The reply was cut at the output limit.' : 'The reply was not valid JSON.',
        progress,
      );
    }
    if (turn.calls.length === 0) {
      this.exchanges.push({ turn, results: [], reminder: turn.stop === 'paused' ? undefined : finish });
      return this.waste('No reply was submitted.', progress);
    }

    const before = this.lookups.length;
    const results: Exchange['results'][number][] = [];
    for (const [position, { id, name, input }] of turn.calls.entries()) {
      const lookup = await this.lookUp(index, position, name, input);
      if (lookup) {
        results.push({ id, text: lookup.text, isError: lookup.isError });
        progress.update({ research: this.lookups.map(({ summary }) => summary) });
      } else {
        const why = misfit && name === this.tool.name ? z.prettifyError(misfit) : 'That tool is not open to you now.';
        results.push({ id, text: `${why}\n${finish}`, isError: true });
      }
    }
    const spent = this.lookups.length > before && !this.mayResearch;
    this.exchanges.push({ turn, results, reminder: spent ? `That was your last lookup. ${finish}` : undefined });
    if (this.lookups.length === before) {
      this.waste(misfit ? 'The reply did not fit its schema.' : 'The wrong tool was called.', progress);
    }
  }

  private waste(complaint: string, progress: StepProgress): void {
    this.complaint = complaint;
    this.wasted++;
    progress.update({
      text: '',
      retry: { reason: complaint, attempt: this.wasted + 1, of: WASTED_TURNS, at: Date.now() },
    });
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

/** A reply whose words read as they are written, in every view and file. Quotes stay exact, or they would not be found. */
function readable(value: unknown): unknown {
  if (typeof value === 'string') return withoutDirectionControls(value);
  if (Array.isArray(value)) return value.map(readable);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, key.startsWith('quote') ? part : readable(part)]),
  );
}
