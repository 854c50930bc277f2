import { parseArgs } from 'node:util';
import { firstContext } from '../../app/deliberate/first-context';
import { masksOf } from '../../app/deliberate/masks';
import { includedItems, lastLineOf } from '../../domain/context';
import { InputError } from '../../domain/fault';
import { contextLines, tokensSent } from '../../render/context';
import { maskLines } from '../../render/masks';
import { printable } from '../exit';
import { CONTEXT_FLAGS, settingsFrom } from '../flags';
import { searchProgress } from '../progress';
import { askedIn, folderAt } from '../sources';

/** Prints what `run` would begin with. It needs no model, and writes nothing. */
export async function context(args: string[]): Promise<number> {
  const options = { ...CONTEXT_FLAGS, json: { type: 'boolean' } } as const;
  const { positionals, values: flags } = parseArgs({ args, options, allowPositionals: true });
  if (positionals.length > 1) throw new InputError('Give one question, in quotes.');
  const folder = await folderAt(flags.workspace ?? '.');
  const { ask, wanted } = await askedIn(folder, positionals[0] ?? '', flags);
  const found = await firstContext(folder, ask, wanted, settingsFrom(flags), { onProgress: searchProgress() });
  const masks = await masksOf(folder, { ...ask, ...wanted, draft: ask.draft?.path }, found);
  if (!flags.json) {
    console.log(printable([...contextLines(found), ...maskLines(masks)].join('\n')));
    return 0;
  }
  const items = includedItems(found).map((item) => {
    const { path, firstLine: from, tokens, reason, origin } = item;
    return { path, from, to: lastLineOf(item), tokens, reason, origin };
  });
  const { leftOut, notices } = found;
  console.log(
    JSON.stringify({
      items,
      tokens: tokensSent(found.items),
      leftOut,
      notices,
      masks: masks.map(({ path, line, lifted }) => ({ path, line, lifted })),
    }),
  );
  return 0;
}
