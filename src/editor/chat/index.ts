import * as vscode from 'vscode';
import type { LazyServices } from '../lazy-services';

const AGENT_TOOLS = [
  ['read_decision', 'Reading a decision'],
  ['check_decisions', 'Checking decisions against the code'],
  ['ask_user_to_decide', 'Putting a decision to you'],
  ['read_deliberation', 'Reading a deliberation'],
] as const;

const resultOf = (text: string): vscode.LanguageModelToolResult =>
  new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(text)]);

/** `@deliberate`, and the tools for the editor's agents. All load on first use. */
export function registerChat(lazy: LazyServices): vscode.Disposable[] {
  const participant = vscode.chat.createChatParticipant('deliberate.participant', async (request, _, reply, token) => {
    const [{ answer }, { panels }] = await Promise.all([import('./participant'), lazy.services()]);
    return answer(request, reply, token, panels);
  });
  participant.iconPath = new vscode.ThemeIcon('law');

  const tool = vscode.lm.registerTool<unknown>('deliberate_acceptedDecisions', {
    prepareInvocation: () => ({ invocationMessage: 'Looking up accepted decisions' }),
    async invoke({ input }) {
      const { acceptedDecisions } = await import('./decisions-tool');
      return resultOf(await acceptedDecisions(input));
    },
  });
  const others = AGENT_TOOLS.map(([name, invocationMessage]) =>
    vscode.lm.registerTool<unknown>(`deliberate_${name}`, {
      prepareInvocation: () => ({ invocationMessage }),
      async invoke({ input }) {
        const [{ runAgentTool }, services] = await Promise.all([import('./agent-tools'), lazy.services()]);
        return resultOf(await runAgentTool(name, input, services));
      },
    }),
  );
  return [participant, tool, ...others];
}
