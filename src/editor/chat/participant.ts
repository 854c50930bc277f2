import { partition } from 'es-toolkit';
import * as vscode from 'vscode';
import { InputError } from '../../domain/fault';
import type { Asking } from '../../render/messages';
import { code, inline, sections } from '../../util/markdown';
import { counted, dollars } from '../../util/text';
import { explain } from '../errors';
import type { Panels } from '../panel/panels';
import { chooseRoot, linesTouchedBy, pathIn, workspaceFileOf } from '../workspace/paths';
import { obstacle } from '../workspace/preconditions';

/**
 * Takes a question and its attachments to the brief. The reply lists the context before it is sent, and holds nothing
 * that a model wrote. With `/preview`, or with no question, the panel waits on its first screen.
 */
export async function respond(
  request: vscode.ChatRequest,
  reply: vscode.ChatResponseStream,
  token: vscode.CancellationToken,
  panels: Panels,
): Promise<void> {
  const blocked = obstacle();
  if (blocked) {
    reply.markdown(blocked.text);
    return reply.button(blocked);
  }
  try {
    const attached = attachments(request);
    const root = attached.map(({ uri }) => workspaceFileOf(uri)?.root).find(Boolean) ?? (await chooseRoot());
    if (!root) throw new InputError('No folder was chosen. Attach a file from the one that this is about.');
    const files = attached.flatMap(({ uri, range }) => {
      const path = pathIn(root, uri);
      return path === undefined ? [] : { path, ...(range && !range.isEmpty && linesTouchedBy(range)) };
    });

    reply.progress('Gathering context');
    const question = request.prompt.trim();
    const screen = await panels.begin({ root, ask: { question }, wanted: { files }, origin: 'From chat' });
    await screen.prepared;
    const continues = question !== '' && request.command !== 'preview' && !token.isCancellationRequested;
    reply.markdown(describe(screen.asking, files, attached.length - files.length, continues));
    if (continues) void screen.submit();
  } catch (error) {
    reply.markdown(new vscode.MarkdownString().appendText(explain(error)));
  }
}

function attachments({ references }: vscode.ChatRequest): { uri: vscode.Uri; range?: vscode.Range }[] {
  return references.flatMap(({ value }) => {
    if (value instanceof vscode.Uri) return { uri: value };
    return value instanceof vscode.Location ? value : [];
  });
}

/**
 * Names come from the workspace, so they stand in code spans, where nothing is a link. The chat's own model may read
 * this reply later, so of the files left out it names only those that the user attached.
 */
function describe(
  { context, firstCall }: Asking,
  files: readonly { path: string }[],
  outside: number,
  continues: boolean,
): string {
  const [included, unticked] = partition(context.items, (item) => item.included);
  const leftOut = [
    ...[...context.leftOut, ...unticked]
      .filter(({ path }) => files.some((file) => file.path === path))
      .map(({ path, reason }) => `- ${code(path)}: ${inline(reason)}`),
    ...(outside > 0 ? [`- ${counted(outside, 'attachment')} from outside the folder`] : []),
  ];
  const usd = firstCall?.estimate.most.usd;
  const price = usd ? ` Framing costs up to ${dollars(usd)}.` : '';
  return sections(
    continues
      ? `The brief opens in the Deliberate panel, where you can change it before any advocate speaks.${price}`
      : 'The Deliberate panel is open. Nothing is sent until you continue there.',
    included.length > 0 && `**Context**\n\n${included.map(({ path }) => `- ${code(path)}`).join('\n')}`,
    leftOut.length > 0 && `**Left out**\n\n${leftOut.join('\n')}`,
  );
}
