import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import type { Share, Shares } from '../../engine/ports/journal';
import { storageFault } from '../disk/errors';
import { readJson, writeAtomically } from '../disk/own-files';

const Stored = z.object({ version: z.literal(1), asked: z.object({ files: z.array(z.string()) }).optional() });

/** One file for each shared deliberation, `agents/ID.json` in the history folder. One that cannot be read shares nothing. */
export class ShareFiles implements Shares {
  constructor(private readonly dir: string) {}

  get(id: string): Promise<Share | undefined> {
    return readJson(this.fileOf(id), Stored);
  }

  async set(id: string, share: Share): Promise<void> {
    try {
      await writeAtomically(this.fileOf(id), `${JSON.stringify({ ...share, version: 1 })}\n`);
    } catch (error) {
      throw storageFault(`to ${this.dir}`, error);
    }
  }

  async remove(id: string): Promise<void> {
    await rm(this.fileOf(id), { force: true });
  }

  private fileOf(id: string): string {
    return join(this.dir, `${encodeURIComponent(id)}.json`);
  }
}
