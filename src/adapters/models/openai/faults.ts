import * as z from 'zod';
import { Fault } from '../../../domain/fault';
import type { Endpoint } from '../endpoint';
import { ANOTHER_MODEL, overWindow, rejected, saying } from '../faults';
import { objectIn } from '../json';

const Complaint = z.union([
  z.string(),
  z.object({ message: z.string(), type: z.unknown().optional(), code: z.unknown().optional() }),
]);

export const RAISE_WINDOW = "Raise the server's context length (for Ollama: OLLAMA_CONTEXT_LENGTH) and resume";

export async function faultOfResponse(response: Response, endpoint: Endpoint, model: string): Promise<Fault> {
  const text = await response.text().catch(() => '');
  const body = objectIn(text);
  return faultOf(Complaint.safeParse(body?.error ?? body).data ?? text, endpoint, model, response);
}

/** What a server's `error` field means. One that comes in mid-stream has no response of its own. */
export function faultOf(error: unknown, endpoint: Endpoint, model: string, response?: Response): Fault {
  const { host } = endpoint;
  const complaint = Complaint.safeParse(error).data ?? '';
  const said = endpoint.quote(typeof complaint === 'string' ? complaint : complaint.message);
  const clues = JSON.stringify(complaint);
  if (/exceed_context_size|context[ _](length|size|window)/i.test(clues)) {
    return overWindow(`The prompt does not fit the window of ${model}.${saying(said)}`, RAISE_WINDOW);
  }
  if (/more system memory|out of memory/i.test(clues)) {
    const remedy = `Free some memory, lower the server's context length, or ${ANOTHER_MODEL}.`;
    return new Fault('model', `${host} has too little memory for ${model}.${saying(said)}`, remedy);
  }
  const status = clues.includes('insufficient_quota') ? 402 : (response?.status ?? 500);
  return rejected({ endpoint, model, status, said, headers: response?.headers });
}
