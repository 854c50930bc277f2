import { once } from 'node:events';
import * as vscode from 'vscode';
import { declined, idling, overWindow, saying } from '../../adapters/models/faults';
import { fieldGuide } from '../../adapters/models/guide';
import { objectIn } from '../../adapters/models/json';
import { Watchdog } from '../../adapters/models/watchdog';
import { Fault } from '../../domain/fault';
import type { Turn } from '../../domain/turn';
import { NO_USAGE, type Usage } from '../../domain/usage';
import type { CallOptions, Exchange, Model, ModelLimits, ModelRequest } from '../../engine/ports/model';
import { sections } from '../../util/markdown';
import { shorten } from '../notices';

const CHOOSE = 'run "Deliberate: Choose Model"';

/** A tool call arrives in one piece, so a healthy model can be silent for the whole of a long reply. */
const DEADLINE_MS = 5 * 60_000;

export const nameOf = ({ vendor, id }: vscode.LanguageModelChat): string => `${vendor}/${id}`;

/** Throws a `Fault` if there are none. */
export async function offeredModels(): Promise<vscode.LanguageModelChat[]> {
  const offered = await vscode.lm.selectChatModels();
  if (offered.length > 0) return offered;
  throw new Fault(
    'model',
    'The editor offers no language models.',
    `Sign in to Copilot or install another extension that provides models, or ${CHOOSE} to use a key or a local model.`,
  );
}

/** By `vendor/id` or by id alone. A blank name is the first that the editor offers. */
export async function openLanguageModel(name: string): Promise<Model> {
  const chat = (await offeredModels()).find((offered) => [nameOf(offered), offered.id, ''].includes(name));
  if (!chat) throw withdrawn(name);
  return new LanguageModel(chat);
}

/** A model that the editor offers. There is no system role, cache, usage or stop reason, so it is metered in calls. */
class LanguageModel implements Model {
  readonly provider = 'vscode';
  readonly id: string;
  readonly thinks = false;
  readonly researches = true;
  readonly searchesWeb = false;

  constructor(private readonly chat: vscode.LanguageModelChat) {
    this.id = nameOf(chat);
  }

  cost(): undefined {
    return undefined;
  }

  async ready(): Promise<ModelLimits> {
    return { window: this.chat.maxInputTokens || undefined };
  }

  async call(request: ModelRequest, { signal, onReply }: CallOptions): Promise<{ turn: Turn; usage: Usage }> {
    const watchdog = new Watchdog(signal);
    const cancellation = new vscode.CancellationTokenSource();
    try {
      watchdog.signal.throwIfAborted();
      // Neither the consent dialog nor every provider heeds a cancellation, and Stop must not wait for them.
      const aborted = once(watchdog.signal, 'abort').then(() => Promise.reject(watchdog.signal.reason));
      const turn = await Promise.race([this.converse(request, onReply, watchdog, cancellation.token), aborted]);
      return { turn, usage: NO_USAGE };
    } catch (error) {
      cancellation.cancel();
      throw watchdog.fault ?? faultOf(error, this.id);
    } finally {
      cancellation.dispose();
      watchdog.dismiss();
    }
  }

  private async converse(
    request: ModelRequest,
    onReply: CallOptions['onReply'],
    watchdog: Watchdog,
    token: vscode.CancellationToken,
  ): Promise<Turn> {
    const { prefix, reply, mayResearch } = request;
    const tools = [...(mayResearch ? prefix.researchTools : []), reply];
    const { Auto, Required } = vscode.LanguageModelChatToolMode;
    const options = {
      justification:
        'Deliberate sends the listed context, and any files that a speaker looks up, to argue your decision.',
      tools: tools.map(({ name, description, schema }) => ({ name, description, inputSchema: schema })),
      // Some models can be made to call a tool only when there is just one.
      toolMode: tools.length === 1 ? Required : Auto,
    };
    const response = await this.chat.sendRequest(messagesOf(request), options, token);
    // Only now, as the user may take their time over the consent dialog.
    watchdog.allow(DEADLINE_MS, (ms) => idling(this.id, ms));

    const calls: Turn['calls'] = [];
    let text = '';
    for await (const part of response.stream) {
      watchdog.signal.throwIfAborted();
      watchdog.extend();
      if (part instanceof vscode.LanguageModelToolCallPart) {
        calls.push({ id: part.callId, name: part.name, input: part.input });
        if (part.name === reply.name) onReply(JSON.stringify(part.input));
      } else if (part instanceof vscode.LanguageModelTextPart) {
        text += part.value;
        if (text.includes('{')) onReply(text.slice(text.indexOf('{')));
      }
    }
    // A model without tools can still write its reply out.
    const written = calls.length === 0 && objectIn(text);
    if (written) calls.push({ id: `written-${request.exchanges.length}`, name: reply.name, input: written });
    return { calls, stop: 'done' };
  }
}

function messagesOf({ prefix, prompt, reply, exchanges }: ModelRequest): vscode.LanguageModelChatMessage[] {
  const { LanguageModelChatMessage: Message } = vscode;
  const inWriting = `If you cannot call tools, reply with one JSON object that has these fields:\n${fieldGuide(reply.schema)}`;
  const retold = ({ turn: { calls }, results, reminder }: Exchange): vscode.LanguageModelChatMessage[] => {
    if (calls.length === 0) return [Message.User(sections(reminder, inWriting))];
    return [
      Message.Assistant(
        calls.map(({ id, name, input }) => new vscode.LanguageModelToolCallPart(id, name, input as object)),
      ),
      Message.User(
        results.map(
          ({ id, text }) => new vscode.LanguageModelToolResultPart(id, [new vscode.LanguageModelTextPart(text)]),
        ),
      ),
      ...(reminder ? [Message.User(reminder)] : []),
    ];
  };
  return [Message.User(sections(prefix.rules, prefix.context)), Message.User(prompt), ...exchanges.flatMap(retold)];
}

const withdrawn = (model: string): Fault =>
  new Fault('model', `The editor does not offer ${model}.`, `Sign in to its provider, or ${CHOOSE}.`);

/** Only three errors have codes. For the rest, each provider has words of its own. */
function faultOf(error: unknown, model: string): Fault {
  const code = error instanceof vscode.LanguageModelError ? error.code : '';
  const said = shorten(error instanceof Error ? error.message : String(error), 300);
  if (code === 'NoPermissions') {
    const remedy = `Try again and allow it when asked, or grant it under Accounts, Manage Language Model Access; or ${CHOOSE}.`;
    return new Fault('consent', `Deliberate was not allowed to use ${model}.`, remedy);
  }
  if (code === 'NotFound') return withdrawn(model);
  if (/rate.?limit/i.test(said)) {
    return new Fault(
      'rate-limit',
      `${model} is limiting the rate of requests.${saying(said)}`,
      'Wait a minute, then resume.',
    );
  }
  if (code === 'Blocked' || /quota|allowance/i.test(said)) {
    return new Fault('quota', `The quota for ${model} is spent.${saying(said)}`, `Wait until it renews, or ${CHOOSE}.`);
  }
  if (/token limit|too long|context (length|window)/i.test(said)) {
    return overWindow(`The prompt does not fit ${model}.${saying(said)}`);
  }
  if (/filter/i.test(said)) return declined(model, said);
  const kind = /network|timed? ?out|server error|overloaded/i.test(said) ? 'connection' : 'request';
  return new Fault(kind, `The request to ${model} failed.${saying(said)}`, `Resume to try again, or ${CHOOSE}.`);
}
