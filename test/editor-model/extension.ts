import * as vscode from 'vscode';
import { answer, questionOf } from '../stand-in/replies/answer';

/** Set with the command `scripted.behave`. `consent` makes the editor ask before the first request. */
export type Behaviour = 'answer' | 'consent' | 'no-models' | 'quota' | 'no-tools' | 'hang';

/** What the command `scripted.requests` lists. */
export interface Seen {
  tool: string;
  tools: string[];
  forced: boolean;
  text: string;
}

const MODEL = {
  id: 'stand-in',
  name: 'Scripted stand-in',
  family: 'scripted',
  version: '1',
  maxInputTokens: 128_000,
  maxOutputTokens: 16_000,
  capabilities: { toolCalling: true },
  isUserSelectable: true,
};

const textOf = (parts: readonly unknown[]): string =>
  parts.map((part) => (part instanceof vscode.LanguageModelTextPart ? part.value : '')).join('');

export function activate({ subscriptions }: vscode.ExtensionContext): void {
  let behaviour: Behaviour = 'answer';
  const requests: Seen[] = [];
  const changed = new vscode.EventEmitter<void>();

  const provider: vscode.LanguageModelChatProvider = {
    onDidChangeLanguageModelChatInformation: changed.event,
    provideLanguageModelChatInformation: () =>
      behaviour === 'no-models' ? [] : [{ ...MODEL, ...(behaviour === 'consent' && { requiresAuthorization: true }) }],
    provideTokenCount: async (_model, text) => Math.ceil(JSON.stringify(text).length / 4),

    async provideLanguageModelChatResponse(_model, messages, { tools = [], toolMode }, progress) {
      const [system = '', prompt = '', ...later] = messages.map(({ content }) => textOf(content));
      const results = messages
        .flatMap(({ content }) => content)
        .flatMap((part) => (part instanceof vscode.LanguageModelToolResultPart ? [textOf(part.content)] : []));
      const offered = tools.map(({ name, inputSchema = {} }) => ({ name, schema: inputSchema }));
      const question = questionOf({ system, prompt, results, followUp: later.length > 0, tools: offered });
      requests.push({
        tool: question.tool,
        tools: offered.map(({ name }) => name),
        forced: toolMode === vscode.LanguageModelChatToolMode.Required,
        text: [system, prompt, ...results, ...later].join('\n'),
      });

      if (behaviour === 'quota') {
        throw vscode.LanguageModelError.Blocked('You have used all of your requests for this month.');
      }
      if (behaviour === 'hang') await new Promise(() => {});
      const { name, input } = answer(question, { research: behaviour !== 'no-tools' });
      progress.report(
        behaviour === 'no-tools'
          ? new vscode.LanguageModelTextPart(`\`\`\`json\n${JSON.stringify(input)}\n\`\`\``)
          : new vscode.LanguageModelToolCallPart(`call-${requests.length}`, name, input as object),
      );
    },
  };

  subscriptions.push(
    changed,
    vscode.lm.registerLanguageModelChatProvider('scripted', provider),
    vscode.commands.registerCommand('scripted.requests', () => requests),
    vscode.commands.registerCommand('scripted.behave', (next: Behaviour) => {
      behaviour = next;
      requests.length = 0;
      changed.fire();
    }),
  );
}
