import { firstContext } from '../../app/deliberate/first-call';
import { masksOf } from '../../app/deliberate/masks';
import { includedItems, lastLineOf } from '../../domain/sources/context';
import { contextLines, maskLines, tokensSent } from '../../render/context';
import { CONTEXT_FLAGS, parseWith, settingsFrom, toggle } from '../flags';
import { searchProgress } from '../session/progress';
import { askedIn } from '../sources';
import { printable } from '../terminal';
import { openFolder } from '../wiring/storage';

/** Prints what `run` would begin with. It needs no model, and writes nothing. */
export async function context(args: string[]): Promise<number> {
  const [question, flags] = parseWith('question', args, { ...CONTEXT_FLAGS, json: toggle });
  const folder = await openFolder(flags.workspace);
  const { ask, wanted } = await askedIn(folder, question, flags);
  const found = await firstContext(folder, ask, wanted, settingsFrom(flags), { onProgress: searchProgress() });
  const masks = await masksOf(
    folder,
    { ...wanted, question: ask.question, options: ask.options, draft: ask.draft?.path },
    found,
  );
  if (!flags.json) {
    console.log(printable([...contextLines(found), ...maskLines(masks)].join('\n')));
    return 0;
  }
  const items = includedItems(found).map((item) => {
    const { path, firstLine: from, tokens, reason, origin } = item;
    return { path, from, to: lastLineOf(item), tokens, reason, origin };
  });
  const { leftOut, notices } = found;
  const places = masks.map(({ path, line, lifted }) => ({ path, line, lifted }));
  console.log(JSON.stringify({ items, tokens: tokensSent(found.items), leftOut, notices, masks: places }));
  return 0;
}
