import { readFileSync, statSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { InputError } from '../../domain/fault';
import { JOURNAL_VERSION } from '../../domain/journal/events';
import { foldAll } from '../../domain/journal/state';
import { problemSummary, Summary, summaryOf } from '../../domain/journal/summary';
import { parseJson } from '../../util/json';
import { eachPaced } from '../../util/pace';
import { codeOf, isMissing } from '../disk/errors';
import { writeAtomically } from '../disk/own-files';
import { JOURNAL } from './journal-writer';
import { firstLine, parseLines } from './json-lines';

const CACHE = 'cards.cache';

/** `stamp` is the journal's size and time when it was summarised. */
const Entry = z.object({ stamp: z.string(), summary: Summary });
type Entry = z.infer<typeof Entry>;

/** A build that reads other journals would summarise them differently, so both versions must match. */
const VERSIONS = { version: 3, journals: JOURNAL_VERSION } as const;
const Cache = z.object({
  version: z.literal(VERSIONS.version),
  journals: z.literal(VERSIONS.journals),
  entries: z.array(Entry),
});

/**
 * A summary of each of these journals. Only those that changed since the last call are read. If the cache is lost,
 * damaged or unwritable, that only costs time.
 */
export async function summariesIn(folder: string, ids: readonly string[]): Promise<Summary[]> {
  const text = await fs.readFile(join(folder, CACHE), 'utf8').catch(() => '');
  const cached = Cache.safeParse(parseJson(text)).data?.entries;
  const known = new Map(cached?.map((entry) => [entry.summary.id, entry]));

  const entries: Entry[] = [];
  await eachPaced(ids, async (id) => {
    const entry = await cacheEntry(folder, id, known.get(id));
    if (entry) entries.push(entry);
  });

  const changed = entries.length !== known.size || entries.some((entry) => known.get(entry.summary.id) !== entry);
  if (changed || (text && !cached)) await save(folder, entries);
  return entries.map(({ summary }) => summary);
}

/** Blocking calls read journals in half the time that the thread pool takes. The caller paces them. */
async function cacheEntry(folder: string, id: string, known: Entry | undefined): Promise<Entry | undefined> {
  const file = join(folder, `${id}.jsonl`);
  try {
    const { size, mtimeMs } = statSync(file);
    const stamp = `${size}@${mtimeMs}`;
    if (known?.stamp === stamp) return known;
    const summary = await summarise(id, readFileSync(file), mtimeMs);
    return summary && { stamp, summary };
  } catch (error) {
    const problem = `${id}.jsonl could not be read (${codeOf(error) ?? String(error)}). Check its permissions, or delete it.`;
    return isMissing(error) ? undefined : { stamp: '', summary: problemSummary(id, problem, 0) };
  }
}

/** Undefined for a journal that has no event yet. */
async function summarise(id: string, bytes: Buffer, modifiedAt: number): Promise<Summary | undefined> {
  try {
    const { entries } = await parseLines(bytes, JOURNAL, `${id}.jsonl`);
    return entries.length > 0 ? summaryOf(id, foldAll(entries)) : undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const header = Summary.pick({ folder: true }).safeParse(firstLine(bytes)).data;
    return problemSummary(id, error.message, modifiedAt, header?.folder);
  }
}

/** A process that is killed while it saves the cache leaves a temporary file, with text from every deliberation. */
export async function removeTemporaryFiles(folder: string): Promise<void> {
  const names = (await fs.readdir(folder)).filter((name) => name.startsWith(`${CACHE}.`));
  await Promise.allSettled(names.map((name) => fs.rm(join(folder, name))));
}

async function save(folder: string, entries: readonly Entry[]): Promise<void> {
  try {
    await writeAtomically(join(folder, CACHE), JSON.stringify({ ...VERSIONS, entries }));
  } catch {
    // An old cache could keep the text of a deleted deliberation.
    await fs.rm(join(folder, CACHE)).catch(() => undefined);
  }
}
