import type { Folder } from '../../engine/ports/folder';
import { pacer } from '../../util/pace';
import { formatOf } from '../document/markup';
import { outlineOf } from '../document/outline';
import { baseOf, parentOf } from '../paths';
import { findRecords } from '../reading/find';
import { isForeign, kindOf } from '../reading/recognise';
import { recordOf, type AdrRecord } from '../reading/record';
import { isWatched } from './comment';
import type { QuoteCheck, Tracker } from './drift';

/** An accepted record, and how each of its exhibits has fared. */
export interface AdrDrift {
  readonly record: AdrRecord;
  readonly findings: readonly QuoteCheck[];
}

/** Checks several records with at most one search between them. */
export async function driftOf(
  records: readonly AdrRecord[],
  tracker: Tracker,
  touched?: readonly string[],
): Promise<AdrDrift[]> {
  const watched = records.filter(isWatched);
  const findings = await tracker.check(
    watched.flatMap(({ evidence }) => evidence?.exhibits ?? []),
    touched,
  );
  let next = 0;
  return watched.map((record) => ({
    record,
    findings: findings.slice(next, (next += record.evidence?.exhibits.length ?? 0)),
  }));
}

/** Keeps the standing of a folder's records current as files change. The folder is listed once, at the start. */
export class DriftWatcher {
  /** The first check is done. */
  readonly ready: Promise<void>;
  private readonly byPath = new Map<string, AdrDrift>();
  private latest: Promise<void>;

  constructor(
    private readonly folder: Folder,
    private readonly tracker: Tracker,
  ) {
    this.ready = this.latest = findRecords(folder).then((records) => this.check(records));
  }

  get drifts(): AdrDrift[] {
    return [...this.byPath.values()];
  }

  /** `touched`: files and directories that were written, made or deleted. Updates run one after another. */
  update(touched: readonly string[]): Promise<void> {
    const run = (): Promise<void> => this.recheck(touched);
    return (this.latest = this.latest.then(run, run));
  }

  private async recheck(reported: readonly string[]): Promise<void> {
    const paths = new Set(reported);
    const isTouched = (path: string): boolean => path !== '' && (paths.has(path) || isTouched(parentOf(path)));
    // A directory that is made or moved may be reported without its files.
    const directories = reported.filter((path) => !baseOf(path).includes('.', 1));
    const ignored = await Promise.all(directories.map((path) => this.folder.isIgnored(`${path}/`)));
    const touched = ignored.includes(false)
      ? [...new Set([...reported, ...(await this.folder.list()).filter(isTouched)])]
      : reported;

    const affected = this.drifts.filter(
      ({ record, findings }) =>
        isTouched(record.path) ||
        findings.some(({ exhibit, now }) => !now || isTouched(now.path) || isTouched(exhibit.path)),
    );
    const documents = touched.filter((path) => formatOf(path) && !isForeign(parentOf(path)));
    const candidates = new Set([...affected.map(({ record }) => record.path), ...documents]);

    const pace = pacer();
    const records: AdrRecord[] = [];
    for (const path of candidates) {
      await pace();
      const file = await this.folder.read(path);
      const outline = outlineOf(path, 'text' in file ? file.text : '');
      const record = recordOf(path, outline);
      if (isWatched(record) && kindOf(record, outline) === 'record' && !(await this.folder.isIgnored(path))) {
        records.push(record);
      } else this.byPath.delete(path);
    }
    await this.check(records, touched);
  }

  private async check(records: readonly AdrRecord[], touched?: readonly string[]): Promise<void> {
    for (const standing of await driftOf(records, this.tracker, touched)) {
      this.byPath.set(standing.record.path, standing);
    }
  }
}
