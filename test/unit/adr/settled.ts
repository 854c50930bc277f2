import { checkChanges, writeChanges } from '../../../src/adr/writing/check-and-write';
import { changesOf, type AdrChoices, type AdrPlan } from '../../../src/adr/writing/plan';
import { adrPlanFor } from '../../../src/app/save-adr/plan';
import { BLANK_VERDICT, type Verdict } from '../../../src/domain/deliberation/verdict';
import { EMPTY_STATE, type State } from '../../../src/domain/journal/state';
import type { Folder } from '../../../src/engine/ports/folder';

export const CODE = `export async function claim(db) {
  return db.query('SELECT * FROM jobs FOR UPDATE SKIP LOCKED LIMIT 50');
}
`;

export const QUOTE = {
  path: 'src/jobs.js',
  from: 2,
  to: 2,
  text: 'SELECT * FROM jobs FOR UPDATE SKIP LOCKED LIMIT 50',
};

export const claim = (...quotes: (typeof QUOTE)[]) => ({
  id: 'A1',
  headline: 'Jobs are claimed in SQL',
  text: '',
  quotes,
});

export const VERDICT: Verdict = {
  ...BLANK_VERDICT,
  problem: 'Jobs are lost when a worker restarts.',
  headline: 'Keep jobs in Postgres',
  summary: 'The table already handles ten times the load.',
  recommendation: { name: 'Keep jobs in Postgres', option: 'A' },
  confidence: null,
  caveats: [],
  factors: [{ text: 'A job and its order commit together', claims: [claim(QUOTE)] }],
  verify: [{ claim: 'Polling stays cheap', check: 'Load the table with a million rows.' }],
  givenUp: 'Scaling the queue apart from the database.',
  dissent: { by: 'Advocate for SQS', text: 'One slow query stalls every job.' },
  revisit: ['More than 500 jobs a second'],
  options: [
    {
      id: 'A',
      name: 'Keep jobs in Postgres',
      summary: 'Workers poll a table.',
      pros: ['It needs no new service'],
      cons: ['It adds load to the main database.'],
      quotes: [],
      risk: 'Table bloat.',
      puzzling: false,
    },
    {
      id: 'B',
      name: 'SQS',
      summary: 'A managed queue holds the jobs.',
      pros: ['It scales apart from the database'],
      cons: ['It needs an outbox.'],
      quotes: [],
      risk: 'Duplicate jobs.',
      puzzling: true,
    },
  ],
  quickAnswer: '',
  blocks: [],
};

/** A finished deliberation on where to queue jobs. */
export function settled(state: Partial<State> = {}, verdict: Partial<Verdict> = {}): State {
  const brief = {
    question: 'Where should background jobs wait?',
    stakes: 'A lost job is a lost order.',
    options: VERDICT.options.map(({ id, name, summary }) => ({ id, name, summary, included: true })),
    mustHaves: ['No job is lost'],
    niceToHaves: [],
    questions: [
      { text: 'Who runs it?', answer: 'Two developers.' },
      { text: 'Why now?', answer: '' },
    ],
    protocol: 'court',
    setup: {},
    webSearch: false,
  };
  return { ...EMPTY_STATE, stage: 'complete', brief, verdict: { ...VERDICT, ...verdict }, ...state };
}

export const plan = (folder: Folder, state = settled(), choices: Partial<AdrChoices> = {}) =>
  adrPlanFor(folder, { state, events: [] }, { date: '2026-03-09', style: 'nygard', status: 'proposed', ...choices });

export async function writeAdr(folder: Folder, planned: AdrPlan) {
  await checkChanges(folder, changesOf(planned));
  await writeChanges(folder, changesOf(planned));
}
