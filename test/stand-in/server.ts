import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { PromptCache } from './cache';
import { chatCompletions } from './chat';
import { describeModel, listModels } from './claude-models';
import { HTTP_FAULTS, invalid, Refusal, type FaultName } from './faults';
import { messages } from './messages';
import { CHAT_MODEL, PLAIN, PROFILES, type Profile, type ProfileName } from './profiles';
import type { Recorded, Route } from './recorded';
import { answer, ToolCall } from './replies/answer';
import { Wire, type Pace } from './wire';

export { CHAT_MODEL, ToolCall, type FaultName, type Recorded };

export interface StandInOptions extends Partial<Pace> {
  port?: number;
  /** The only key that it accepts. Without this it accepts any. */
  key?: string;
  /** The key is then one that works only with this Anthropic workspace named. */
  workspaceId?: string;
  /** The OpenAI-compatible service to behave as. */
  profile?: ProfileName;
  /** Whether some roles look something up before they reply. On by default. */
  research?: boolean;
  /** Off, it has no model list, as some gateways and local servers have none. */
  listsModels?: boolean;
  /** The chat route then truncates longer prompts in silence, as Ollama does. */
  window?: number;
  /** The chat route takes one request at a time, as a local server does. */
  serial?: boolean;
  /** Off, it keeps no requests, so that it can run for days. */
  record?: boolean;
}

/** May change the reply in place, or return another, or return a `ToolCall` to make that call instead. */
// oxlint-disable-next-line typescript/no-explicit-any -- a script knows the shape of the reply that it patches
export type Script = (request: Recorded, reply: any) => unknown;

const USUAL_WINDOW = 131_072;

const bearerOf = ({ headers }: IncomingMessage) => headers.authorization?.replace(/^Bearer /, '');
const notFound = () => new Refusal(404, 'not_found_error', 'Not found');

interface Injection {
  fault: FaultName;
  when: (request: Recorded) => boolean;
  times: number;
}

/** A scripted stand-in for Anthropic's service and for OpenAI-compatible ones, on loopback. It is no model. */
export class StandIn {
  /** Every request for a reply, in order of arrival. */
  readonly requests: Recorded[] = [];
  /** How many of them are still being answered. */
  open = 0;
  url = '';
  private injections: Injection[] = [];
  private scripts: Script[] = [];
  private skippedMs = 0;
  private readonly cache = new PromptCache(() => Date.now() + this.skippedMs);
  private queue: Promise<unknown> = Promise.resolve();
  private readonly server = createServer((request, response) => void this.serve(request, response));

  /** The options are read at each request, so a test may change them. */
  constructor(readonly options: StandInOptions) {}

  get profile(): Profile {
    return this.options.profile ? PROFILES[this.options.profile] : PLAIN;
  }

  /** As the profile's service documents it. */
  get baseUrl(): string {
    return this.url + this.profile.address;
  }

  async listen(): Promise<void> {
    await once(this.server.listen(this.options.port ?? 0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  /** Fails the next request, or the next `times` for which `when` holds. The result takes the fault away again. */
  inject(fault: FaultName, { when = () => true, times = 1 }: Partial<Omit<Injection, 'fault'>> = {}): () => void {
    const injection = { fault, when, times };
    this.injections.push(injection);
    return () => void (injection.times = 0);
  }

  script(script: Script): void {
    this.scripts.push(script);
  }

  /** Moves the cache's clock on. */
  advance(ms: number): void {
    this.skippedMs += ms;
  }

  /** Forgets requests, faults, scripts and the cache. */
  reset(): void {
    this.requests.length = 0;
    this.injections = [];
    this.scripts = [];
    this.cache.clear();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const wire = new Wire(response, this.options);
    try {
      await ('anthropic-version' in request.headers
        ? this.asAnthropic(request, wire)
        : this.asChatServer(request, wire));
    } catch (error) {
      wire.refuse(error instanceof Refusal ? error : new Refusal(400, 'invalid_request_error', String(error)));
    }
  }

  private async asAnthropic(request: IncomingMessage, wire: Wire): Promise<void> {
    const { key, workspaceId, listsModels = true } = this.options;
    const given = bearerOf(request);
    if (key === undefined ? !given : given !== key) throw HTTP_FAULTS.key();
    const workspace = request.headers['anthropic-workspace-id'];
    if (workspaceId && workspace !== workspaceId) {
      throw invalid(`anthropic-workspace-id ${workspace ? 'header must be a valid workspace ID' : 'is required'}.`);
    }
    const asked = `${request.method} ${new URL(request.url ?? '/', this.url).pathname}`;
    if (asked === 'POST /v1/messages') await this.reply(messages(this.cache), request, wire);
    else if (asked === 'GET /v1/models' && listsModels) wire.json(listModels());
    else if (asked.startsWith('GET /v1/models/') && listsModels) {
      wire.json(describeModel(asked.slice('GET /v1/models/'.length)));
    } else throw notFound();
  }

  private async asChatServer(request: IncomingMessage, wire: Wire): Promise<void> {
    const { key, window, listsModels = true } = this.options;
    const { path, address, wrongKey, keyHeader, listed, routes } = this.profile;
    const given = keyHeader ? request.headers[keyHeader] : bearerOf(request);
    if (key === undefined ? wrongKey && !given : given !== key) throw wrongKey ?? HTTP_FAULTS.key();
    const { pathname, search } = new URL(request.url ?? '/', this.url);
    if (search !== new URL(this.url + address).search) throw notFound();

    const own = routes?.[pathname];
    if (own) wire.json(own(window ?? USUAL_WINDOW));
    else if (pathname === `${path}/chat/completions`) {
      await this.reply(chatCompletions(this.profile, window), request, wire);
    } else if (pathname === `${path}/models` && listsModels) wire.json({ data: [{ id: CHAT_MODEL, ...listed }] });
    else throw notFound();
  }

  private async reply(route: Route, request: IncomingMessage, wire: Wire): Promise<void> {
    const receivedAt = performance.now();
    const sent = await text(request);
    const body = JSON.parse(sent);
    const recorded: Recorded = {
      ...route.read(body),
      route: route.name,
      model: body.model,
      body,
      text: sent,
      headers: request.headers,
      receivedAt,
    };
    if (this.options.record !== false) this.requests.push(recorded);
    this.open++;
    wire.onClose((status, abandoned) => {
      this.open--;
      Object.assign(recorded, { status, abandoned, endedAt: performance.now() });
    });

    route.check(body);
    const injection = this.injections.find(({ times, when }) => times > 0 && when(recorded));
    if (injection) {
      injection.times--;
      recorded.fault = injection.fault;
      if (injection.fault in HTTP_FAULTS) throw HTTP_FAULTS[injection.fault as keyof typeof HTTP_FAULTS](body.model);
      if (injection.fault === 'no-answer') return;
    }

    recorded.answer = this.scripted(recorded);
    const respond = () => route.respond(recorded, recorded.answer as ToolCall, wire);
    if (!this.options.serial || route.name !== 'chat') return respond();
    const turn = this.queue.then(respond);
    this.queue = turn.catch(() => {});
    await turn;
  }

  private scripted(request: Recorded): ToolCall {
    const planned = answer(request, { research: this.options.research ?? true });
    if (planned.name !== request.tool) return planned;
    let reply = planned.input;
    for (const script of this.scripts) {
      reply = script(request, reply) ?? reply;
      if (reply instanceof ToolCall) return reply;
    }
    return new ToolCall(request.tool, reply);
  }
}

export async function startStandIn(options: StandInOptions = {}): Promise<StandIn> {
  const standIn = new StandIn({ ...options });
  await standIn.listen();
  return standIn;
}
