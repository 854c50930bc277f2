import { randomUUID } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { once } from 'es-toolkit';
import { InputError } from '../../domain/fault';
import { FILE_BYTES } from '../../domain/settings';
import type { ChangedFile, ChangeScope } from '../../domain/sources/change';
import type { FileProblem, FileText, Folder, Scan, ScanOptions } from '../../engine/ports/folder';
import type { GitHistory } from '../../engine/ports/git';
import type { OuterRules } from '../../privacy/ignore-rules';
import { pacer } from '../../util/pace';
import { tidyPath } from '../../util/paths';
import { readChange } from '../git/change';
import { openHistory } from '../git/history';
import { branchOf, outerRulesReader } from '../git/repository';
import { Git } from '../git/runner';
import { adrsAbove, type Subtree } from './adrs-above';
import { codeOf, isMissing, storageFault } from './errors';
import { withLockOn } from './lock';
import { scanFiles } from './scan';
import { isIgnored, walkFiles } from './walk';

const SETTLED_MS = 2000;

type Place = { readonly file: string; readonly path: string } | { readonly problem: FileProblem };

interface Repository {
  readonly top: DiskFolder;
  readonly prefix: string;
  /** The ADRs above the workspace folder, which are all that it may reach there. */
  readonly adrs: () => Promise<Subtree>;
}

/** `path` starts at the repository's top. */
type PathAbove = Repository & { readonly path: string };

/** A folder on this machine's disk. It gives the same answers whether or not Git is installed. */
export class DiskFolder implements Folder {
  readonly name: string;
  readonly uri: string;
  private readonly dir: string;
  private readonly pace = pacer();
  private readonly realRoot = once(() => fs.realpath(this.dir));
  private readonly outerRules: () => Promise<OuterRules[]>;
  private enclosing?: Promise<Repository | undefined>;
  private listing?: Promise<readonly string[]>;

  /** @param listed Limits `list` to a part of the folder. */
  constructor(
    dir: string,
    private readonly listed?: Subtree,
  ) {
    this.dir = resolve(dir);
    this.name = basename(this.dir);
    this.uri = pathToFileURL(this.dir).href;
    this.outerRules = outerRulesReader(this.dir);
  }

  /** Callers that overlap share one walk. Links are not listed: what they lead to is, under its own name. */
  list(): Promise<readonly string[]> {
    this.listing ??= this.outerRules()
      .then(async (outer) => [...(await walkFiles(this.dir, this, outer, this.listed)), ...(await this.listAbove())])
      .finally(() => (this.listing = undefined));
    return this.listing;
  }

  /** Over many small files, blocking calls cost a tenth of trips through the thread pool. The pacer keeps them fair. */
  async read(path: string): Promise<FileText> {
    await this.pace();
    const place = await this.locate(path);
    if ('problem' in place) return place;
    try {
      const stats = statSync(place.file);
      if (!stats.isFile()) return { problem: 'unreadable' };
      if (stats.size > FILE_BYTES) return { problem: 'too-large' };
      const bytes = readFileSync(place.file);
      return bytes.includes(0) ? { problem: 'binary' } : { text: bytes.toString(), unsaved: false };
    } catch {
      return { problem: 'unreadable' };
    }
  }

  stamp(path: string): string | undefined {
    try {
      const { ino, size, ctimeMs } = statSync(join(this.dir, path));
      // File times are coarse, so a file that was just written could change again and keep its time.
      return Date.now() - ctimeMs < SETTLED_MS ? undefined : `${ino} ${size} ${ctimeMs}`;
    } catch {
      return undefined;
    }
  }

  async resolve(path: string): Promise<string | undefined> {
    const place = await this.locate(path);
    return 'path' in place ? place.path : undefined;
  }

  scan(paths: readonly string[], pattern: RegExp, options?: ScanOptions): Promise<Scan> {
    return scanFiles(this.dir, paths, pattern, options);
  }

  async isIgnored(path: string): Promise<boolean> {
    const above = await this.above(path);
    if (above) return above.top.isIgnored(above.path);
    return isIgnored(this, path, await this.outerRules());
  }

  openPaths(): readonly string[] {
    return [];
  }

  branch(): Promise<string | undefined> {
    return branchOf(this.dir);
  }

  gitHistory(): Promise<GitHistory | undefined> {
    return openHistory(this.dir);
  }

  repository(): Promise<Repository | undefined> {
    return (this.enclosing ??= Git.find(this.dir).then((git) => {
      if (!git?.prefix) return undefined;
      const adrs = once(() => adrsAbove(git.prefix.slice(0, -1), (part) => new DiskFolder(git.top, part)));
      return { top: new DiskFolder(git.top), prefix: git.prefix, adrs };
    }));
  }

  change(scope: ChangeScope): Promise<readonly ChangedFile[]> {
    return readChange(this.dir, scope, this);
  }

  async create(path: string, text: string): Promise<boolean> {
    await this.checkWritable(path);
    const file = resolve(await this.realRoot(), path);
    await fs.mkdir(dirname(file), { recursive: true }).catch((error: unknown) => {
      throw storageFault(path, error);
    });
    let made: fs.FileHandle | undefined;
    try {
      made = await fs.open(file, 'wx');
      await made.writeFile(text);
      await made.close();
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      // Part of a file would take the name from the next try.
      await made?.close().then(() => fs.rm(file, { force: true }));
      throw storageFault(path, error);
    }
  }

  /** Compares bytes, so a file that is not valid UTF-8 is never rewritten. A failed write leaves the old file whole. */
  async replace(path: string, before: string, after: string): Promise<boolean> {
    const place = await this.locate(path);
    if ('problem' in place) return false;
    const expected = Buffer.from(before);
    const draft = join(dirname(place.file), `.${randomUUID()}.tmp`);
    try {
      const stats = await fs.stat(place.file);
      if (!stats.isFile() || stats.size !== expected.length) return false;
      if (!expected.equals(await fs.readFile(place.file))) return false;
      await fs.access(place.file, fs.constants.W_OK);
      await fs.writeFile(draft, after, { flag: 'wx', mode: stats.mode });
      await fs.chmod(draft, stats.mode);
      await fs.rename(draft, place.file);
      return true;
    } catch (error) {
      await fs.rm(draft, { force: true });
      throw storageFault(path, error);
    }
  }

  async remove(path: string, text: string): Promise<boolean> {
    const place = await this.locate(path);
    if ('problem' in place) return false;
    try {
      if (!Buffer.from(text).equals(await fs.readFile(place.file))) return false;
      await fs.rm(resolve(this.dir, path));
      return true;
    } catch (error) {
      throw storageFault(path, error);
    }
  }

  async withLock<Result>(directory: string, work: () => Promise<Result>): Promise<Result> {
    return withLockOn(resolve(await this.realRoot(), directory), work);
  }

  private async listAbove(): Promise<string[]> {
    const repository = await this.repository();
    if (!repository) return [];
    const { top, prefix } = repository;
    const paths = await new DiskFolder(top.dir, await repository.adrs()).list();
    return paths.filter((path) => !path.startsWith(prefix)).map((path) => seenFrom(prefix, path));
  }

  /** Undefined unless the path leads up out of this folder, in a repository. */
  private async above(given: string): Promise<PathAbove | undefined> {
    const repository = /^\.\.(?:[\\/]|$)/.test(given) && (await this.repository());
    if (!repository) return undefined;
    const path = tidyPath(repository.prefix + given) + (given.endsWith('/') ? '/' : '');
    return path.startsWith(repository.prefix) ? undefined : { ...repository, path };
  }

  /** Both the name and where it really leads must be among the repository's ADRs, or a folder on the way to them. */
  private async locateAbove({ top, prefix, adrs, path }: PathAbove): Promise<Place> {
    const shared = await adrs();
    const isShared = (name: string): boolean => shared.has(name) || shared.enters(name);
    if (!isShared(path)) return { problem: 'outside' };
    const place = await top.locate(path);
    if ('problem' in place) return place;
    return isShared(place.path) ? { ...place, path: seenFrom(prefix, place.path) } : { problem: 'outside' };
  }

  private async locate(path: string): Promise<Place> {
    const above = path.startsWith('..') && (await this.above(path));
    if (above) return this.locateAbove(above);
    const named = resolve(this.dir, path);
    if (isAbsolute(path) || pathWithin(this.dir, named) === undefined) return { problem: 'outside' };
    try {
      const file = realpathSync.native(named);
      const real = pathWithin(await this.realRoot(), file);
      return real === undefined ? { problem: 'outside' } : { file, path: real };
    } catch (error) {
      return { problem: isMissing(error) ? 'missing' : 'unreadable' };
    }
  }

  /** The nearest folder that exists decides where a new file would really be. */
  private async checkWritable(path: string): Promise<void> {
    let folder = dirname(path);
    const own = await this.locate(path);
    let place = 'problem' in own && own.problem === 'outside' ? own : await this.locate(folder);
    while ('problem' in place && place.problem === 'missing' && folder !== '.') {
      folder = dirname(folder);
      place = await this.locate(folder);
    }
    if ('problem' in place || /(?:^|[\\/])\.git[\\/]/i.test(`${place.path}/${path}`)) {
      throw new InputError(`${path} is not among the files of ${this.name}. Choose a path inside that folder.`);
    }
  }
}

const seenFrom = (prefix: string, path: string): string => posix.relative(`/${prefix}`, `/${path}`);

function pathWithin(root: string, file: string): string | undefined {
  const path = relative(root, file);
  return path === '..' || path.startsWith(`..${sep}`) || isAbsolute(path) ? undefined : path.replaceAll(sep, '/');
}
