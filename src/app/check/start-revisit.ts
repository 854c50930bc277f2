import { filterAsync, uniq } from 'es-toolkit';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import { Gate, type GateOptions } from '../../privacy/gate';
import { listed } from '../../util/text';
import type { StartRequest } from '../deliberate/preparation';
import { maySend, type CheckOptions } from './premises';
import { EvidenceReview } from './still-holds';

/** A deliberation on whether a record still holds, given what has changed of its evidence. */
export async function revisit(
  folder: Folder,
  adr: string,
  options: CheckOptions & Pick<GateOptions, 'exclude'> = {},
): Promise<StartRequest> {
  const { record, premises } = (await EvidenceReview.open(folder, adr, options)).adr;
  // The record's title and quotes become the question and its sources, so their files must pass the gate.
  const gate = new Gate(folder, options);
  const denied = await gate.denial(record.path);
  if (denied) {
    throw new InputError(`${record.path} cannot be sent: ${denied}. Ask the question without the record.`);
  }
  const quotes = premises.flatMap(({ state, quote }) => (state === 'changed' ? quote : []));
  const changed = await filterAsync(quotes, ({ path }) => maySend(gate, path));
  const cited = uniq(changed.map(({ path }) => path));
  const remaining = await filterAsync(cited, async (path) => 'text' in (await gate.read(path)));
  const since = cited.length > 0 ? `, now that ${listed(cited)} ${cited.length > 1 ? 'have' : 'has'} changed` : '';
  // Each line names its file, so that the gate holds it back if the user unticks that file.
  const pasted = changed.map(({ path, from, quote }) => {
    const lines = quote.split('\n').map((line, at) => `\`${path}:${from + at}\` ${line}`);
    return `${record.path} rested on this text, which is no longer there:\n\n${lines.join('\n')}`;
  });
  return {
    ask: { question: `Does the decision "${record.title}" still hold${since}?`, revisits: record.path },
    wanted: { files: [record.path, ...remaining].map((path) => ({ path })), pasted },
    origin: `Revisiting ${record.path}`,
  };
}
