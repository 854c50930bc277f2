import * as fs from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { Share, Shares } from '../../engine/ports/sharing';
import { storageFault } from '../disk/errors';
import { FILE_MODE, FOLDER_MODE } from './json-lines';

const Stored = z.object({ version: z.literal(1), asked: z.object({ files: z.array(z.string()) }).optional() });

/** One file for each shared deliberation, `agents/ID.json` in the history folder. One that cannot be read shares nothing. */
export class ShareFiles implements Shares {
  private readonly dir: string;

  constructor(history: { readonly dir: string }) {
    this.dir = join(history.dir, 'agents');
  }

  async get(id: string): Promise<Share | undefined> {
    try {
      return Stored.parse(JSON.parse(await fs.readFile(this.fileOf(id), 'utf8')));
    } catch {
      return undefined;
    }
  }

  async set(id: string, share: Share): Promise<void> {
    try {
      await fs.mkdir(this.dir, { recursive: true, mode: FOLDER_MODE });
      await fs.writeFile(this.fileOf(id), `${JSON.stringify({ ...share, version: 1 })}\n`, { mode: FILE_MODE });
    } catch (error) {
      throw storageFault(`to ${this.dir}`, error);
    }
  }

  async remove(id: string): Promise<void> {
    await fs.rm(this.fileOf(id), { force: true });
  }

  private fileOf(id: string): string {
    return join(this.dir, `${encodeURIComponent(id)}.json`);
  }
}
