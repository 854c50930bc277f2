import * as vscode from 'vscode';
import type { LazyServices } from '../lazy-services';

const AGENT_TOOLS = [
  ['read_decision', 'Reading a decision'],
  ['check_decisions', 'Checking decisions against the code'],
  ['ask_user_to_decide', 'Putting a decision to you'],
  ['read_deliberation', 'Reading a deliberation'],
] as const;

function registerTool(
  name: string,
  invocationMessage: string,
  answer: (input: unknown) => Promise<string>,
): vscode.Disposable {
  return vscode.lm.registerTool<unknown>(`deliberate_${name}`, {
    prepareInvocation: () => ({ invocationMessage }),
    invoke: async ({ input }) =>
      new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(await answer(input))]),
  });
}

/** `@deliberate`, and the tools for the editor's agents. All load on first use. */
export function registerChat(lazy: LazyServices): vscode.Disposable[] {
  const participant = vscode.chat.createChatParticipant('deliberate.participant', async (request, _, reply, token) => {
    const [{ respond }, { panels }] = await Promise.all([import('./participant'), lazy.services()]);
    return respond(request, reply, token, panels);
  });
  participant.iconPath = new vscode.ThemeIcon('law');

  const tools = (): Promise<typeof import('./tools')> => import('./tools');
  return [
    participant,
    registerTool('acceptedDecisions', 'Looking up accepted decisions', async (input) =>
      (await tools()).acceptedDecisions(input),
    ),
    ...AGENT_TOOLS.map(([name, message]) =>
      registerTool(name, message, async (input) => (await tools()).runAgentTool(name, input, await lazy.services())),
    ),
  ];
}
