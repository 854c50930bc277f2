import { formatOf } from '../../adr/document/markup';
import { nearestTo, QuotedFile } from '../../adr/drift/matching';
import { findRecords } from '../../adr/reading/find';
import { readRecord, type AdrRecord } from '../../adr/reading/record';
import type { RecordPlaces } from '../../domain/sources/file-kinds';
import type { Folder } from '../../engine/ports/folder';
import { baseOf, parentOf } from '../../util/paths';
import { checkPremises, type CheckedAdr } from './premises';

/** Keeps the check of a folder's premises current as files change, without searching the folder at every save. */
export class PremiseWatcher {
  /** The first check is done. */
  readonly ready: Promise<void>;
  private records: readonly AdrRecord[] = [];
  private readonly byPath = new Map<string, CheckedAdr>();
  private latest: Promise<void>;

  constructor(
    private readonly folder: Folder,
    private readonly places?: RecordPlaces,
  ) {
    this.ready = this.latest = this.recheck([], true);
  }

  get checked(): CheckedAdr[] {
    return [...this.byPath.values()];
  }

  /** `touched`: files and directories that were written, made or deleted. Updates run one after another. */
  update(touched: readonly string[]): Promise<void> {
    const run = async (): Promise<void> => this.recheck(touched, await this.concernRecords(touched));
    return (this.latest = this.latest.then(run, run));
  }

  /** The records that rest on a line of a document. It may have unsaved edits, so the quotes are found anew. */
  restingOn(path: string, line: number, read: () => string): AdrRecord[] {
    let file: QuotedFile | undefined;
    const covering = this.checked.filter(({ premises }) =>
      premises.some((premise) => {
        if (premise.state !== 'holds' || premise.now.path !== path) return false;
        const match = nearestTo(premise.now.from, (file ??= new QuotedFile(path, read())).matches(premise.now));
        return match !== undefined && match.from <= line && line <= match.to;
      }),
    );
    return covering.map(({ record }) => record);
  }

  /** Whether a watched record may have come, gone or changed. */
  private async concernRecords(touched: readonly string[]): Promise<boolean> {
    const isTouched = within(touched);
    if ([...this.byPath.keys()].some(isTouched)) return true;
    for (const path of (await this.filesOf(touched)).filter(formatOf)) {
      const file = await this.folder.read(path);
      if ('text' in file && readRecord(path, file.text).evidence) return true;
    }
    return false;
  }

  private async recheck(touched: readonly string[], findAgain: boolean): Promise<void> {
    if (findAgain) this.records = await findRecords(this.folder);
    const isTouched = within(touched);
    const watched = this.records.filter(({ binds, evidence }) => binds && evidence);
    const [anew, stillLost]: [AdrRecord[], AdrRecord[]] = [[], []];
    const among = new Set(await this.filesOf(touched));
    for (const record of watched) {
      const known = this.byPath.get(record.path);
      const premises = known?.premises ?? [];
      const held = premises.map((premise) => (premise.state === 'holds' ? premise.now : premise.quote));
      const files = [record, ...held, ...premises.map(({ quote }) => quote)].map(({ path }) => path);
      if (!known || files.some(isTouched)) anew.push(record);
      else if (premises.some(({ state }) => state !== 'holds')) {
        stillLost.push(record);
        for (const { path } of premises.flatMap(({ copies = [] }) => copies)) among.add(path);
      }
    }

    const { folder, records, places } = this;
    const results = [
      ...(await checkPremises(folder, anew, records, { places })),
      ...(await checkPremises(folder, stillLost, records, { places, among: [...among] })),
    ];
    const paths = new Set(watched.map(({ path }) => path));
    for (const path of this.byPath.keys()) if (!paths.has(path)) this.byPath.delete(path);
    for (const result of results) this.byPath.set(result.record.path, result);
  }

  /** A directory that is made or moved may be reported without its files. */
  private async filesOf(touched: readonly string[]): Promise<readonly string[]> {
    for (const path of touched.filter((each) => !baseOf(each).includes('.', 1))) {
      if (await this.folder.isIgnored(`${path}/`)) continue;
      return [...new Set([...touched, ...(await this.folder.list()).filter(within(touched))])];
    }
    return touched;
  }
}

function within(touched: readonly string[]): (path: string) => boolean {
  const paths = new Set(touched);
  const isTouched = (path: string): boolean => path !== '' && (paths.has(path) || isTouched(parentOf(path)));
  return isTouched;
}
