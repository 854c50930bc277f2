import { filterAsync, uniq } from 'es-toolkit';
import { InputError } from '../../domain/fault';
import type { Folder } from '../../engine/ports/folder';
import { Gate } from '../../privacy/gate';
import { listed } from '../../util/text';
import { maySend, type CheckedAdr } from './premises';

/** How a deliberation on a record whose evidence changed begins. */
interface Revisit {
  readonly question: string;
  readonly files: { readonly path: string }[];
  readonly pasted: string[];
}

export async function revisit(folder: Folder, { record, premises }: CheckedAdr): Promise<Revisit> {
  // The record's title and quotes become the question and its sources, so their files must pass the gate.
  const gate = new Gate(folder);
  const denied = await gate.denial(record.path);
  if (denied) {
    throw new InputError(`${record.path} cannot be sent: ${denied}. Begin with Deliberate on a Question instead.`);
  }
  const quotes = premises.flatMap(({ state, quote }) => (state === 'changed' ? quote : []));
  const changed = await filterAsync(quotes, ({ path }) => maySend(gate, path));
  const cited = uniq(changed.map(({ path }) => path));
  const remaining = await filterAsync(cited, async (path) => 'text' in (await gate.read(path)));
  const since = cited.length > 0 ? `, now that ${listed(cited)} ${cited.length > 1 ? 'have' : 'has'} changed` : '';
  return {
    question: `Does the decision "${record.title}" still hold${since}?`,
    files: [record.path, ...remaining].map((path) => ({ path })),
    // Each line names its file, so that the gate holds it back if the user unticks that file.
    pasted: changed.map(({ path, from, quote }) => {
      const lines = quote.split('\n').map((line, at) => `\`${path}:${from + at}\` ${line}`);
      return `${record.path} rested on this text, which is no longer there:\n\n${lines.join('\n')}`;
    }),
  };
}
