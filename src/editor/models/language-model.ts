import { once } from 'node:events';
import * as vscode from 'vscode';
import { meaningOf, withdrawn, type EditorError } from '../../adapters/models/editor-errors';
import { fieldGuide } from '../../adapters/models/guide';
import { HOSTED, Watchdog, type Timeouts } from '../../adapters/models/watchdog';
import { replyIn, replySoFar, withoutThinking } from '../../adapters/models/written-reply';
import { Fault } from '../../domain/fault';
import { NO_USAGE, type Turn, type Usage } from '../../domain/model-call';
import type { CallOptions, Exchange, Model, ModelLimits, ModelRequest } from '../../engine/ports/model';
import { sections } from '../../util/markdown';
import { shorten } from '../../util/text';

/** These list the models of Copilot's agent sessions, which take a request from an extension and never answer it. */
const SILENT_VENDORS = ['claude-code', 'copilotcli'];

/** A tool call arrives in one piece, so a healthy model can be silent for the whole of a long reply. */
const TIMEOUTS: Timeouts = { ...HOSTED, stallMs: HOSTED.deadlineMs };

export const qualifiedId = ({ vendor, id }: vscode.LanguageModelChat): string => `${vendor}/${id}`;

/** Throws a `Fault` if there are none. */
export async function offeredModels(): Promise<vscode.LanguageModelChat[]> {
  const offered = (await vscode.lm.selectChatModels()).filter(({ vendor }) => !SILENT_VENDORS.includes(vendor));
  if (offered.length > 0) return offered;
  throw new Fault(
    'model',
    'The editor offers no language models.',
    'Sign in to Copilot, or run "Deliberate: Choose Model" to use a key or a local model.',
  );
}

/** By `vendor/id` or by id alone. A blank name is the first that the editor offers. */
export async function openLanguageModel(name: string): Promise<Model> {
  const chat = (await offeredModels()).find((offered) => [qualifiedId(offered), offered.id, ''].includes(name));
  if (!chat) throw withdrawn(name);
  return new LanguageModel(chat);
}

/** A model that the editor offers. There is no system role, cache, usage or stop reason, so it is metered in calls. */
class LanguageModel implements Model {
  readonly provider = 'vscode';
  readonly id: string;
  readonly thinks = false;
  readonly searchesWeb = false;

  constructor(private readonly chat: vscode.LanguageModelChat) {
    this.id = qualifiedId(chat);
  }

  cost(): undefined {
    return undefined;
  }

  async ready(): Promise<ModelLimits> {
    return { window: this.chat.maxInputTokens || undefined };
  }

  async call(request: ModelRequest, options: CallOptions): Promise<{ turn: Turn; usage: Usage }> {
    const watchdog = new Watchdog({ server: this.id, timeouts: TIMEOUTS, outputLimit: request.outputLimit }, options);
    const cancellation = new vscode.CancellationTokenSource();
    try {
      watchdog.signal.throwIfAborted();
      // Neither the consent dialog nor every provider heeds a cancellation, and Stop must not wait for them.
      const aborted = once(watchdog.signal, 'abort').then(() => Promise.reject(watchdog.signal.reason));
      const turn = await Promise.race([this.converse(request, options.onReply, watchdog, cancellation.token), aborted]);
      return { turn, usage: NO_USAGE };
    } catch (error) {
      const meaning = watchdog.fault ?? meaningOf(described(error), this.id);
      if (meaning instanceof Fault) throw meaning;
      return { turn: meaning, usage: NO_USAGE };
    } finally {
      cancellation.cancel();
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
    watchdog.signal.throwIfAborted();
    watchdog.start();

    const calls: Turn['calls'] = [];
    let text = '';
    for await (const part of response.stream) {
      watchdog.signal.throwIfAborted();
      if (part instanceof vscode.LanguageModelToolCallPart) {
        calls.push({ id: part.callId, name: part.name, input: part.input });
        if (part.name === reply.name) onReply(JSON.stringify(part.input));
      } else if (part instanceof vscode.LanguageModelTextPart) {
        text += part.value;
        const json = replySoFar(withoutThinking(text).reply);
        watchdog.heard(json ? 'writing' : 'thinking', part.value);
        if (json) onReply(json);
      }
      // The editor's models take no output limit.
      if (watchdog.pastLimit) return { calls: [], stop: 'limit' };
    }
    // A model without tools can still write its reply out.
    const written = calls.length === 0 && replyIn(withoutThinking(text).reply);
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

function described(error: unknown): EditorError {
  const { name, message } = error instanceof Error ? error : new Error(String(error));
  return {
    name,
    code: error instanceof vscode.LanguageModelError ? error.code : undefined,
    message: shorten(message, 300),
  };
}
