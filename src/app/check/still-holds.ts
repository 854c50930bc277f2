import type { EvidenceQuote } from '../../adr/drift/comment';
import { filesWith, mayHaveMoved, type SearchScope } from '../../adr/drift/copies';
import { lookalikesIn, type Lookalike } from '../../adr/drift/likeness';
import { evidenceRoot, quotable, withEvidence, type EvidenceRoot } from '../../adr/drift/quotes';
import { findRecords } from '../../adr/reading/find';
import { readRecord } from '../../adr/reading/record';
import { checkAndWrite } from '../../adr/writing/check-and-write';
import { InputError } from '../../domain/fault';
import { MASK } from '../../domain/sources/context';
import type { Folder } from '../../engine/ports/folder';
import { Gate } from '../../privacy/gate';
import { tidyPath } from '../../util/paths';
import { checkPremises, needsReview, type CheckedAdr, type CheckOptions, type Premise } from './premises';

/**
 * What to do with a premise that no longer holds: watch these lines instead, mark it as the problem that the decision
 * has solved, or drop it.
 */
export type PremiseAnswer = EvidenceQuote | 'solved' | 'drop';
export type PremiseAnswers = ReadonlyMap<Premise, PremiseAnswer>;

const MOST_CANDIDATES = 5;
const MOST_FILES = 200;

/** One record's evidence as it stands, for a user who says that the decision still holds. */
export class EvidenceReview {
  private constructor(
    private readonly folder: Folder,
    private readonly root: EvidenceRoot,
    private readonly text: string,
    private readonly scope: SearchScope,
    readonly adr: CheckedAdr,
  ) {}

  static async open(folder: Folder, given: string, options: CheckOptions = {}): Promise<EvidenceReview> {
    const path = tidyPath(given);
    const [file, all, root] = await Promise.all([folder.read(path), findRecords(folder), evidenceRoot(folder)]);
    const record = 'text' in file ? readRecord(path, file.text) : undefined;
    if (!record || 'problem' in file || !(record.evidence || all.some((other) => other.path === path))) {
      throw new InputError(`${given} is not an ADR of this workspace.`);
    }
    if (record.evidence?.problem) throw new InputError(record.evidence.problem);
    const [adr = { record, premises: [], problems: [] }] = await checkPremises(folder, [record], all, options);
    const records = new Set(all.map((other) => root.fromWorkspace(other.path)));
    return new EvidenceReview(folder, root, file.text, { records, places: options.places }, adr);
  }

  /** The lines that a premise may have become, the likeliest first: in its own file, or in one with its longest word. */
  async candidatesFor({ quote, copies = [], state }: Premise): Promise<EvidenceQuote[]> {
    const { folder } = this.root;
    const old = { ...quote, path: this.root.fromWorkspace(quote.path) };
    const [name = ''] = old.quote.match(/\w+/g)?.toSorted((a, b) => b.length - a.length) ?? [];
    const others = (await filesWith(folder, [name])).filter((path) => mayHaveMoved(old, path, this.scope));
    const gate = new Gate(folder);
    const found: Lookalike[] = [];
    for (const path of [old.path, ...others.slice(0, MOST_FILES)]) {
      const file = await quotable(gate, path);
      const own = file ? lookalikesIn(file, old) : [];
      found.push(...own.filter(({ sameStatement }) => sameStatement || path === old.path));
    }
    const moved: EvidenceQuote[] = [];
    for (const copy of state === 'unchecked' ? copies : []) {
      if (await quotable(gate, this.root.fromWorkspace(copy.path))) moved.push(copy);
    }
    const isInPlace = (each: Lookalike): boolean => each.sameStatement && each.quote.path === old.path;
    found.sort((a, b) => Number(b.sameStatement) - Number(a.sameStatement) || b.score - a.score);
    const local = ({ quote: each }: Lookalike): EvidenceQuote => ({ ...each, path: this.root.toWorkspace(each.path) });
    return [...found.filter(isInPlace).map(local), ...moved, ...found.filter((each) => !isInPlace(each)).map(local)]
      .filter((each) => !each.quote.includes(MASK))
      .slice(0, MOST_CANDIDATES);
  }

  /** Lines that the user names, as a premise. */
  async linesAt(path: string, from: number, to = from): Promise<EvidenceQuote> {
    const file = await quotable(new Gate(this.root.folder), this.root.fromWorkspace(path));
    const quote = from >= 1 && to >= from ? file?.quoteOfLines(from, to, 'premise') : undefined;
    if (quote && !quote.quote.includes(MASK)) return { ...quote, path: this.root.toWorkspace(quote.path) };
    throw new InputError(`${path}:${from} cannot be evidence: it is missing, blank or private, or holds a secret.`);
  }

  /**
   * An answer for each premise that needs one. The user is asked unless one is `given`, or there is no doubt what the
   * line has become. Undefined if they back out.
   */
  async answers(
    ask: (premise: Premise) => Promise<PremiseAnswer | undefined>,
    given: PremiseAnswers = new Map(),
  ): Promise<PremiseAnswers | undefined> {
    const answers = new Map(given);
    for (const premise of this.adr.premises.filter(needsReview)) {
      const answer = given.get(premise) ?? premise.became ?? (await ask(premise));
      if (!answer) return undefined;
      answers.set(premise, answer);
    }
    return answers;
  }

  /** False if the evidence is as it was. Premises that hold get their present places, and unanswered ones stay. */
  async renew(answers: PremiseAnswers): Promise<boolean> {
    const { record, premises, problems } = this.adr;
    const renewed = premises.flatMap((premise) => {
      const answer = answers.get(premise) ?? (premise.state === 'holds' ? premise.now : premise.quote);
      if (answer === 'drop') return [];
      return answer === 'solved' ? { ...premise.quote, role: 'problem' as const } : answer;
    });
    const quotes = [...renewed, ...problems].map((quote) => ({ ...quote, path: this.root.fromWorkspace(quote.path) }));
    const after = withEvidence(record.path, this.text, quotes);
    if (after === this.text) return false;
    await checkAndWrite(this.folder, {
      subject: record.path,
      edits: [{ path: record.path, before: this.text, after }],
    });
    return true;
  }
}
