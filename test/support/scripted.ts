import { Fault } from '../../src/domain/fault';
import type { Turn } from '../../src/domain/model-call';
import type { Model, ModelLimits, ModelRequest } from '../../src/engine/ports/model';

export interface Heard extends ModelRequest {
  model: string;
  /** The reply tool's name, without `submit_`. */
  kind: string;
  /** Everything that the model could read. */
  text: string;
}

/** Changes the reply in place, or returns a whole turn, or throws a fault. */
// oxlint-disable-next-line typescript/no-explicit-any -- replies have as many shapes as there are steps
export type Script = (request: Heard, reply: any) => Turn | void | Promise<Turn | void>;

/** The plainest value that fits a schema. Each text says where it was written, so tests can follow it. */
export function plainest(schema, place: string) {
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'array') {
    return Array.from({ length: schema.minItems ?? 0 }, (_, index) => plainest(schema.items, `${place}.${index}`));
  }
  if (schema.type === 'object') {
    return Object.fromEntries(
      Object.entries(schema.properties ?? {}).map(([key, part]) => [key, plainest(part, `${place}.${key}`)]),
    );
  }
  return schema.type === 'string' ? `scripted ${place}` : schema.type === 'boolean' ? false : (schema.minimum ?? 0);
}

export const callOf = (name: string, input: unknown): Turn => ({ stop: 'done', calls: [{ id: 'call', name, input }] });

/** An in-process model that gives the plainest reply that fits, as changed by a script. */
export class ScriptedModel implements Model {
  provider = 'scripted';
  thinks = false;
  searchesWeb = false;
  /** USD a token; undefined for a model with no known price. */
  price?: number = 1e-7;
  limits: ModelLimits = {};
  unready?: Fault;

  constructor(
    readonly id: string,
    private readonly heard: Heard[],
    private readonly scripts: Script[],
  ) {}

  cost({ input, output, cacheWrite, cacheRead }) {
    return this.price && this.price * (input + output + cacheWrite + cacheRead);
  }

  async ready() {
    if (this.unready) throw this.unready;
    return this.limits;
  }

  async call(request: ModelRequest, { onReply }) {
    const { prefix, prompt, exchanges, reply: tool } = request;
    const kind = tool.name.replace('submit_', '');
    const text = [
      prefix.rules,
      prefix.context,
      JSON.stringify([prefix.researchTools, prefix.replyTools]),
      prompt,
      JSON.stringify(exchanges),
    ].join('\n');
    const heard = { ...request, model: this.id, kind, text };
    this.heard.push(heard);

    const reply = plainest(tool.schema, kind);
    let turn = callOf(tool.name, reply);
    for (const script of this.scripts) {
      const given = await script(heard, reply);
      if (given && typeof given === 'object' && 'calls' in given) turn = given;
    }
    onReply(JSON.stringify(reply));
    return { turn, usage: { input: Math.ceil(text.length / 4), output: 100, cacheWrite: 0, cacheRead: 0 } };
  }
}

export const permanentFault = (kind: Fault['kind'] = 'refusal') =>
  new Fault(kind, `A scripted ${kind} fault.`, 'A scripted remedy.');

/** A script that changes the replies of one kind. */
export const on =
  (kind: string, change: (reply: Parameters<Script>[1], request: Heard) => unknown): Script =>
  (request, reply) => {
    if (request.kind === kind) change(reply, request);
  };

/** A judge that picks the option whose id `pick` gives, and so can change its mind between runs. */
export const favour = (pick: (request: Heard) => string): Script =>
  on('judgment', (reply, request) => {
    reply.option = pick(request);
    reply.summary = `The judge's reason for ${reply.option}.`;
  });
