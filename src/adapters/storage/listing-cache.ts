import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { JOURNAL_VERSION } from '../../domain/events';
import { pacer } from '../../util/pace';
import { codeOf, isMissing } from '../disk/errors';
import { FILE_MODE, parseJson } from './json-lines';
import { Card, cardOf, problemCard } from './summary';

const CACHE = 'cards.cache';

/** `stamp` is the journal's size and time when its card was made. */
const Entry = z.object({ stamp: z.string(), card: Card });
type Entry = z.infer<typeof Entry>;

/** A build that reads other journals would make other cards, so both versions must match. */
const VERSIONS = { version: 2, journals: JOURNAL_VERSION } as const;
const Cache = z.object({
  version: z.literal(VERSIONS.version),
  journals: z.literal(VERSIONS.journals),
  entries: z.array(Entry),
});

/**
 * A card for each of these journals. Only those that changed since the last call are read. The cache may be lost,
 * damaged or unwritable at no cost but time.
 */
export async function cardsOf(folder: string, ids: readonly string[]): Promise<Card[]> {
  const text = await fs.readFile(join(folder, CACHE), 'utf8').catch(() => '');
  const cached = Cache.safeParse(parseJson(text)).data?.entries ?? [];
  const known = new Map(cached.map((entry) => [entry.card.summary.id, entry]));

  const pace = pacer();
  const entries: Entry[] = [];
  for (const id of ids) {
    const entry = await entryOf(folder, id, known.get(id));
    if (entry) entries.push(entry);
    await pace();
  }

  if (entries.length !== known.size || entries.some((entry) => known.get(entry.card.summary.id) !== entry)) {
    await save(folder, entries);
  }
  return entries.map(({ card }) => card);
}

/** Blocking calls read journals in half the time that the thread pool takes. The caller paces them. */
async function entryOf(folder: string, id: string, known: Entry | undefined): Promise<Entry | undefined> {
  const file = join(folder, `${id}.jsonl`);
  try {
    const { size, mtimeMs } = statSync(file);
    const stamp = `${size}@${mtimeMs}`;
    if (known?.stamp === stamp) return known;
    const card = await cardOf(id, readFileSync(file), mtimeMs);
    return card && { stamp, card };
  } catch (error) {
    const problem = `${id}.jsonl could not be read (${codeOf(error) ?? String(error)}). Check its permissions, or delete it.`;
    return isMissing(error) ? undefined : { stamp: '', card: problemCard(id, problem, 0) };
  }
}

/** A process that is killed while it saves the cache leaves a draft, with the words of every deliberation in it. */
export async function removeDrafts(folder: string): Promise<void> {
  const drafts = (await fs.readdir(folder)).filter((name) => name.startsWith(`${CACHE}.`));
  await Promise.allSettled(drafts.map((name) => fs.rm(join(folder, name))));
}

async function save(folder: string, entries: readonly Entry[]): Promise<void> {
  const draft = join(folder, `${CACHE}.${randomUUID()}`);
  try {
    await fs.writeFile(draft, JSON.stringify({ ...VERSIONS, entries }), { mode: FILE_MODE });
    await fs.rename(draft, join(folder, CACHE));
  } catch {
    // An old cache could keep the words of a deleted deliberation.
    await Promise.allSettled([fs.rm(draft), fs.rm(join(folder, CACHE))]);
  }
}
