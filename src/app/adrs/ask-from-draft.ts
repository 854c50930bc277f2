import { readDraft, withoutDecision } from '../../adr/reading/draft';
import { checkRewritable } from '../../adr/writing/check-and-write';
import type { Ask } from '../../domain/deliberation/brief';
import type { Folder } from '../../engine/ports/folder';
import { Gate, type GateOptions } from '../../privacy/gate';
import { sendable } from '../deliberate/check-input';

/** What a draft asks. `protocol` is set when the draft suggests one. */
type DraftAsk = Pick<Ask, 'question' | 'options'> & Required<Pick<Ask, 'draft'>> & Partial<Pick<Ask, 'protocol'>>;

/** Reads a draft of the workspace. Its question and options will be sent, so they pass the gate like the rest of it. */
export async function askFromDraft(
  folder: Folder,
  path: string,
  options: Pick<GateOptions, 'exclude'> = {},
): Promise<DraftAsk> {
  const file = await sendable(new Gate(folder, options), path, 'Ask the question without the draft.');
  checkRewritable(path, file.text);
  return askFromText(path, file.text);
}

/** For a document that has no file yet: what it asks, and its text as roles may see it. */
export function askFromUnsavedDraft(name: string, text: string): { ask: DraftAsk; visible: string } {
  return { ask: askFromText(name, text), visible: withoutDecision(name, text) };
}

function askFromText(path: string, text: string): DraftAsk {
  const { question, options, decision } = readDraft(path, text);
  // One option is a plan to harden, not a choice.
  return { question, options, draft: { path, decision }, ...(options.length === 1 && { protocol: 'challenge' }) };
}
