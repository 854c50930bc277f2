import * as z from 'zod';
import { listAdrs } from '../../app/adrs/list';
import { InputError } from '../../domain/fault';
import { isoDate, oneLine } from '../../util/text';
import { parse, text, toggle } from '../flags';
import { say } from '../terminal';
import { openFolder } from '../wiring/storage';

/** Lists the records, and names the next one if asked. It writes nothing. */
export async function adrs(args: string[]): Promise<number> {
  const flags = parse(args, { workspace: text, next: text, date: text, json: toggle });
  const { next: title, date = isoDate(Date.now()) } = flags;
  if (title?.trim() === '') throw new InputError('--next needs the title of the next ADR.');
  if (title === undefined && flags.date !== undefined) {
    throw new InputError('--date names the day for --next. Give both.');
  }
  if (!z.iso.date().safeParse(date).success) {
    throw new InputError(`--date must be a day as YYYY-MM-DD, such as 2026-03-31, but is "${date}".`);
  }

  const collection = await listAdrs(
    await openFolder(flags.workspace),
    title === undefined ? undefined : { title, date },
  );
  const { next } = collection;
  for (const { path, problem } of collection.unreadable) say(`${oneLine(path)} cannot be read (${problem}).`);
  if (flags.json) {
    const records = collection.records.map(({ path, title, status, options }) => ({ path, title, status, options }));
    console.log(JSON.stringify({ records, next }));
    return 0;
  }
  const rows = collection.records.map(
    ({ path, title, status }) => `${status.padEnd(10)}  ${oneLine(path)}  ${oneLine(title)}`,
  );
  console.log(rows.join('\n') || 'No ADRs were found.');
  if (next) console.log(`Next: ${next}`);
  return 0;
}
