import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { hash } from '../../../util/hash';
import { parseJson } from '../../json';
import { Dialect, USUAL_DIALECT } from './dialect';

/** Servers are upgraded, and may then take more. */
const REMEMBERED_MS = 30 * 24 * 60 * 60_000;

const Stored = z.object({ version: z.literal(1), model: z.string(), learntAt: z.number(), dialect: Dialect });

/** Keeps one model's dialect between runs. It is a cache: a file that cannot be read or written costs one refusal more. */
export class DialectStore {
  private saving = Promise.resolve();

  private constructor(
    private readonly path: string | undefined,
    private readonly model: string,
    public dialect: Dialect,
  ) {}

  /** @param model The server's address and the model's id. */
  static async open(folder: string | undefined, model: string): Promise<DialectStore> {
    const path = folder && join(folder, 'servers', `${hash(model)}.json`);
    const stored = path ? Stored.safeParse(parseJson(await readFile(path, 'utf8').catch(() => ''))).data : undefined;
    const isFresh = stored && Date.now() - stored.learntAt < REMEMBERED_MS;
    return new DialectStore(path, model, isFresh ? stored.dialect : USUAL_DIALECT);
  }

  async learn(change: Partial<Dialect>): Promise<void> {
    const dialect = { ...this.dialect, ...change };
    if (JSON.stringify(dialect) === JSON.stringify(this.dialect)) return;
    this.dialect = dialect;
    await (this.saving = this.saving.then(() => this.save()).catch(() => {}));
  }

  private async save(): Promise<void> {
    const { path, model, dialect } = this;
    if (!path) return;
    const stored: z.infer<typeof Stored> = { version: 1, model, learntAt: Date.now(), dialect };
    const pending = `${path}.${process.pid}.tmp`;
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(pending, JSON.stringify(stored));
    await rename(pending, path);
  }
}
