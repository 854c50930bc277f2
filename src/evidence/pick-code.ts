import type { Passed } from '../privacy/gate';
import { capitalised } from '../util/text';
import type { Found } from './budget';
import { fileId } from './chosen';
import { saysGenerated, type FileType } from './file-types';
import { allowanceAt, type Picker } from './picker';
import { Query } from './ranking/query';
import type { Ranking } from './ranking/rank';

/** How many files of each type may be sent, and what its scores count for. Tests repeat the words of the code. */
const TYPES = [
  { type: 'code', most: 24, weight: 1 },
  { type: 'data', most: 4, weight: 0.45 },
  { type: 'test', most: 2, weight: 0.45 },
] as const satisfies readonly { type: FileType; most: number; weight: number }[];

/** A file that scores under this part of the best is noise. */
const FLOOR = 0.25;
const TOKENS_OF_BEST = 1900;
/** Some files turn out to be generated, or to have matched only on a secret. */
const SPARES = 10;
const OPEN_DOCUMENTS = 6;
const TOKENS_OF_BEST_OPEN = 1500;
const TOKENS_OF_KEPT = 500;
/** A signal under this is too weak to give as a reason. */
const WORTH_SAYING = 0.7;
/** "Mentions the" would be a useless reason. Scores need no such list, since they weigh words by rarity. */
const SAYS_NOTHING = new Set(
  `an and are as at be by can do does for from how if in into is it its no not of on one or our should so than that the their
  them this to use we what when where which why will with would
  class const def else export func function import let return self var`.split(/\s+/),
);

/** The code, configuration and tests that bear on the question, the best first. */
export async function pickCode(picker: Picker): Promise<Found[]> {
  const { scores, types } = picker.ranking;
  const picked: { file: Passed; score: number; reason: string }[] = [];
  for (const { type, most, weight } of TYPES) {
    const full = picked.length + most;
    for (const path of await picker.best(scores, most + SPARES, (each) => types.get(each) === type)) {
      const score = weight * (scores.get(path) ?? 0);
      if (picked.length === full || score <= picker.floor(picked[0]?.score ?? 0, FLOOR)) break;
      const file = await picker.open(path);
      const reason = file && !saysGenerated(file.text) && reasonFor(file, picker.ranking);
      if (reason) picked.push({ file, score, reason });
    }
  }
  return picked
    .sort((a, b) => b.score - a.score)
    .map(({ file, reason }, rank) =>
      picker.take(file, 'code', reason, allowanceAt(rank, TOKENS_OF_BEST), withUsedNames(file, picker.ranking)),
    );
}

/** The active document, and the other open ones that bear on the question. */
export async function pickOpen(
  picker: Picker,
  openPaths: readonly string[],
  adrPaths: ReadonlySet<string>,
): Promise<Found[]> {
  const { scores, types } = picker.ranking;
  const scoreOf = (path: string): number => scores.get(path) ?? 0;
  const [top = ''] = await picker.best(scores, 1, (path) => types.get(path) === 'code');
  const floor = picker.floor(scoreOf(top), FLOOR);
  const found: Found[] = [];
  for (const path of openPaths.toSorted((a, b) => scoreOf(b) - scoreOf(a))) {
    const isActive = path === openPaths[0];
    if (types.get(path) === 'noise' || adrPaths.has(path) || (!isActive && found.length >= OPEN_DOCUMENTS)) continue;
    const file = await picker.open(path);
    if (!file || (!isActive && scoreOf(path) <= floor)) continue;
    found.push(picker.take(file, 'open', 'Open in the editor', allowanceAt(found.length, TOKENS_OF_BEST_OPEN)));
  }
  return found;
}

/** Files that the user ticked or unticked under an earlier question, and that this one does not bring up. */
export async function pickKept(picker: Picker): Promise<Found[]> {
  const found: Found[] = [];
  for (const id of Object.keys(picker.ticks)) {
    const path = id.slice(fileId('').length);
    const file = id === fileId(path) && picker.ranking.types.has(path) && (await picker.open(path));
    if (file) found.push(picker.take(file, 'code', 'Found for an earlier question', TOKENS_OF_KEPT));
  }
  return found;
}

/**
 * Why a file is here. The words come from the text that passed the gate, so a file that matched only on a secret has no
 * reason. No other file is named, since the user may untick it.
 */
export function reasonFor({ path, text }: Passed, { query, signals, users }: Ranking): string {
  const counts = query.countIn(`${path}\n${text}`);
  const words = query.terms
    .map(({ word, weight }, at) => ({ word, worth: weight * Math.min(Math.log1p(counts[at] ?? 0), 2) }))
    .filter(({ word, worth }) => worth > 0 && !SAYS_NOTHING.has(word))
    .sort((a, b) => b.worth - a.worth)
    .filter(({ worth }, at, all) => at < 3 && worth * 3 > (all[0]?.worth ?? 0))
    .map(({ word }) => word);
  const used = users.get(path)?.filter((name) => text.includes(name)) ?? [];
  const least = words.length > 0 ? WORTH_SAYING : 0;
  const reasons = [
    used.length > 0 && `uses ${used.slice(0, 2).join(', ')}`,
    signals.imported.has(path) && 'imported by the chosen code',
    words.length > 0 && `mentions ${words.join(', ')}`,
    (signals.named.get(path) ?? 0) > least && 'named in a related document',
    (signals.messages.get(path) ?? 0) > least && 'changed by related commits',
  ];
  return capitalised(reasons.filter(Boolean).slice(0, 2).join('; '));
}

/** A file that uses the chosen code is cut to the places where it does. */
function withUsedNames({ path }: Passed, { query, users }: Ranking): Query {
  const names = Query.of(users.get(path) ?? []).terms;
  const weight = Math.max(1, ...query.terms.map((term) => term.weight));
  const others = query.terms.filter(({ stem }) => !names.some((name) => name.stem === stem));
  return names.length > 0 ? new Query([...names.map((name) => ({ ...name, weight })), ...others]) : query;
}
