import { InputError } from '../../domain/fault';
import { includedItems, lastLineOf, type Context, type ContextItem, type Mask } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { pastedId } from '../../evidence/chosen';
import type { ContextRequest } from '../../evidence/request';
import { gateFor } from '../../evidence/workspace';
import type { Gate } from '../../privacy/gate';
import { tidyPath } from '../../util/paths';

type MaskRequest = Omit<ContextRequest, 'tokens'>;

/** Every mask in what the user typed and in the ticked context, lifted or not, in the order of the list. */
export async function masksOf(folder: Folder, request: MaskRequest, context: Context): Promise<Mask[]> {
  const gate = gateFor(folder, request);
  const { question, options = [], lifted = [] } = request;
  const typed = [
    { path: 'Your question', text: question },
    ...options.map((text, at) => ({ path: `Option ${at + 1}`, text })),
  ];
  const masks: Mask[] = typed.flatMap(({ path, text }) =>
    gate.masksIn(text).map((mask) => ({ ...mask, path, origin: 'pasted' as const })),
  );
  const found = new Map<string, ReturnType<typeof gate.masksIn>>();
  for (const item of includedItems(context)) {
    if (item.masks === 0 && !lifted.some((value) => item.text.includes(value))) continue;
    const { id, path, origin } = item;
    if (!found.has(id)) found.set(id, gate.masksIn(await unmasked(folder, gate, request, item), origin ? '' : path));
    const last = lastLineOf(item);
    const shown = found.get(id)?.filter(({ line }) => item.firstLine <= line && line <= last) ?? [];
    masks.push(...shown.map((mask) => ({ ...mask, path, origin })));
  }
  return masks;
}

async function unmasked(
  folder: Folder,
  gate: Gate,
  { selection, pasted }: MaskRequest,
  item: ContextItem,
): Promise<string> {
  if (item.kind === 'selection' && selection?.text !== undefined) return selection.text;
  if (item.kind === 'pasted') return pasted?.findLast((text) => pastedId(gate.clean(text)) === item.id) ?? '';
  const file = item.origin ? undefined : await folder.read(item.path);
  return file && 'text' in file ? file.text : '';
}

/** The values that the user means, each named as itself or by its `PATH:LINE`. */
export async function valuesToLift(folder: Folder, named: readonly string[]): Promise<string[]> {
  const gate = gateFor(folder);
  const values: string[] = [];
  for (const name of named) {
    const [, place, line] = /^(.+):(\d+)$/.exec(name) ?? [];
    const file = place === undefined ? undefined : await folder.read(tidyPath(place));
    if (!file || 'problem' in file) {
      values.push(name);
      continue;
    }
    const refused = await gate.open(place ?? '');
    if ('refused' in refused) {
      throw new InputError(`${place} is never sent (${refused.refused}), so it has no mask to lift.`);
    }
    const masks = gate.masksIn(file.text, place).filter((mask) => mask.line === Number(line));
    if (masks.length === 0) throw new InputError(`Nothing is masked at ${name}.`);
    values.push(...masks.map(({ value }) => value));
  }
  return values;
}

/** The context without what its documents quote of the files that the user unticked. */
export async function withoutUnticked(folder: Folder, context: Context): Promise<Context> {
  if (context.items.every(({ included }) => included)) return context;
  const gate = gateFor(folder, context);
  const items: ContextItem[] = [];
  for (const item of context.items) items.push({ ...item, text: await gate.withoutCitations(item.text) });
  return { ...context, items };
}
